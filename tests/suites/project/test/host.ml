let () = Dynlink.loadfile "../plugin/plugin.cmxs"
