(** Ways of using roots that are the worst for some design. docs/workloads.md describes each. *)

type t = Rng.t -> roots:int -> int
(** Sets up, calls {!Phase.measure} once, and returns the checksum of the roots that are left. *)

val all : (string * t) list
