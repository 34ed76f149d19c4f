(** Implemented by ocaml4_worker.ml or ocaml5_worker.ml. *)

val is_domain : bool

val spawn : (unit -> int) -> unit -> int
(** Starts the task, and gives the function that waits for its result. *)
