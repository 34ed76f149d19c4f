(* Roots that cross domains and outlive them. *)

open Scenario

let outlive_their_domain () =
  repeat 2 (fun () ->
    let roots = Parallel.on_new_domain (fun () ->
      let promoted = Root.many Root.several_pools Value.any in
      Heap.minor ();
      Array.append promoted (Root.many Root.several_pools Value.young)) in
    Heap.overwrite ();
    Root.check_all roots;
    Array.iteri (fun i root -> if i mod 3 = 0 then Root.set root (Value.young ())) roots;
    Gc.compact ();
    Root.verify roots)

let () = define Domains "domain_exit"
  "a domain returns several pools of roots to one that has never made any" outlive_their_domain

let () = define Domains "domain_exit_among_roots"
  "the same while other domains have roots" @@ fun () ->
  let own = Root.many 100 Value.young in
  Parallel.with_paused 1 ~meanwhile:outlive_their_domain (fun pause ->
    let roots = Root.many 100 Value.young in
    pause ();
    roots)
  |> List.iter Root.verify;
  Root.verify own

(* The main domain never calls the strategy before the end, so it may not be the one to adopt. *)
let () = define Domains "domain_exit_unattended"
  "roots survive collections run only by domains that never use the strategy" @@ fun () ->
  let roots = Parallel.run 3 (fun _ -> Root.many 3000 Value.young) in
  Parallel.on_new_domain Heap.overwrite;
  Gc.compact ();
  Root.verify (Array.concat roots)

let () = define Domains "domain_exit_finalisers"
  "finalisers delete roots during a domain's last collection" @@ fun () ->
  repeat 4 (fun () ->
    let lent = Root.many 500 Value.young in
    Root.verify (Parallel.on_new_domain (fun () ->
      let survivors, doomed = Root.split ~step:2 (Root.many 3000 Value.young) in
      Array.iter (fun root -> Owner.abandon ~old:(Random.bool ()) root) (Array.append doomed lent);
      survivors)));
  Owner.check_all_finalised ()

let () = define Domains "domain_exit_destructor"
  "a thread-local destructor deletes roots after its domain has ended" @@ fun () ->
  Unlocked.deletes_during_collections (fun batch ->
    Parallel.on_new_domain (fun () ->
      Root.delete (Root.create (Value.young ()));
      Batch.(start at_thread_exit ~slowly:true) batch))

let () = define Domains "domain_modifies"
  "a domain stores its young values in the old roots of another" @@ fun () ->
  let roots = Root.many Root.several_pools Value.old in
  Heap.minor ();
  repeat 1 (fun () ->
    Parallel.on_new_domain (fun () ->
      times 30 (fun () ->
        let root = roots.(Model.any_index roots) in
        Root.set root (Value.young ());
        Heap.minor ();
        Root.check root)));
  Root.verify roots

let () = define Domains "domain_borrows"
  "a domain roots another's young values, and may then resize its own minor heap" @@ fun () ->
  let resize () = Gc.set { (Gc.get ()) with minor_heap_size = 8192 } in
  [ignore; resize] |> List.iter (fun next ->
    let lent = Atomic.make [] in
    let lend () = Atomic.set lent (List.init 100 (fun _ -> Value.young ())) in
    Parallel.with_paused 1 ~meanwhile:lend (fun pause ->
      pause ();
      let roots = Array.of_list (List.map Root.create (Atomic.exchange lent [])) in
      next ();
      Heap.overwrite_minor ();
      roots)
    |> List.iter Root.verify)

let trade ~steps =
  let model = Exchange.model ~size:1500 in
  Model.populate model;
  Model.steps steps model;
  Model.check model;
  Model.drain model

let turnover () =
  Parallel.run 3 (fun _ ->
    repeat 4 (fun () -> Parallel.on_new_domain (fun () -> trade ~steps:(Random.int 5000))))
  |> ignore;
  Exchange.finish ()

let () = define Domains "domain_turnover"
  "domains start and end, handing over, modifying and deleting each other's roots" turnover

let () = define Domains "domain_model"
  "two domains run the model side by side and trade roots" @@ fun () ->
  let run () = Model.run ~thousands:25 (Exchange.model ~size:3000) in
  let join = Parallel.spawn run in
  run ();
  join ();
  Exchange.finish ()

let () = define Domains "many_domains" ~runparam:"d=256,s=4k" ~patience:6
  "135 domains have roots at once, or 120 where the runtime's limit is fixed at 128" @@ fun () ->
  let limit_is_fixed = Scanf.sscanf Sys.ocaml_version "%d.%d" (fun a b -> (a, b) < (5, 3)) in
  Parallel.with_paused (if limit_is_fixed then 120 else 135) ~meanwhile:Gc.major (fun pause ->
    let roots = Root.many 20 Value.young in
    pause ();
    Root.check_all roots;
    roots)
  |> Array.concat |> Root.verify
