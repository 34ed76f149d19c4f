(* The OCaml half of a binding. The test puts its name in the place of BINDING. *)

external create : Obj.t -> Binding.root = "BINDING_create"
external replace : Binding.root -> Obj.t -> Binding.root = "BINDING_replace"
external take : Binding.root -> Obj.t = "BINDING_take"
external teardown : unit -> unit = "BINDING_teardown"
external is_running : unit -> bool = "BINDING_is_running"

let binding = Binding.{ create; replace; take; teardown; is_running }
