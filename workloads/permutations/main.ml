let () =
  Workload.main
    ~about:"Builds all permutations of a list, with each partial result in a root of its own."
    (fun rng -> { checksum = Permute.prepare rng (); operations = Permute.root_updates () })
