(* Memory runs out. stubs/allocator.c refuses the strategy's allocations, on one thread. *)

open Scenario

external allow_allocations : int -> unit = "suite_allow_allocations"
external refusals : unit -> int = "suite_refusals"

let allowing count work =
  allow_allocations count;
  Fun.protect ~finally:(fun () -> allow_allocations (-1)) work

let check_failure () =
  require (Root.last_error () = No_memory) "errno is not ENOMEM after a refused allocation";
  require (Root.error_string () <> "") "the error has no text"

(* Tries [call] with its first allocation refused, then its second, and so on until it succeeds.
   A failed call may keep what it got, which renumbers the rest, so each number is tried a few
   times. *)
let through_every_failure ?(after_failure = ignore) call =
  let rec attempt number =
    let before = refusals () in
    match allowing ((number + 3) / 4) call with
    | Some result -> result
    | None ->
      require (refusals () > before) "a call failed although memory was back";
      check_failure ();
      after_failure ();
      attempt (number + 1) in
  attempt 0

let succeeded flag = if flag then Some () else None
let setup () = through_every_failure (fun () -> succeeded (Root.try_setup ()))
let create v = through_every_failure (fun () -> Root.try_create v)

let set root v =
  through_every_failure ~after_failure:(fun () -> Root.check root) (fun () ->
    succeeded (Root.try_set root v))

let creates count = Array.init count (fun _ -> create (Value.any ()))

let () = define Faults "failing_setup"
  "each allocation of setup fails in turn, also after a teardown" @@ fun () ->
  times 2 (fun () ->
    setup ();
    Root.verify (creates 100);
    allowing 0 Root.teardown)

let () = define Faults "failing_create"
  "each allocation of create fails in turn, from the first create on" @@ fun () ->
  let first = through_every_failure ~after_failure:Heap.overwrite (fun () ->
    Root.try_create (Value.young ())) in
  Root.verify (Array.append [|first|] (creates Root.several_pools))

(* Uses up what the strategy has in reserve, which for ours is a chunk of 4 MB. *)
let exhaust_reserve v =
  let batch = Batch.make 1_100_000 in
  Bigarray.Array1.sub batch 0 (allowing 0 (fun () -> Batch.try_fill batch v))

let () = define Faults "failing_modify"
  "with every pool full, each allocation of modify and of create fails in turn" @@ fun () ->
  let roots = Root.many Root.several_pools Value.old and v = Value.old () in
  let reserve = exhaust_reserve v in
  allowing 0 Heap.minor;
  let some = Array.sub roots 0 100 in
  some |> Array.iter (fun root ->
    if not (allowing 0 (fun () -> Root.try_set root (Value.young ()))) then check_failure ());
  allowing 0 Heap.minor;
  Root.check_all roots;
  Array.iter (fun root -> set root (Value.young ())) some;
  let more = creates 100 in
  Batch.check reserve v;
  allowing 0 (fun () -> Batch.delete reserve);
  Root.verify (Array.append roots more)

let () = define Faults "failing_collections"
  "deletes and collections need no memory" @@ fun () ->
  let survivors, doomed = Root.split ~step:2 (Root.many Root.several_pools Value.any) in
  let by_hand, by_finaliser = Root.split ~step:2 doomed in
  allowing 0 (fun () ->
    Root.delete_all by_hand;
    Array.iter (fun root -> Owner.abandon ~old:(Random.bool ()) root) by_finaliser;
    Gc.compact ();
    Root.verify survivors;
    Owner.check_all_finalised ());
  Root.verify (Root.many 100 Value.young)

let () = define Faults "failing_on_new_domains"
  "each allocation fails in turn in a domain's first create, modify or delete" @@ fun () ->
  needs_domains ();
  let modify roots = Array.iter (fun root -> set root (Value.young ())) roots; roots
  and delete roots = allowing 0 (fun () -> Removal.delete roots)
  and add roots = Array.append roots (creates 100) in
  (* A domain that stays takes the record which an ended one left, so the next needs a new one. *)
  let rec on_new_domains = function
    | [] -> ()
    | first_call :: rest ->
      let roots = Root.many 100 Value.old in
      Heap.minor ();
      Parallel.with_paused 1 ~meanwhile:(fun () -> on_new_domains rest) (fun pause ->
        let roots = first_call roots in
        pause ();
        (* The domain ends without memory too. *)
        allow_allocations 0;
        roots)
      |> List.iter Root.verify in
  on_new_domains [add; modify; delete];
  (* The heir of an ended domain's roots may never have had any. *)
  let orphans = Parallel.on_new_domain (fun () -> creates 100) in
  Parallel.on_new_domain (fun () -> allowing 0 (fun () -> Root.verify orphans))

let () = define Faults "memory_exhausted"
  "the kernel refuses memory, to the runtime too, until create fails" @@ fun () ->
  unless_declared Aborts_without_memory;
  if !Options.emulator <> None then skip "the emulator does not pass on a limit of memory";
  if Heap.sanitized () then skip "the sanitizer aborts when the kernel refuses memory";
  let roots = Root.many 100 Value.any and batch = Batch.make 2_000_000 and v = Value.young () in
  let made = Batch.fill_until_exhausted batch v in
  require (made >= 0) "create did not fail with ENOMEM";
  let batch = Bigarray.Array1.sub batch 0 made in
  let more = Root.many Root.several_pools Value.young in
  Heap.minor ();
  Batch.check batch v;
  Batch.delete batch;
  Root.verify (Array.append roots more)
