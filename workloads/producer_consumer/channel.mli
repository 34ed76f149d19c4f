(** A bounded queue between threads or domains. *)

type 'a t

val make : capacity:int -> senders:int -> 'a t

val send : 'a t -> 'a -> unit
(** Waits while the queue is full. *)

val close : 'a t -> unit
(** Each sender calls it once, last. *)

val receive : 'a t -> 'a option
(** Waits for an item; [None] once all senders have closed and nothing is left. *)
