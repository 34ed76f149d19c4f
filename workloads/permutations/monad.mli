(** Non-determinism monads that keep each of their elements in a root. Every combinator consumes
    its arguments. *)

module type S = sig
  type 'a t

  val return : 'a -> 'a t
  val choice : 'a t -> 'a t -> 'a t
  val map : ('a -> 'a) -> 'a t -> 'a t
  val bind : 'a t -> ('a -> 'b t) -> 'b t
  val fold : ('sum -> 'a -> 'sum) -> 'sum -> 'a t -> 'sum
end

module Persistent : S
(** Strict lists: [map] deletes each root and makes another. *)

module In_place : S
(** Mutable lists: [map] modifies each root, and [choice] copies nothing. *)
