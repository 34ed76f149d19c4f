(** Roots by index. With the baseline [ocaml] it is an array of the values, in which a delete clears
    the cell. *)

type value = Immediate | Number of int | Large of int * bytes
type t

val empty : int -> t
val length : t -> int

(** {1 Values for an index} *)

val young : int -> stamp:int -> value
val large : int -> bytes:int -> value

val old_values : stamp:int -> int -> value
(** [old_values ~stamp] makes a stock of values, which the next minor collection promotes. Taking
    one allocates nothing. *)

(** {1 Operations} *)

val create : t -> int -> value -> unit
val modify : t -> int -> value -> unit
val delete : t -> int -> unit

val delete_unlocked : t -> first:int -> count:int -> unit
(** Releases the runtime lock once for all of them. Baselines delete as usual. *)

type owner

val hand_over : t -> int -> owner
(** Takes the root out of the table. The owner's custom finaliser deletes it; with a baseline the
    owner is a plain block that holds the root. *)

val prefix : t -> int -> t
(** A new table with the first so many roots, so that the old one can be dropped. *)

val checksum : t -> live:int -> int
(** Reads the first [live] roots, and fails the run at a value that was made for another index. *)
