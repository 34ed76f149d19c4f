(* One thread, and no finaliser touches a root. *)

open Scenario

let model ~thousands () = Model.run ~thousands (Model.make ())

let () = define Plain "model" ~runparam:Model.tiny_minor_heap
  "random operations and collections agree with a model" (model ~thousands:100)

let () = define Plain "modify_pairs"
  "create, then modify, for each pair of kinds of value and of collections" @@ fun () ->
  let kinds = Value.[immediate; static; young; old; infix] in
  let collections = [ignore; Heap.overwrite_minor; Heap.overwrite; Gc.compact] in
  let pairs items = List.concat_map (fun a -> List.map (fun b -> a, b) items) items in
  let modify_after before after kind_pairs =
    let roots = List.map (fun (first, _) -> Root.create (first ())) kind_pairs in
    before ();
    List.iter Root.check roots;
    List.iter2 (fun root (_, second) -> Root.set root (second ())) roots kind_pairs;
    after ();
    Heap.overwrite_minor ();
    List.iter Root.check roots;
    List.iter Root.delete roots in
  List.iter (fun (before, after) -> modify_after before after (pairs kinds)) (pairs collections);
  (* Alone too: a neighbour's barrier can make up for one that is missing. *)
  pairs kinds |> List.iter (fun pair ->
    List.iter (fun before -> modify_after before ignore [pair]) [ignore; Heap.minor])

let () = define Plain "modify_old_roots"
  "a young value survives in any one of many old roots" @@ fun () ->
  let roots = Root.many Root.several_pools Value.old in
  repeat 200 (fun () ->
    Heap.minor ();
    let root = roots.(Model.any_index roots) in
    times (1 + Random.int 3) (fun () -> Root.set root (one_of Value.[young; young; old] ()));
    Heap.minor ();
    Root.check root);
  Root.verify roots

let () = define Plain "refill_old_pools"
  "a young value survives in a slot that an old root has left" @@ fun () ->
  let roots = Root.many Root.several_pools Value.old in
  repeat 60 (fun () ->
    let places = List.init (one_of [1; 5; 500]) (fun _ -> Model.any_index roots) in
    let places = List.sort_uniq compare places in
    List.iter (fun i -> Root.delete roots.(i)) places;
    if Random.bool () then Heap.minor ();
    List.iter (fun i -> roots.(i) <- Root.create (Value.young ())) places;
    Heap.minor ();
    List.iter (fun i -> Root.check roots.(i)) places);
  Root.verify roots

(* A free slot or NULL crashes OCaml 5's marker, and either version's compactor. *)
let partly_filled_pools () =
  [2; 3; 64; 1999; Root.several_pools] |> List.iter (fun step ->
    let survivors, others = Root.split ~step (Root.many Root.several_pools Value.any) in
    if Random.bool () then Heap.minor ();
    Root.delete_all others;
    Gc.major ();
    Gc.compact ();
    Root.verify survivors)

let () = define Plain "partly_filled_pools"
  "major collections and compactions pass over free slots" partly_filled_pools

let () = define Plain "compaction"
  "roots follow values that a compaction moves, also when they share one" @@ fun () ->
  repeat 2 (fun () ->
    let survivors, others = Root.split ~step:7 (Root.many 20_000 Value.old) in
    let copies = Array.map (fun root -> Root.create (Root.get root)) survivors in
    Root.delete_all others;
    Gc.compact ();
    Array.iter2 (fun a b -> require (Root.get a == Root.get b) "one value became two")
      survivors copies;
    Root.verify (Array.append survivors copies))

let g1, g2, g3, g4, g5, g6, g7, g8 =
  Value.(old (), old (), old (), old (), old (), old (), old (), old ())

(* OCaml 4's compactor chains the places that point to a block. A slot that follows a global in its
   chain holds what looks like a pointer to static data, so a second visit breaks the chain. *)
let () = define Plain "compaction_of_globals"
  "roots share their values with global variables during a compaction" @@ fun () ->
  let globals () = [|g1; g2; g3; g4; g5; g6; g7; g8|] in
  let roots = Array.map Root.create (globals ()) in
  Gc.compact ();
  require (Array.for_all2 (fun root v -> Root.get root == v) roots (globals ()))
    "one value became two";
  Root.verify roots

let () = define Plain "minor_heap_resize"
  "the minor heap is resized, and so moves, between operations" @@ fun () ->
  let resize () =
    Gc.set { (Gc.get ()) with minor_heap_size = one_of [4096; 8192; 65_536; 300_000] } in
  Model.run ~between:resize ~thousands:30 (Model.make ())

let () = define Plain "bytecode" ~runtime:Bytecode ~runparam:Model.tiny_minor_heap
  "the model, in bytecode" (model ~thousands:30)

let () = define Plain "debug_runtime" ~runtime:Debug_runtime ~runparam:Model.tiny_minor_heap
  "the model and partly filled pools, under the debug runtime's assertions" @@ fun () ->
  model ~thousands:20 ();
  partly_filled_pools ()
