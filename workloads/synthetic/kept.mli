(** A bag of rooted blocks. Each block holds a stamp in its first field, which is checked whenever
    its root is read. *)

type t

val make : unit -> t
val size : t -> int

val add : t -> int array Root.t -> stamp:int -> unit
(** The bag owns the root from then on. *)

val replace : t -> int -> int array -> unit
(** Modifies the root at that index. *)

val thin : t -> Rng.t -> survival:Rng.odds -> unit
(** Deletes each root that does not survive. *)

val empty_into : t -> survivors:t -> Rng.t -> survival:Rng.odds -> unit
(** As [thin], and moves what is left to another bag. *)

val dispose : t -> int
(** Deletes every root, and gives the checksum of all stamps that were ever read. *)
