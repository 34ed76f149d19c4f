let () = Binding.in_cram (ref 0)
