type t

external create : unit -> t = "timers_create"
external add : t -> time:int -> (unit -> unit) -> unit = "timers_add"
external run : t -> until:int -> unit = "timers_run"
