external in_plugin : int ref -> unit = "in_plugin"

let () = in_plugin (ref 0)
