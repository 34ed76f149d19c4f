# Invented runs, whose right answers are known.

def case($workload; $name; $strategies):
  {ocaml: "5.3.0", workload: $workload, case: $name, group: $workload, title: "", figure: [],
   baseline: "ocaml", strategies: $strategies, settings: {}, swept: [], passes: ["time"]};

def swept($workload; $setting; $strategies):
  tostring as $value | case($workload; "\($workload) \($setting)=\($value)"; $strategies)
  | .settings[$setting] = $value | .swept = [$setting];

def meta($rounds):
  {format: 1, run: "invented", title: "", created: "2026-01-01T00:00:00Z", command: "make bench",
   profile: "", seed: 1, commit: "", conformance: [],
   hosts: [{name: "one", cpu: "abacus", cores: 2}],
   builds: [{ocaml: "5.3.0", variant: "lto", cflags: "-O2"}],
   plan: {rounds: $rounds, metric: "time", cases: .}};

# Of a case: it is only probed, this many times.
def probed($rounds): .passes = ["probe"] | .probe_rounds = $rounds;

# Of a meta.json: adds a section such as [claim fast], as an experiment file would.
def section($name; $entries):
  .plan.claims += [{name: $name, where: "mine.ini:1",
    entries: [$entries | to_entries[] | .where = "mine.ini:2"]}];

def metric($unit): {unit: $unit, value: .};

# From [[value, count], ...], in order.
def histogram:
  {count: (map(.[1]) | add), sum: (map(.[0] * .[1]) | add), min: .[0][0], max: .[-1][0], buckets: .};

# Every sample of a meta.json. `cost` maps {workload, strategy, settings} to a ratio, and `probe`
# those and the round to the members of a probe sample.
# The machine slows by half each round, for all alike, and each
# strategy has a wobble of its own of up to 1%.
def samples(cost; probe):
  .plan as $plan | $plan.cases[] | . as $case | .strategies | to_entries[]
  | .key as $place
  | {ocaml: $case.ocaml, workload: $case.workload, case: $case.case, strategy: .value, host: "one",
     status: "ok", checksum: "0", operations: 1e8}
  | (. + {settings: $case.settings}) as $cell
  | if $case.passes | index("time") then
      range($plan.rounds) as $round
      | (($cell | cost) * (1 + $round / 2) * (1 + ([$place, 1] | min) * (($place + $round) % 3 - 1) / 100)) as $time
      | . + {pass: "time", round: $round, metrics: {time: ($time | metric("s"))}}
    else empty end,
    if ($case.passes | index("probe")) and .strategy != "control" then
      range($case.probe_rounds // 1) as $round
      | . + {pass: "probe", round: $round} + ($cell + {round: $round} | probe)
    else empty end;
