external open_trace : string -> int = "replay_open"
external settle : unit -> unit = "replay_settle"
external calls : unit -> int = "replay_calls"
external replay : int ref array -> most_young:int -> with_runtime:bool -> int = "replay_run"

let recording : string ref =
  Options.text "recording" ~default:"lwt" "the name of a shipped trace, or a path with a slash in it"

(* %XX stands for a byte, since a setting cannot hold a blank or a comma. *)
let unescaped (text : string) : string =
  let with_byte (code : int) (rest : string) : string = String.make 1 (Char.chr code) ^ rest in
  let after_percent (piece : string) : string = Scanf.sscanf piece "%2x%s" with_byte in
  match String.split_on_char '%' text with
  | first :: others -> String.concat "" (first :: List.map after_percent others)
  | [] -> text

let path () : string =
  if String.contains !recording '/' then unescaped !recording
  else
    let home = Option.value (Sys.getenv_opt "ROOTBENCH_HOME") ~default:"." in
    Printf.sprintf "%s/workloads/traffic/traces/%s.trace" home !recording

let run (_ : Rng.t) : Workload.result =
  let old_values = Array.init (open_trace (path ())) ref in
  let strategy = Workload.strategy () in
  let with_runtime = strategy = "as_recorded" || String.starts_with ~prefix:"dropin" strategy in
  (* A value takes two words, and the runtime starts a slice once half of the minor heap is used. *)
  let most_young = (Gc.get ()).minor_heap_size / 5 in
  settle ();
  Probe.restart ();
  let checksum = replay old_values ~most_young ~with_runtime in
  { checksum; operations = calls () }

let () =
  Workload.main ~about:"Makes the calls and collections of a recorded program." ~has_recording:true
    ~times_itself:true run
