(* What some scenarios of systhreads.ml do before the Thread module initialises. *)

let roots =
  if List.exists Scenario.is_running
      ["root_before_systhreads"; "threads_after_first_root"; "teardown_after_systhreads"]
  then begin
    Scenario.needs_threads ();
    Root.setup ();
    let roots = Root.many 10 Value.young in
    (* A strategy that watches blocking sections has now seen this thread take the lock. *)
    Unix.sleepf 1e-4;
    roots
  end
  else [||]
