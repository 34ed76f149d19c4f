(* The handle that a failed create returns, and the word that C leaves in a value it never set. *)

open Scenario

external create_zero : unit -> Root.handle = "suite_create_zero"
external modify_to_zero : Root.t -> bool = "suite_modify_to_zero"
external holds_zero : Root.handle -> bool = "suite_holds_zero"

let () = define Plain "delete_null"
  "deleting NULL does nothing: before setup, among roots and after teardown" @@ fun () ->
  Root.delete_handle Root.null;
  let roots = Root.many 100 Value.young in
  let deletes = Stats.total "deletes" in
  Root.delete_handle Root.null;
  equal "deletes counted" ~expected:deletes (Stats.total "deletes");
  Root.verify roots;
  Root.teardown ();
  Root.delete_handle Root.null

let () = define Threads "delete_null_unlocked" "the same without the lock" @@ fun () ->
  let roots = Root.many 100 Value.young in
  Batch.delete_unlocked (Batch.make 3) ~slowly:false;
  Batch.delete_on_foreign_thread (Batch.make 3);
  Root.verify roots

(* Enough roots for a strategy to scan them incrementally. *)
let () = define Plain "roots_of_zero" ~patience:2
  "a root created with 0, or modified to it, holds 0 through each kind of collection" @@ fun () ->
  let made = Array.init 100_000 (fun _ -> { Root.handle = create_zero (); expected = 0 }) in
  require (Array.for_all (fun root -> root.Root.handle <> Root.null) made) "create refused 0";
  let kept, cleared = Root.split ~step:2 (Root.many 2000 Value.any) in
  Array.iter (fun root -> require (modify_to_zero root) "modify refused 0") cleared;
  let zeros = Array.append made cleared in
  [Heap.minor; Gc.full_major; Gc.compact] |> List.iter (fun collect ->
    collect ();
    require (Array.for_all (fun root -> holds_zero root.Root.handle) zeros) "a root lost its 0");
  ignore (Stats.census With_words);
  let filled, left = Root.split ~step:50 zeros in
  Array.iter (fun root -> Root.set root (Value.any ())) filled;
  Root.delete_all left;
  Root.verify (Array.append kept filled)
