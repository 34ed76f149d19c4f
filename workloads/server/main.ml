type callback = int -> int

let live : int ref =
  Options.int "live" ~default:100_000 ~min:1 ~max:100_000_000 "rooted callbacks in the table"

let shuffle : bool ref =
  Options.yes_no "shuffle" ~default:true "root the callbacks in another order than the heap's"

let rate : int ref =
  Options.int "rate" ~default:25_000 ~min:0 ~max:100_000_000
    "requests a second; with 0 each follows the last at once"

let requests : int ref =
  Options.int "requests" ~default:0 ~min:0 ~max:1_000_000_000
    "requests to serve; 0 is enough for several major cycles at this number of roots"

let replace : float ref =
  Options.share "replace" ~default:0.1 "requests that register a new callback for an old one"

let min_cycles : int ref =
  Options.int "min_cycles" ~default:2 ~min:0 ~max:1000
    "fail unless this many major cycles end while serving"

(* A reply is too large for the minor heap, so requests drive the major GC at a steady pace. *)
let reply_bytes : int = 4096
let scratch_cells : int = 32
let default_requests () : int = max 10_000 (!live / 14)
let[@inline never] callback (key : int) : callback = Sys.opaque_identity (fun x -> x + key)

let make_table (rng : Rng.t) : callback Root.t array =
  let order = Array.init !live Fun.id in
  if !shuffle then Rng.shuffle rng order;
  let callbacks = Array.make !live succ in
  Array.iter (fun key -> callbacks.(key) <- callback key) order;
  Probe.minor ();
  Array.map Root.create callbacks

let serve (table : callback Root.t array) (rng : Rng.t) ~(replace : Rng.odds)
    (request : int) : int =
  let key = Rng.below rng !live in
  let answer = Root.get table.(key) request in
  Workload.expect ~what:"a callback's key" ~expected:key (answer - request);
  if Rng.happens rng replace then begin
    Root.delete table.(key);
    table.(key) <- Root.create (callback key)
  end;
  let reply = Bytes.create reply_bytes in
  List.iteri (Bytes.set_uint8 reply) (List.init scratch_cells (fun i -> answer + i));
  answer + Bytes.get_uint8 reply 0

let rec wait_until (due : int) : int =
  let now = Probe.now () in
  if now < due then wait_until due else now

(* Latency counts from when a request was due, so a stall delays every request behind it. *)
let serve_on_schedule (serve : int -> int) ~(count : int) : int =
  let latency = Probe.histogram "latency" and service = Probe.histogram "service" in
  let interval = if !rate = 0 then 0. else 1e9 /. float_of_int !rate in
  let checksum = ref Checksum.empty and work_time = ref 0 and origin = Probe.now () in
  for request = 0 to count - 1 do
    let due = origin + int_of_float (float_of_int request *. interval) in
    let began = wait_until due in
    checksum := Checksum.add !checksum (serve request);
    let ended = Probe.now () in
    work_time := !work_time + ended - began;
    Probe.record service (ended - began);
    if !rate > 0 then Probe.record latency (ended - due)
  done;
  Probe.metric "work_time" ~unit:"ns" (float_of_int !work_time);
  Probe.metric "utilisation" ~unit:"ratio"
    (float_of_int !work_time /. float_of_int (Probe.now () - origin));
  !checksum

let run (rng : Rng.t) : Workload.result =
  let table = make_table rng and count = if !requests > 0 then !requests else default_requests () in
  Probe.census ();
  Probe.full_major ();
  let cycles () = (Gc.quick_stat ()).major_collections in
  let cycles_before = cycles () in
  Probe.restart ();
  let checksum = serve_on_schedule (serve table rng ~replace:(Rng.odds !replace)) ~count in
  let served_cycles = cycles () - cycles_before in
  if served_cycles < !min_cycles then
    Workload.fail
      (Printf.sprintf "%d major cycles ended while serving: raise --requests or lower --min_cycles"
         served_cycles);
  (* Like a real server's, the table lasts as long as the process. *)
  ignore (Sys.opaque_identity table);
  { checksum; operations = count }

let () =
  Workload.main ~about:"Serves requests on a fixed schedule from a table of rooted callbacks."
    ~times_itself:true run
