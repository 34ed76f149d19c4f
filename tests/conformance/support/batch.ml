(* Handles outside the OCaml heap: for millions of roots, and for deletes without the lock. *)

type t = (int, Bigarray.int_elt, Bigarray.c_layout) Bigarray.Array1.t
type foreign_deletion

external try_fill : t -> Value.t -> int = "suite_batch_fill"
external fill_until_exhausted : t -> Value.t -> int = "suite_batch_fill_until_exhausted"
external delete_unlocked : t -> slowly:bool -> unit = "suite_batch_delete_unlocked"
external on_foreign_thread : t -> slowly:bool -> foreign_deletion
  = "suite_batch_delete_on_foreign_thread"
external at_thread_exit : t -> slowly:bool -> foreign_deletion
  = "suite_batch_delete_at_thread_exit"
external finished : foreign_deletion -> bool = "suite_deletion_finished"

let length = Bigarray.Array1.dim
let make count : t = Bigarray.(Array1.init int c_layout) count (fun _ -> Root.null)

let of_roots roots : t =
  Bigarray.(Array1.of_array int c_layout) (Array.map (fun root -> root.Root.handle) roots)

let fill batch v = Scenario.equal "roots created" ~expected:(length batch) (try_fill batch v)

let iter work (batch : t) =
  for i = 0 to length batch - 1 do
    work batch.{i}
  done

let delete = iter Root.delete_handle

let check batch v =
  iter (fun handle -> Scenario.require (Root.get_handle handle == v) "a root was lost") batch

(* A deletion under way on another thread, which reads [batch]. *)
type deletion = { batch : t; foreign : foreign_deletion }

let start how ~slowly batch = { batch; foreign = how batch ~slowly }

let await ?(meanwhile = fun () -> Unix.sleepf 1e-4) deletion =
  while not (finished deletion.foreign) do meanwhile () done;
  ignore (Sys.opaque_identity deletion.batch)

let delete_on_foreign_thread batch = await (start on_foreign_thread ~slowly:false batch)
