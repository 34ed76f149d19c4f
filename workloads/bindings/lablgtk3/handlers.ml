(* Adjustments with two signal handlers each, moved again and again. lablgtk3 keeps a plain root for
   each handler. An adjustment is no widget, so no display is needed. Usage: handlers [HANDLERS] *)

let moves : int = 40
let checksum : int ref = ref 0

let note (event : string) (number : int) (position : float) : unit =
  checksum := Hashtbl.hash (!checksum, Printf.sprintf "%s %d at %.0f" event number position)

let watched_adjustment (number : int) : GData.adjustment =
  let adjustment = GData.adjustment ~lower:0. ~upper:1000. ~page_size:0. () in
  let report (event : string) () : unit = note event number adjustment#value in
  ignore (adjustment#connect#value_changed ~callback:(report "moved"));
  ignore (adjustment#connect#changed ~callback:(report "resized"));
  adjustment

let () =
  let handlers : int = if Array.length Sys.argv > 1 then int_of_string Sys.argv.(1) else 20_000 in
  let adjustments = Array.init (handlers / 2) watched_adjustment in
  for move = 1 to moves do
    adjustments
    |> Array.iteri (fun (number : int) (adjustment : GData.adjustment) ->
           adjustment#set_value (float ((number + (7 * move)) mod 1000));
           if move mod 10 = 0 then adjustment#set_upper (float (1000 + move)))
  done;
  Printf.printf "%d handlers, checksum %d\n" handlers !checksum
