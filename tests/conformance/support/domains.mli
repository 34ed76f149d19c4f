(* Domain, for sources that OCaml 4 must compile too. *)

val available : bool

(* Starts the function on a new domain. The result waits for that domain to end. *)
val spawn : (unit -> 'a) -> unit -> 'a
