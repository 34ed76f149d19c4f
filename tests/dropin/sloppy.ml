(* A random program that takes every liberty which the runtime's functions happen to allow. It prints
   what it finds, so that dropin.test can compare a run on those functions with one on ours. *)

open Scenario

(* Why the collector would read a slot. The first three are the runtime's lists. *)
type reasons = { plain : bool; young : bool; old : bool; remembered : bool }

let no_reason = { plain = false; young = false; old = false; remembered = false }
let is_listed reasons = reasons.plain || reasons.young || reasons.old

let keeps reasons : Slot.age -> bool = function
  | Untracked -> true
  | Old -> is_listed reasons
  | Young -> reasons.plain || reasons.young || (reasons.old && reasons.remembered)

type step = Register | Remove | Modify | Assign | Caml_modify

(* As in the runtime's globroots.c and memory.c. The slot held a value of the first age. *)
let after (kind : Slot.kind) step (held : Slot.age) (given : Slot.age) reasons =
  match kind, step, held, given with
  | Plain, Register, _, _ -> { reasons with plain = true }
  | Plain, Remove, _, _ -> { reasons with plain = false }
  | _, Caml_modify, (Untracked | Old), Young -> { reasons with remembered = true }
  | Plain, _, _, _ -> reasons
  | _, Register, _, Young | _, Modify, Untracked, Young -> { reasons with young = true }
  | _, Register, _, Old | _, Modify, Untracked, Old -> { reasons with old = true }
  | _, Modify, Old, Young -> { reasons with young = true; old = false }
  | _, Remove, Young, _ | _, Modify, Young, Untracked -> { reasons with young = false }
  | _, Remove, Old, _ | _, Modify, Old, Untracked -> { reasons with young = false; old = false }
  | _ -> reasons

type cell = { root : Slot.root; mutable reasons : reasons }

let perform (root : Slot.root) step v =
  match step with
  | Register -> Slot.store root.slot v; Slot.register root.kind root.slot
  | Remove -> Slot.release root; Slot.store root.slot v
  | Modify -> Slot.put root v
  | Assign -> Slot.store root.slot v
  | Caml_modify -> Slot.caml_modify root.slot v

(* A step is left out if the runtime would lose the value, or overlook the removal. *)
let try_step cell =
  let step = one_of [Register; Register; Remove; Modify; Modify; Modify; Assign; Assign; Caml_modify] in
  let v = if step = Remove || Random.int 5 = 0 then Value.immediate () else Value.any () in
  let root = cell.root and given = Slot.age v in
  let reasons = after root.kind step (Slot.age (Slot.load root.slot)) given cell.reasons in
  if keeps reasons given && not (step = Remove && is_listed reasons) then begin
    Slot.check root;
    perform root step v;
    root.expected <- Value.number v;
    cell.reasons <- reasons
  end

let minor_gc cells =
  Heap.minor ();
  cells |> Array.iter (fun cell ->
    let { plain; young; old; _ } = cell.reasons in
    if young || cell.reasons.remembered then cell.reasons <- { no_reason with plain; old = young || old })

(* This asks the collector, and not the model: each slot is assigned an old value, which survives if
   the slot is listed. *)
let print_which_are_listed cells =
  let values = Weak.create (Array.length cells) in
  cells |> Array.iteri (fun i { root; _ } ->
    let v = Value.old () in
    Weak.set values i (Some v);
    Slot.store root.slot v;
    root.expected <- Value.number v);
  Gc.full_major ();
  cells |> Array.iteri (fun i { root; reasons } ->
    let survived = Weak.check values i in
    require (survived || not (is_listed reasons)) "a value that was assigned to a root was lost";
    if not survived then begin
      Slot.store root.slot Slot.nothing;
      root.expected <- 0
    end;
    print_char (if survived then 'x' else '.'));
  print_newline ()

(* The steps of a round fit in the minor heap, so the model knows of every collection. Enough idle
   neighbours of each kind give the roots mirrors. *)
let run ~stride ~count ~neighbours =
  let slots = Slot.row ~stride (count + 2 * neighbours) and idle = Value.old () in
  for i = count to Array.length slots - 1 do
    ignore (Slot.root (List.nth Slot.kinds (i mod 2)) slots.(i) idle)
  done;
  let cells = Array.sub slots 0 count |> Array.map (fun slot ->
    Slot.store slot Slot.nothing;
    let kind : Slot.kind = if Random.int 4 = 0 then Plain else Generational in
    { root = { slot; kind; expected = 0 }; reasons = no_reason }) in
  minor_gc cells;
  for round = 1 to 120 * !Options.scale do
    times 250 (fun () ->
      let cell = cells.(Random.int count) in
      times 4 (fun () -> try_step cell));
    minor_gc cells;
    one_of [ignore; ignore; Gc.major; Heap.start_cycle; (fun () -> Heap.slice 5000)] ();
    if round mod 30 = 0 then begin
      Slot.verify (List.map (fun cell -> cell.root) (Array.to_list cells));
      print_which_are_listed cells
    end;
    Heap.minor ()
  done

let () = define Plain "sloppy" ~runparam:Heap.slices_by_hand
  "random calls, mixed with stores that the runtime happens to forgive" @@ fun () ->
  run ~stride:4104 ~count:50 ~neighbours:0;
  run ~stride:16 ~count:3000 ~neighbours:17_000
