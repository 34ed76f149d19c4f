(* Forcing a lazy value changes its header, and lets collectors replace pointers to it, without any
   call to the strategy. *)

open Scenario

let define = define ~runparam:Heap.slices_by_hand ~patience:2

let () = define Plain "lazy_forced_when_old"
  "old lazy values are forced, and their roots are then left alone for several cycles" @@ fun () ->
  [ignore; Crowd.thin_out] |> List.iter (fun thin ->
    let specimens =
      Crowd.around 10_000 (fun _ -> Specimen.(create (value (one_of Kind.lazy_values)))) in
    thin ();
    times 2 Gc.major;
    Array.iter Specimen.check specimens;
    times 3 Gc.major;
    Specimen.verify specimens;
    Crowd.disperse ())

let () = define Plain "lazy_rooted_while_forced"
  "a lazy value is rooted, and collections run, while it is being forced" @@ fun () ->
  let force_within collect =
    let roots = ref [||] and block = Value.(keep (young ())) in
    let rec suspension = lazy (
      roots := Crowd.around 100 (fun _ -> Root.create_handle (Obj.repr suspension));
      collect ();
      block.kept) in
    ignore (Lazy.force suspension);
    block.expected, !roots in
  [ignore; Heap.start_cycle; Gc.full_major; Gc.compact] |> List.iter (fun collect ->
    let expected, roots = force_within collect in
    times 2 Gc.major;
    Heap.overwrite ();
    roots |> Array.iter (fun root ->
      Value.check ~expected (Lazy.force (Obj.obj (Root.get_handle root)));
      Root.delete_handle root);
    Crowd.disperse ())

(* One domain forces each value in turn, and says so just before. The other then does [disturb] to
   that value's root. Neither waits, so a busy machine makes the race rarer but not slower. *)
let race disturb =
  let count = 30_000 and result = Value.old () in
  let suspensions = Array.init count (fun _ -> Kind.suspend Fun.id result) in
  let roots = Crowd.around count (fun i ->
    { Root.handle = Root.create_handle (Obj.repr suspensions.(i)); expected = 0 }) in
  (* Successive roots lie far apart, so that nothing done for one covers the next. *)
  let index turn = turn * 67 mod count and delays = Array.init count (fun _ -> Random.int 400) in
  let turn = Atomic.make (-1) and disturbed = ref (-1) in
  Heap.start_cycle ();
  let join = Parallel.spawn (fun () ->
    for now = 0 to count - 1 do
      Atomic.set turn now;
      for _ = 0 to delays.(now) do ignore (Sys.opaque_identity 0) done;
      ignore (Sys.opaque_identity (Lazy.force suspensions.(index now)))
    done) in
  while !disturbed < count - 1 do
    let now = Atomic.get turn in
    if now > !disturbed then disturb roots.(index now);
    disturbed := now
  done;
  join ();
  Heap.overwrite ();
  suspensions |> Array.iter (fun suspension ->
    let tag = Obj.tag (Obj.repr suspension) in
    require (tag = Obj.forward_tag || Obj.repr suspension == result)
      "a lazy value that was forced is no longer so");
  Root.delete_all roots;
  Crowd.disperse ()

let () = define Domains "lazy_forced_elsewhere"
  "a domain forces lazy values while another creates, modifies and deletes their roots" @@ fun () ->
  let recreate (root : Root.t) =
    let old = root.handle in
    root.handle <- Root.create_handle (Root.get_handle old);
    Root.delete_handle old
  and overwrite root = Root.set root (Obj.repr 0) in
  repeat 3 (fun () -> List.iter race [recreate; overwrite])
