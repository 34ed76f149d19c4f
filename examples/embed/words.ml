let () =
  Callback.register "shout" String.uppercase_ascii;
  Callback.register "compact" Gc.compact
