type t = Rng.t -> roots:int -> int

(* A pattern that deletes its roots spares the table's first so many, to be read back. *)
let spared : int = 1000
let any_stamp (rng : Rng.t) : int = Rng.below rng 1_000_000

let shuffled (rng : Rng.t) (count : int) : int array =
  let order = Array.init count Fun.id in
  Rng.shuffle rng order;
  order

(* Set-up: a table whose neighbours were created one after the other. *)
let in_order (rng : Rng.t) ~(roots : int) : Table.t =
  let table = Table.empty roots and stamp = any_stamp rng in
  for index = 0 to roots - 1 do
    Table.create table index (Table.young index ~stamp)
  done;
  table

(* Set-up: a table in which only the roots of each [run] were. A walk along it visits the strategy's
   memory at random, and has no cache misses of its own. *)
let scattered ?(run : int = 1) (rng : Rng.t) ~(roots : int) : Table.t =
  let table = Table.empty roots and stamp = any_stamp rng in
  shuffled rng ((roots + run - 1) / run)
  |> Array.iter (fun group ->
         for index = group * run to Int.min roots ((group + 1) * run) - 1 do
           Table.create table index (Table.young index ~stamp)
         done);
  table

let create_range (table : Table.t) ~(first : int) (make : int -> Table.value) : unit =
  Phase.steps (Table.length table - first) (fun i ->
      Table.create table (first + i) (make (first + i)))

let delete_range (table : Table.t) ~(first : int) : unit =
  Phase.steps (Table.length table - first) (fun i -> Table.delete table (first + i))

(* Deletes. *)

let shuffled_delete (rng : Rng.t) ~(roots : int) : int =
  let table = Table.empty roots and old = Table.old_values ~stamp:(any_stamp rng) in
  let order = shuffled rng (roots - spared) in
  Phase.measure (fun () ->
      create_range table ~first:0 old;
      Phase.steps (Array.length order) (fun i -> Table.delete table (spared + order.(i))));
  Table.checksum table ~live:spared

let delete_old ~(run : int) (rng : Rng.t) ~(roots : int) : int =
  let table = scattered ~run rng ~roots in
  Phase.measure (fun () -> delete_range table ~first:spared);
  Table.checksum table ~live:spared

let unlocked_delete (rng : Rng.t) ~(roots : int) : int =
  Workload.require_threads ();
  let table = scattered rng ~roots in
  Phase.measure (fun () ->
      Phase.batches (roots - spared) (fun ~first ~count ->
          Table.delete_unlocked table ~first:(spared + first) ~count));
  Table.checksum table ~live:spared

let minor_finalisers (rng : Rng.t) ~(roots : int) : int =
  let table = scattered rng ~roots and live = roots / 2 in
  Phase.measure (fun () ->
      Phase.steps (roots - live) (fun i ->
          ignore (Sys.opaque_identity (Table.hand_over table (live + i)))));
  Table.checksum table ~live

let major_finalisers (rng : Rng.t) ~(roots : int) : int =
  let table = scattered rng ~roots and live = roots / 2 in
  let owners = ref (Array.init (roots - live) (fun i -> Table.hand_over table (live + i))) in
  Phase.measure (fun () ->
      Phase.steps 1 (fun _ -> Sys.opaque_identity owners := [||]);
      Phase.cycles 3);
  Table.checksum table ~live

(* Writes among old roots. *)

(* Measures [work] on a table of old roots, all of which are live afterwards. *)
let among_old (table : Table.t) (work : unit -> unit) : int =
  Phase.measure work;
  Table.checksum table ~live:(Table.length table)

let writes ~(roots : int) : int = roots * 3 / 10

let at_random (write : Table.t -> int -> stamp:int -> unit) (rng : Rng.t) ~(roots : int) : int =
  let table = in_order rng ~roots in
  among_old table (fun () ->
      Phase.steps (writes ~roots) (fun stamp -> write table (Rng.below rng roots) ~stamp))

let store_young (table : Table.t) (index : int) ~(stamp : int) : unit =
  Table.modify table index (Table.young index ~stamp)

let replace (table : Table.t) (index : int) ~(stamp : int) : unit =
  Table.delete table index;
  Table.create table index (Table.young index ~stamp)

let modify_old (rng : Rng.t) ~(roots : int) : int =
  let old = Table.old_values ~stamp:(any_stamp rng) in
  at_random (fun table index ~stamp:_ -> Table.modify table index (old index)) rng ~roots

let strided ~(stride : int) (rng : Rng.t) ~(roots : int) : int =
  let table = in_order rng ~roots and per_pass = roots / stride in
  among_old table (fun () ->
      for stamp = 1 to writes ~roots / per_pass do
        let offset = Rng.below rng stride in
        Phase.steps per_pass (fun i -> store_young table ((i * stride) + offset) ~stamp);
        Phase.minor ()
      done)

let refill_holes (rng : Rng.t) ~(roots : int) : int =
  let table = scattered rng ~roots and holes = roots / 50 in
  among_old table (fun () ->
      for round = 0 to (writes ~roots / holes) - 1 do
        let first = round * holes in
        Phase.steps holes (fun i -> Table.delete table (first + i));
        Phase.minor ();
        Phase.steps holes (fun i ->
            Table.create table (first + i) (Table.young (first + i) ~stamp:round))
      done)

let hot_root (rng : Rng.t) ~(roots : int) : int =
  let table = in_order rng ~roots and hot = Rng.below rng roots and per_collection = 1000 in
  among_old table (fun () ->
      for _ = 1 to roots / per_collection do
        Phase.steps per_collection (fun stamp ->
            if stamp land 1 = 0 then store_young table hot ~stamp else replace table hot ~stamp);
        Phase.minor ()
      done)

let queue (rng : Rng.t) ~(roots : int) : int =
  let table = in_order rng ~roots in
  among_old table (fun () ->
      for stamp = 1 to 2 do
        Phase.steps roots (fun index -> replace table index ~stamp)
      done)

(* Growth. *)

let mass_create (make : int -> Table.value) ~(roots : int) : int =
  let table = Table.empty roots in
  Phase.measure (fun () -> create_range table ~first:0 make);
  Table.checksum table ~live:roots

let create_old (rng : Rng.t) : roots:int -> int =
  mass_create (Table.old_values ~stamp:(any_stamp rng))

let create_immediate (_ : Rng.t) : roots:int -> int = mass_create (fun _ -> Immediate)

(* All but [steady] roots go and come back, [teeth] times. *)
let oscillate ~(teeth : int) ~(steady : int) (rng : Rng.t) ~(roots : int) : int =
  let table = in_order rng ~roots in
  among_old table (fun () ->
      for stamp = 1 to teeth do
        delete_range table ~first:steady;
        create_range table ~first:steady (fun index -> Table.young index ~stamp)
      done)

let sawtooth (rng : Rng.t) ~(roots : int) : int = oscillate ~teeth:3 ~steady:spared rng ~roots

let bursts (rng : Rng.t) ~(roots : int) : int =
  oscillate ~teeth:50 ~steady:(roots - (roots / 50)) rng ~roots

(* Memory held back. *)

(* Values that the collector has yet to find dead. Gc.finalise_last would be simpler, but can
   corrupt the memory of OCaml 5.1 and 5.2. *)
type 'a garbage = 'a Weak.t list ref

let track (garbage : 'a garbage) (v : 'a) : unit =
  let weak = Weak.create 1 in
  Weak.set weak 0 (Some v);
  garbage := weak :: !garbage

let count (garbage : 'a garbage) : int =
  garbage := List.filter (fun weak -> Weak.check weak 0) !garbage;
  List.length !garbage

let report_held_back (bytes : int) : unit =
  Probe.metric "held_back" ~unit:"bytes" (float_of_int bytes)

(* The runtime paces the collection of bigarrays by the size of its heap and the work of a cycle. A
   strategy that adds to either, for roots that are gone, lets more of them pile up. *)
let sparse_survivors (rng : Rng.t) ~(roots : int) : int =
  let live = 5000 and bytes = 4_000_000 in
  let survivors =
    let table = scattered rng ~roots in
    Probe.full_major ();
    for index = live to roots - 1 do
      Table.delete table index
    done;
    Table.prefix table live
  in
  let garbage = ref [] and peak = ref 0 in
  let allocate () = track garbage Bigarray.(Array1.create char c_layout bytes) in
  (* OCaml 4's heap shrinks only in a compaction. OCaml 5 counts that as work done in advance and
     rests for as long, so the measurement waits for ordinary cycles to come round. *)
  let prepare () =
    Gc.compact ();
    Phase.cycles ~allocate 3
  in
  Phase.measure ~prepare (fun () ->
      for _ = 1 to 500 do
        Phase.steps 1 (fun _ -> allocate ());
        peak := Int.max !peak (count garbage)
      done);
  report_held_back (!peak * bytes);
  Table.checksum survivors ~live

(* The cycle under way may keep a deleted root's value, and the contract allows two more. *)
let large_values (rng : Rng.t) ~(roots : int) : int =
  let table = scattered rng ~roots and live = roots - (roots / 1000) and bytes = 16_384 in
  let garbage = ref [] in
  for index = live to roots - 1 do
    let v = Table.large index ~bytes in
    track garbage v;
    Table.modify table index v
  done;
  Phase.measure (fun () ->
      delete_range table ~first:live;
      Phase.cycles 3;
      report_held_back (count garbage * bytes));
  Table.checksum table ~live

let all : (string * t) list =
  [
    ("modify_young", at_random store_young);
    ("modify_old", modify_old);
    ("recreate", at_random replace);
    ("refill_holes", refill_holes);
    ("every_pool", strided ~stride:2000);
    ("every_card", strided ~stride:64);
    ("hot_root", hot_root);
    ("queue", queue);
    ("shuffled_delete", shuffled_delete);
    ("hash_order", delete_old ~run:2);
    ("random_delete", delete_old ~run:1);
    ("unlocked_delete", unlocked_delete);
    ("minor_finalisers", minor_finalisers);
    ("major_finalisers", major_finalisers);
    ("create_old", create_old);
    ("create_immediate", create_immediate);
    ("sawtooth", sawtooth);
    ("bursts", bursts);
    ("sparse_survivors", sparse_survivors);
    ("large_values", large_values);
  ]
