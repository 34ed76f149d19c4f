type handle

external make : int ref -> handle = "make_handle"
external replace : handle -> int ref -> handle = "replace_handle"
external read : handle -> int ref = "read_handle"
external drop : handle -> unit = "drop_handle"

(* Each worker leaves 7 roots. A young value in an old root makes some strategies move it. *)
let work () =
  let handles = Array.init 20_000 (fun i -> make (ref i)) in
  Gc.full_major ();
  let handles = Array.mapi (fun i handle -> replace handle (ref (-i))) handles in
  Gc.compact ();
  handles
  |> Array.iteri (fun i handle ->
         assert (!(read handle) = -i);
         if i >= 7 then drop handle)

let () = List.iter Worker.join (List.init 2 (fun _ -> Worker.spawn work))
