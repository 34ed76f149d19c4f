(* Of the strategies, only dropin changes the functions that this calls. *)

external map : count:int -> spacing:int -> is_plain:bool -> unit = "spaced_map"
external register : int -> int ref -> unit = "spaced_register"
external remove : int -> unit = "spaced_remove"
external read : int -> int ref = "spaced_read"

let live : int ref = Options.int "live" ~default:1000 ~min:1 ~max:10_000_000 "roots that stay"

let gone : int ref =
  Options.int "gone" ~default:0 ~min:0 ~max:10_000_000 "further roots, which are first removed"

let spacing : int ref =
  Options.int "spacing" ~default:32 ~min:8 ~max:(1 lsl 26) "bytes from one root to the next"

let is_plain : bool ref =
  Options.choice "kind" [ ("generational", false); ("plain", true) ] "of global roots"

let is_major : bool ref =
  Options.choice "collection" [ ("major", true); ("minor", false) ] "what is repeated"

let collections : int ref =
  Options.int "collections" ~default:0 ~min:0 ~max:1_000_000_000
    "how many; 0 is enough to outweigh registering the roots"

let default_collections () : int =
  let fixed_cost_in_roots = if !is_major then 2000 else 50 in
  max 100 (30_000_000 / (!live + fixed_cost_in_roots))

(* OCaml 4 does nothing with an empty minor heap. *)
let collect () : unit =
  ignore (Sys.opaque_identity (ref 0));
  if !is_major then Gc.major () else Gc.minor ()

let resident_bytes () : int =
  let file = Scanf.Scanning.open_in "/proc/self/smaps_rollup" in
  let kilobytes = Scanf.bscanf file "%_s@\n Rss: %d" Fun.id in
  Scanf.Scanning.close_in file;
  1024 * kilobytes

(* The values are old and in the order of their roots, which suits the runtime's lists best. *)
let make_roots ~(first : int) : unit =
  let values = Array.init !live (fun i -> ref (first + i)) in
  Probe.full_major ();
  let before = resident_bytes () in
  Array.iteri register values;
  for i = !live to !live + !gone - 1 do register i values.(0) done;
  for i = !live to !live + !gone - 1 do remove i done;
  Probe.full_major ();
  Probe.metric "table_bytes" ~unit:"bytes" (float_of_int (max 0 (resident_bytes () - before)))

let run (rng : Rng.t) : Workload.result =
  if !spacing mod 8 <> 0 then Workload.refuse "--spacing must be a multiple of 8";
  let first = Rng.below rng 1_000_000 in
  map ~count:(!live + !gone) ~spacing:!spacing ~is_plain:!is_plain;
  make_roots ~first;
  Probe.full_major ();
  Probe.restart ();
  let count = if !collections > 0 then !collections else default_collections () in
  let began = Probe.now () in
  for _ = 1 to count do collect () done;
  Probe.metric "collection_mean" ~unit:"ns" (float_of_int (Probe.now () - began) /. float_of_int count);
  let checksum = ref Checksum.empty in
  for i = 0 to !live - 1 do
    Workload.expect ~what:"a root's value" ~expected:(first + i) !(read i);
    checksum := Checksum.add !checksum (first + i)
  done;
  { checksum = !checksum; operations = count }

let () =
  Workload.main ~about:"Collects again and again, with global roots at a given spacing in memory."
    ~times_itself:true run
