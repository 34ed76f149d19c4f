(* Operations between the start of a major cycle and the marking of the roots' values.

   A strategy that lets the marker scan its roots bit by bit must keep the snapshot: a value that
   leaves a root before the marker came by may have gone where the marker never looks. What
   is done for one root may cover its neighbours, so each way of leaving is tried on a population of
   its own. Each population is spread through a crowd. *)

open Scenario

let define ?runtime ?(runparam = "") =
  define ?runtime ~runparam:(Heap.slices_by_hand ^ "," ^ runparam)

let population = 2 * Root.several_pools
let old_roots () = Crowd.around population (fun _ -> Root.create (Value.old ()))

(* With no garbage left to sweep, slices go to marking. *)
let start_marking () =
  Gc.major ();
  Heap.start_cycle ()

(* Calls [work] on the roots in a few random parts, with marking in between. The first part is
   treated before any marking. *)
let in_parts work roots =
  let parts = 8 in
  let bound i = i * Array.length roots / parts in
  List.init parts (fun i -> Random.bits (), i) |> List.sort compare
  |> List.mapi (fun turn (_, i) ->
    let result = work (Array.sub roots (bound i) (bound (i + 1) - bound i)) in
    if turn = 0 then Heap.approach_marking ();
    Heap.slice (1 + Random.int (population + Crowd.size / 8));
    result)

let finish kept roots =
  Heap.overwrite ();
  List.iter Value.check_kept kept;
  Root.check_all roots;
  Root.delete_all roots;
  Crowd.disperse ()

(* A list, since making a large array would run a minor collection, during which waiting domains
   mark. *)
let keep_all roots = List.map Root.keep (Array.to_list roots)

(* The values go into the heap and [remove] takes them out of the roots. New roots then take the
   slots, which a minor collection has let the strategy reclaim. *)
let move_to_heap remove roots =
  let kept = keep_all roots in
  let left = remove roots in
  Heap.minor ();
  kept, Array.append left (Root.many (Array.length roots) Value.immediate)

let move_all_to_heap remove roots =
  let kept, left = List.split (in_parts (move_to_heap remove) roots) in
  List.concat kept, Array.concat left

let into_the_heap ?(populate = old_roots) removals () =
  repeat 1 (fun () ->
    removals |> List.iter (fun remove ->
      let roots = populate () in
      start_marking ();
      let kept, left = move_all_to_heap remove roots in
      finish kept left))

let () = define Plain "marking_into_heap"
  "values move from roots into the heap during marking" (into_the_heap Removal.with_the_lock)

let thinned_roots () =
  let roots = old_roots () in
  Crowd.thin_out ();
  roots

let () = define Plain "marking_sparse_pools"
  "the same from pools that are nearly empty"
  (into_the_heap ~populate:thinned_roots Removal.with_the_lock)

let () = define Finalisers "marking_finaliser_deletes"
  "the same, with finalisers deleting the roots" (into_the_heap [Removal.finaliser])

let () = define Threads "marking_deferred_deletes"
  "the same, with deletes made without the lock" (into_the_heap Removal.without_the_lock)

let swap a b =
  let v = Root.get a in
  Root.set a (Root.get b);
  Root.set b v

(* The copies are made first, so that they take other slots. *)
let migrate roots =
  let copies = Array.map (fun root -> Root.create (Root.get root)) roots in
  Root.delete_all roots;
  copies

let between_roots () =
  let shuffle roots part =
    Array.iter (fun root -> swap root roots.(Model.any_index roots)) part;
    part in
  repeat 2 (fun () ->
    [shuffle; fun _ -> migrate] |> List.iter (fun move ->
      let roots = old_roots () in
      start_marking ();
      finish [] (Array.concat (in_parts (move roots) roots))))

let () = define Plain "marking_between_roots"
  "values move between roots during marking" between_roots

let () = define Plain "marking_reused_pools"
  "pools are emptied and filled again, many times in one cycle" @@ fun () ->
  repeat 2 (fun () ->
    let roots = ref (old_roots ()) in
    start_marking ();
    Heap.approach_marking ();
    times 5 (fun () ->
      let values = Array.map Root.get !roots in
      Root.delete_all !roots;
      Crowd.disperse ();
      Heap.minor ();
      Root.delete_all (Root.many population Value.young);
      roots := Crowd.around population (fun i -> Root.create values.(i));
      Heap.slice (1 + Random.int (2 * population)));
    finish [] !roots)

(* Marking it leaves one entry on the mark stack for each tooth. *)
type comb = End | Tooth of Value.kept * comb * Value.kept

let rec check_comb = function
  | End -> ()
  | Tooth (left, rest, right) -> Value.check_kept left; Value.check_kept right; check_comb rest

(* The runtime bounds the mark stack by a small share of the heap. Here the values of the roots are
   too many for it, and so are the teeth. *)
let () = define Plain "marking_stack_overflow"
  "the mark stack overflows while values leave their roots" @@ fun () ->
  let roots = Crowd.around (4 * population) (fun _ -> Root.create (Value.old ())) in
  let comb = ref End in
  times population (fun () -> comb := Tooth (Value.(keep (old ())), !comb, Value.(keep (old ()))));
  let holder = Root.create_handle (Obj.repr !comb) in
  comb := End;
  start_marking ();
  let kept, left = move_all_to_heap Removal.delete roots in
  finish kept left;
  check_comb (Obj.obj (Root.get_handle holder))

