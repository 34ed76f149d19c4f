(* Each argument is a fault of Faulty, or one of the words below. *)
let rec run word =
  match String.split_on_char ':' word with
  | [ "child"; word ] ->
      if Unix.fork () = 0 then (
        run word;
        Unix._exit 0)
      else ignore (Unix.wait ())
  | [ "thread"; word ] -> Thread.join (Thread.create run word)
  | [ "worker"; word ] -> Worker.join (Worker.spawn (fun () -> run word))
  | [ "rounds" ] -> Sound.rounds ()
  | [ "collector" ] -> Sound.collector ()
  | [ "threads" ] -> Sound.threads ()
  | [ "workers" ] -> Sound.workers ()
  | [ "crash" ] -> Sound.crashes ()
  | [ "fail" ] -> exit 3
  | _ -> Faulty.run word

let () =
  List.iter run (List.tl (Array.to_list Sys.argv));
  print_endline "reached the end"
