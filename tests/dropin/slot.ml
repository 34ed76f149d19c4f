(* Words of C memory, and the runtime's five functions on them. *)

type t = int
type kind = Plain | Generational
type side = Program | Shared_object

(* As in shared_calls.h. *)
type call = Register | Remove | Register_generational | Remove_generational | Modify_generational

external map : int -> t = "suite_slot_map"
external load : t -> Value.t = "suite_slot_load"
external store : t -> Value.t -> unit = "suite_slot_store"
external caml_modify : t -> Value.t -> unit = "suite_slot_caml_modify"
external named : string -> t = "suite_slot_named"
external call : side -> call -> t -> Value.t -> unit = "suite_slot_call"

(* As the runtime classes the value of a generational root. *)
type age = Untracked | Young | Old

external age : Value.t -> age = "suite_slot_age"

(* For a slot from [alone]: from then on, to touch it is a segmentation fault. *)
external seal : t -> unit = "suite_slot_seal"
external unseal : t -> unit = "suite_slot_unseal"

(* The collector's mark in the header of the slot's value. *)
external colour : t -> int = "suite_slot_colour"

external call_unlocked : call -> t -> unit = "suite_slot_call_unlocked"
external set_to_block_in : is_plain:bool -> t -> t -> unit = "suite_slot_set_to_block_in"

(* Each of these makes the call and seals the slot. An owner, an old block, does so when it dies. *)
external on_foreign_thread : call -> t -> unit = "suite_slot_remove_on_foreign_thread"
external owner : call -> t -> words:int -> Value.t = "suite_slot_owner"

(* An owner that, when it dies, copies the first slot to the second and registers that one. *)
external copier : t -> t -> words:int -> Value.t = "suite_slot_copier"
external owners : unit -> int = "suite_slot_owners"

let alone () = map 8

(* The memory whose roots dropin keeps together. *)
let region = 64 lsl 20

(* From the start of a region, so that a run does not depend on where the system puts it. *)
let row ?(stride = 8) count =
  let first = (map (count * stride + region) + region - 1) land (-region) in
  Array.init count (fun i -> first + i * stride)

let kinds = [Plain; Generational]
let each_kind work = List.iter work kinds
let removal = function Plain -> Remove | Generational -> Remove_generational
let nothing = Obj.repr ()

let register ?(side = Program) kind slot =
  call side (if kind = Plain then Register else Register_generational) slot nothing

let remove ?(side = Program) kind slot = call side (removal kind) slot nothing

(* A registered slot, with the number that its value must show. *)
type root = { slot : t; kind : kind; mutable expected : int }

(* Nothing is allocated between the store and the registration. *)
let root_on side kind slot v =
  let root = { slot; kind; expected = Value.number v } in
  let registration = if kind = Plain then Register else Register_generational in
  store slot v;
  call side registration slot nothing;
  root

let root kind slot v = root_on Program kind slot v

let put ?(side = Program) root v =
  if root.kind = Plain then store root.slot v else call side Modify_generational root.slot v

let set ?side root v =
  root.expected <- Value.number v;
  put ?side root v

(* The block is outside the heap, in a page from [alone]. *)
let set_to_block_in root page = set_to_block_in ~is_plain:(root.kind = Plain) root.slot page

let release ?side root = remove ?side root.kind root.slot
let check root = Value.check ~expected:root.expected (load root.slot)

let verify roots =
  [Heap.overwrite_minor; Heap.overwrite; Gc.compact; Heap.overwrite] |> List.iter (fun collect ->
    collect ();
    List.iter check roots)

(* Random operations on these slots, each of which it leaves with a root or none. *)
let churn ~steps (roots : root option array) slots =
  for step = 1 to steps do
    let i = Random.int (Array.length slots) and side = Scenario.one_of [Program; Shared_object] in
    (match roots.(i), Random.int 4 with
     | None, _ -> roots.(i) <- Some (root_on side (Scenario.one_of kinds) slots.(i) (Value.any ()))
     | Some root, 0 -> check root; release ~side root; roots.(i) <- None
     | Some root, 1 -> register ~side root.kind root.slot
     | Some root, _ -> check root; set ~side root (Value.any ()));
    if step mod 1000 = 0 then
      Scenario.one_of [Heap.minor; Heap.minor; Gc.major; (fun () -> Heap.slice 2000)] ();
    if step mod 15_000 = 0 then Gc.compact ()
  done

let present roots = List.filter_map Fun.id (Array.to_list roots)
