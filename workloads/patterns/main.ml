let pattern : Patterns.t ref = Options.choice "pattern" Patterns.all "the way of using the roots"

let roots : int ref =
  Options.int "roots" ~default:100_000 ~min:10_000 ~max:100_000_000 "the most roots live at once"

let run (rng : Rng.t) : Workload.result =
  (* A compaction visits every root whatever the strategy, and would hide all other pauses. *)
  Gc.set { (Gc.get ()) with max_overhead = 1_000_000 };
  let checksum = !pattern rng ~roots:!roots in
  { checksum; operations = Phase.operations () }

let () =
  Workload.main ~about:"Uses roots in a way that is the worst for some strategy." ~times_itself:true
    run
