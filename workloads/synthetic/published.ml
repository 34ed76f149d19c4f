open Sizes

type root = int array Root.t

type state = {
  small_roots : root Ring.t;
  large_roots : root Ring.t;
  plain : int ref Ring.t;
  mutable stamp : int;  (** of the last root made *)
  mutable deleted : int;  (** the sum of their stamps, which no random choice changes *)
}

(* With it, the words promoted in a period are those of the paper's program. *)
let default_values : int = 10_000

let delete (state : state) (root : root) ~(stamp : int) : unit =
  Workload.expect ~what:"a root" ~expected:stamp (Root.get root).(0);
  Root.delete root;
  state.deleted <- state.deleted + stamp

let make_small_root (state : state) : unit =
  let stamp = state.stamp + 1 in
  let root = Root.create [| stamp |] in
  state.stamp <- stamp;
  if Random.float 1. < !small_kept then Ring.add state.small_roots root ~stamp
  else delete state root ~stamp

let make_large_root (state : state) : unit =
  let stamp = state.stamp + 1 in
  state.stamp <- stamp;
  Ring.add state.large_roots (Root.create (Array.make large_words stamp)) ~stamp

let make_value (state : state) (i : int) : unit =
  let plain = Sys.opaque_identity (ref i) in
  if Random.float 1. < !values_kept then Ring.add state.plain plain ~stamp:i

let thin (state : state) ~(roots : float) ~(values : float) : unit =
  let count_and_thin ring ~survival ~drop =
    ignore (Sys.opaque_identity (Ring.count ring));
    Ring.thin ring ~survival ~drop
  in
  count_and_thin state.small_roots ~survival:roots ~drop:(delete state);
  count_and_thin state.large_roots ~survival:roots ~drop:(delete state);
  count_and_thin state.plain ~survival:values ~drop:(fun _ ~stamp:_ -> ())

let period (state : state) ~(values : int) : unit =
  for _ = 1 to !small do make_small_root state done;
  for _ = 1 to !large do make_large_root state done;
  for i = 1 to values do make_value state i done;
  thin state ~roots:!root_survival ~values:!value_survival

let run (rng : Rng.t) : Workload.result =
  let values = if Options.is_given "values" then !values else default_values in
  let first = Rng.below rng 1_000_000 and filler = Root.create [||] in
  Random.init first;
  let state =
    { small_roots = Ring.make ~filler; large_roots = Ring.make ~filler;
      plain = Ring.make ~filler:(ref 0); stamp = first; deleted = 0 }
  in
  for _ = 1 to !rounds do
    for _ = 1 to !periods do period state ~values done;
    thin state ~roots:0. ~values:0.
  done;
  Root.delete filler;
  { checksum = Checksum.add Checksum.empty state.deleted; operations = state.stamp - first }
