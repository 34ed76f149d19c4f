(* Gc's alarms ring only every second cycle. This one rings after each minor collection, and one of
   those comes with each turn of the major cycle. *)
let rec set (f : unit -> unit) : unit =
  Gc.finalise_last
    (fun () ->
      set f;
      f ())
    (Sys.opaque_identity (ref ()))
