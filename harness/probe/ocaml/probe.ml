type histogram = int

external is_instrumented : unit -> bool = "ml_is_instrumented"
external start_recording : string option -> bool -> unit = "ml_start"
external restart : unit -> unit = "ml_restart"
external collection_begins : major:bool -> unit = "ml_collection_begins" [@@noalloc]
external collection_ends : unit -> unit = "ml_collection_ends"
external alarm_rings : unit -> unit = "ml_alarm_rings"
external census : unit -> unit = "ml_census"
external domain_ends : unit -> unit = "ml_domain_ends"
external now : unit -> int = "ml_now" [@@noalloc]
external metric : string -> unit:string -> float -> unit = "ml_metric"
external histogram : string -> histogram = "ml_histogram"
external record : histogram -> int -> unit = "ml_record" [@@noalloc]
external add_series : string -> string -> string -> string -> floatarray -> unit = "ml_series"

let start ~(trace : string option) ~(census_each_cycle : bool) : unit =
  start_recording trace census_each_cycle;
  if is_instrumented () then Cycle_alarm.set alarm_rings

let minor () : unit =
  collection_begins ~major:false;
  Gc.minor ();
  collection_ends ()

let full_major () : unit =
  collection_begins ~major:true;
  Gc.full_major ();
  collection_ends ()

let series (name : string) ~(x : string) ~(x_unit : string) ~(unit : string)
    (points : (float * float) list) : unit =
  let coordinates = List.concat_map (fun (x, y) -> [ x; y ]) (List.sort compare points) in
  add_series name x x_unit unit (Float.Array.of_list coordinates)
