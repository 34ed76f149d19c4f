(* The strategy that the program is linked with. *)

type 'a t

let is_linked : bool = true

external create : 'a -> 'a t = "root_create" [@@noalloc]
external get : 'a t -> 'a = "root_get" [@@noalloc]
external modify : 'a t -> 'a -> 'a t = "root_modify" [@@noalloc]
external delete : 'a t -> unit = "root_delete" [@@noalloc]
