(* Finalisers that delete roots, in the middle of whatever the collector is doing. *)

open Scenario

let () = define Finalisers "finaliser_model" ~runparam:Model.tiny_minor_heap
  "the model, with custom finalisers making most of the deletes" @@ fun () ->
  let dispose root =
    if Random.int 4 = 0 then Root.delete root else Owner.abandon ~old:(Random.bool ()) root in
  Model.run ~thousands:50 (Model.make ~dispose ());
  Owner.check_all_finalised ()

(* On OCaml 5, promoting a block may sweep others of its size. The owners are dead, unswept and of
   a size that only the roots' values share, so promoting the first of those runs the finalisers:
   of its own root, of roots already scanned and of roots still to come. *)
let () = define Finalisers "finaliser_during_promotion" ~runparam:Heap.slices_by_hand
  "a finaliser deletes the young root that is being promoted" @@ fun () ->
  let words = 23 in
  repeat 2 (fun () ->
    [1; 2; 40; 600] |> List.iter (fun count ->
      let cells = Array.init count (fun _ -> Owner.cell ()) in
      Array.iter (fun cell -> ignore (Owner.make cell ~words ~old:true)) cells;
      times 2 Gc.major;
      let neighbours = cells |> Array.map (fun cell ->
        Owner.give cell (Root.create_handle (Value.young_of_size words));
        Root.create (Value.young ())) in
      Heap.minor ();
      let successors = Root.many (2 * count) Value.young in
      Owner.check_all_finalised ();
      Root.verify (Array.append neighbours successors)))

let () = define Finalisers "finaliser_chain"
  "each deleted root lets go of the owner of the next" @@ fun () ->
  let bystanders = Root.many 100 Value.young and links = 12 in
  let rec chain links =
    let next = if links = 1 then Value.young () else Obj.repr (chain (links - 1)) in
    Owner.own ~old:(Random.bool ()) { handle = Root.create_handle next; expected = 0 } in
  let first = ref [chain links] in
  Gc.compact ();
  equal "roots in a chain whose first owner lives" ~expected:links (Owner.roots ());
  Sys.opaque_identity first := [];
  times (2 * links) (Heap.after_deletes Gc.full_major);
  Owner.check_all_finalised ();
  Root.verify bystanders

(* While it compacts, OCaml 5 finalises what died in the last of Gc.compact's three cycles, in those
   parts of the heap that had holes. A function of Gc.finalise drops the creators just in time. *)
let () = define Finalisers "finaliser_creates" ~runparam:Heap.slices_by_hand
  "a custom finaliser's create may be refused, but harms no root, even in a compaction" @@ fun () ->
  let roots = Root.many (2 * Root.several_pools) Value.old in
  let creators = ref (Array.init 40_000 (fun _ -> Owner.creator ())) in
  let keep_every step =
    Array.init (Array.length !creators / step) (fun i -> !creators.(step * i)) in
  Heap.minor ();
  creators := keep_every 2;
  Gc.full_major ();
  Gc.finalise (fun _ -> creators := keep_every 50) (ref ());
  Gc.major ();
  Gc.compact ();
  Root.verify roots;
  ignore (Sys.opaque_identity !creators)

let () = define Finalisers "ocaml_finalisers" ~runparam:Model.tiny_minor_heap
  "functions given to Gc.finalise create, modify and delete roots" @@ fun () ->
  let pending = ref 0 in
  let dispose root =
    incr pending;
    ref root |> Gc.finalise (fun _ ->
      let successor = Root.create (Root.get root) in
      Root.set root (Value.young ());
      Root.delete root;
      Root.check successor;
      Root.delete successor;
      decr pending) in
  Model.run ~thousands:20 (Model.make ~size:2000 ~dispose ());
  Gc.full_major ();
  equal "finalisers yet to run" ~expected:0 !pending
