(* The counters of boxroot_stats.h. *)

open Scenario

let measured name = Stats.total name <> Stats.not_measured

let needs_detail () =
  if not (measured "creates") then
    excuse ~allowed:(not (Skips.variant_counts ())) "only VARIANT=stats counts operations"

(* Lets the strategy reclaim deferred deletes, and every domain publish its counts. *)
let settle () = times 2 Gc.full_major

let growth name work =
  let before = Stats.total name in
  work ();
  Stats.total name - before

let printed_words () =
  let path = Filename.temp_file "conformance" "" and saved = Unix.dup Unix.stdout in
  let file = Unix.openfile path [O_WRONLY] 0 and channel = open_in path in
  Sys.remove path;
  Unix.dup2 file Unix.stdout;
  require (Stats.print ()) "cannot print";
  Unix.dup2 saved Unix.stdout;
  really_input_string channel (in_channel_length channel)
  |> String.map (fun c -> if c = '\n' then ' ' else c)
  |> String.split_on_char ' '

let check_printed () =
  let words = printed_words () in
  require (List.mem "major_scans" words) "boxroot_print_stats does not name major_scans";
  words |> List.iter (fun word ->
    match float_of_string_opt word with
    | Some figure when not (figure >= 0. && figure < 1e18) -> fail "printed the figure %s" word
    | _ -> ())

(* The minor heap is large enough that nothing here collects. *)
let () = define Statistics "statistics_at_start" ~runparam:"s=1M"
  "the figures are right before setup and before any collection" @@ fun () ->
  Stats.counters |> List.iter (fun (name, _) ->
    if measured name then equal name ~expected:0 (Stats.total name));
  check_printed ();
  let root = Root.create (Value.young ()) in
  ["minor_scans"; "major_scans"; "deferred_deletes"] |> List.iter (fun name ->
    if measured name then equal name ~expected:0 (Stats.total name));
  check_printed ();
  Root.verify [|root|]

let () = define Statistics "statistics_arithmetic"
  "add and remove work in 64 bits, keep maxima, and leave unmeasured figures so" @@ fun () ->
  let each figure = Array.of_list (List.mapi (fun i _ -> figure i) Stats.counters) in
  let big = each (fun i -> (1 lsl 40) + (1 lsl 31) + i) in
  let small = each (fun i -> (1 lsl 31) + i) in
  let unmeasured = each (fun _ -> Stats.not_measured) in
  let add = Stats.combine ~adding:true and remove = Stats.combine ~adding:false in
  Stats.counters |> List.iteri (fun i (name, rule) ->
    let check ~expected stats = equal name ~expected stats.(i) in
    if rule = "SUM" then begin
      check ~expected:(big.(i) + small.(i)) (add big small);
      check ~expected:(big.(i) - small.(i)) (remove big small)
    end else if rule = "MAX" then
      List.iter (check ~expected:big.(i))
        [add big small; add small big; remove big small; remove (add small big) big];
    List.iter (check ~expected:Stats.not_measured)
      [add unmeasured unmeasured; remove unmeasured unmeasured])

let () = define Statistics "statistics_of_scans" ~runparam:Heap.slices_by_hand
  "scans are counted once a collection, with the young values that they found" @@ fun () ->
  let old = Root.many 1000 Value.old in
  Gc.full_major ();
  equal "minor_scans" ~expected:7 (growth "minor_scans" (fun () -> times 7 Heap.minor));
  Gc.major ();
  equal "major_scans" ~expected:5 (growth "major_scans" (fun () -> times 5 Gc.major));
  let young = Root.many 200 Value.young in
  let hits = growth "young_hits" Heap.minor and slots = growth "major_slots_scanned" settle in
  if measured "young_hits" then equal "young_hits" ~expected:200 hits;
  if Stats.described Major_scan = "eager" then at_least "major_slots_scanned" ~low:1200 slots;
  ["minor_scan"; "major_scan"] |> List.iter (fun scan ->
    if measured (scan ^ "_time") then
      within (scan ^ "_peak") ~low:1 ~high:(Stats.total (scan ^ "_time"))
        (Stats.total (scan ^ "_peak")));
  ["pools"; "chunks"] |> List.iter (fun kind ->
    let figure what = Stats.total (kind ^ "_" ^ what) in
    if measured (kind ^ "_live") then begin
      equal (kind ^ "_live") ~expected:(figure "allocated" - figure "freed") (figure "live");
      within (kind ^ "_peak") ~low:(figure "live") ~high:(figure "allocated") (figure "peak")
    end);
  Root.verify (Array.append old young)

