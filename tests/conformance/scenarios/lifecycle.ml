(* Setup, teardown, fork, and memory going back. *)

open Scenario

let check_status expected moment = require (Root.status () = expected) ("wrong status " ^ moment)

let () = define Lifecycle "status"
  "status follows setup and teardown, and create is refused after a teardown" @@ fun () ->
  check_status Not_setup "at the start";
  let root = Root.create (Value.young ()) in
  check_status Running "after the first create";
  Root.setup ();
  Root.verify [|root|];
  times 2 Root.teardown;
  check_status Tore_down "after teardown";
  require (Root.try_create (Value.young ()) = None) "create succeeded after teardown";
  require (Root.last_error () = Not_permitted) "errno is not EPERM after teardown";
  Root.setup ();
  check_status Running "after a second setup";
  Root.teardown ();
  Root.setup_systhreads ();
  check_status Running "after the obsolete setup"

let () = define Lifecycle "setup_after_teardown"
  "teardown, setup and create work again and again, with roots left behind" @@ fun () ->
  Root.teardown ();
  repeat 5 (fun () ->
    Root.setup ();
    Model.run ~thousands:1 (Model.make ~size:500 ());
    let survivors, doomed = Root.split ~step:2 (Root.many 3000 Value.any) in
    Root.delete_all doomed;
    Array.iter (fun root -> Root.set root (Value.young ())) (Array.sub survivors 0 100);
    Root.teardown ();
    Heap.overwrite ())

let () = define Lifecycle "finaliser_after_teardown"
  "a finaliser deletes a root after teardown" @@ fun () ->
  let own root = Owner.own ~old:(Random.bool ()) root in
  let owners = ref (Array.map own (Root.many 3000 Value.any)) in
  Root.teardown ();
  Sys.opaque_identity owners := [||];
  Owner.check_all_finalised ();
  Root.setup ();
  Root.verify (Root.many 3000 Value.young)

let stale_deletes removals () =
  removals |> List.iter (fun remove ->
    Root.setup ();
    let early, late = Root.split ~step:2 (Root.many Root.several_pools Value.any) in
    Root.teardown ();
    ignore (remove early);
    Root.setup ();
    let roots = Root.many Root.several_pools Value.young in
    ignore (remove late);
    Heap.minor ();
    Root.verify (Array.append roots (Root.many Root.several_pools Value.young)))

let () = define Lifecycle "stale_deletes"
  "deleting a root from before a teardown does nothing, also after a later setup"
  (stale_deletes Removal.[delete; finaliser])

let () = define Threads "stale_deletes_unlocked"
  "the same without the lock" (stale_deletes Removal.without_the_lock)

let () = define Domains "teardown_among_domains"
  "teardown ends the roots of living and of ended domains, which can then start again" @@ fun () ->
  let orphans = Parallel.on_new_domain (fun () -> Root.many 3000 Value.young) in
  let restart () = Root.teardown (); Heap.overwrite (); Root.setup () in
  Parallel.with_paused 2 ~meanwhile:restart (fun pause ->
    let stale = Root.many 3000 Value.young in
    pause ();
    let roots = Root.many 3000 Value.young in
    Root.delete_all stale;
    roots)
  |> List.iter (fun roots -> Root.verify roots);
  let roots = Root.many 3000 Value.young in
  Root.delete_all orphans;
  Root.verify roots

(* The deferred deletes give the domain work to do as it ends. *)
let () = define Domains "teardown_while_domain_ends"
  "teardown comes at a random moment of a domain's ending" @@ fun () ->
  let batch = Batch.make 40_000 in
  repeat 8 (fun () ->
    Root.setup ();
    let stage = Atomic.make `Filling in
    let enter next = Root.synchronise (); Atomic.set stage next
    and await expected = while Atomic.get stage != expected do () done; Root.synchronise () in
    let join = Parallel.spawn (fun () ->
      Batch.fill batch (Value.immediate ());
      enter `Filled;
      await `Deleted;
      enter `Ending) in
    await `Filled;
    Batch.delete batch;
    enter `Deleted;
    await `Ending;
    let moment = Unix.gettimeofday () +. Random.float 2e-4 in
    while Unix.gettimeofday () < moment do () done;
    Root.teardown ();
    join ());
  Root.setup ();
  Root.verify (Parallel.on_new_domain (fun () -> Root.many Root.several_pools Value.young))

(* With c=1, exit shuts the runtime down, which on OCaml 4 runs every finaliser. *)
let () = define Lifecycle "teardown_after_shutdown" ~runparam:"c=1"
  "the runtime shuts down with roots alive, and teardown follows" @@ fun () ->
  require (Root.teardown_at_exit ()) "atexit failed";
  let owned, left = Root.split ~step:2 (Root.many 3000 Value.any) in
  let owners = Array.map (Owner.own ~old:true) owned in
  Heap.overwrite ();
  Root.check_all left;
  at_exit (fun () -> ignore (Sys.opaque_identity owners))

let fork () =
  let model = Model.make () in
  Model.populate model;
  Model.steps 5000 model;
  Parallel.in_both_halves_of_a_fork (fun () -> Model.run ~thousands:10 model)

let () = define Lifecycle "fork" "both halves of a fork go on using the roots" fork

let memory_goes_back count release () =
  unless_declared Keeps_memory;
  Heap.needs_resident_size ();
  let batch = Batch.make count and v = Value.old () in
  Gc.full_major ();
  let before = Heap.resident_bytes () in
  Batch.fill batch v;
  Heap.minor ();
  let taken = Heap.resident_bytes () - before in
  Batch.check batch v;
  release batch;
  times 2 Gc.full_major;
  at_most (Printf.sprintf "bytes kept of %d" taken) ~high:(taken / 5)
    (Heap.resident_bytes () - before);
  ignore (Sys.opaque_identity batch)

let () = define Lifecycle "memory_returns" ~patience:3
  "the memory of 4 million deleted roots goes back at the next major collections"
  (memory_goes_back 4_000_000 Batch.delete)

let () = define Lifecycle "memory_returns_at_teardown"
  "the memory of roots that outlive a teardown goes back, at the latest when they are deleted"
  (memory_goes_back 500_000 (fun batch -> Root.teardown (); Batch.delete batch))

(* Some deletes are pending at the teardown, and the stale roots of two rounds overlap. *)
let addresses_go_back remove () =
  unless_declared Keeps_memory;
  Heap.needs_resident_size ();
  let stale = ref [||] in
  let round () =
    let early, late = Root.split ~step:2 (Root.many 100 Value.any) in
    ignore (remove early);
    Root.teardown ();
    Root.setup ();
    ignore (remove !stale);
    stale := late in
  let mapped_after rounds = times rounds round; times 2 Gc.full_major; Heap.mapped_bytes () in
  let before = mapped_after 5 in
  at_most "growth of the address space" ~high:40_000_000 (mapped_after 200 - before)

let () = define Lifecycle "addresses_return"
  "200 rounds of create, teardown, setup and deleting the stale roots keep no address space"
  (addresses_go_back Removal.delete)

let () = define Threads "addresses_return_unlocked"
  "the same with deletes without the lock" (addresses_go_back Removal.unlocked)
