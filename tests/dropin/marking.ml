(* Enough roots for mirrors, which must not change what the five functions mean. *)

open Scenario

let define = define ~runparam:Heap.slices_by_hand

(* Minor collections make the mirrors, and the start of a cycle fills them. *)
let settle () = times 2 (fun () -> times 4 Heap.minor; Gc.major ())

let crowd ?(stride = 32) ?(count = 17_000) kind make =
  let roots = Array.map (fun slot -> Slot.root kind slot (make ())) (Slot.row ~stride count) in
  settle ();
  roots

let verify roots = Slot.verify (Array.to_list roots)
let release_all roots = Array.iter (fun root -> Slot.release root) roots

let () = define Plain "changed_while_marking"
  "values leave their roots, or move to others, before the marker has seen them" @@ fun () ->
  Slot.each_kind @@ fun kind ->
  let roots = crowd kind Value.old in
  let last = Array.length roots - 1 in
  Heap.start_cycle ();
  let taken = Array.map (fun (root : Slot.root) -> Value.keep (Slot.load root.slot)) roots in
  roots |> Array.iteri (fun i root ->
    if i mod 2 = 0 then Slot.set root taken.(last - i).kept else Slot.release root);
  settle ();
  Array.iter Value.check_kept taken;
  let kept = List.filteri (fun i _ -> i mod 2 = 0) (Array.to_list roots) in
  Slot.verify kept;
  List.iter (fun root -> Slot.release root) kept

let () = define Plain "few_change" "a change to one root of many is seen by the next cycle" @@ fun () ->
  Slot.each_kind @@ fun kind ->
  let roots = crowd kind Value.old in
  [Value.old; Value.young; Value.infix; Value.immediate; Value.old] |> List.iter (fun make ->
    for i = 0 to 9 do Slot.set roots.(i * 577) (make ()) done;
    verify roots);
  release_all roots

let () = define Plain "crowd_ebbs_and_flows" "roots thicken and thin out, at every density" @@ fun () ->
  let slots = Slot.row ~stride:8 40_000 in
  let roots = Array.map (fun _ -> None) slots in
  [2; 30; 500; 1000; 200; 3; 0; 100; 110; 0] |> List.iter (fun per_thousand ->
    slots |> Array.iteri (fun i slot ->
      match roots.(i), Random.int 1000 < per_thousand with
      | None, true -> roots.(i) <- Some (Slot.root (one_of Slot.kinds) slot (Value.any ()))
      | Some root, false -> Slot.release root; roots.(i) <- None
      | _ -> ());
    one_of [ignore; Heap.minor; Heap.start_cycle; settle] ();
    Slot.verify (Slot.present roots))

let () = define Plain "values_released" "a value goes with its root, in the next cycle" @@ fun () ->
  Slot.each_kind @@ fun kind ->
  let roots = crowd kind Value.old in
  [(fun root -> Slot.set root (Value.old ())); (fun root -> Slot.release root)]
  |> List.iter (fun let_go ->
    let weak = Weak.create 100 in
    for i = 0 to Weak.length weak - 1 do
      Weak.set weak i (Some (Slot.load roots.(i * 59).slot));
      let_go roots.(i * 59)
    done;
    Gc.full_major ();
    for i = 0 to Weak.length weak - 1 do
      require (not (Weak.check weak i)) "a value outlived its root"
    done);
  release_all roots

let () = define Plain "outside_the_heap"
  "a block outside the heap may be freed as soon as its root is removed" @@ fun () ->
  Slot.each_kind @@ fun kind ->
  let roots = crowd kind Value.old and page = Slot.alone () in
  Slot.set_to_block_in roots.(3000) page;
  settle ();
  Heap.start_cycle ();
  release_all roots;
  Slot.seal page;
  Slot.verify []

let () = define Plain "lazy_forced_when_old"
  "old lazy values are forced, and their roots then left alone" @@ fun () ->
  Slot.each_kind @@ fun kind ->
  let roots = crowd kind Value.immediate in
  let suspension (root : Slot.root) : Value.t Lazy.t = Obj.obj (Slot.load root.slot) in
  roots |> Array.iter (fun root ->
    let v = Value.old () in
    Slot.put root (Obj.repr (lazy (Sys.opaque_identity v)));
    root.expected <- Value.number v);
  settle ();
  Array.iter (fun root -> ignore (Lazy.force (suspension root))) roots;
  times 3 Gc.major;
  Heap.overwrite ();
  roots |> Array.iter (fun (root : Slot.root) ->
    Value.check ~expected:root.expected (Lazy.force (suspension root)));
  release_all roots