(* Makes 3 * [count] roots, modifies 2 * [count] times, and returns the [count] that are left. *)
let operate count =
  let left, doomed = Root.split ~step:3 (Root.many (3 * count) Value.any) in
  Heap.minor ();
  Array.iter (fun root -> Root.set root (Value.young ())) doomed;
  Root.delete_all doomed;
  left

let check_counts read ~creates ~modifies ~deletes =
  ["creates", creates; "modifies", modifies; "deletes", deletes]
  |> List.iter (fun (name, expected) -> equal name ~expected (read name))

let () = define Statistics "statistics_of_operations"
  "creates, modifies and deletes are counted exactly" @@ fun () ->
  needs_detail ();
  let left = operate 2000 in
  settle ();
  List.iter (check_counts ~creates:6000 ~modifies:4000 ~deletes:4000) Stats.[total; own];
  ignore (Removal.finaliser left);
  settle ();
  check_counts Stats.total ~creates:6000 ~modifies:4000 ~deletes:6000

let () = define Statistics "statistics_across_domains"
  "totals are exact while domains wait and after they have come and gone" @@ fun () ->
  needs_domains ();
  needs_detail ();
  let shares = ref 0 and deleted_here = ref 0 in
  let check () =
    settle ();
    check_counts Stats.total ~creates:(1500 * !shares) ~modifies:(1000 * !shares)
      ~deletes:(1000 * !shares + !deleted_here) in
  repeat 3 (fun () ->
    shares := !shares + 3;
    let left = Parallel.with_paused 3 ~meanwhile:check (fun pause ->
      let left = operate 500 in
      equal "this domain's creates" ~expected:1500 (Stats.own "creates");
      within "creates" ~low:1500 ~high:(1500 * !shares) (Stats.total "creates");
      pause ();
      left) in
    check ();
    List.iter Root.verify left;
    deleted_here := !deleted_here + 1500;
    check ());
  equal "the main domain's creates" ~expected:0 (Stats.own "creates");
  equal "the main domain's deletes" ~expected:!deleted_here (Stats.own "deletes")

let () = define Statistics "statistics_while_domains_run"
  "totals never go back while domains count, start and end" @@ fun () ->
  needs_domains ();
  let running = Atomic.make 2 and names = List.filter measured ["creates"; "minor_scans"] in
  let domains = Parallel.spawn_many 2 (fun _ ->
    repeat 5 (fun () -> Parallel.on_new_domain (fun () -> Root.delete_all (operate 500)));
    Atomic.decr running) in
  let rec watch earlier =
    let figures = List.map Stats.total names in
    List.iter2 (fun low figure -> at_least "a total" ~low figure) earlier figures;
    if Atomic.get running > 0 then (Unix.sleepf 1e-4; watch figures) in
  watch (List.map (fun _ -> 0) names);
  ignore (Parallel.join_all domains);
  if measured "creates" then
    equal "creates" ~expected:(15_000 * !Options.scale) (Stats.total "creates")

let check_own_deletes_are_direct () =
  if Sys.backend_type <> Native then skip "bytecode does not show who holds the lock";
  let expected = if Stats.described Name = "boxroot_remote" then 3000 else 0 in
  settle ();
  growth "deferred_deletes" (fun () ->
    [ignore; Heap.minor; (fun () -> Unix.sleepf 1e-4)] |> List.iter (fun between ->
      let roots = Root.many 1000 Value.young in
      between ();
      Root.delete_all roots);
    settle ())
  |> equal "deferred_deletes" ~expected

let () = define Statistics "own_deletes_are_direct"
  "the owner's deletes are not deferred, after a collection or a blocking call either" @@ fun () ->
  check_own_deletes_are_direct ();
  if Domains.available && Stats.described Single_threaded = "" then
    Parallel.on_new_domain check_own_deletes_are_direct

let () = define Statistics "unlocked_deletes_are_deferred"
  "each delete without the lock is counted as deferred" @@ fun () ->
  needs_threads ();
  Removal.without_the_lock |> List.iter (fun remove ->
    growth "deferred_deletes" (fun () -> ignore (remove (Root.many 1000 Value.any)); settle ())
    |> equal "deferred_deletes" ~expected:1000)

let () = define Statistics "statistics_past_2_31" ~on_request:true ~patience:30
  "more than 2^31 creates and deletes are counted and printed" @@ fun () ->
  needs_detail ();
  let times = (1 lsl 31) + 1000 in
  require (Root.create_and_delete ~times) "create failed";
  settle ();
  check_counts Stats.total ~creates:times ~modifies:0 ~deletes:times;
  check_printed ();
  require (List.mem (string_of_int times) (printed_words ())) "the count is not printed"
