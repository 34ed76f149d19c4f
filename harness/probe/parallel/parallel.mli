(** Domains on OCaml 5, system threads on OCaml 4. *)

val has_domains : bool

val max_workers : int

val run : (unit -> int) list -> int list
(** Runs the tasks at the same time, the first on the caller, and gives their results. With several
    tasks, a single-threaded strategy is skipped. An exception fails the run. *)
