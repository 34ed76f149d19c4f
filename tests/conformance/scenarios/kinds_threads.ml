(* The scenarios of kinds.ml that need systhreads. *)

let () = Kinds.define Threads "kinds_across_threads"
  "values of every kind move between roots and the heap, on threads that start and end"
  (Kinds.on_workers Systhreads.spawn)
