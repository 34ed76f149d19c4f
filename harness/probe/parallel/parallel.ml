let has_domains : bool = Worker.is_domain
let max_workers : int = 64

(* The other tasks may be waiting for this one, so it cannot just end. *)
let guarded (task : unit -> int) () : int =
  try task () with error -> Workload.fail (Printexc.to_string error)

let run (tasks : (unit -> int) list) : int list =
  match tasks with
  | [] -> []
  | first :: others ->
      if List.length others > 0 then Workload.require_threads ();
      let joins = List.map (fun task -> Worker.spawn (guarded task)) others in
      let result = first () in
      result :: List.map (fun join -> join ()) joins
