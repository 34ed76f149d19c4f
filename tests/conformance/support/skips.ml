(* What our own strategies may skip. One that declared a further limit, or lost its counters, would
   otherwise pass by running less. An outside strategy is taken at its word. *)

external strategy_is_ours : unit -> bool = "suite_strategy_is_ours"

(* Whether the variant asks our strategies to count each operation. *)
external variant_counts : unit -> bool = "suite_variant_counts"
external compiler_has_debug_runtime : unit -> bool = "suite_has_debug_runtime"

let limits : (Stats.described * string list) list =
  [Single_threaded, ["boxroot_unsafe"];
   Aborts_without_memory, ["global"; "generational"; "dropin"; "rem_boxroot"];
   Keeps_memory, []]

(* That of the vendored files. docs/libraries.md says what it gives up. *)
let is_fallback () = Stats.described Name = "portable"

let may_declare limit = List.mem (Stats.described Name) (List.assoc limit limits)
