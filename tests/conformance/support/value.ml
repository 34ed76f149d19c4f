(* Values to put in roots. Each carries a number, which a lost value no longer shows. *)

type t = Obj.t

external block : int -> words:int -> old:bool -> t = "suite_block"
external block_number : t -> int = "suite_block_number"

let last_number = Atomic.make 1
let fresh_number () = Atomic.fetch_and_add last_number 1
let immediate () = Obj.repr (fresh_number ())
let young_of_size words = block (fresh_number ()) ~words ~old:false
let old_of_size words = block (fresh_number ()) ~words ~old:true
let young () = young_of_size 2
let old () = old_of_size 2

(* Outside the heap in native code. *)
let static () = Obj.repr (Scenario.one_of ["-1"; "-2"; "-3"])
let text () = Obj.repr (string_of_int (fresh_number ()))

(* A pointer into the middle of a block. *)
let infix () =
  let number = fresh_number () in
  let rec first steps = if steps = 0 then number else second (steps - 1)
  and second steps = if steps = 0 then number else first (steps - 1) in
  Obj.repr (Sys.opaque_identity second)

let any () =
  match Random.int 16 with
  | 0 | 1 -> immediate ()
  | 2 -> static ()
  | 3 -> text ()
  | 4 -> infix ()
  | 5 | 6 | 7 | 8 -> old ()
  | _ -> young ()

(* 0 for a value that has been freed, unless reading it crashes. *)
let number v =
  if Obj.is_int v then (Obj.obj v : int)
  else
    let tag = Obj.tag v in
    if tag = 0 then block_number v
    else if tag = Obj.infix_tag then (Obj.obj v : int -> int) 0
    else if tag = Obj.string_tag && Obj.size v < 4 then
      Option.value (int_of_string_opt (Obj.obj v)) ~default:0
    else 0

let check ~expected v =
  match number v with
  | actual when actual = expected -> ()
  | 0 -> Scenario.fail "value %d was lost: its memory has been freed" expected
  | actual -> Scenario.fail "value %d was lost: found %d in its place" expected actual

(* A value that the OCaml heap keeps, with the number that it must go on showing. *)
type kept = { kept : t; expected : int }

let keep v = { kept = v; expected = number v }
let check_kept { kept; expected } = check ~expected kept
