(** The workload in the shape of the paper's program, whose time goes mostly to its own
    bookkeeping: three rings in the OCaml heap, each walked twice in every period. *)

val run : Rng.t -> Workload.result
