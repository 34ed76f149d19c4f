(* Calls without the lock, in a program that never starts systhreads. *)

open Scenario

(* What a thread with the lock does while others delete: it takes and frees slots in the same
   pools, and has the collector rewrite them. *)
let churn () =
  let roots = Root.many 200 Value.young in
  (match Random.int 8 with 0 -> Gc.compact () | 1 -> Heap.slice 5000 | _ -> Heap.minor ());
  Root.check_all roots;
  Root.delete_all roots;
  if not (Root.create_and_delete ~times:5000) then Root.refused "create"

(* [start] has a batch deleted elsewhere; the roots in between must be unharmed. *)
let deletes_during_collections start =
  repeat 3 (fun () ->
    let survivors, doomed = Root.split ~step:3 (Root.many Root.several_pools Value.any) in
    let first, second = Root.split ~step:2 doomed in
    let deletions = List.map (fun roots -> start (Batch.of_roots roots)) [first; second] in
    List.iter (Batch.await ~meanwhile:churn) deletions;
    Root.verify (Array.append survivors (Root.many Root.several_pools Value.young)))

let foreign_deletes () = deletes_during_collections Batch.(start on_foreign_thread ~slowly:true)

let () = define Threads "foreign_thread_deletes"
  "threads unknown to OCaml delete during minor collections and compactions" foreign_deletes

let create_is_refused () =
  if Skips.is_fallback () && not Domains.available then
    skip "the fallback cannot tell who holds OCaml 4's lock";
  let roots = Root.many 10 Value.young in
  times 2 (fun () ->
    require (Root.create_unlocked () = Root.null) "create succeeded without the lock";
    require (Root.last_error () = Not_permitted) "errno is not EPERM";
    require (Root.error_string () <> "") "the error has no text";
    Root.verify (Root.many 10 Value.young));
  Root.verify roots

let () = define Threads "create_without_lock"
  "a create after the lock was released fails with EPERM" create_is_refused

(* Without reuse, each half would take at least 12 MB. The first has no collection to help it. *)
let () = define Threads "deferred_deletes_bounded" ~patience:3
  "the slots of roots deleted by another thread are used again" @@ fun () ->
  Heap.needs_resident_size ();
  let batch = Batch.make 25_000 and v = Value.old () in
  [ignore; Heap.minor] |> List.iter (fun collect ->
    let round () =
      Batch.fill batch v;
      collect ();
      Batch.delete_on_foreign_thread batch in
    times 4 round;
    let before = Heap.resident_bytes () in
    times 60 round;
    at_most "growth in bytes" ~high:6_000_000 (Heap.resident_bytes () - before))
