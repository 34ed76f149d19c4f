external keep : int ref -> unit = "unported_keep"
external kept : unit -> int ref = "unported_kept"
external is_replaced : unit -> bool = "unported_is_replaced"

let () =
  keep (ref (Sys.opaque_identity 42));
  Gc.compact ();
  ignore (Sys.opaque_identity (List.init 200_000 ref));
  Printf.printf "%s root holds %d\n" (if is_replaced () then "dropin's" else "the runtime's") !(kept ())
