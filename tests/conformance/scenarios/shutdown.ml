(* Roots that outlive the runtime, as C++ statics and the locals of main do. *)

open Scenario

type teardown = Never | Before_shutdown | Before_deletes | Amid_deletes | After_deletes

external outlive_runtime : Batch.t -> teardown -> unit = "suite_outlive_runtime"

let teardowns =
  [Never, "no teardown"; Before_shutdown, "a teardown before the shutdown";
   Before_deletes, "a teardown before the deletes"; Amid_deletes, "a teardown amid the deletes";
   After_deletes, "a teardown after the deletes"]

(* Each of [preparations] makes the roots in a process of its own, for each moment of teardown. *)
let outlive preparations () =
  preparations |> List.iter (fun (state, prepare) ->
    teardowns |> List.iter (fun (teardown, moment) ->
      match Unix.fork () with
      | 0 ->
        start_clock ();
        Unix.dup2 (Unix.openfile "/dev/null" [O_WRONLY] 0) Unix.stdout;
        outlive_runtime (Batch.of_roots (guarded prepare ())) teardown
      | child ->
        if snd (Unix.waitpid [] child) <> WEXITED 0 then
          fail "the calls after the shutdown failed, with %s and %s" state moment))

let many () = Root.many (2 * Root.several_pools) Value.any

let after collect () =
  let roots = many () in
  collect ();
  roots

(* OCaml 4's shutdown finalises the owners, as does that of 5.4 and later. *)
let with_owners () =
  let owned, left = Root.split ~step:2 (after Gc.full_major ()) in
  let owners = Array.map (Owner.own ~old:true) owned in
  at_exit (fun () -> ignore (Sys.opaque_identity owners));
  left

let on_main_domain =
  outlive [
    "no root ever made", (fun () -> [||]);
    "new roots", many;
    "old roots", after Gc.full_major;
    "marking under way", after Heap.start_cycle;
    "roots that finalisers delete", with_owners;
  ]

let () = define Lifecycle "after_shutdown" ~patience:2
  "delete, teardown and the statistics work after caml_shutdown" on_main_domain

let () = define Lifecycle "after_pooled_shutdown" ~runparam:"c=1" ~patience:2
  "the same when the shutdown frees the runtime's memory" on_main_domain

(* Not pooled: up to 5.3, the runtime would free the mutex that its backup thread waits with. Nor
   forked: TSan reports that mutex when a forked process starts a domain. *)
let () = define Domains "after_shutdown_of_orphans"
  "the same for the roots of a domain that has ended" @@ fun () ->
  outlive_runtime (Batch.of_roots (Parallel.on_new_domain many)) Amid_deletes
