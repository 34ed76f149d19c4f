(* A mutable record. Like any root, it lets go of its value when deleted. *)

type 'a t = { mutable held : 'a }

let is_linked : bool = false
let[@inline] create (v : 'a) : 'a t = { held = v }
let[@inline] get (root : 'a t) : 'a = root.held

let[@inline] modify (root : 'a t) (v : 'a) : 'a t =
  root.held <- v;
  root

let[@inline] delete (root : 'a t) : unit = root.held <- Obj.magic ()
