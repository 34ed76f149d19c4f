let max_words : int ref =
  Options.int "max_words" ~default:512 ~min:1 ~max:4000 "fields in the largest block"

let sizes : int ref =
  Options.int "sizes" ~default:512 ~min:1 ~max:4000
    "the most sizes to try, spread evenly over the order of waste"

let minor_heaps : int ref =
  Options.int "minor_heaps" ~default:10 ~min:1 ~max:1000 "size of a population, in minor heaps"

let pool_words : int = 4096

let waste (fields : int) : float =
  Heap_layout.words_per_block ~fields /. float_of_int (fields + 1)

(* The most wasteful size comes last, when the top of the heap is at its highest. *)
let sizes_by_waste () : int list =
  let all = Array.init !max_words succ and count = min !sizes !max_words in
  Array.stable_sort (fun a b -> Float.compare (waste a) (waste b)) all;
  List.init count (fun i -> all.(!max_words - 1 - ((count - 1 - i) * !max_words / count)))

type population = { fields : int; count : int; overhead : float; checksum : int }

(* Makes a population, measures it and drops it. [other_words] are live besides. *)
let populate ~(pools : int) ~(other_words : int) ~(stamp : int) (fields : int) : population =
  let per_pool = float_of_int pool_words /. Heap_layout.words_per_block ~fields in
  let count = pools * Float.to_int (per_pool +. 1e-6) in
  let roots = Array.init count (fun i -> Root.create (Array.make fields (stamp + i))) in
  Probe.minor ();
  let top = (Gc.quick_stat ()).top_heap_words in
  let live = other_words + (count * (fields + 1)) + count + 1 in
  Probe.census ();
  let checksum = ref Checksum.empty in
  for i = 0 to count - 1 do
    let read = (Root.get roots.(i)).(fields - 1) in
    Workload.expect ~what:"a rooted block" ~expected:(stamp + i) read;
    checksum := Checksum.add !checksum read;
    Root.delete roots.(i)
  done;
  { fields; count; overhead = float_of_int (top - live) /. float_of_int live; checksum = !checksum }

let run (rng : Rng.t) : Workload.result =
  let order = sizes_by_waste () and settings = Gc.get () in
  let pools = max 1 (!minor_heaps * settings.minor_heap_size / pool_words) in
  Probe.full_major ();
  let other_words = ((Gc.stat [@alert "-deprecated"]) ()).live_words in
  Probe.restart ();
  let populations =
    List.map (fun size -> populate ~pools ~other_words ~stamp:(Rng.below rng 1_000_000) size) order
  in
  let worst =
    List.fold_left (fun a b -> if b.overhead > a.overhead then b else a) (List.hd populations)
      populations
  in
  Probe.metric "worst_overhead" ~unit:"ratio" worst.overhead;
  Probe.metric "worst_overhead_block" ~unit:"words" (float_of_int worst.fields);
  Probe.metric "space_overhead" ~unit:"ratio" (float_of_int settings.space_overhead /. 100.);
  Probe.series "overhead" ~x:"block" ~x_unit:"words" ~unit:"ratio"
    (List.map (fun p -> (float_of_int p.fields, p.overhead)) populations);
  {
    checksum = List.fold_left (fun sum p -> Checksum.add sum p.checksum) Checksum.empty populations;
    operations = List.fold_left (fun sum p -> sum + p.count) 0 populations;
  }

let () =
  Workload.main ~about:"Fills the heap with rooted blocks of one wasteful size after another."
    run
