(* OCaml records handed to Python as capsules, and sorted there by a key that OCaml computes. pyml
   keeps a plain root for each capsule. Usage: capsules [RECORDS] *)

type parcel = { number : int; weight : int; label : string }

let parcel (number : int) : parcel =
  { number; weight = Hashtbl.hash number; label = Printf.sprintf "parcel %d" number }

let () =
  let count : int = if Array.length Sys.argv > 1 then int_of_string Sys.argv.(1) else 300_000 in
  Py.initialize ~interpreter:"/usr/bin/python3" ();
  let (wrap : parcel -> Py.Object.t), unwrap = Py.Capsule.make "parcel" in
  let parcels = Py.List.init count (fun number -> wrap (parcel number)) in
  let weigh (arguments : Py.Object.t array) : Py.Object.t =
    Py.Int.of_int (unwrap arguments.(0)).weight
  in
  let sorted =
    Py.Module.get_function_with_keywords (Py.Module.builtins ()) "sorted" [| parcels |]
      [ ("key", Py.Callable.of_function weigh) ]
  in
  let checksum : int ref = ref 0 in
  for place = 0 to count - 1 do
    let { number; label; _ } = unwrap (Py.List.get sorted place) in
    checksum := Hashtbl.hash (!checksum, number, label)
  done;
  Printf.printf "%d records sorted, checksum %d\n" count !checksum
