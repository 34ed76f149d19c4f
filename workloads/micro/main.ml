type mode = Operations | Bare | Minor_scan | Global_roots
type lifetime = Lifo | Fifo | Random

(* As in operations.c. *)
type operation = Create | Get | Modify | Delete | Nothing

external time : operation -> order:int array -> int ref array -> Probe.histogram option -> int
  = "micro_time"
  [@@noalloc]

external read : int -> int ref = "micro_read" [@@noalloc]
external create_and_delete : int ref -> int -> unit = "micro_create_and_delete" [@@noalloc]
external register_and_remove : int ref array -> order:int array -> batches:int -> int
  = "micro_register_and_remove"

let mode : mode ref =
  Options.choice "mode"
    [ ("operations", Operations); ("bare", Bare); ("minor_scan", Minor_scan);
      ("global_roots", Global_roots) ]
    "time each operation, only create and delete, collect after each batch of new roots, or \
     register and remove the runtime's generational roots"

let young : bool ref = Options.choice "values" [ ("young", true); ("old", false) ] "what is rooted"

let lifetime : lifetime ref =
  Options.choice "lifetime"
    [ ("lifo", Lifo); ("fifo", Fifo); ("random", Random) ]
    "the order in which a batch is read, modified and deleted"

let aged : bool ref = Options.yes_no "aged" ~default:false "run a minor GC after making each batch"
let batch : int ref = Options.int "batch" ~default:1000 ~min:1 ~max:10_000 "roots in a batch"
let batches : int ref = Options.int "batches" ~default:1000 ~min:1 ~max:100_000_000 "batches"

let live : int ref =
  Options.int "live" ~default:100 ~min:0 ~max:100_000_000 "other roots, which last the whole run"

let cells ~(first : int) : int ref array = Array.init !batch (fun i -> ref (first + i))

let check_batch (checksum : int ref) ~(first : int) : unit =
  for i = 0 to !batch - 1 do
    let number = !(read i) in
    Workload.expect ~what:"a root of the batch" ~expected:(first + i) number;
    checksum := Checksum.add !checksum number
  done

(* Times nothing at all, in the way that single operations are timed. *)
let measure_clock () : unit =
  let readings = 10_000 and histogram = Some (Probe.histogram "clock") in
  let total = time Nothing ~order:(Array.make readings 0) [||] histogram in
  Probe.metric "clock_cost" ~unit:"ns" (float_of_int total /. float_of_int readings)

(* One batch in two is timed whole, for the mean; in the other each operation is, for the tail. *)
type meter = { name : string; operation : operation; tail : Probe.histogram; mutable whole : int }

let operations (rng : Rng.t) (checksum : int ref) : int =
  let meter name operation = { name; operation; tail = Probe.histogram name; whole = 0 } in
  let create = meter "create" Create and get = meter "get" Get and modify = meter "modify" Modify in
  let delete = meter "delete" Delete in
  let forwards = Array.init !batch Fun.id in
  let order = Array.map (fun i -> if !lifetime = Lifo then !batch - 1 - i else i) forwards in
  let old = [| cells ~first:0; cells ~first:1 |] in
  let values first = if !young then cells ~first else old.(first) in
  for round = 0 to (2 * !batches) - 1 do
    let measure meter ~order values =
      if round land 1 = 1 then ignore (time meter.operation ~order values (Some meter.tail))
      else meter.whole <- meter.whole + time meter.operation ~order values None
    in
    if !lifetime = Random then Rng.shuffle rng order;
    Probe.minor ();
    measure create ~order:forwards (values 0);
    if !aged then Probe.minor ();
    measure get ~order [||];
    check_batch checksum ~first:0;
    measure modify ~order (values 1);
    check_batch checksum ~first:1;
    measure delete ~order [||]
  done;
  let mean total = float_of_int total /. float_of_int (!batches * !batch) in
  List.iter
    (fun meter -> Probe.metric (meter.name ^ "_mean") ~unit:"ns" (mean meter.whole))
    [ create; get; modify; delete ];
  2 * 4 * !batches * !batch

let bare () : int =
  let cell = Sys.opaque_identity (ref 0) in
  if not !young then Probe.minor ();
  create_and_delete cell (!batches * !batch);
  !batches * !batch

let minor_scans (checksum : int ref) : int =
  let order = Array.init !batch Fun.id in
  for first = 1 to !batches do
    ignore (time Create ~order (cells ~first) None);
    Probe.minor ();
    check_batch checksum ~first;
    ignore (time Delete ~order [||] None)
  done;
  !batches

(* Of the strategies, only dropin changes the functions that this calls. *)
let global_roots (rng : Rng.t) : int =
  let order = Array.init !batch (fun i -> if !lifetime = Lifo then !batch - 1 - i else i) in
  if !lifetime = Random then Rng.shuffle rng order;
  Probe.minor ();
  let values = cells ~first:0 in
  if not !young then Probe.minor ();
  let pairs = !batches * !batch and total = register_and_remove values ~order ~batches:!batches in
  Probe.metric "pair_mean" ~unit:"ns" (float_of_int total /. float_of_int pairs);
  pairs

let run (rng : Rng.t) : Workload.result =
  if not Root.is_linked then Workload.skip "micro times the C interface, which a baseline lacks";
  let first = Rng.below rng 1_000_000 and checksum = ref Checksum.empty in
  let others = Array.init !live (fun i -> Root.create (ref (first + i))) in
  if !mode <> Bare then measure_clock ();
  Probe.minor ();
  Probe.restart ();
  let operations =
    match !mode with
    | Operations -> operations rng checksum
    | Bare -> bare ()
    | Minor_scan -> minor_scans checksum
    | Global_roots -> global_roots rng
  in
  others
  |> Array.iteri (fun i root ->
         Workload.expect ~what:"a lasting root" ~expected:(first + i) !(Root.get root);
         checksum := Checksum.add !checksum (first + i));
  { checksum = !checksum; operations }

let () =
  Workload.main ~about:"Measures single operations of the C interface." ~times_itself:true run
