(* An incremental scan must stay within bounds: of the pause, the heap and the mark stack. *)

open Scenario

let is_incremental = Stats.described Major_scan = "incremental"

(* Only a strategy that leaves its roots to the marker needs so many to show a fault. *)
let multitude count = if is_incremental then count else Crowd.size

let () = define Statistics "major_scan_as_described" ~patience:2
  "an eager scan reads every root as a cycle starts, and an incremental one few" @@ fun () ->
  let count = multitude 1_000_000 and old = Value.old () in
  let batch = Batch.make count in
  let fill_with make = for i = 0 to count - 1 do batch.{i} <- Root.create_handle (make i) done in
  let young i = Obj.repr (ref i) in
  [(fun _ -> old); young; (fun i -> if i = 0 then young i else old)] |> List.iter (fun make ->
    Gc.full_major ();
    fill_with make;
    let scans = Stats.total "major_scans" and slots = Stats.total "major_slots_scanned" in
    Heap.start_cycle ();
    let scans = Stats.total "major_scans" - scans
    and slots = Stats.total "major_slots_scanned" - slots in
    at_least "major scans" ~low:1 scans;
    if is_incremental then at_most "slots read by a major scan" ~high:100_000 (slots / scans)
    else if Stats.described Major_scan = "eager" then
      at_least "slots read by a major scan" ~low:count (slots / scans);
    Batch.delete batch)

(* The program allocates next to nothing, so nothing but the strategy would drive the collector. *)
let () = define Lifecycle "teardowns_leave_no_heap" ~patience:2
  "rounds of many creates, a teardown and a setup do not pile up in the major heap" @@ fun () ->
  let batch = Batch.make Crowd.size in
  let top_after rounds =
    times rounds (fun () ->
      Batch.fill batch (Obj.repr 0);
      Root.teardown ();
      Root.setup ();
      Batch.delete batch);
    Heap.minor ();
    (Gc.quick_stat ()).top_heap_words in
  let before = top_after 2 in
  at_most "growth of the heap, in words" ~high:(5 * Crowd.size) (top_after 30 - before)

(* The roots' value is one block, so only what the strategy adds to the heap could slow the cycles. *)
let () = define Statistics "cycles_as_frequent" ~runparam:"O=1000000" ~patience:2
  "many roots let no more garbage pile up, and count as no allocation" @@ fun () ->
  let batch = Batch.make (multitude 400_000) and ballast = Array.make 600_000 0 in
  let buffers = 30_000 and words = 1000 in
  let cycles () =
    Crowd.settle ();
    let before = Gc.quick_stat () in
    times buffers (fun () -> ignore (Sys.opaque_identity (Bytes.create (8 * words))));
    Heap.minor ();
    let after = Gc.quick_stat () in
    within "words allocated for each buffer" ~low:(words * 98 / 100) ~high:(words * 102 / 100)
      (int_of_float (after.major_words -. before.major_words) / buffers);
    after.major_collections - before.major_collections in
  let without_roots = cycles () in
  Batch.fill batch (Value.old ());
  at_least "major cycles" ~low:(without_roots * 9 / 10) (cycles ());
  Batch.delete batch;
  ignore (Sys.opaque_identity ballast)

(* OCaml 5 bounds a domain's mark stack by the size of that domain's own heap. *)
let () = define Domains "small_domain_adopts_millions" ~patience:6
  "a new domain, with next to no heap, adopts millions of roots and marks them" @@ fun () ->
  let batch = Batch.make (multitude 9_000_000) and v = Value.old () in
  Parallel.on_new_domain (fun () -> Batch.fill batch v; Heap.minor ());
  Gc.full_major ();
  Parallel.on_new_domain (fun () ->
    let first = Root.create (Value.immediate ()) in
    Gc.full_major ();
    Root.delete first);
  Batch.check batch v

(* The contract does not ask for these two. They are for cardroot's log, which the first store makes. *)
let few_old_roots () =
  let roots = Root.many 300 Value.old in
  Gc.full_major ();
  Root.set roots.(0) (Value.young ());
  Heap.minor ();
  roots

let counted_by_minor_gc counter work =
  let before = Stats.total counter in
  work ();
  Heap.minor ();
  Stats.total counter - before

let () = define Statistics "log_of_few_roots" ~on_request:true
  "many stores to a few old roots leave little for a minor GC to read" @@ fun () ->
  let roots = few_old_roots () in
  at_most "slots read" ~high:2000 @@ counted_by_minor_gc "minor_slots_scanned" (fun () ->
    let v = Value.young () in
    times 1000 (fun () -> Array.iter (fun root -> Root.set root v) roots));
  Root.verify roots

let () = define Statistics "log_of_deleted_roots" ~on_request:true
  "an old root that takes a young value and is deleted does not promote it" @@ fun () ->
  let deleted, kept = Root.split ~step:2 (Array.sub (few_old_roots ()) 0 100) in
  equal "values promoted" ~expected:(Array.length kept) @@ counted_by_minor_gc "young_hits" (fun () ->
    Array.iter (fun root -> Root.set root (Value.young ())) (Array.append deleted kept);
    Root.delete_all deleted);
  Root.verify kept
