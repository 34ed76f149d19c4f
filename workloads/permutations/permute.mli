(** The search that [permutations] and [par_permutations] run. It declares their shared options. *)

val prepare : Rng.t -> unit -> int
(** Draws the integers, and gives the task that builds all their permutations, checks them and
    returns their checksum. *)

val root_updates : unit -> int
(** How many roots one task creates or modifies. *)
