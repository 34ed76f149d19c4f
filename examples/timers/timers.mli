(** A queue of timers, kept in C. *)

type t

val create : unit -> t
(** When the queue is collected, it lets go of the callbacks that are left. *)

val add : t -> time:int -> (unit -> unit) -> unit

val run : t -> until:int -> unit
(** Calls and removes the callbacks that are due, earliest first. They may add others. *)
