type result = { checksum : int; operations : int }

external use_json : unit -> unit = "ml_use_json"
external succeed : int -> int -> unit = "ml_succeed"
external fail : string -> 'a = "ml_fail"
external skip : string -> 'a = "ml_skip"
external refuse : string -> 'a = "ml_refuse"
external strategy : unit -> string = "ml_strategy_name"
external single_threaded : unit -> string option = "ml_strategy_single_threaded"

let require_threads () : unit = Option.iter skip (single_threaded ())

let[@inline never] mismatch (what : string) (expected : int) (actual : int) : unit =
  fail (Printf.sprintf "%s reads back as %d, not %d" what actual expected)

let[@inline] expect ~(what : string) ~(expected : int) (actual : int) : unit =
  if actual <> expected then mismatch what expected actual

let main ~(about : string) ?(has_local : bool = false) ?(has_recording : bool = false)
    ?(times_itself : bool = false) (body : Rng.t -> result) : unit =
  let seed = ref 1 and trace = ref None in
  let set_seed text = seed := Options.parse_int "seed" ~min:0 ~max:max_int text in
  Options.parse ~about
    [
      ("--seed", Arg.String set_seed, "1 seed of the random choices");
      ("--json", Arg.Unit use_json, " print the outcome as one line of JSON");
      ("--trace", Arg.String (fun path -> trace := Some path), "FILE write a Chrome trace there");
    ];
  if strategy () = "local" && not has_local then skip "this workload has no form with local roots";
  if strategy () = "as_recorded" && not has_recording then skip "this workload replays nothing";
  Probe.start ~trace:!trace ~census_each_cycle:(not times_itself);
  match body (Rng.make !seed) with
  | { checksum; operations } -> succeed checksum operations
  | exception error -> fail (Printexc.to_string error)
