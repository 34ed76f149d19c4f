(* Random operations and collections. The model is each root's [expected] number. *)

type t = {
  roots : Root.t option array;
  kept : Value.kept array;  (* values that were read from roots into the heap *)
  dispose : Root.t -> unit;
  obtain : unit -> Root.t;
}

let fresh_root () = Root.create (Value.any ())

(* [dispose] ends a root and [obtain] gives a new one, unless a scenario knows other ways. *)
let make ?(size = Root.several_pools) ?(dispose = Root.delete) ?(obtain = fresh_root) () =
  { roots = Array.make size None; kept = Array.make 256 (Value.keep (Value.static ()));
    dispose; obtain }

let check model =
  Array.iter (Option.iter Root.check) model.roots;
  Array.iter Value.check_kept model.kept

let fill model i = if model.roots.(i) = None then model.roots.(i) <- Some (model.obtain ())

let clear model i =
  model.roots.(i) |> Option.iter (fun root ->
    model.roots.(i) <- None;
    Root.check root;
    model.dispose root)

let any_index array = Random.int (Array.length array)

let operate model =
  let i = any_index model.roots in
  match model.roots.(i), Random.int 8 with
  | None, (0 | 1 | 2) -> fill model i
  | None, _ -> ()
  | Some _, (0 | 1) -> clear model i
  | Some root, (2 | 3) -> Root.check root; Root.set root (Value.any ())
  | Some root, 4 ->
    model.roots.(any_index model.roots) |> Option.iter (fun other ->
      let v = Root.get root in
      Root.set root (Root.get other);
      Root.set other v)
  | Some root, 5 ->
    let v = Root.get root in
    clear model i;
    model.roots.(i) <- Some (Root.create v)
  | Some root, 6 ->
    let k = any_index model.kept in
    let earlier = model.kept.(k) in
    Value.check_kept earlier;
    model.kept.(k) <- Root.keep root;
    Root.set root earlier.kept
  | Some root, _ -> Root.check root

(* Fills or drains whole pools, which single operations at random never would. *)
let burst model =
  let first = any_index model.roots and last = any_index model.roots in
  let first, last = if Random.bool () then 0, Array.length model.roots - 1 else first, last in
  let act = if Random.bool () then fill else clear and spared = Scenario.one_of [0; 1; 50] in
  for i = min first last to max first last do
    if Random.int 100 >= spared then act model i
  done

let step model =
  match Random.int 20_000 with
  | 0 -> Gc.compact (); check model
  | 1 -> Heap.overwrite (); check model
  | 2 | 3 -> Heap.start_cycle ()
  | n when n < 10 -> burst model
  | n when n < 40 -> Heap.minor ()
  | n when n < 80 -> Heap.slice (1 + Random.int 2000)
  | _ -> operate model

let steps count model = Scenario.times count (fun () -> step model)
let populate model = Array.iteri (fun i _ -> fill model i) model.roots
let drain model = Array.iteri (fun i _ -> clear model i) model.roots

let finish model =
  Heap.overwrite ();
  check model;
  drain model

(* [between] runs after every thousand steps. *)
let run ?(between = ignore) ~thousands model =
  populate model;
  Scenario.repeat thousands (fun () -> steps 1000 model; between ());
  finish model

let tiny_minor_heap = "s=4k"
