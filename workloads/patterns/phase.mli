(** The measured part of a pattern. *)

val measure : ?prepare:(unit -> unit) -> (unit -> unit) -> unit
(** Ends the set-up with [prepare], by default a full collection and the start of a major cycle.
    Then it times the function with one minor collection after it, and allocates until a further
    cycle has run from start to end, so that work which a strategy put off shows in the pauses. *)

(** {1 Within [measure]} *)

val steps : int -> (int -> unit) -> unit
(** Calls the function on 0, 1 and so on. It reads the clock now and then, which shows a stall
    inside a call of the strategy: the probe sees only the collector's. *)

val batches : int -> (first:int -> count:int -> unit) -> unit
(** The same, with one call for all the steps between two readings. *)

val minor : unit -> unit

val cycles : ?allocate:(unit -> unit) -> int -> unit
(** Allocates garbage, and touches no root, until so many major cycles have ended. *)

val operations : unit -> int
(** The steps made so far. *)
