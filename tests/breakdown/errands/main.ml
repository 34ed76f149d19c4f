(* Spends a known processor time in each part of a breakdown, with the strategy "wasteful". *)

external order_waste : int -> int -> unit = "order_waste"

let option name = Options.int name ~default:0 ~min:0 ~max:10_000 "milliseconds"
let in_strategy = List.map option [ "calls"; "minor_scan"; "major_scan"; "kernel" ]
let other_gc = option "other_gc"
let program = option "program"

let repeat_for milliseconds work =
  let stop = Sys.time () +. (float_of_int milliseconds /. 1000.) in
  while Sys.time () < stop do
    work ()
  done

let count () =
  for i = 1 to 1_000_000 do
    ignore (Sys.opaque_identity i)
  done

let () =
  Workload.main ~about:"Spends time where it is told to." (fun _ ->
      List.iteri (fun place milliseconds -> order_waste place !milliseconds) in_strategy;
      let root = Root.create (List.init 50_000 Fun.id) in
      Gc.minor ();
      Gc.major ();
      Gc.major ();
      repeat_for !other_gc Gc.major;
      repeat_for !program count;
      let length = List.length (Root.get root) in
      Root.delete root;
      { checksum = Checksum.add Checksum.empty length; operations = 1 })
