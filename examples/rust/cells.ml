let collected : int ref = ref 0

let make_cell (number : int) : int ref =
  let cell = ref number in
  Gc.finalise_last (fun () -> incr collected) cell;
  cell

(* A value goes within two major cycles of its root's deletion. On OCaml 4, the fallback also needs the
   program to allocate. *)
let count_collected () : int =
  ignore (Sys.opaque_identity (ref 0));
  Gc.compact ();
  Gc.full_major ();
  !collected

let () =
  Callback.register "make_cell" make_cell;
  Callback.register "count_collected" count_collected
