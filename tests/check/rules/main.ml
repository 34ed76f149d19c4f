(* Makes each faulty call once, on constants and old values, in a process of its own. With "mended"
   it makes them all rightly, and with "busy" another domain or thread keeps allocating. *)
type block
type chars = (char, Bigarray.int8_unsigned_elt, Bigarray.c_layout) Bigarray.Array1.t

external mend : unit -> unit = "mend"
external of_literal : string -> char = "of_literal"
external writes_large : bytes -> unit = "writes_large"

external seventh_argument : int -> int -> int -> int -> int -> int -> string -> char
  = "unused" "seventh_argument"

external returns_argument : string -> string = "returns_argument"
external allocates_after_closure : string -> string = "allocates_after_closure"
external allocates_after_value : string -> string = "allocates_after_value"
external allocates_before_value : string -> string = "allocates_before_value"
external allocates_for_field : string ref -> string -> unit = "allocates_for_field"
external keeps_in_variable : string -> unit = "keeps_in_variable"
external reads_variable : unit -> char = "reads_variable"
external keeps_in_malloc : (unit -> unit) -> int = "keeps_in_malloc"
external calls_kept : int -> unit = "calls_kept"
external keeps_while_allocating : string -> char = "keeps_while_allocating"
external keeps_after_realloc : (unit -> unit) -> int = "keeps_after_realloc"
external keeps_path : string -> int = "keeps_path"
external kept_path_exists : int -> bool = "kept_path_exists"
external raises_with_two : exn -> unit = "raises_with_two"
external asks_unlocked : string -> unit = "asks_unlocked"
external opens_unlocked : string -> bool = "opens_unlocked"
external reads_root_unlocked : string -> char = "reads_root_unlocked"
external holds_cell : string ref -> unit = "holds_cell"
external reads_global_unlocked : unit -> unit = "reads_global_unlocked"
external assigns_global : string -> unit = "assigns_global"
external takes_twice : unit -> unit = "takes_twice"
external drops_roots_unlocked : unit -> unit = "drops_roots_unlocked"
external leaves_roots_unlocked : unit -> unit = "leaves_roots_unlocked"
external in_thread : bool -> (unit -> unit) -> unit = "in_thread"
external assigns_argument : string ref -> string -> unit = "assigns_argument"
external assigns_large : unit -> block = "assigns_large"
external returns_unfilled : unit -> block = "returns_unfilled"
external modifies_unset : unit -> block = "modifies_unset"
external small_but_large : unit -> unit = "small_but_large"
external custom_too_small : unit -> block = "custom_too_small"
external string_too_short : unit -> block = "string_too_short"
external boxes_in_float_array : float -> block = "boxes_in_float_array"
external stores_untagged : unit -> block = "stores_untagged"
external stores_pointer : unit -> block = "stores_pointer"
external new_handle : unit -> block = "new_handle"
external clears_handle : block -> unit = "clears_handle"
external registers_null : unit -> unit = "registers_null"
external returns_untagged : unit -> int = "returns_untagged"
external rightly_untagged : unit -> (int[@untagged]) = "unused" "rightly_untagged"
external roots_exception : (unit -> unit) -> float = "roots_exception"
external calls_option : (unit -> unit) option -> unit = "calls_option"
external raises_text : string -> unit = "raises_text"
external raises_in_noalloc : unit -> unit = "raises_in_noalloc" [@@noalloc]
external calls_helper : unit -> float = "calls_helper"
external calls_quick_helper : unit -> float = "calls_quick_helper"
external new_block : int -> block = "new_block"
external raises_before_setting : unit -> unit = "raises_before_setting"
external closes : block -> unit = "closes"
external outlives_owner : block -> string = "outlives_owner"
external outlives_bigarray : chars -> unit = "outlives_bigarray"

external outlives_seventh : int -> int -> int -> int -> int -> int -> chars -> char
  = "unused" "outlives_seventh"

external outlives_finalised : block -> (unit -> unit) -> char = "outlives_finalised"
external loses_root_on_error : bool -> unit = "loses_root_on_error"
external loses_root : string -> unit = "loses_root"
external loses_copy_on_error : string -> unit = "loses_copy_on_error"
external loses_copy_in_callback : (unit -> unit) -> unit = "loses_copy_in_callback"
external keeps_memory_on_error : int ref -> unit = "keeps_memory_on_error"
external frees_disguised : unit -> unit = "frees_disguised"
external keeps_root : string -> nativeint = "keeps_root"
external removes_root : nativeint -> unit = "removes_root"
external sets_handler : bool -> unit = "sets_handler"
external sends_signal : unit -> unit = "sends_signal"
external is_same : string -> string -> bool = "is_same"
external subtracts_pointers : string -> int -> int = "subtracts_pointers"
external subtracts_from_variable : string -> int = "subtracts_from_variable"
external hangs : unit -> unit = "hangs"

let old v =
  Gc.minor ();
  v

