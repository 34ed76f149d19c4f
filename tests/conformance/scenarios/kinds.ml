(* Every kind of value meets every operation. *)

open Scenario

let define = Marking.define

(* A minor collection after each step that is not [young] ages what that step stored. *)
let pairs () =
  let pairs = Array.of_list Kind.(List.concat_map (fun a -> List.map (fun b -> a, b) all) all) in
  let age ~young values = if not young then Heap.minor (); values in
  [true, true, Heap.minor; true, false, Gc.major; false, true, Gc.compact; false, false, Gc.major]
  |> List.iter (fun (first_young, second_young, collect) ->
    let values pick = Array.map (fun pair -> Specimen.value (pick pair)) pairs in
    let seconds = if second_young then None else Some (age ~young:false (values snd)) in
    let specimens = age ~young:first_young (Array.map Specimen.create (values fst)) in
    specimens |> Array.iteri (fun i specimen ->
      Specimen.(use_up (get specimen));
      Specimen.set specimen
        (match seconds with Some old -> old.(i) | None -> Specimen.value (snd pairs.(i))));
    collect ();
    Specimen.verify specimens)

let () = define Plain "kinds_in_pairs"
  "a root of each kind of value, young or old, is modified to each other" pairs

let population ?(kinds = Kind.all) () =
  Crowd.around 3000 (fun _ -> Specimen.(create (value (one_of kinds))))

let finish specimens checks =
  Specimen.verify specimens;
  List.iter (fun check -> check ()) checks;
  Crowd.disperse ()

(* Each round has a cycle of its own. The later ones find the pools nearly empty. *)
let in_rounds (round : Specimen.t array -> (unit -> unit) list) () =
  repeat 1 (fun () ->
    let specimens = population () in
    [ignore; ignore; Gc.compact; Crowd.thin_out; ignore]
    |> List.concat_map (fun before -> before (); Heap.start_cycle (); round specimens)
    |> finish specimens)

let stirred ?dispose = in_rounds (fun specimens -> [Specimen.stir ?dispose ~steps:4000 specimens])

let () = define Plain "kinds_during_marking"
  "values of every kind move between roots and the heap during marking" (stirred ?dispose:None)

let () = define Plain "kinds_in_bytecode" ~runtime:Bytecode
  "the same in bytecode" (stirred ?dispose:None)

let () = define Plain "kinds_verified" ~runtime:Debug_runtime ~runparam:"V=1"
  "the same while the debug runtime verifies the heap" (stirred ?dispose:None)

let () = define Finalisers "kinds_finalised"
  "the same, with custom finalisers making the deletes" @@ fun () ->
  stirred ~dispose:(fun root -> Owner.abandon ~old:(Random.bool ()) root) ();
  Owner.check_all_finalised ()

let () = define Threads "kinds_deleted_unlocked"
  "the same, with deletes made without the lock"
  (stirred ~dispose:(fun root -> ignore (Removal.unlocked [|root|])))

(* Workers take a share each, and another in the next round. *)
let on_workers ?kinds spawn =
  let workers = 3 in
  in_rounds (fun specimens ->
    let length = Array.length specimens / workers in
    let shares = Array.init workers (fun i -> Array.sub specimens (i * length) length) in
    let checks =
      Array.to_list shares
      |> List.map (fun share -> spawn (fun () -> Specimen.stir ?kinds ~steps:1500 share))
      |> Parallel.join_all in
    shares |> Array.iteri (fun i ->
      Array.iteri (fun j specimen -> specimens.((j * workers) + i) <- specimen));
    checks)

let () = define Domains "kinds_across_domains"
  "the same on domains that start and end, with roots that others made"
  (on_workers ~kinds:Kind.for_ending_domains Parallel.spawn)

(* A minor collection promotes a value in two steps: it updates the root, and later fills the copy,
   with the header of any infix closure in it. On OCaml 5 that may sweep blocks of the size of what
   the value points to. Here those are dead owners of the neighbouring roots. *)
let () = define Finalisers "kinds_half_promoted"
  "finalisers delete the neighbours of roots whose values are only half promoted" @@ fun () ->
  let words = 23 in
  repeat 1 (fun () ->
    [[Kind.infix]; Kind.all; Kind.all] |> List.iter (fun kinds ->
      let owners = ref [] in
      let specimens = Array.init 2000 (fun _ ->
        times 2 (fun () ->
          let cell = Owner.cell () in
          Owner.give cell (Root.create_handle (Value.old ()));
          owners := Owner.make cell ~words ~old:true :: !owners);
        Specimen.(create (value Kind.infix))) in
      (* Where the copies will go, leave words that are no headers. *)
      for size = 2 to 16 do
        times 2000 (fun () -> ignore (Value.old_of_size size))
      done;
      Gc.full_major ();
      Sys.opaque_identity owners := [];
      times 2 Gc.major;
      specimens |> Array.iter (fun specimen ->
        Specimen.(set specimen (value ~block:(Value.young_of_size words) (one_of kinds))));
      Heap.minor ();
      Specimen.verify specimens;
      Owner.check_all_finalised ()))

(* The main domain promotes the young values of an ended domain's roots, which large blocks make
   slow. That domain, with nothing left to promote, passes the time by marking. *)
let ending_domain () =
  repeat 4 (fun () ->
    [[Kind.infix]; Kind.for_ending_domains] |> List.iter (fun kinds ->
      Specimen.verify (Parallel.on_new_domain (fun () ->
        let specimens = Crowd.around 2000 (fun _ -> Specimen.(create (value Kind.infix))) in
        times (Random.int 3) Gc.major;
        Heap.start_cycle ();
        specimens |> Array.iter (fun specimen ->
          Specimen.(set specimen (value ~block:(Value.young_of_size 200) (one_of kinds))));
        specimens));
      Crowd.disperse ()))

let () = define Domains "kinds_as_domain_ends" ~runtime:Debug_runtime ~runparam:"s=1M"
  "a domain ends during marking, with young values of every kind in its roots" ending_domain
