(* Starting domains and making them wait. *)

let spawn work = Domains.spawn (Scenario.guarded work)
let on_new_domain work = spawn work ()
let spawn_many count work = List.init count (fun i -> spawn (fun () -> work i))
let join_all domains = List.map (fun join -> join ()) domains
let run count work = join_all (spawn_many count work)

(* Runs [work] on [count] domains, each of which calls its argument once. That call blocks, without
   the lock, until all have made it and [meanwhile] has returned. [spawn] may start threads. *)
let with_paused ?(spawn = spawn) count work ~meanwhile =
  let arrivals, arrive = Unix.pipe () and gate, open_gate = Unix.pipe () in
  let receive pipe = ignore (Unix.read pipe (Bytes.create 1) 0 1); Root.synchronise () in
  let pause () =
    Root.synchronise ();
    ignore (Unix.write_substring arrive "." 0 1);
    receive gate in
  let workers = List.init count (fun _ -> spawn (fun () -> work pause)) in
  Scenario.times count (fun () -> receive arrivals);
  meanwhile ();
  Root.synchronise ();
  Unix.close open_gate;
  let results = join_all workers in
  List.iter Unix.close [arrivals; arrive; gate];
  results

(* Runs [work] in a copy of this process, and here too. *)
let in_both_halves_of_a_fork work =
  match Unix.fork () with
  | 0 -> Scenario.start_clock (); Scenario.guarded work (); Unix._exit 0
  | child ->
    work ();
    Scenario.require (snd (Unix.waitpid [] child) = WEXITED 0) "the forked process failed"
