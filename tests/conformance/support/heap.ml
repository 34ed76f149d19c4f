(* Driving the collector. *)

external fill_major_heap : int -> unit = "suite_fill_major_heap"
external sanitized : unit -> bool = "suite_sanitized"
external hasten_marking : unit -> unit = "suite_hasten_marking"
external trim_malloc : unit -> unit = "suite_trim_malloc"

let allocate words =
  for i = 1 to words / 3 do
    ignore (Sys.opaque_identity (i, i))
  done

(* OCaml 4 does nothing with an empty minor heap. *)
let minor () =
  allocate 3;
  Gc.minor ()

(* So there the fallback, whose deletes wait for a minor collection, needs the program to allocate. *)
let after_deletes collect () =
  if Skips.is_fallback () && not Domains.available then allocate 3;
  collect ()

let slice words = ignore (Gc.major_slice words)

let overwrite_minor () =
  minor ();
  allocate (Gc.get ()).minor_heap_size

(* Frees whatever is unreachable and writes over it. A quarter of the free space is left, since
   filling it all would grow the heap each time; Value's witnesses cover that part. *)
let overwrite () =
  overwrite_minor ();
  if not Domains.available then Gc.full_major ();
  (* On OCaml 5, Gc.stat includes a full major collection. *)
  fill_major_heap (((Gc.stat [@alert "-deprecated"]) ()).free_words * 3 / 4)

(* Returns when the roots have been scanned for a new major cycle and next to nothing has been
   marked. OCaml 5 starts a cycle as it ends the last; OCaml 4 waits for a slice. *)
let start_cycle () =
  Gc.major ();
  slice 1;
  hasten_marking ()

(* OCaml 5 sweeps the whole heap before it marks. This does most of that. *)
let approach_marking () = if Domains.available then slice ((Gc.quick_stat ()).heap_words * 9 / 10)

(* OCAMLRUNPARAM under which allocation causes little major work, leaving it to [slice]. *)
let slices_by_hand = "s=256k,o=100000,O=1000000"

let needs_resident_size () =
  if !Options.emulator <> None then Scenario.skip "the emulator's own memory hides the strategy's";
  if sanitized () then Scenario.skip "the sanitizer's own memory hides the strategy's"

let process_bytes path figure =
  trim_malloc ();
  let file = open_in path in
  let rec find () =
    try Scanf.sscanf (input_line file) figure (fun kb -> kb * 1024)
    with Scanf.Scan_failure _ -> find () in
  Fun.protect ~finally:(fun () -> close_in file) find

let resident_bytes () = process_bytes "/proc/self/smaps_rollup" "Rss: %d"
let mapped_bytes () = process_bytes "/proc/self/status" "VmSize: %d"
