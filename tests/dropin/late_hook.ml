(* For guards.test. On OCaml 5.5 a domain resumes as soon as it has marked its own roots. The main one
   then makes a plugin's first root, and so sets the hook, before the other has come to read it. *)

external load_plugin : unit -> unit = "load_plugin"
external keep : int ref -> unit = "keep" [@@noalloc]
external marking_has_started : unit -> bool = "marking_has_started" [@@noalloc]
external root_is_young : unit -> bool = "root_is_young" [@@noalloc]

let stack_is_deep = Semaphore.Binary.make false

(* So many frames take milliseconds to mark. *)
let rec sleep_under frames v =
  if frames > 0 then sleep_under (frames - 1) v
  else begin
    Semaphore.Binary.release stack_is_deep;
    Unix.sleep 1000
  end;
  ignore (Sys.opaque_identity v)

let () =
  load_plugin ();
  ignore (Domain.spawn (fun () -> sleep_under 3_000_000 (ref 0)));
  Semaphore.Binary.acquire stack_is_deep;
  Gc.full_major ();
  while not (marking_has_started ()) do
    ignore (Gc.major_slice 100_000);
    Gc.minor ()
  done;
  keep (ref 1);
  Gc.minor ();
  Unix._exit (Bool.to_int (root_is_young ()))
