(* boxroot.h, with roots that remember the number of the value that they must hold. Nothing but the
   strategy keeps that value alive. *)

type handle = int
type t = { mutable handle : handle; mutable expected : int }
type status = Not_setup | Running | Tore_down | Invalid
type error = No_memory | Not_permitted | Other_error

external create_handle : Value.t -> handle = "suite_create"
external create_unlocked : unit -> handle = "suite_create_unlocked"
external get_handle : handle -> Value.t = "suite_get"
external get_by_reference : handle -> Value.t = "suite_get_by_reference"
external modify : t -> Value.t -> bool = "suite_modify"
external delete_handle : handle -> unit = "suite_delete"
external try_setup : unit -> bool = "suite_setup"
external setup_systhreads : unit -> unit = "suite_setup_systhreads"
external teardown : unit -> unit = "suite_teardown"
external teardown_at_exit : unit -> bool = "suite_teardown_at_exit"
external status : unit -> status = "suite_status"
external last_error : unit -> error = "suite_last_error"
external error_string : unit -> string = "suite_error_string"
external synchronise : unit -> unit = "suite_synchronise"
external create_and_delete : times:int -> bool = "suite_create_and_delete"
external foreign_handle : unit -> handle = "suite_foreign_handle"

let null = 0
let refused call = Scenario.fail "%s failed: %s" call (error_string ())
let setup () = if not (try_setup ()) then refused "setup"

let try_create v =
  let expected = Value.number v in
  let handle = create_handle v in
  if handle = null then None else Some { handle; expected }

let create v = match try_create v with Some root -> root | None -> refused "create"

let try_set root v =
  let expected = Value.number v and handle = root.handle in
  let succeeded = modify root v in
  if succeeded then root.expected <- expected
  else Scenario.require (root.handle = handle) "a failed modify replaced the handle";
  succeeded

let set root v = if not (try_set root v) then refused "modify"

let get root =
  let v = get_handle root.handle in
  Value.check ~expected:root.expected v;
  v

let check root =
  let v = get root in
  Scenario.require (get_by_reference root.handle == v) "get and get_ref disagree"

let delete root = delete_handle root.handle
let keep root = Value.keep (get root)
let many count make = Array.init count (fun _ -> create (make ()))
let check_all = Array.iter check
let delete_all = Array.iter delete

(* The usual end of a scenario. *)
let verify roots =
  check_all roots;
  Heap.overwrite ();
  check_all roots;
  delete_all roots

(* Every [step]th root, and the others. *)
let split ~step roots =
  let part chosen =
    Array.of_list (List.filteri (fun i _ -> (i mod step = 0) = chosen) (Array.to_list roots)) in
  part true, part false

(* More roots than two pools of 16 KB hold. *)
let several_pools = 5000
