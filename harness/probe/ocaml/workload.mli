(** The frame of every workload program. *)

type result = { checksum : int; operations : int }
(** Both are the same for every strategy, given the options and the seed. *)

val main :
  about:string ->
  ?has_local:bool ->
  ?has_recording:bool ->
  ?times_itself:bool ->
  (Rng.t -> result) ->
  unit
(** Reads the options, runs the body under the probe and prints the outcome. The baseline [local]
    is skipped unless [has_local], and [as_recorded] unless [has_recording]. A workload that
    [times_itself] is not interrupted by a census at each major cycle. *)

external strategy : unit -> string = "ml_strategy_name"

val require_threads : unit -> unit
(** Skips the run if the strategy is single-threaded. *)

val expect : what:string -> expected:int -> int -> unit
(** Fails the run unless the integers are equal. *)

(** These end the process, from any thread. *)

external fail : string -> 'a = "ml_fail"
external skip : string -> 'a = "ml_skip"

external refuse : string -> 'a = "ml_refuse"
(** For options that do not go together. *)
