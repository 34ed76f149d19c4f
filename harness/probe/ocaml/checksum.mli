(** A hash of a sequence of integers, in which order counts. *)

val empty : int
val add : int -> int -> int
