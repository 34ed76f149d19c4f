let domains : int ref =
  Options.int "domains" ~default:2 ~min:1 ~max:Parallel.max_workers "domains, each with a search"

let run (rng : Rng.t) : Workload.result =
  if not Parallel.has_domains then
    Workload.skip "OCaml 4 has no domains, and its threads would only take turns";
  let checksums = Parallel.run (List.init !domains (fun _ -> Permute.prepare rng)) in
  {
    checksum = List.fold_left Checksum.add Checksum.empty checksums;
    operations = !domains * Permute.root_updates ();
  }

let () = Workload.main ~about:"Runs the permutations workload on each of several domains." run
