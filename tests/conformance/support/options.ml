(* The command line, which the runner and each scenario's process share. *)

let json = ref false
let list = ref false
let seed = ref 1
let scale = ref 1
let timeout = ref 20
let jobs = ref 2
let emulator = ref None
let child = ref None
let selection = ref []

let bounded name low high target =
  Arg.Int (fun n ->
    if n < low || n > high then
      raise (Arg.Bad (Printf.sprintf "%s takes a number from %d to %d" name low high));
    target := n)

let () =
  Arg.parse
    (Arg.align [
      "--json", Arg.Set json, " print one line of JSON for each scenario";
      "--list", Arg.Set list, " describe the scenarios instead of running them";
      "--seed", Arg.Set_int seed, "N seed of the random choices (1)";
      "--scale", bounded "--scale" 1 1000 scale, "N repeat the random work N times as long (1)";
      "--timeout", bounded "--timeout" 1 3600 timeout, "SECONDS for a scenario at scale 1 (20)";
      "--jobs", bounded "--jobs" 1 64 jobs, "N scenarios to run at a time (2)";
      "--emulator", Arg.String (fun program -> emulator := Some program),
      "PROGRAM that runs this one, and so must run each scenario's process";
      "--child", Arg.String (fun name -> child := Some name),
      "SCENARIO run it in this process, as for a debugger";
    ])
    (fun name -> selection := !selection @ [name])
    (Printf.sprintf "usage: %s [option]... [scenario or group]..." Sys.argv.(0))