let () = define Plain "marking_compaction"
  "a compaction interrupts the marking, after values have left their roots" @@ fun () ->
  repeat 2 (fun () ->
    let moving, staying = Root.split ~step:2 (old_roots ()) in
    start_marking ();
    let kept, left = move_to_heap Removal.delete moving in
    Gc.compact ();
    let more_kept, more_left = move_to_heap (Removal.overwriting Value.young) staying in
    finish (kept @ more_kept) (Array.append left more_left))

(* OCaml 4's debug runtime checks the heap at each cycle without being asked. *)
let () = define Plain "heap_verification" ~runtime:Debug_runtime ~runparam:"V=1"
  "the debug runtime verifies the heap at each cycle while values move" @@ fun () ->
  into_the_heap [Removal.delete] ();
  Model.run ~thousands:10 (Model.make ~size:1000 ())

let () = define Lifecycle "marking_teardown"
  "teardown during marking spares the values that were just read from roots" @@ fun () ->
  repeat 1 (fun () ->
    [false, true; false, false; true, true] |> List.iter (fun (partly_marked, start_again) ->
      Root.setup ();
      let roots = old_roots () in
      start_marking ();
      if partly_marked then (Heap.approach_marking (); Heap.slice (2 * population));
      let kept = keep_all roots in
      (* The marker must not find these once the minor heap has moved. *)
      Array.iteri (fun i root -> if i mod 97 = 0 then Root.set root (Value.young ())) roots;
      Root.teardown ();
      if start_again then Root.setup ();
      Root.delete_all (Array.sub roots 0 (population / 2));
      Gc.set { (Gc.get ()) with minor_heap_size = 200_000 + Random.int 100_000 };
      finish kept (if start_again then Root.many population Value.young else [||])))

let weak_pointers roots =
  let weak = Weak.create (Array.length roots) in
  Array.iteri (fun i root -> Weak.set weak i (Some (Root.get root))) roots;
  weak

let count_alive weak =
  List.length (List.filter (Weak.check weak) (List.init (Weak.length weak) Fun.id))

let released ?(populate = old_roots) removals () =
  removals |> List.iter (fun remove ->
    let roots = populate () in
    let weak = weak_pointers roots in
    start_marking ();
    let left = remove roots in
    (* The cycle under way, and two more. *)
    times 3 (Heap.after_deletes Gc.major);
    equal "values alive two cycles after they left their roots" ~expected:0 (count_alive weak);
    Root.delete_all left;
    Crowd.disperse ())

let () = define Plain "values_released"
  "a value that leaves its root is collected within two further major cycles"
  (released (Removal.finaliser :: Removal.with_the_lock))

let () = define Plain "values_released_sparse"
  "the same from pools that are nearly empty"
  (released ~populate:thinned_roots Removal.with_the_lock)

let () = define Threads "values_released_deferred"
  "the same after deletes without the lock" (released Removal.without_the_lock)

let () = define Finalisers "marking_ephemerons"
  "weak pointers, ephemerons and Gc.finalise see rooted values as alive, and no others" @@ fun () ->
  let roots = old_roots () and finalised = ref 0 in
  let weak = weak_pointers roots in
  let ephemerons = roots |> Array.map (fun root ->
    let ephemeron = Obj.Ephemeron.create 1 and data = Value.old () in
    Obj.Ephemeron.set_key ephemeron 0 (Root.get root);
    Obj.Ephemeron.set_data ephemeron data;
    Gc.finalise (fun _ -> incr finalised) (Root.get root);
    ephemeron, Value.number data) in
  let roots = ref roots in
  repeat 3 (fun () ->
    start_marking ();
    roots := Array.concat (in_parts migrate !roots));
  Heap.overwrite ();
  equal "rooted values finalised" ~expected:0 !finalised;
  equal "weak pointers to rooted values" ~expected:(Weak.length weak) (count_alive weak);
  ephemerons |> Array.iter (fun (ephemeron, expected) ->
    match Obj.Ephemeron.get_data ephemeron with
    | Some data -> Value.check ~expected data
    | None -> fail "an ephemeron with a rooted key lost its data");
  Root.verify !roots;
  times 2 Gc.full_major;
  equal "values finalised after deletion" ~expected:(Weak.length weak) !finalised;
  require (Array.for_all (fun (e, _) -> not (Obj.Ephemeron.check_data e)) ephemerons)
    "an ephemeron kept its data after the key's root was deleted"

let () = define Finalisers "marking_resurrection"
  "values on their way out are rooted again, from weak pointers and by Gc.finalise" @@ fun () ->
  repeat 2 (fun () ->
    let roots = old_roots () and revived = ref [] in
    let weak = weak_pointers roots in
    let revive v = let root = Root.create v in revived := root :: !revived in
    Array.iter (fun root -> Gc.finalise revive (Root.get root)) (fst (Root.split ~step:2 roots));
    Root.delete_all roots;
    start_marking ();
    for i = 0 to Weak.length weak - 1 do
      if i mod 2 = 1 then Option.iter revive (Weak.get weak i);
      if i mod 500 = 0 then Heap.slice (1 + Random.int 2000)
    done;
    Heap.overwrite ();
    within "values revived" ~low:(population / 2) ~high:population (List.length !revived);
    finish [] (Array.of_list !revived))
