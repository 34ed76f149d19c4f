let () =
  Binding.in_expected (ref 0);
  print_endline "printed"
