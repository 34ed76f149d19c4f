(* Scenarios in a program that has started systhreads. *)

open Scenario

let spawn work =
  let result = ref None in
  let thread = Thread.create (guarded (fun () -> result := Some (work ()))) () in
  fun () -> Thread.join thread; Option.get !result

let on_threads count work = Parallel.join_all (List.init count (fun _ -> spawn work))

let trade ~thousands () =
  let model = Exchange.model ~size:1500 in
  Model.populate model;
  repeat (10 * thousands) (fun () -> Model.steps 100 model; Thread.yield ());
  Model.finish model

let model ~thousands () =
  ignore (on_threads 3 (trade ~thousands));
  Exchange.finish ()

let () = define Threads "thread_model" ~runparam:Model.tiny_minor_heap
  "threads run the model and trade roots" (model ~thousands:12)

let () = define Threads "thread_model_bytecode" ~runtime:Bytecode ~runparam:Model.tiny_minor_heap
  "the same in bytecode" (model ~thousands:4)

(* Each thread deletes in turn, the main one too, while another collects. *)
let unlocked_deletes () =
  repeat 2 (fun () ->
    let survivors, doomed = Root.split ~step:3 (Root.many Root.several_pools Value.any) in
    let deleting = Atomic.make 2 in
    let delete roots () =
      Root.delete (Root.create (Value.young ()));
      Batch.(delete_unlocked (of_roots roots) ~slowly:true);
      Atomic.decr deleting in
    let collect () = while Atomic.get deleting > 0 do Unlocked.churn (); Thread.yield () done in
    let mine, theirs = Root.split ~step:2 doomed in
    let threads = [spawn collect; spawn (delete theirs)] in
    delete mine ();
    ignore (Parallel.join_all threads);
    Root.verify (Array.append survivors (Root.many Root.several_pools Value.young)))

let () = define Threads "thread_deletes_unlocked"
  "OCaml threads delete without the lock during minor collections and compactions" unlocked_deletes

(* On OCaml 4 an ending thread gives the lock up without telling the hooks. *)
let destructor_deletes () =
  Unlocked.deletes_during_collections (fun batch ->
    spawn (fun () ->
      Unix.sleepf 1e-4;
      Root.delete (Root.create (Value.young ()));
      Batch.(start at_thread_exit ~slowly:true) batch) ())

let () = define Threads "thread_exit_destructor"
  "a thread-local destructor deletes roots after its OCaml thread has ended" destructor_deletes

let initial_thread_ends () =
  if Domains.available then skip "OCaml 5's initial thread cannot end before the others";
  let survivors, doomed = Root.split ~step:3 (Root.many Root.several_pools Value.any) in
  let deletion = Batch.(start at_thread_exit ~slowly:true (of_roots doomed)) in
  let go_on () =
    Batch.await ~meanwhile:(fun () -> Unlocked.churn (); Thread.yield ()) deletion;
    Root.verify survivors;
    if Counters.measured "deferred_deletes" then
      at_least "deferred_deletes" ~low:(Array.length doomed) (Stats.total "deferred_deletes");
    Unix._exit 0 in
  ignore (Thread.create (guarded go_on) ());
  Root.delete (Root.create (Value.young ()));
  (Thread.exit [@alert "-deprecated"]) ()

let () = define Threads "initial_thread_destructor"
  "the same after the initial thread has ended, leaving another to go on" initial_thread_ends

let () = define Threads "initial_thread_bytecode" ~runtime:Bytecode
  "the same in bytecode, where no hook tells of that thread's end" initial_thread_ends

let () = define Threads "thread_creates_without_lock"
  "on any thread, a create after the lock was released fails with EPERM" @@ fun () ->
  Unlocked.create_is_refused ();
  spawn Unlocked.create_is_refused ()

let () = define Threads "root_before_systhreads"
  "the first root precedes systhreads, and create works on threads that only yield" @@ fun () ->
  let create_between_yields () =
    Array.init 50 (fun _ ->
      Thread.yield ();
      Root.delete (Root.create (Value.young ()));
      Root.create (Value.young ())) in
  let threads = List.init 3 (fun _ -> spawn create_between_yields) in
  let own = create_between_yields () in
  Root.verify (Array.concat (Before_systhreads.roots :: own :: Parallel.join_all threads))

let () = define Threads "threads_after_first_root"
  "the first root precedes systhreads, and threads then delete in every way" @@ fun () ->
  unlocked_deletes ();
  destructor_deletes ();
  model ~thousands:3 ();
  Root.verify Before_systhreads.roots

let stacks_survive_teardown () =
  let meanwhile () = Root.teardown (); Heap.overwrite (); Gc.compact () in
  Parallel.with_paused ~spawn 3 ~meanwhile (fun pause ->
    let on_the_stack = List.init 100 (fun _ -> Value.(keep (young ()))) in
    pause ();
    List.iter Value.check_kept on_the_stack)
  |> ignore;
  Root.setup ();
  List.iter Root.verify (on_threads 2 (fun () -> Root.many 100 Value.young))

let () = define Threads "teardown_after_systhreads"
  "setup, systhreads starts, teardown: thread stacks are still scanned" stacks_survive_teardown

let () = define Threads "setup_after_systhreads"
  "systhreads starts, setup, teardown: thread stacks are still scanned" @@ fun () ->
  Root.setup ();
  stacks_survive_teardown ()

let () = define Threads "fork_with_threads"
  "a fork leaves behind threads that have made roots" @@ fun () ->
  let meanwhile () =
    let theirs = Exchange.take_all () in
    Parallel.in_both_halves_of_a_fork (fun () ->
      Model.run ~thousands:3 (Model.make ~size:1000 ());
      Root.verify theirs) in
  ignore (Parallel.with_paused ~spawn 2 ~meanwhile (fun pause ->
    Array.iter Exchange.give (Root.many 1000 Value.young);
    pause ()))

let () = define Domains "threads_in_domains"
  "threads of several domains run the model and trade roots" @@ fun () ->
  ignore (Parallel.run 2 (fun _ -> on_threads 2 (trade ~thousands:4)));
  Exchange.finish ()

let () = define Statistics "thread_deletes_are_direct"
  "with systhreads too, the owner's deletes are not deferred" @@ fun () ->
  Counters.check_own_deletes_are_direct ();
  if Stats.described Single_threaded = "" then spawn Counters.check_own_deletes_are_direct ()
