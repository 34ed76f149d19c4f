(* Programs that break the contract. A variant that notices ends them, so they are meant to fail. *)

let define = Scenario.define Faults ~on_request:true

(* Its neighbours keep its pool in use. *)
let deleted_root () =
  let root = (Root.many 10 Value.old).(5) in
  Root.delete root;
  root

let () = define "double_delete" "misuse that VARIANT=debug reports" @@ fun () ->
  Root.delete (deleted_root ());
  Gc.full_major ()

let () = define "foreign_handle" "misuse that VARIANT=debug reports" @@ fun () ->
  ignore (deleted_root ());
  Root.delete_handle (Root.foreign_handle ());
  Gc.full_major ()

(* The collection reclaims the slot if the delete was deferred. *)
let () = define "read_after_delete" "misuse that VARIANT=asan reports" @@ fun () ->
  let root = deleted_root () in
  Gc.full_major ();
  ignore (Root.get_handle root.handle)
