(* The ways in which a root can let go of its value. Each returns the roots that are left. *)

let deleting delete (roots : Root.t array) : Root.t array =
  delete roots;
  [||]

let overwriting make roots =
  Array.iter (fun root -> Root.set root (make ())) roots;
  roots

let delete = deleting Root.delete_all
let unlocked = deleting (fun roots -> Batch.(delete_unlocked (of_roots roots) ~slowly:false))
let foreign = deleting (fun roots -> Batch.(delete_on_foreign_thread (of_roots roots)))

let finaliser =
  deleting (fun roots ->
    Array.iter (Owner.abandon ~old:false) roots;
    Heap.minor ())

let with_the_lock = delete :: List.map overwriting Value.[immediate; young; old]
let without_the_lock = [unlocked; foreign]
