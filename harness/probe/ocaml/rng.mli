(** Seeded random numbers that are the same on every compiler and allocate nothing. *)

type t

val make : int -> t

val below : t -> int -> int
(** Uniform from 0 to [bound - 1], for a bound of at most 2{^30}. *)

type odds [@@immediate]

val odds : float -> odds
val happens : t -> odds -> bool
val shuffle : t -> 'a array -> unit
