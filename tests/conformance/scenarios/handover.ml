(* A domain that is done with its own roots, at the start of marking, must not disturb those that
   the main domain has yet to scan. *)

open Scenario

(* Runs [work] on a new domain. The main domain is late for each scan, as its deep stack comes
   first. *)
let ahead_of_main_domain work =
  let finished = Atomic.make false in
  let rec descend frames =
    if frames > 0 then Sys.opaque_identity (descend (frames - 1))
    else begin
      let join = Parallel.spawn (fun () ->
        let result = work () in
        Heap.minor (); (* so that it does not end before the scan *)
        Atomic.set finished true;
        result) in
      while not (Atomic.get finished) do () done;
      join ()
    end in
  descend 500_000

let define = define Domains ~runparam:Heap.slices_by_hand ~patience:3

let () = define "handover_of_values"
  "as marking starts, a domain takes the values of the main domain's roots, and deletes those"
  @@ fun () ->
  repeat 2 (fun () ->
    let roots = Root.many 100 Value.old in
    let kept = ahead_of_main_domain (fun () ->
      Heap.start_cycle ();
      let kept = Array.map Root.keep roots in
      Root.delete_all roots;
      kept) in
    Heap.overwrite ();
    Array.iter Value.check_kept kept)

let () = define "handover_of_orphans"
  "as marking starts, a domain makes its first root, and so adopts those of one that has ended"
  @@ fun () ->
  repeat 2 (fun () ->
    let orphans = Parallel.on_new_domain (fun () -> Root.many 100 Value.old) in
    let first = ahead_of_main_domain (fun () ->
      Heap.start_cycle ();
      Root.create (Value.immediate ())) in
    Root.verify (Array.append orphans [|first|]))

let () = define "handover_at_setup"
  "as marking starts, a domain makes the first root of the process" @@ fun () ->
  let first = ahead_of_main_domain (fun () ->
    Heap.start_cycle ();
    Root.create (Value.young ())) in
  Root.verify [|first|]
