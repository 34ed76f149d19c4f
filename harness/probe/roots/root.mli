(** A root for an OCaml value. A workload is compiled once against each file in this folder. *)

type 'a t

val is_linked : bool
(** Whether roots are those of boxroot.h; false for the baselines. *)

val create : 'a -> 'a t
val get : 'a t -> 'a

val modify : 'a t -> 'a -> 'a t
(** The result replaces the root, which must not be used again. *)

val delete : 'a t -> unit