(* The program goes on after these, and computes the right values. *)
let survivable () =
  assert (of_literal "a" = 'a');
  let large = Bytes.make 100_000 'a' in
  writes_large large;
  assert (Bytes.get large 99_999 = 'z');
  assert (seventh_argument 1 2 3 4 5 6 (old (String.make 1 'b')) = 'b');
  assert (returns_argument "c" = "c");
  assert (reads_root_unlocked "d" = 'd');
  assert (opens_unlocked "/dev/null");
  let cell = old (ref "") in
  assigns_argument cell (String.make 1 'e');
  assert (!(old cell) = "e");
  assert (outlives_owner (old (new_block 2)) = "owned");
  outlives_bigarray (Bigarray.Array1.create Char C_layout 8);
  print_endline "survived"

let orders () =
  Callback.register "append" (old (( ^ ) (String.make 1 's')));
  Callback.register "join" ( ^ );
  assert (allocates_after_closure "r" = "sr");
  assert (allocates_after_value "r" = "rr");
  assert (allocates_before_value "r" = "rr");
  allocates_for_field (old (ref "")) "r"

let others =
  [
    orders;
    (fun () ->
      keeps_in_variable "f";
      assert (reads_variable () = 'f'));
    (fun () -> calls_kept (keeps_in_malloc ignore));
    (fun () -> assert (keeps_while_allocating "o" = 'o'));
    (fun () -> calls_kept (keeps_after_realloc ignore));
    (fun () -> assert (kept_path_exists (keeps_path "/")));
    (fun () -> asks_unlocked "/");
    (fun () -> try raises_with_two Exit with _ -> ());
    (fun () ->
      holds_cell (ref "");
      reads_global_unlocked ();
      assigns_global "a");
    takes_twice;
    drops_roots_unlocked;
    leaves_roots_unlocked;
    (fun () -> in_thread false ignore);
    (fun () -> in_thread true ignore);
    (fun () -> ignore (assigns_large ()));
    (fun () -> ignore (returns_unfilled ()));
    (fun () -> ignore (modifies_unset ()));
    small_but_large;
    (fun () -> ignore (custom_too_small ()));
    (fun () -> ignore (string_too_short ()));
    (fun () -> ignore (boxes_in_float_array 1.5));
    (fun () -> ignore (stores_untagged ()));
    (fun () -> ignore (stores_pointer ()));
    (fun () -> clears_handle (new_handle ()));
    registers_null;
    (fun () -> ignore (returns_untagged () + rightly_untagged ()));
    (fun () -> ignore (roots_exception (fun () -> raise Exit)));
    (fun () -> calls_option (Some ignore));
    (fun () -> try raises_text "g" with _ -> ());
    raises_in_noalloc;
    (fun () -> ignore (calls_helper ()));
    (fun () -> ignore (calls_quick_helper ()));
    (fun () -> ignore (outlives_seventh 1 2 3 4 5 6 (Bigarray.Array1.create Char C_layout 8)));
    (fun () ->
      let block = new_block 3 in
      Gc.finalise closes block;
      ignore (outlives_finalised block (fun () -> ignore (Sys.opaque_identity (ref 0)))));
    (fun () -> try List.iter loses_root_on_error [ false; true ] with Not_found -> ());
    (fun () -> old (ignore (new_block 0)));
    (fun () -> assert (new_block 1 = new_block 1));
    (fun () ->
      closes (new_block 2);
      Gc.full_major ());
    (fun () -> try raises_before_setting () with Not_found -> Gc.minor ());
    (fun () -> List.iter loses_root [ "h"; "i" ]);
    (fun () -> try List.iter loses_copy_on_error [ "/"; "" ] with Not_found -> ());
    (fun () -> sets_handler false);
    (fun () ->
      sets_handler true;
      sends_signal ());
  ]

let uncaught () = loses_copy_in_callback (fun () -> raise Exit)
let held = ref []

let unchanged () =
  let text = old (String.make 1 'j') in
  Callback.register "same" text;
  assert (is_same text text);
  for count = 300 downto 1 do
    assert (subtracts_pointers "p" count = 1);
    assert (subtracts_from_variable "q" = 1)
  done;
  (try keeps_memory_on_error (ref 0) with Not_found -> frees_disguised ());
  held := List.map keeps_root [ "k"; "l" ];
  List.iter (fun text -> Gc.finalise removes_root (keeps_root text)) [ "m"; "n" ]

let in_child case =
  if Unix.fork () = 0 then (
    case ();
    exit 0)
  else ignore (Unix.wait ())

let rec allocates () =
  ignore (Sys.opaque_identity (ref 0));
  allocates ()

let () =
  match Sys.argv.(1) with
  | "faulty" -> List.iter in_child (survivable :: uncaught :: others)
  | "mended" ->
      mend ();
      (try uncaught () with Exit -> ());
      List.iter (fun case -> case ()) ((survivable :: others) @ [ unchanged ])
  | "busy" ->
      Busy.start allocates;
      survivable ();
      Unix._exit 0
  | _ -> hangs ()
