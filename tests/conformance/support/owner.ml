(* Custom blocks whose finaliser deletes a root. *)

type t
type cell

external cell : unit -> cell = "suite_owner_cell"
external make : cell -> words:int -> old:bool -> t = "suite_owner_make"

(* Deletes the root at once if the cell's owner has been finalised. *)
external give : cell -> Root.handle -> unit = "suite_owner_give"

(* Roots that were given and are not deleted yet. *)
external roots : unit -> int = "suite_owner_roots"

(* A block whose finaliser creates a root instead, and accepts EPERM. *)
external creator : unit -> t = "suite_creator"

let own ~old root =
  let cell = cell () in
  give cell root.Root.handle;
  make cell ~words:2 ~old

(* Leaves the root to the next minor collection, or if [old] to a later sweep. *)
let abandon ~old root = ignore (own ~old root)

let check_all_finalised () =
  Gc.full_major ();
  Scenario.equal "roots that finalisers have yet to delete" ~expected:0 (roots ())
