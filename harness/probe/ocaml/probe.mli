(** Measurement. In the timed variants nothing is recorded. *)

val start : trace:string option -> census_each_cycle:bool -> unit
(** For {!Workload.main}. *)

external restart : unit -> unit = "ml_restart"
(** Forgets the pauses, collections and counts so far: what came before was set-up. *)

(** {1 Collections}

    Use these instead of [Gc]'s, which OCaml 4 runs outside its timing hooks. Each is one pause. *)

val minor : unit -> unit
val full_major : unit -> unit

(** {1 Figures of the strategy} *)

external census : unit -> unit = "ml_census"
(** Takes an exact census, which may run a collection. The one of these that finds most roots is
    reported, in place of the fullest of those taken at each major cycle. *)

external domain_ends : unit -> unit = "ml_domain_ends"
(** Keeps the calling domain's counters. {!Parallel.run} calls it. *)

(** {1 Figures of the workload}

    For the main domain. *)

external now : unit -> int = "ml_now" [@@noalloc]
(** Monotonic nanoseconds. Under the probe, this clock is the calling thread's own, and stands still
    while another process has its processor. *)

external metric : string -> unit:string -> float -> unit = "ml_metric"

type histogram [@@immediate]

external histogram : string -> histogram = "ml_histogram"
external record : histogram -> int -> unit = "ml_record" [@@noalloc]

val series : string -> x:string -> x_unit:string -> unit:string -> (float * float) list -> unit
