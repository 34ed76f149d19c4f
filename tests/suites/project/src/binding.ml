external in_two_tests : int ref -> unit = "in_two_tests"
external in_cram : int ref -> unit = "in_cram"
external in_expected : int ref -> unit = "in_expected"
external in_inline : int ref -> unit = "in_inline"
external in_bytecode : int ref -> unit = "in_bytecode"
external twice_wrong : int ref -> unit = "twice_wrong"
external sound : int -> float = "sound"
external quick : int -> int = "quick" [@@noalloc]
external idle : int -> int = "idle" [@@noalloc]

(* The C library defines it, so it is no stub of this project. *)
external root : float -> float = "caml_sqrt_float" "sqrt" [@@unboxed] [@@noalloc]

let test () = in_inline (ref 0)
