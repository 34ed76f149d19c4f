type pair = int * int

external no_param : pair -> int ref = "no_param"
external field_first : unit -> float ref = "field_first"
external field_last : unit -> Obj.t ref = "field_last"
external unset_field : unit -> Obj.t ref = "unset_field"
external copies_string : string -> string = "copies_string"
external second_allocation : string -> string ref = "second_allocation"
external across_callback : (unit -> unit) -> pair -> int = "across_callback"
external across_release : string -> int = "across_release"
external in_system_call : string -> int = "in_system_call"
external returns_stale : pair -> pair = "returns_stale"
external allocates_anyway : unit -> unit = "allocates_anyway" [@@noalloc]
external no_return : pair -> unit = "no_return"
external no_return_in_helper : pair -> float = "no_return_in_helper"
external removes_plain : pair -> unit = "removes_plain"
external removes_generational : pair -> unit = "removes_generational"
external modifies_plain : pair -> unit = "modifies_plain"
external registers : pair -> unit = "registers"
external assigns : pair -> unit = "assigns"
external reads_assigned : unit -> pair = "reads_assigned"
external frees : pair -> unit = "frees"
external reallocates : pair -> unit = "reallocates"
external leaves_frame : pair -> unit = "leaves_frame"
external raises_from_frame : pair -> unit = "raises_from_frame"
external root_in_block : pair -> unit = "root_in_block"
external allocates_unlocked : unit -> unit = "allocates_unlocked"
external foreign_thread : unit -> unit = "foreign_thread"
external returns_unlocked : unit -> unit = "returns_unlocked"
external deletes_twice : pair -> unit = "deletes_twice"
external modifies_deleted : pair -> unit = "modifies_deleted"
external reads_deleted : pair -> pair = "reads_deleted"
external leaks : pair -> unit = "leaks"

let pair () = (Sys.opaque_identity 1, 2)
let text () = String.make 5 'a'
let use result = ignore (Sys.opaque_identity result)

let once = function
  | "no_param" -> use (no_param (pair ()))
  | "field_first" -> use (field_first ())
  | "field_last" ->
      let block = field_last () in
      Gc.minor ();
      assert (Obj.obj !block = 1.5)
  | "unset_field" -> use (unset_field ())
  | "copies_string" -> use (copies_string (text ()))
  | "second_allocation" -> use (second_allocation (text ()))
  | "across_callback" -> use (across_callback ignore (pair ()))
  | "across_release" -> use (across_release (text ()))
  | "in_system_call" -> use (in_system_call (text ()))
  | "returns_stale" -> use (fst (returns_stale (pair ())) + 1)
  | "allocates_anyway" -> allocates_anyway ()
  | "no_return" -> no_return (pair ())
  | "no_return_in_helper" -> use (no_return_in_helper (pair ()))
  | "removes_plain" -> removes_plain (pair ())
  | "removes_generational" -> removes_generational (pair ())
  | "modifies_plain" -> modifies_plain (pair ())
  | "assigns" ->
      registers (pair ());
      Gc.minor ();
      assigns (pair ());
      Gc.minor ();
      assert (reads_assigned () = (1, 2))
  | "frees" -> frees (pair ())
  | "reallocates" -> reallocates (pair ())
  | "leaves_frame" -> leaves_frame (pair ())
  | "raises_from_frame" -> ( try raises_from_frame (pair ()) with Not_found -> ())
  | "root_in_block" -> root_in_block (pair ())
  | "allocates_unlocked" -> allocates_unlocked ()
  | "foreign_thread" -> foreign_thread ()
  | "returns_unlocked" ->
      returns_unlocked ();
      Unix._exit 0
  | "deletes_twice" -> deletes_twice (pair ())
  | "modifies_deleted" -> modifies_deleted (pair ())
  | "reads_deleted" -> use (reads_deleted (pair ()))
  | "leaks" -> leaks (pair ())
  | fault -> failwith ("no fault " ^ fault)

let run fault =
  for _ = 1 to 20 do
    once fault
  done;
  Gc.compact ()
