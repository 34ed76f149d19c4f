(** A workload's options, each given as [--name value]. Declare them at top level; the references
    hold the values once {!Workload.main} runs the body. *)

val int : string -> default:int -> min:int -> max:int -> string -> int ref
(** [int name ~default ~min ~max help]. Takes [10_000] and [1e6] too. *)

val share : string -> default:float -> string -> float ref
(** A number from 0 to 1. *)

val choice : string -> (string * 'a) list -> string -> 'a ref
(** The first choice is the default. *)

val yes_no : string -> default:bool -> string -> bool ref

val text : string -> default:string -> string -> string ref

val is_given : string -> bool
(** Whether the command line named that option. *)

val parse_int : string -> min:int -> max:int -> string -> int
(** [parse_int name ~min ~max text], or [Arg.Bad]. *)

val parse : about:string -> (Arg.key * Arg.spec * Arg.doc) list -> unit
(** Reads the command line, which may also hold the options listed. Exits on [--help] and
    [--options], and with status 2 on bad usage. *)
