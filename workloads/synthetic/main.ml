open Sizes

type pattern = Uniform | Hot | Sweep

let young : float ref =
  Options.share "young" ~default:1. "small blocks that are fresh, not old, when rooted"

let modify_rate : float ref =
  Options.share "modify_rate" ~default:0. "modifications in a period for each kept root"

let modify_pattern : pattern ref =
  Options.choice "modify_pattern"
    [ ("uniform", Uniform); ("hot", Hot); ("sweep", Sweep) ]
    "modify any root, the same hundredth of them, or each in turn"

let survivors : float ref =
  Options.share "survivors" ~default:0. "kept roots that stay when their round ends"

let published : bool ref =
  Options.yes_no "published" ~default:false "keep roots and values in rings, as the paper's program"

let old_block_count : int = 4096

type state = {
  rng : Rng.t;
  kept : Kept.t;
  old_blocks : int array array;
  young_odds : Rng.odds;
  mutable kept_values : int array list;
  mutable stamp : int;  (** counts the blocks given to roots *)
  mutable cursor : int;
}

let next_stamp (state : state) : int =
  state.stamp <- state.stamp + 1;
  state.stamp

let small_block (state : state) : int array =
  let stamp = next_stamp state in
  if Rng.happens state.rng state.young_odds then [| stamp |]
  else state.old_blocks.(stamp mod old_block_count)

let make_small_root (state : state) ~(kept : Rng.odds) : unit =
  let block = small_block state in
  let stamp = block.(0) and root = Root.create block in
  if Rng.happens state.rng kept then Kept.add state.kept root ~stamp
  else begin
    Workload.expect ~what:"a new root" ~expected:stamp (Root.get root).(0);
    Root.delete root
  end

let make_large_root (state : state) : unit =
  let stamp = next_stamp state in
  Kept.add state.kept (Root.create (Array.make large_words stamp)) ~stamp

let make_value (state : state) ~(kept : Rng.odds) (i : int) : unit =
  let plain = Sys.opaque_identity [| i; i; i; i; i; i; i; i |] in
  if Rng.happens state.rng kept then state.kept_values <- plain :: state.kept_values

let modify_one (state : state) : unit =
  let size = Kept.size state.kept in
  let i =
    match !modify_pattern with
    | Uniform -> Rng.below state.rng size
    | Hot -> Rng.below state.rng ((size + 99) / 100)
    | Sweep ->
        state.cursor <- (if state.cursor + 1 < size then state.cursor + 1 else 0);
        state.cursor
  in
  Kept.replace state.kept i (small_block state)

(* The kinds of work are interleaved, so that a collection finds some of each in progress. *)
let period (state : state) : unit =
  let slices = 50 in
  let small_kept = Rng.odds !small_kept and values_kept = Rng.odds !values_kept in
  let modifications = int_of_float (!modify_rate *. float_of_int (Kept.size state.kept)) in
  for slice = 0 to slices - 1 do
    let part total = (total * (slice + 1) / slices) - (total * slice / slices) in
    for _ = 1 to part !small do make_small_root state ~kept:small_kept done;
    for _ = 1 to part !large do make_large_root state done;
    for i = 1 to part !values do make_value state ~kept:values_kept i done;
    for _ = 1 to part modifications do modify_one state done
  done;
  Kept.thin state.kept state.rng ~survival:(Rng.odds !root_survival);
  let survival = Rng.odds !value_survival in
  state.kept_values <- List.filter (fun _ -> Rng.happens state.rng survival) state.kept_values

let run (rng : Rng.t) : Workload.result =
  let old_blocks = Array.init old_block_count (fun i -> [| -i |]) in
  Probe.minor ();
  let state =
    { rng; kept = Kept.make (); old_blocks; young_odds = Rng.odds !young; kept_values = [];
      stamp = 0; cursor = 0 }
  and scattered = Kept.make () in
  for _ = 1 to !rounds do
    for _ = 1 to !periods do period state done;
    Kept.empty_into state.kept ~survivors:scattered rng ~survival:(Rng.odds !survivors);
    state.kept_values <- []
  done;
  if !survivors > 0. then begin
    Probe.full_major ();
    Probe.census ()
  end;
  let checksum = Kept.dispose state.kept in
  { checksum = Checksum.add checksum (Kept.dispose scattered); operations = state.stamp }

let run_published (rng : Rng.t) : Workload.result =
  if !young < 1. || !modify_rate > 0. || !survivors > 0. then
    Workload.refuse "--published yes does not go with --young, --modify_rate or --survivors";
  Published.run rng

let () =
  Workload.main ~about:"Makes roots and plain values of mixed lifetimes, period after period."
    (fun rng -> if !published then run_published rng else run rng)