(* The rest is where dropin does better than the runtime. *)

let () = define Plain "marked_in_slices" "the start of a cycle marks few roots' values" @@ fun () ->
  let pair () = Obj.repr (Array.make 2 (Value.immediate ())) in
  let young kind = crowd ~count:100_000 kind (fun () -> Obj.repr (ref (Value.fresh_number ()))) in
  (* No minor heap is in use between these registrations and the next cycle. *)
  let old kind =
    let slots = Slot.row ~stride:32 100_000 in
    let values = Array.map (fun _ -> pair ()) slots in
    let roots = Array.map (fun slot -> { Slot.slot; kind; expected = 0 }) slots in
    let register = if kind = Plain then Slot.Register else Register_generational in
    Gc.full_major ();
    for i = 0 to Array.length slots - 1 do
      Slot.store slots.(i) values.(i);
      Slot.call Program register slots.(i) Slot.nothing;
      values.(i) <- Slot.nothing
    done;
    roots in
  Slot.each_kind @@ fun kind ->
  [young; old] |> List.iter (fun make ->
    let roots = make kind and marked = Slot.alone () in
    let on_the_stack = Value.old () in
    Heap.start_cycle ();
    Slot.store marked on_the_stack;
    let count = ref 0 in
    for i = 0 to Array.length roots - 1 do
      if Slot.colour roots.(i).Slot.slot = Slot.colour marked then incr count
    done;
    at_most "values marked" ~high:(Array.length roots / 4) !count;
    release_all roots)

let () = define Plain "old_roots_are_not_read"
  "a minor collection does not read generational roots that are left alone" @@ fun () ->
  let roots = crowd ~stride:8 ~count:512 Generational Value.young in
  Heap.start_cycle ();
  Slot.seal roots.(0).slot;
  times 3 Heap.minor;
  Slot.unseal roots.(0).slot;
  verify roots

let () = define Plain "mirrors_shrink" "the heap follows the roots down" @@ fun () ->
  let live_words () = settle (); Gc.full_major (); ((Gc.stat [@alert "-deprecated"]) ()).live_words in
  let v = Value.old () and count = 100_000 in
  Slot.each_kind @@ fun kind ->
  let slots = Slot.row count in
  let none = live_words () in
  Array.iter (fun slot -> ignore (Slot.root kind slot v)) slots;
  within "words for all roots" ~low:(count * 9 / 10) ~high:(count * 11 / 10) (live_words () - none);
  Array.iteri (fun i slot -> if i mod 10 > 0 then Slot.remove kind slot) slots;
  at_most "words for a tenth" ~high:(count / 5) (live_words () - none);
  Array.iter (Slot.remove kind) slots;
  at_most "words for none" ~high:500 (live_words () - none);
  ignore (Sys.opaque_identity slots)

let () = Scenario.define Domains "cycles_keep_their_pace"
  "on OCaml 5, many roots do not let more garbage pile up" @@ fun () ->
  let slots = Slot.row 400_000 and v = Value.old () and ballast = Array.make 600_000 0 in
  let cycles () =
    settle ();
    let before = (Gc.quick_stat ()).major_collections in
    times 60_000 (fun () -> ignore (Sys.opaque_identity (Bytes.create 4096)));
    Heap.minor ();
    (Gc.quick_stat ()).major_collections - before in
  let without_roots = cycles () in
  Array.iter (fun slot -> ignore (Slot.root Generational slot v)) slots;
  at_least "major cycles" ~low:(without_roots * 87 / 100) (cycles ());
  ignore (Sys.opaque_identity (slots, ballast))

let () = define Domains "large_blocks_of_another_domain"
  "a domain with a small heap marks many large blocks" @@ fun () ->
  Slot.each_kind @@ fun kind ->
  [32; 4096] |> List.iter (fun stride ->
    let slots = Slot.row ~stride 12_000 in
    let values = Array.map (fun _ -> Value.old_of_size 100) slots in
    Gc.full_major ();
    let roots = Parallel.on_new_domain (fun () ->
      let roots = Array.map2 (Slot.root kind) slots values in
      times 3 Gc.major;
      roots) in
    Gc.full_major ();
    Array.iter Slot.check roots;
    release_all roots)
