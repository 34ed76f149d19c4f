(* The record of ocaml_ref, made and used from C. *)

type 'a t

let is_linked : bool = false

external create : 'a -> 'a t = "cell_create"
external get : 'a t -> 'a = "cell_get" [@@noalloc]
external modify : 'a t -> 'a -> 'a t = "cell_modify" [@@noalloc]
external delete : 'a t -> unit = "cell_delete" [@@noalloc]
