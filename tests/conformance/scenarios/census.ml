(* The census of boxroot_stats.h, against populations that can be worked out by hand. *)

open Scenario
open Stats

let sum figure census = Array.fold_left (fun total it -> total + figure it) 0 census.classes
let pools it = it.current + it.partial + it.full + it.empty

(* A strategy that leaves its roots to the runtime has no list of them to read. *)
let measures_words () = described Major_scan <> "runtime"

(* Takes a census and checks that its parts add up. *)
let take form =
  let census = census form in
  require (census.exact = (form <> Approximate)) "the census is wrong about being exact";
  require ((census.rooted_words <> not_measured) = (form = With_words && measures_words ()))
    "rooted_words is measured by the wrong forms";
  equal "live slots of the classes" ~expected:census.live_slots (sum (fun it -> it.live) census);
  equal "bytes of the classes" ~expected:census.bytes (sum (fun it -> it.class_bytes) census);
  within "bytes" ~low:(8 * census.live_slots) ~high:census.bytes_mapped census.bytes;
  census.classes |> Array.iter (fun it ->
    within "live slots of a class" ~low:0 ~high:it.slots it.live;
    equal "pools in the histogram" ~expected:(pools it) (Array.fold_left ( + ) 0 it.occupancy));
  census

let check_live ~expected form = equal "live_slots" ~expected (take form).live_slots

let check_words ~expected census =
  if measures_words () then equal "rooted_words" ~expected census.rooted_words

let () = define Statistics "census_of_roots"
  "the census counts roots and their words as they come and go" @@ fun () ->
  List.iter (check_live ~expected:0) [Approximate; Exact; With_words];
  let immediates = Root.many 700 Value.immediate and pairs = Root.many 3000 Value.young in
  let large = Root.many 10 (fun () -> Value.old_of_size 499) in
  let copies = Array.map (fun root -> Root.create (Root.get root)) large in
  List.iter (check_live ~expected:3720) [Approximate; Exact];
  check_words ~expected:((3000 * 3) + (20 * 500)) (take With_words);
  Array.iter (fun root -> Root.set root (Value.young_of_size 4)) immediates;
  Root.delete_all large;
  check_live ~expected:3710 Exact;
  check_words ~expected:((700 * 5) + (3000 * 3) + (10 * 500)) (take With_words);
  Root.verify (Array.concat [immediates; pairs; copies]);
  check_words ~expected:0 (take With_words);
  check_live ~expected:0 Exact

(* Roots made in a row fill one pool after another. *)
let () = define Statistics "census_of_pools" ~runparam:"s=1M"
  "the census shows full pools, and then pools a quarter full" @@ fun () ->
  let count = 20_000 in
  let roots = Root.many count Value.young in
  let filled = take Exact in
  let capacity = sum (fun it -> it.slots) filled / sum pools filled in
  let whole = count / capacity in
  let about_whole what = within what ~low:(whole - 1) ~high:(whole + 1) in
  about_whole "full pools" (sum (fun it -> it.full) filled);
  about_whole "pools in the last tenth" (sum (fun it -> it.occupancy.(9)) filled);
  let survivors, others = Root.split ~step:4 roots in
  Root.delete_all others;
  let thinned = take Exact in
  equal "live_slots" ~expected:(count / 4) thinned.live_slots;
  if capacity = 1 then equal "full pools" ~expected:(count / 4) (sum (fun it -> it.full) thinned)
  else begin
    equal "full pools" ~expected:0 (sum (fun it -> it.full) thinned);
    about_whole "partly filled pools" (sum (fun it -> it.partial) thinned);
    about_whole "pools in the third tenth" (sum (fun it -> it.occupancy.(2)) thinned)
  end;
  Root.verify survivors

let () = define Statistics "census_of_deferred_deletes"
  "only the approximate census may count roots whose deletion was deferred" @@ fun () ->
  needs_threads ();
  let survivors, doomed = Root.split ~step:2 (Root.many 4000 Value.young) in
  ignore (Removal.foreign doomed);
  within "live_slots" ~low:2000 ~high:4000 (take Approximate).live_slots;
  check_words ~expected:6000 (take With_words);
  check_live ~expected:2000 Exact;
  Root.verify survivors

let () = define Statistics "census_across_domains"
  "the census covers waiting and ended domains" @@ fun () ->
  needs_domains ();
  let orphans = Parallel.on_new_domain (fun () -> Root.many 500 Value.young) in
  let meanwhile () =
    check_words ~expected:(3 * 6500) (take With_words);
    Gc.full_major ();
    List.iter (check_live ~expected:6500) [Approximate; Exact] in
  let returned = Parallel.with_paused 2 ~meanwhile (fun pause ->
    let roots = Root.many 3000 Value.young in
    pause ();
    roots) in
  check_live ~expected:6500 Exact;
  Root.verify (Array.concat (orphans :: returned));
  check_live ~expected:0 Exact

let () = define Statistics "census_of_stale_samples"
  "the approximate census stays in range when another domain's newest roots are deleted"
  @@ fun () ->
  needs_domains ();
  Root.delete (Root.create (Value.young ()));
  let meanwhile () =
    Root.delete_all (Exchange.take_all ());
    within "live_slots" ~low:0 ~high:200 (take Approximate).live_slots;
    check_live ~expected:0 Exact in
  ignore (Parallel.with_paused 1 ~meanwhile (fun pause ->
    Array.iter Exchange.give (Root.many 200 Value.young);
    pause ()))

(* Each domain has 1000 roots, or 999 while it replaces one. *)
let () = define Statistics "census_while_domains_run"
  "domains take censuses of each form while they and others replace roots" @@ fun () ->
  needs_domains ();
  let domains = 3 in
  let most = 1000 * domains in
  Parallel.with_paused domains ~meanwhile:Gc.full_major (fun pause ->
    let roots = Root.many 1000 Value.young in
    pause ();
    repeat 5 (fun () ->
      Array.iteri (fun i root -> Root.delete root; roots.(i) <- Root.create (Value.young ())) roots;
      ignore (take Approximate);
      let census = take With_words in
      within "live_slots" ~low:(most - domains + 1) ~high:most census.live_slots;
      check_words ~expected:(3 * census.live_slots) census);
    roots)
  |> Array.concat |> Root.verify
