(* The scenarios of marking.ml, with roots that another domain made. *)

open Scenario

let define = Marking.define Domains
let removals = Removal.unlocked :: Removal.with_the_lock

(* The owner of the roots lives, blocked, while [work] runs. *)
let with_roots_of_paused_domain work =
  let roots = ref [||] in
  ignore (Parallel.with_paused 1
    (fun pause -> roots := Marking.old_roots (); pause ())
    ~meanwhile:(fun () -> work !roots))

let () = define "marking_other_domains_roots"
  "one domain keeps the values of another's roots, and deletes or modifies those" @@ fun () ->
  repeat 1 (fun () ->
    removals |> List.iter (fun remove ->
      with_roots_of_paused_domain (fun roots ->
        Marking.start_marking ();
        let kept, left = Marking.move_all_to_heap remove roots in
        Marking.finish kept left)))

let roots_of_ended_domain () = Parallel.on_new_domain Marking.old_roots

let () = define "marking_orphans"
  "the same when the domain that made the roots has ended"
  (Marking.into_the_heap ~populate:roots_of_ended_domain Removal.[delete; overwriting Value.young])

let () = define "marking_from_new_domain"
  "the same from a domain that started, and ends, during the marking" @@ fun () ->
  repeat 1 (fun () ->
    removals |> List.iter (fun remove ->
      let roots = Marking.old_roots () in
      Marking.start_marking ();
      let kept, left = Parallel.on_new_domain (fun () -> Marking.move_to_heap remove roots) in
      Marking.finish kept left))

let () = define "marking_domain_ends"
  "a domain ends while its roots are being marked" @@ fun () ->
  repeat 3 (fun () ->
    let (kept, left), staying = Parallel.on_new_domain (fun () ->
      let moving = Marking.old_roots () and staying = Marking.old_roots () in
      Marking.start_marking ();
      Marking.move_to_heap Removal.delete moving, staying) in
    let more_kept, more_left = Marking.move_to_heap (one_of removals) staying in
    Marking.finish (kept @ more_kept) (Array.append left more_left))

let () = define "marking_in_parallel"
  "several domains mark while each moves values out of its own and its neighbour's roots"
  @@ fun () ->
  let domains = 3 in
  repeat 2 (fun () ->
    let shares = Array.make domains ([||], [||]) and next = Atomic.make 0 in
    let kept, left =
      Parallel.with_paused domains ~meanwhile:Marking.start_marking (fun pause ->
        let me = Atomic.fetch_and_add next 1 in
        shares.(me) <- Root.split ~step:2 (Marking.old_roots ());
        pause ();
        let own = fst shares.(me) and others = snd shares.((me + 1) mod domains) in
        let first, rest = Root.split ~step:2 own in
        let kept, left = Marking.move_to_heap (one_of removals) (Array.append first others) in
        kept, Array.concat (left :: Marking.in_parts Marking.migrate rest))
      |> List.split in
    Marking.finish (List.concat kept) (Array.concat left))

let () = define "values_released_across_domains"
  "a value is collected within two further cycles, whichever domain made its root" @@ fun () ->
  let removals = Removal.[delete; overwriting Value.immediate] in
  Marking.released ~populate:roots_of_ended_domain removals ();
  removals |> List.iter (fun remove ->
    with_roots_of_paused_domain (fun roots ->
      Marking.released ~populate:(fun () -> roots) [remove] ()))
