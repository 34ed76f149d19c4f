(** A doubly linked ring in the OCaml heap. A cell holds an item and its stamp. *)

type 'a t

val make : filler:'a -> 'a t
(** The filler stands in the cell that heads the ring, and is not one of its items. *)

val add : 'a t -> 'a -> stamp:int -> unit

val count : 'a t -> int
(** Walks the ring. *)

val thin : 'a t -> survival:float -> drop:('a -> stamp:int -> unit) -> unit
(** Walks the ring, and draws a [Random.float] for each cell. Those that do not survive are taken
    out and given to [drop]. *)
