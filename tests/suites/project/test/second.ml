let () =
  Binding.in_two_tests (ref 2);
  assert (Binding.root (Binding.sound 4) = 2.)
