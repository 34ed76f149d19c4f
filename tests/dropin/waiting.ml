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
