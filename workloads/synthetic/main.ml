type pattern = Uniform | Hot | Sweep

let count (name : string) (default : int) (help : string) : int ref =
  Options.int name ~default ~min:0 ~max:1_000_000 help

let rounds : int ref = count "rounds" 10 "rounds, each of which ends by deleting what it kept"
let periods : int ref = count "periods" 256 "periods in a round"
let small : int ref = count "small" 6250 "roots of one-word blocks made in a period"
let large : int ref = count "large" 20 "roots of 512-word arrays made in a period"
let values : int ref = count "values" 25_000 "plain values of eight words made in a period"

let small_kept : float ref =
  Options.share "small_kept" ~default:0.2 "small roots that outlive their period"

let values_kept : float ref =
  Options.share "values_kept" ~default:0.1 "plain values that outlive their period"

let root_survival : float ref =
  Options.share "root_survival" ~default:0.99 "kept roots that survive each period"

let value_survival : float ref =
  Options.share "value_survival" ~default:0.5 "kept values that survive each period"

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

let large_words : int = 512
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

let () =
  Workload.main ~about:"Makes roots and plain values of mixed lifetimes, period after period." run
