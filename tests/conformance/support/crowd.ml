(* Bystanders: roots of an immediate, among which a scenario's own are spread.

   A strategy that scans incrementally may treat its newest roots as an eager one would, so it shows
   its ways only among many, and after some minor collections. *)

let size =
  match Stats.described Major_scan with
  | "eager" | "runtime" -> 20_000
  | _ -> 200_000

let gathered : Batch.t list Atomic.t = Atomic.make []

let rec remember batch =
  let others = Atomic.get gathered in
  Root.synchronise ();
  if not (Atomic.compare_and_set gathered others (batch :: others)) then remember batch

let settle () = Scenario.times 4 Heap.minor

(* As Array.init, for a function that makes roots. With the bystanders there are about [size]. *)
let around count make =
  let group = 20 in
  let groups = (count + group - 1) / group in
  let gap = max 0 (size - count) / groups in
  let bystanders = Batch.make (groups * gap) in
  let made = Array.init count (fun i ->
    if i mod group = 0 then
      Batch.fill (Bigarray.Array1.sub bystanders (i / group * gap) gap) (Obj.repr 0);
    make i) in
  remember bystanders;
  settle ();
  made

(* Deletes all bystanders, whichever domain made them. *)
let disperse () =
  let batches = Atomic.exchange gathered [] in
  Root.synchronise ();
  List.iter Batch.delete batches

(* Leaves the scenario's roots in pools that are nearly empty, and lets the strategy see that. *)
let thin_out () =
  disperse ();
  Scenario.times 2 (fun () -> Heap.start_cycle (); settle ())
