(* Roots as in root.ml, for values of any kind. *)

type value = { kind : Kind.t; number : int; v : Obj.t }

(* Nothing but the strategy keeps the value alive. *)
type t = { root : Root.t; mutable holds : Kind.t }

let value ?(block = Value.young ()) (kind : Kind.t) =
  { kind; number = Value.number block; v = kind.make block }

let judge shows { kind; number; v } =
  if not (shows number v) then Scenario.fail "value %d (%s) was lost" number kind.name

let check_value value = judge value.kind.shows value
let use_up value = judge value.kind.last_shows value

let create { kind; number; v } =
  let handle = Root.create_handle v in
  if handle = Root.null then Root.refused "create";
  { root = { handle; expected = number }; holds = kind }

let get { root; holds } = { kind = holds; number = root.expected; v = Root.get_handle root.handle }

let set specimen { kind; number; v } =
  if not (Root.modify specimen.root v) then Root.refused "modify";
  specimen.root.expected <- number;
  specimen.holds <- kind

let check specimen = check_value (get specimen)

(* The usual end of a scenario. *)
let verify specimens =
  Heap.overwrite ();
  Array.iter check specimens;
  Heap.overwrite ();
  specimens |> Array.iter (fun specimen -> use_up (get specimen); Root.delete specimen.root)

(* Random operations and slices on the array, which stays full. [dispose] ends a root. *)
let stir ?(kinds = Kind.all) ?(dispose = Root.delete) ~steps specimens =
  let fresh () = value (Scenario.one_of kinds) and in_heap = Queue.create () in
  let replace i value =
    let old = specimens.(i).root in
    specimens.(i) <- create value;
    dispose old in
  Scenario.times steps (fun () ->
    let i = Model.any_index specimens in
    let specimen = specimens.(i) in
    match Random.int 500, Random.int 6 with
    | 0, _ -> Heap.minor ()
    | 1, _ -> Heap.slice (1 + Random.int 20_000)
    | _, 0 -> check specimen
    | _, 1 -> Queue.add (get specimen) in_heap; set specimen (fresh ())
    | _, 2 -> Queue.add (get specimen) in_heap; replace i (fresh ())
    | _, 3 -> replace i (get specimen)
    | _, 4 ->
      let other = specimens.(Model.any_index specimens) and held = get specimen in
      set specimen (get other);
      set other held
    | _ -> Queue.take_opt in_heap |> Option.iter (fun value ->
      use_up (get specimen);
      set specimen value));
  (* What left the roots must outlive the cycle in which it did. *)
  fun () -> Queue.iter use_up in_heap
