(* After a removal the collector leaves the slot alone. A sealed slot shows it if it does not. *)

open Scenario

let () = define Plain "remove_unknown" "removing what is not registered does nothing" @@ fun () ->
  Slot.each_kind @@ fun kind ->
  let slots = Slot.row 3 in
  let root = Slot.root kind slots.(1) (Value.young ()) in
  [slots.(0); slots.(2); Slot.alone ()] |> List.iter (fun slot ->
    Slot.store slot (Value.young ());
    times 2 (fun () -> Slot.remove kind slot));
  Slot.verify [root]

let () = define Plain "removed_at_any_age" "a removed slot is never touched again" @@ fun () ->
  Slot.each_kind @@ fun kind ->
  [ignore; Heap.minor; Gc.full_major] |> List.iter (fun age ->
    Meaning.makers |> List.iter (fun make ->
      let root = Slot.root kind (Slot.alone ()) (make ()) in
      age ();
      Slot.release root;
      Slot.seal root.slot);
    Slot.verify [])

let () = define Plain "immediates_are_unlisted"
  "a generational root that holds an immediate may be freed as it is" @@ fun () ->
  Meaning.makers |> List.iter (fun make ->
    let root = Slot.root Generational (Slot.alone ()) (make ()) in
    Slot.set root (Value.immediate ());
    Slot.seal root.slot);
  Slot.seal (Slot.root Generational (Slot.alone ()) (Value.immediate ())).slot;
  Slot.verify []

let () = define Plain "forced_lazy" "a root is removed though its value became an immediate" @@ fun () ->
  let slot = Slot.alone () and number = Sys.opaque_identity 7 in
  Heap.minor ();
  let suspended = Sys.opaque_identity (lazy (number + 1)) in
  ignore (Lazy.force suspended);
  Slot.store slot (Obj.repr suspended);
  Slot.register Generational slot;
  Heap.minor ();
  require (Obj.is_int (Slot.load slot)) "the minor GC kept the lazy value";
  Slot.remove Generational slot;
  Slot.seal slot;
  Slot.verify []

let () = define Plain "table_shrinks" "the table follows the roots down, and keeps the rest" @@ fun () ->
  Heap.needs_resident_size ();
  let slots = Slot.row ~stride:512 100_000 and v = Value.old () in
  Array.iter (fun slot -> Slot.store slot v) slots;
  let kept = List.map (fun kind -> Slot.root kind (Slot.alone ()) (Value.young ())) Slot.kinds in
  Slot.verify kept;
  let before = Heap.resident_bytes () in
  Array.iter (fun slot -> Slot.store slot v; Slot.register Plain slot) slots;
  let grown = Heap.resident_bytes () - before in
  Array.iter (Slot.remove Plain) slots;
  times 2 Gc.full_major;
  at_most "bytes kept" ~high:(grown / 4) (Heap.resident_bytes () - before);
  List.iter (fun root -> Slot.set root (Value.young ())) kept;
  Slot.verify kept;
  ignore (Sys.opaque_identity slots)

let abandon ~words kind slot = ignore (Sys.opaque_identity (Slot.owner (Slot.removal kind) slot ~words))

let check_all_finalised () =
  times 3 Gc.full_major;
  equal "owners left" ~expected:0 (Slot.owners ())

(* On OCaml 5, promoting a block may sweep others of its size. The owners are dead, unswept and of
   a size that only the roots' values share, so the first promotion runs their finalisers. *)
let () = define Finalisers "removed_during_promotion" ~runparam:Heap.slices_by_hand
  "a finaliser removes and frees the root that is being promoted" @@ fun () ->
  let words = 23 in
  Slot.each_kind @@ fun kind ->
  [1; 2; 40; 600] |> List.iter (fun count ->
    let slots = Array.init count (fun _ -> Slot.alone ()) and others = Slot.row count in
    let owners = ref (Array.map (fun slot -> Slot.owner (Slot.removal kind) slot ~words) slots) in
    Gc.full_major ();
    Sys.opaque_identity owners := [||];
    (* Some releases have swept the owners by now, and so sealed their slots. *)
    times 2 Gc.major;
    let unswept = Slot.owners () = count in
    let neighbours = List.init count (fun i ->
      if unswept then ignore (Slot.root kind slots.(i) (Value.young_of_size words));
      Slot.root kind others.(i) (Value.young ())) in
    Heap.minor ();
    check_all_finalised ();
    Slot.verify neighbours)

(* The copies lie far apart, so that some are in a part of the table that has been scanned. *)
let () = define Finalisers "registered_during_promotion" ~runparam:Heap.slices_by_hand
  "a finaliser registers a root with the young value that is being promoted" @@ fun () ->
  let words = 23 and copies = Slot.row ~stride:Slot.region 12 in
  let source = Slot.root Generational (Slot.alone ()) Slot.nothing in
  let copiers = ref (Array.map (fun copy -> Slot.copier source.slot copy ~words) copies) in
  Gc.full_major ();
  Sys.opaque_identity copiers := [||];
  times 2 Gc.major;
  Slot.set source (Value.young_of_size words);
  Heap.minor ();
  copies |> Array.iter (fun copy ->
    require (Slot.age (Slot.load copy) <> Young) "a finaliser's root was not promoted");
  check_all_finalised ();
  (* Some releases have swept the copiers before the source had its value. *)
  copies |> Array.iter (fun copy ->
    let v = Slot.load copy in
    require (v == Slot.nothing || v == Slot.load source.slot) "a finaliser's root has another value")

let abandon_roots count =
  times count (fun () ->
    let kind = one_of Slot.kinds and slot = Slot.alone () in
    ignore (Slot.root kind slot (Value.young_of_size 3));
    abandon ~words:3 kind slot;
    Heap.allocate (Random.int 600))

let () = define Finalisers "removed_by_finalisers" ~runparam:"s=4k"
  "finalisers remove roots wherever the collector runs them" @@ fun () ->
  let slots = Slot.row 500 and roots = Array.make 500 None in
  repeat 5 (fun () ->
    abandon_roots 1000;
    Slot.churn ~steps:2000 roots slots);
  check_all_finalised ();
  Slot.verify (Slot.present roots)
