(* Never called. Without a reference from OCaml, the plugin cardroot.cmxs would leave the C out. *)
external _set_up : unit -> unit = "boxroot_setup"
