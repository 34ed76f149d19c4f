let greet (queue : Timers.t) (time : int) : unit =
  let message = Printf.sprintf "timer %d rings" time in
  Gc.finalise_last (fun () -> if time > 30 then print_endline "the last timer is dropped") message;
  Timers.add queue ~time (fun () -> print_endline message)

let[@inline never] use_a_queue () : unit =
  let queue = Timers.create () in
  List.iter (greet queue) [ 30; 10; 40; 20 ];
  (* Only C holds the closures now, and this moves them. *)
  Gc.compact ();
  Timers.run queue ~until:30

let () =
  use_a_queue ();
  (* The first collects the queue, and the others what its roots held. On OCaml 4, the fallback
     lets go of those only if the program has allocated since the last collection. *)
  for i = 1 to 3 do
    ignore (Sys.opaque_identity (ref i));
    Gc.full_major ()
  done
