(** The options that both forms of the workload take. *)

val rounds : int ref
val periods : int ref
val small : int ref
val large : int ref
val values : int ref
val small_kept : float ref
val values_kept : float ref
val root_survival : float ref
val value_survival : float ref
val large_words : int
