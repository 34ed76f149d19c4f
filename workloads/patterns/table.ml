type value = Immediate | Number of int | Large of int * bytes
type t = value Root.t array
type owner = Obj.t

external delete_without_lock : t -> int -> int -> unit = "delete_without_lock"
external custom_owner : value Root.t -> owner = "custom_owner"

(* Never read. A real root here would be one that the pattern does not have. *)
let vacant : value Root.t = Obj.magic Immediate
let empty (length : int) : t = Array.make length vacant
let length : t -> int = Array.length

(* The low bits of a value's number are those of its index, so no second table is needed. *)
let keys : int = 1 lsl 16
let[@inline] key (number : int) : int = number land (keys - 1)
let[@inline] young (index : int) ~(stamp : int) : value = Number ((stamp * keys) + key index)
let large (index : int) ~(bytes : int) : value = Large (key index, Bytes.create bytes)

let old_values ~(stamp : int) : int -> value =
  let stock = Array.init keys (young ~stamp) in
  fun index -> stock.(key index)

let[@inline] create (table : t) (index : int) (v : value) : unit = table.(index) <- Root.create v

let[@inline] modify (table : t) (index : int) (v : value) : unit =
  let root = Root.modify table.(index) v in
  if root != table.(index) then table.(index) <- root

let[@inline] forget (table : t) (index : int) : unit =
  if not Root.is_linked then table.(index) <- vacant

let[@inline] delete (table : t) (index : int) : unit =
  Root.delete table.(index);
  forget table index

let delete_unlocked (table : t) ~(first : int) ~(count : int) : unit =
  if Root.is_linked then delete_without_lock table first count
  else
    for index = first to first + count - 1 do
      delete table index
    done

let hand_over (table : t) (index : int) : owner =
  let root = table.(index) in
  forget table index;
  if Root.is_linked then custom_owner root else Obj.repr (ref root)

let prefix (table : t) (count : int) : t = Array.sub table 0 count

let checksum (table : t) ~(live : int) : int =
  let sum = ref Checksum.empty in
  for index = 0 to live - 1 do
    let number =
      match Root.get table.(index) with
      | Immediate -> index
      | Number number | Large (number, _) -> number
    in
    Workload.expect ~what:"a value's key" ~expected:(key index) (key number);
    sum := Checksum.add !sum number
  done;
  !sum
