(* Roots of large blocks, marked by a domain that has next to no heap of its own. OCaml 5 does not
   make room for them on that domain's mark stack: see impl/runtime/ocaml5_mark_stack.h. *)

open Scenario

let block fields i = Obj.repr (Array.make fields (string_of_int i))
let number_in block = int_of_string (Obj.obj block : string array).(0)
let large = block 70

(* The names are for vendored files and installed archives, which do not count as ours. *)
let guards_the_stack () =
  List.mem (Stats.described Name) ["cardroot"; "dropin"]
  || Skips.strategy_is_ours () && Stats.described Major_scan <> "runtime"

(* The runtime logs each time that it finds the mark stack full, which costs a pass over it. *)
let times_found_full work =
  let path = Filename.temp_file "gc" ".log" and errors = Unix.dup Unix.stderr in
  let log = Unix.openfile path [O_RDWR] 0 and settings = Gc.get () in
  Sys.remove path;
  Unix.dup2 log Unix.stderr;
  Gc.set { settings with verbose = 0x808 };
  work ();
  Gc.set settings;
  Unix.dup2 errors Unix.stderr;
  ignore (Unix.lseek log 0 SEEK_SET);
  let lines = Unix.in_channel_of_descr log in
  let rec count all full = match input_line lines with
    | exception End_of_file -> at_least "lines of the runtime's log" ~low:1 all; full
    | line ->
      let words = String.split_on_char ' ' line in
      let has word = List.mem word words in
      count (all + 1) (full + Bool.to_int (has "stack" && (has "Growing" || has "size"))) in
  count 0 0

(* [make] gives the value of each root, and [open_up] the large block in it. *)
let define name summary ?(count = 6000) ?(adopted = false) ?(open_up = Fun.id) make =
  define Domains name summary ~patience:4 @@ fun () ->
  if not (guards_the_stack ()) then skip "it does not claim to guard the runtime's mark stack";
  let values = Array.init count make and batch = Batch.make count in
  let root_all () = Array.iteri (fun i v -> batch.{i} <- Root.create_handle v) values in
  Gc.full_major ();
  if adopted then begin
    (* Roots of large blocks among the newest would be visited, and so grow the stack. *)
    Parallel.on_new_domain (fun () -> root_all (); ignore (Crowd.around 1 Fun.id));
    Array.fill values 0 count (Obj.repr 0) (* or this domain would mark them first *)
  end;
  let full = times_found_full (fun () ->
    Parallel.on_new_domain (fun () ->
      if adopted then Root.delete (Root.create (Value.immediate ())) else root_all ();
      times 3 Gc.major)) in
  at_most "times that the mark stack was full" ~high:3 full;
  for i = 0 to count - 1 do
    equal "a root's block" ~expected:i (number_in (open_up (Root.get_handle batch.{i})))
  done

let () = define "large_blocks_of_another_domain"
  "a new domain roots thousands of the main one's large blocks" large

let () = define "large_blocks_that_compress"
  "the same in linear time, for blocks that the runtime would compress over and over"
  ~count:15_000 (block 60)

let () = define "large_blocks_adopted"
  "a new domain adopts so many such roots that an incremental scan leaves them to the marker"
  ~count:(Crowd.size / 3) ~adopted:true large

let () = define "large_blocks_in_continuations"
  "the same where each root is a continuation, whose stack the marker reads at once"
  ~open_up:Continuation.resume (fun i -> Continuation.capture (large i))
