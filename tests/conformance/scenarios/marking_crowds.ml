(* Many roots, most of them left alone. A strategy may keep a copy or a summary of those for the
   marker, which must follow every change, and whose upkeep the program must not notice. *)

open Scenario

(* OCaml 4 grows its heap by the space overhead times the request, and the arrays here are large. *)
let define ?runtime = define ?runtime ~runparam:(Heap.slices_by_hand ^ ",o=400") ~patience:2

(* Roots by position. Most hold an immediate, for speed; the others' values are [watched]. *)
type table = { roots : Root.t option array; mutable left : Value.t Weak.t list }

let watched i = i mod 8 = 0
let value_for i = if watched i then one_of Value.[young; old] () else Value.immediate ()

let fill table i =
  if table.roots.(i) = None then table.roots.(i) <- Some (Root.create (value_for i))

let on_its_way_out table i root =
  if watched i then begin
    let weak = Weak.create 1 in
    Weak.set weak 0 (Some (Root.get root));
    table.left <- weak :: table.left
  end

let modify table i =
  table.roots.(i) |> Option.iter (fun root ->
    on_its_way_out table i root;
    Root.set root (value_for i))

let clear ~dispose table i =
  table.roots.(i) |> Option.iter (fun root ->
    on_its_way_out table i root;
    table.roots.(i) <- None;
    dispose root)

(* Each stretch of a few pools has its own fate: to stay, or to be emptied, thinned, refilled or
   modified, more or less densely. *)
let change ~dispose table =
  let stretch = Crowd.size / 40 in
  for number = 0 to 39 do
    let step = one_of [1; 16; 32; 400; 2000] in
    let picked i = i mod step = 0 and clear = clear ~dispose in
    let act = one_of [
      ignore; ignore; clear table;
      (fun i -> if not (picked i) then clear table i);
      (fun i -> if picked i then clear table i);
      (fun i -> if picked i then fill table i);
      (fun i -> if picked i then modify table i);
    ] in
    for i = number * stretch to (number + 1) * stretch - 1 do act i done;
    if Random.int 4 = 0 then Heap.minor ();
    if Random.int 4 = 0 then Heap.slice (1 + Random.int Crowd.size)
  done

(* Without a call to the strategy, other than reads. *)
let check table =
  times 3 (fun () -> Gc.major (); Crowd.settle ());
  equal "values alive two cycles after they left their roots" ~expected:0
    (List.length (List.filter (fun weak -> Weak.check weak 0) table.left));
  table.left <- [];
  Heap.overwrite_minor ();
  Array.iter (Option.iter Root.check) table.roots

let new_table () =
  let table = { roots = Array.make Crowd.size None; left = [] } in
  Array.iteri (fun i _ -> fill table i) table.roots;
  Crowd.settle ();
  table

let ebb_and_flow ?(populate = new_table) ?(dispose = Root.delete) ?(between = ignore) rounds () =
  let table = populate () in
  repeat rounds (fun () ->
    Heap.start_cycle ();
    change ~dispose table;
    between ();
    check table);
  Root.verify (Array.of_seq (Seq.filter_map Fun.id (Array.to_seq table.roots)))

let () = define Plain "crowd_ebbs_and_flows"
  "old pools are emptied, thinned, refilled and modified; nothing is lost or held back"
  (ebb_and_flow 5)

let () = define Plain "crowd_compacted" ~runtime:Debug_runtime
  "the same with compactions, under the debug runtime" (ebb_and_flow ~between:Gc.compact 2)

let () = define Threads "crowd_deleted_unlocked"
  "the same with deletes made without the lock" @@ fun () ->
  let doomed = ref [] in
  let between () = ignore (Removal.foreign (Array.of_list !doomed)); doomed := [] in
  ebb_and_flow ~dispose:(fun root -> doomed := root :: !doomed) ~between 2 ()

let () = define Domains "crowd_of_orphans"
  "the same with the roots of a domain that has ended, which others adopt in turn" @@ fun () ->
  let adopt () = Parallel.on_new_domain (fun () ->
    Root.delete (Root.create (Value.young ()));
    Crowd.settle ()) in
  ebb_and_flow ~populate:(fun () -> Parallel.on_new_domain new_table) ~between:adopt 2 ()

let () = define Plain "crowd_modified_at_once"
  "every old root takes a young value between two minor collections" @@ fun () ->
  let roots = Root.many Crowd.size Value.immediate in
  repeat 2 (fun () ->
    Crowd.settle ();
    let v = Value.young () in
    Array.iter (fun root -> Root.set root v) roots;
    Heap.overwrite_minor ();
    Root.check_all roots);
  Root.verify roots

let () = define Plain "crowd_arrives_after_modify"
  "old roots take young values, and many more roots come before a minor collection" @@ fun () ->
  let roots = Root.many Root.several_pools Value.old and batch = Batch.make Crowd.size in
  Crowd.settle ();
  Array.iteri (fun i root -> if i mod 50 = 0 then Root.set root (Value.young ())) roots;
  Batch.fill batch (Obj.repr 0);
  Root.verify roots;
  Batch.delete batch

external reference : Root.handle -> int = "suite_reference"
external dereference : int -> Value.t = "suite_dereference"

let () = define Plain "crowd_references"
  "a reference from get_ref follows its value through promotion and compaction" @@ fun () ->
  let roots = Crowd.around Marking.population (fun _ ->
    ignore (Value.old ());
    Root.create (Value.young ())) in
  Array.iteri (fun i root -> if i mod 3 = 0 then Root.set root (Value.young ())) roots;
  let references = Array.map (fun root -> reference root.Root.handle) roots in
  [Heap.minor; Gc.compact; Crowd.thin_out; Gc.compact] |> List.iter (fun collect ->
    collect ();
    Heap.overwrite ();
    Array.iter2 (fun root at -> Value.check ~expected:root.Root.expected (dereference at))
      roots references);
  Root.verify roots

let () = define Lifecycle "crowd_torn_down"
  "after a teardown and the deletes that follow it, no value is held back" @@ fun () ->
  [ignore; Heap.start_cycle; Crowd.thin_out] |> List.iter (fun before ->
    Root.setup ();
    let stale = Marking.old_roots () in
    let weak = Marking.weak_pointers stale in
    before ();
    Root.teardown ();
    Root.setup ();
    Crowd.disperse ();
    let roots = Marking.old_roots () in
    Root.delete_all stale;
    times 3 (Heap.after_deletes Gc.major);
    equal "values of stale roots alive" ~expected:0 (Marking.count_alive weak);
    Gc.compact ();
    Marking.finish [] roots)

(* The runtime cannot walk the stack from within these. *)
external fill_noalloc : Batch.t -> Value.t -> int = "suite_batch_fill" [@@noalloc]
external owned_noalloc : unit -> int = "suite_owner_roots" [@@noalloc]

(* Dead owners of every size wait to be swept, and a young value waits on the stack. [callbacks]
   counts the OCaml code that the runtime has run. *)
let create_unnoticed ~(callbacks : int ref) ~(during : (unit -> unit) -> unit) =
  [Value.old; Value.young; Value.immediate] |> List.iter (fun make ->
    let roots = Root.many Root.several_pools Value.old and batch = Batch.make (2 * Crowd.size) in
    for words = 2 to 300 do
      let cell = Owner.cell () in
      Owner.give cell (Root.create_handle (Obj.repr 0));
      ignore (Owner.make cell ~words ~old:true)
    done;
    times (if Domains.available then 2 else 0) Gc.major;
    let holder = Root.create (make ()) in
    during (fun () ->
      let v = Root.get holder and on_stack = Value.(keep (young ())) in
      let owned = owned_noalloc () and called = !callbacks in
      let made = fill_noalloc batch v in
      let finalised = owned - owned_noalloc () and called = !callbacks - called in
      equal "roots created" ~expected:(Batch.length batch) made;
      equal "finalisers run by create" ~expected:0 finalised;
      equal "callbacks run by create" ~expected:0 called;
      Heap.minor ();
      Value.check_kept on_stack);
    Heap.overwrite ();
    Batch.check batch (Root.get holder);
    Batch.delete batch;
    Root.verify (Array.append roots [|holder|]))

let () = define Plain "crowd_from_noalloc_stub"
  "a noalloc stub creates many roots, and no collection or finaliser runs" @@ fun () ->
  let callbacks = ref 0 in
  ignore (Gc.create_alarm (fun () -> incr callbacks));
  create_unnoticed ~callbacks ~during:(fun work -> work ())

(* The scenario itself allocates only in the minor heap meanwhile. *)
let () = define Plain "crowd_under_memprof"
  "the same under Memprof, which would walk the stack if it saw the stub allocate" @@ fun () ->
  let callbacks = ref 0 in
  let alloc_minor _ = incr callbacks; None
  and alloc_major _ = fail "Memprof sampled an allocation of the strategy's" in
  create_unnoticed ~callbacks ~during:(fun work ->
    let tracker = { Gc.Memprof.null_tracker with alloc_minor; alloc_major } in
    (try ignore (Gc.Memprof.start ~sampling_rate:1. tracker)
     with Failure _ -> skip "OCaml 5.0 to 5.2 have no Memprof");
    work ();
    Gc.Memprof.stop ());
  at_least "samples" ~low:1 !callbacks

(* Each run of roots is all that keeps its value, so a run that the strategy forgets is missed. *)
let () = define Faults "memory_exhausted_by_crowd"
  "roots multiply while the major heap cannot grow, until create fails" @@ fun () ->
  unless_declared Aborts_without_memory;
  if !Options.emulator <> None then skip "the emulator does not pass on a limit of memory";
  if Heap.sanitized () then skip "the sanitizer aborts when the kernel refuses memory";
  let first = Root.create (Value.young ()) in
  let runs = List.init 400 (fun _ -> Batch.make Root.several_pools, Value.old ()) in
  Gc.compact ();
  let rec fill = function
    | [] -> fail "create did not fail with ENOMEM"
    | (batch, v) :: rest ->
      let made = Batch.fill_until_exhausted batch v and expected = Value.number v in
      if made >= 0 then [Bigarray.Array1.sub batch 0 made, expected]
      else (batch, expected) :: fill rest in
  let filled = fill runs in
  times 2 Heap.overwrite;
  filled |> List.iter (fun (batch, expected) ->
    Batch.iter (fun handle -> Value.check ~expected (Root.get_handle handle)) batch;
    Batch.delete batch);
  Root.verify [|first|]
