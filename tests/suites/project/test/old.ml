let () = if Array.length Sys.argv > 1 then Binding.in_bytecode (ref 0)
