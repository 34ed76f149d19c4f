type root

external settled : int ref -> root = "settled"

let () =
  for i = 1 to 500 do
    ignore (settled (ref i));
    Gc.minor ()
  done
