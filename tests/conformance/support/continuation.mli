(* Continuations of effect handlers, for sources that OCaml 4 must compile too. They exist wherever
   domains do. *)

(* A continuation whose stack holds the value. *)
val capture : Obj.t -> Obj.t

(* Gives the value back, once. *)
val resume : Obj.t -> Obj.t
