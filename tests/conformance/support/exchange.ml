(* Roots on their way from one thread or domain to whichever takes them. *)

let waiting : Root.t list Atomic.t = Atomic.make []

let rec give root =
  let others = Atomic.get waiting in
  Root.synchronise ();
  if not (Atomic.compare_and_set waiting others (root :: others)) then give root

let rec take () =
  match Atomic.get waiting with
  | [] -> None
  | root :: others as all ->
    if Atomic.compare_and_set waiting all others then (Root.synchronise (); Some root) else take ()

let take_all () =
  let roots = Atomic.exchange waiting [] in
  Root.synchronise ();
  Array.of_list roots

(* A model that trades roots with the others, and ends some without the lock or by a finaliser. *)
let model ~size =
  let dispose root =
    match Random.int 64 with
    | 0 -> ignore (Removal.unlocked [|root|])
    | 1 | 2 -> Owner.abandon ~old:(Random.bool ()) root
    | n when n < 32 -> give root
    | _ -> Root.delete root
  and obtain () =
    match if Random.bool () then take () else None with
    | Some root -> root
    | None -> Model.fresh_root () in
  Model.make ~size ~dispose ~obtain ()

(* Call when all who traded have ended. *)
let finish () =
  Root.verify (take_all ());
  Owner.check_all_finalised ()
