(* Never called. Without a reference from OCaml, the C would be left out of the plugin cardroot.cmxs,
   and of an executable whose own stubs the linker sees after it. *)
external set_up : unit -> unit = "boxroot_setup"

let () = ignore (Sys.opaque_identity set_up)
