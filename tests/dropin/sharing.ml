(* Threads and domains. *)

open Scenario

(* Worker [i] of [count] gets every [count]th slot, so that all of them meet in one shard. *)
let churn_together ~count ~spawn ~meanwhile =
  let slots = Slot.row ~stride:64 (count * 1000) in
  let share i = Array.init 1000 (fun j -> slots.(j * count + i)) in
  let roots = Array.init count (fun _ -> Array.make 1000 None) in
  for round = 1 to 3 * !Options.scale do
    List.init count (fun worker -> spawn (fun () ->
      let i = (worker + round) mod count in
      times 4 (fun () -> Slot.churn ~steps:1500 roots.(i) (share i); meanwhile ())))
    |> List.iter (fun join -> join ())
  done;
  Slot.verify (List.concat_map Slot.present (Array.to_list roots))

let spawn_thread work =
  let thread = Thread.create (guarded work) () in
  fun () -> Thread.join thread

let () = define Threads "thread_model" "threads take over each other's roots" @@ fun () ->
  churn_together ~count:3 ~spawn:spawn_thread ~meanwhile:Thread.yield

let () = define Domains "domain_model" "domains use the roots of others, which have ended" @@ fun () ->
  churn_together ~count:3 ~spawn:Parallel.spawn ~meanwhile:ignore

let () = define Domains "main_domain_blocked" "roots are scanned while the main domain sleeps" @@ fun () ->
  Parallel.on_new_domain (fun () ->
    Slot.verify (List.map (fun kind -> Slot.root kind (Slot.alone ()) (Value.young ())) Slot.kinds))

let () = define Domains "domain_finalisers" ~runparam:"s=4k"
  "finalisers of several domains remove roots during each other's scans" @@ fun () ->
  repeat 2 (fun () -> ignore (Parallel.run 3 (fun _ -> Removals.abandon_roots 700)));
  Removals.check_all_finalised ()

let () = define Domains "domains_contend" "no update of a shard is lost" @@ fun () ->
  let slots = Slot.row 2 and started = Atomic.make 0 in
  ignore @@ Parallel.run 2 (fun i ->
    Atomic.incr started;
    while Atomic.get started < 2 do Thread.yield () done;
    repeat 150 (fun () ->
      let root = Slot.root Plain slots.(i) (Value.young ()) in
      times 3000 (fun () ->
        Slot.call Program Remove root.slot Slot.nothing;
        Slot.call Program Register root.slot Slot.nothing);
      Heap.minor ();
      Slot.check root))

let () = define Domains "removed_without_a_domain"
  "on OCaml 5 any thread may remove a root, even during a scan" @@ fun () ->
  let finished = Atomic.make false in
  let collector = Parallel.spawn (fun () -> while not (Atomic.get finished) do Heap.minor () done) in
  repeat 100 (fun () ->
    Slot.each_kind (fun kind ->
      let root = Slot.root kind (Slot.alone ()) (Value.young ()) in
      Slot.on_foreign_thread (Slot.removal kind) root.slot));
  Atomic.set finished true;
  collector ()

let () = define Domains "registered_without_a_domain"
  "on OCaml 5 any thread may register a plain root, even as marking starts" @@ fun () ->
  let finished = Atomic.make false and slots = Slot.row ~stride:1_000_000 8 in
  let collector = Parallel.spawn (fun () -> while not (Atomic.get finished) do Gc.major () done) in
  repeat 12 (fun () ->
    slots |> Array.iter (fun slot ->
      Slot.store slot Slot.nothing;
      Slot.call_unlocked Register slot;
      let root = { Slot.slot; kind = Plain; expected = 0 } in
      Slot.set root (Value.young ());
      Heap.minor ();
      Slot.check root;
      Slot.call_unlocked Remove slot));
  Atomic.set finished true;
  collector ()

let () = define Domains "domains_open_shards"
  "domains register the first roots of a part of memory together" @@ fun () ->
  let regions = Slot.row ~stride:(Slot.region / 8) 200 and started = Atomic.make 0 in
  Parallel.run 2 (fun i ->
    Atomic.incr started;
    while Atomic.get started < 2 do Thread.yield () done;
    Array.to_list regions |> List.concat_map (fun region ->
      List.mapi (fun k kind -> Slot.root kind (region + 16 * i + 8 * k) (Value.young ())) Slot.kinds))
  |> List.concat |> Slot.verify
