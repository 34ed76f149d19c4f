(* What the five functions mean, on one thread. *)

open Scenario

let makers = Value.[immediate; static; young; old; infix]

let () = define Plain "model" ~runparam:"s=4k"
  "random calls, from the program and from a shared object, agree with a model" @@ fun () ->
  [8, 300; 40, 3000; 4104, 2000] |> List.iter (fun (stride, count) ->
    let slots = Slot.row ~stride count and roots = Array.make count None in
    repeat 1 (fun () -> Slot.churn ~steps:30_000 roots slots);
    Slot.verify (Slot.present roots);
    List.iter (fun root -> Slot.release root) (Slot.present roots))

let () = define Plain "modify_pairs" "a root holds the last value, for each pair of kinds" @@ fun () ->
  Slot.each_kind @@ fun kind ->
  [ignore; Heap.minor] |> List.iter (fun between ->
    makers |> List.iter (fun first ->
      let roots = List.map (fun _ -> Slot.root kind (Slot.alone ()) (first ())) makers in
      between ();
      List.iter2 (fun root second -> Slot.set root (second ())) roots makers;
      Slot.verify roots))

let () = define Plain "assigned_late" "a plain root may be assigned at any age" @@ fun () ->
  let root = Slot.root Plain (Slot.alone ()) (Value.immediate ()) in
  times 3 (fun () ->
    Slot.verify [root];
    Slot.set root (Value.young ()));
  Slot.verify [root]

let () = define Plain "register_before_store" "a plain slot may get its value just after" @@ fun () ->
  let slot = Slot.alone () and v = Value.young () in
  let root = { Slot.slot; kind = Plain; expected = Value.number v } in
  Slot.register Plain slot;
  Slot.store slot v;
  Slot.verify [root]

let () = define Plain "zero_until_store" "collections may come before that first store" @@ fun () ->
  let root = { Slot.slot = Slot.alone (); kind = Plain; expected = 0 } in
  Slot.register Plain root.slot;
  Slot.verify [];
  Slot.set root (Value.young ());
  Slot.verify [root]

let () = define Plain "register_twice" "a second registration changes nothing" @@ fun () ->
  Slot.each_kind @@ fun kind ->
  let root = Slot.root kind (Slot.alone ()) (Value.old ()) in
  Slot.register kind root.slot;
  Slot.verify [root];
  Slot.release root;
  Slot.seal root.slot;
  Slot.verify []

let () = define Plain "kinds_are_apart" "removing a root of the other kind does nothing" @@ fun () ->
  [Slot.Plain, Slot.Generational; Generational, Plain] |> List.iter (fun (kind, other) ->
    let root = Slot.root kind (Slot.alone ()) (Value.young ()) in
    Slot.remove other root.slot;
    Slot.verify [root])

let g1, g2, g3, g4, g5, g6, g7, g8 =
  Value.(old (), old (), old (), old (), old (), old (), old (), old ())

(* The values are in globals too, for the reason given at compaction_of_globals. *)
let () = define Plain "both_kinds" "a slot of both kinds is visited once, until both go" @@ fun () ->
  let globals () = [g1; g2; g3; g4; g5; g6; g7; g8] in
  let roots = List.map (fun v -> Slot.root Generational (Slot.alone ()) v) (globals ()) in
  List.iter (fun root -> Slot.register Plain root.Slot.slot) roots;
  Gc.compact ();
  require (List.for_all2 (fun root v -> Slot.load root.Slot.slot == v) roots (globals ()))
    "one value became two";
  Slot.verify roots;
  roots |> List.iteri (fun i root ->
    Slot.set root (Value.young ());
    Slot.remove (List.nth Slot.kinds (i mod 2)) root.Slot.slot);
  Slot.verify roots

let () = define Plain "half_aligned" "a slot need only be aligned to four bytes" @@ fun () ->
  if Heap.sanitized () then skip "the sanitizer refuses such a slot";
  Slot.each_kind @@ fun kind ->
  Slot.row ~stride:12 200 |> Array.to_list
  |> List.map (fun slot -> Slot.root kind slot (Value.young ()))
  |> Slot.verify

let () = define Plain "across_sides" "a shared object and the program share roots" @@ fun () ->
  Slot.each_kind @@ fun kind ->
  Slot.[Program, Shared_object; Shared_object, Program] |> List.iter (fun (first, second) ->
    let root = Slot.root_on first kind (Slot.alone ()) (Value.old ()) in
    Heap.minor ();
    Slot.set ~side:second root (Value.young ());
    Slot.verify [root];
    Slot.release ~side:second root;
    Slot.seal root.slot;
    Slot.verify [])

let () = define Plain "roots_of_the_runtime" "the runtime and the program share roots" @@ fun () ->
  let handled = ref 0 in
  Sys.set_signal Sys.sigusr1 (Signal_handle (fun _ -> incr handled));
  Callback.register "name" (Value.old ());
  let root = { Slot.slot = Slot.named "name"; kind = Generational; expected = 0 } in
  Slot.set root (Value.young ());
  Slot.verify [root];
  let v = Value.young () in
  root.expected <- Value.number v;
  Callback.register "name" v;
  Slot.verify [root];
  Unix.kill (Unix.getpid ()) Sys.sigusr1;
  Heap.overwrite_minor ();
  equal "signals handled" ~expected:1 !handled
