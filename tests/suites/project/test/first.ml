let () = Binding.in_two_tests (ref (Binding.quick 1))
