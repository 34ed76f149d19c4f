(** Implemented by ocaml4_cycle_alarm.ml or ocaml5_cycle_alarm.ml. *)

val set : (unit -> unit) -> unit
(** Has the calling domain run the function between collections, at least once in each major
    cycle. *)
