(* Calls that another thread makes while a scan is reading their slot. Only OCaml 5 allows them. *)

open Scenario

(* As in ocaml5_held_scan.c. *)
type outcome = { waited : bool; errno_kept : bool; returned : bool }

external during_scan : Slot.t -> Slot.call -> Slot.t -> patience_ms:int -> outcome
  = "suite_during_scan"

(* The scan stops at the first slot. The second, next to it, holds unit. *)
let slots () =
  let slots = Slot.row 2 in
  ignore (Slot.root Generational slots.(0) (Value.old ()));
  Slot.store slots.(1) Slot.nothing;
  Heap.minor ();
  slots.(0), slots.(1)

let () = define Domains "waiting_is_unseen"
  "a removal waits for the scan, with no change to errno and no chance to be cancelled" @@ fun () ->
  let held, _ = slots () in
  let outcome = during_scan held Remove_generational held ~patience_ms:200 in
  require outcome.waited "the removal did not wait";
  require outcome.returned "the thread was cancelled in the removal";
  require outcome.errno_kept "the removal changed errno"

let () = define Domains "immediates_never_wait"
  "storing an immediate over another, as systhreads does, waits for no scan" @@ fun () ->
  let held, other = slots () in
  let outcome = during_scan held Modify_generational other ~patience_ms:3000 in
  require (not outcome.waited) "the store waited"

external can_hold_calls : unit -> bool = "suite_can_hold_calls"
external hold_registration : Slot.t -> instructions:int -> bool = "suite_hold_registration"
external finish_registration : unit -> unit = "suite_finish_registration"

let () = define Domains "overtaken_at_each_instruction"
  "a thread without a domain is held in a registration, while another registers and collects" @@ fun () ->
  if not (can_hold_calls ()) then skip "only x86-64 can count a thread's instructions";
  if Heap.sanitized () then skip "the sanitizer has locks of its own";
  let slots = Slot.row 2 in
  let held = { Slot.slot = slots.(0); kind = Plain; expected = 0 } in
  let rec from instructions =
    Slot.store held.slot Slot.nothing;
    Heap.minor ();
    let was_in_call = hold_registration held.slot ~instructions in
    let neighbour = Slot.root Plain slots.(1) (Value.young ()) in
    Heap.minor ();
    finish_registration ();
    require (Slot.age (Slot.load neighbour.slot) = Old) "the other thread's root was missed";
    Slot.set held (Value.young ());
    Heap.minor ();
    require (Slot.age (Slot.load held.slot) = Old) "the held thread's root was missed";
    List.iter (fun root -> Slot.release root) [held; neighbour];
    if was_in_call then from (instructions + 1) else instructions in
  (* The first call allocates, which would only make this slow. *)
  Slot.release (Slot.root Plain held.slot Slot.nothing);
  at_least "instructions in a registration" ~low:20 (from 1)

external start_moving : plain:Slot.t -> generational:Slot.t -> unit = "suite_slot_start_moving"
external stop_moving : unit -> unit = "suite_slot_stop_moving"

let () = define Domains "moved_during_marking"
  "a thread without a domain moves an old value between two roots, while marking starts" @@ fun () ->
  (* Whatever their regions, a scan reads some of these between the two. *)
  let filler = Value.old () in
  let others = Array.concat (List.init 2 (fun _ -> Slot.row 5000)) |> Array.mapi (fun i slot ->
    Slot.root (if i mod 2 = 0 then Plain else Generational) slot filler) in
  let slots = Slot.row 2 and witness = Weak.create 1 in
  let root = Slot.root Plain slots.(0) (Value.old ()) in
  Weak.set witness 0 (Some (Slot.load root.slot));
  Slot.store slots.(1) Slot.nothing;
  Heap.minor ();
  start_moving ~plain:root.slot ~generational:slots.(1);
  let rec survives cycles = cycles = 0 || (Gc.major (); Weak.check witness 0 && survives (cycles - 1)) in
  let survived = survives 4000 in
  stop_moving ();
  require survived "the value was collected";
  Slot.verify (root :: Array.to_list others)
