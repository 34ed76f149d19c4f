(* The value itself. *)

type 'a t = 'a

let is_linked : bool = false
let[@inline] create (v : 'a) : 'a t = v
let[@inline] get (root : 'a t) : 'a = root
let[@inline] modify (_ : 'a t) (v : 'a) : 'a t = v
let[@inline] delete (_ : 'a t) : unit = ()
