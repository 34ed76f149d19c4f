(** How the runtime in use lays out its major heap. *)

external words_per_block : fields:int -> float = "ml_words_per_block"
(** The words of heap that one of many blocks of that size takes, its header included. *)
