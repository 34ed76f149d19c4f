type root

external settled : int ref -> root = "settled"
external stored_early : int ref -> root = "stored_early"
external stored_late : int ref -> root = "stored_late"
external stored_and_restored : int ref -> root = "stored_and_restored"
external stored_before_compaction : int ref -> root = "stored_before_compaction"
external stored_after_compaction : int ref -> root = "stored_after_compaction"
external stored_before_exit : int ref -> root = "stored_before_exit"
external in_workers : int ref -> root = "in_workers"
external generational : int ref -> root = "caml_lookalike"
external twice : int ref -> root = "twice"
external load : root -> int ref = "load"
external store : root -> int ref -> unit = "store"
external release : root -> unit = "release"
external store_generational : root -> int ref -> unit = "store_generational"
external release_generational : root -> unit = "release_generational"

(* OCaml 4 skips the collection of an empty minor heap. *)
let collect times =
  for _ = 1 to times do
    ignore (Sys.opaque_identity (ref 0));
    Gc.minor ()
  done

let lifetimes () =
  Gc.minor ();
  let roots = List.init 3000 (fun i -> generational (ref i)) in
  List.iter (fun root -> store_generational root (ref 0)) roots;
  collect 2;
  List.iteri (fun i root -> if i mod 3 <> 0 then release_generational root) roots;
  collect 3;
  List.iteri (fun i root -> if i mod 3 = 0 && i >= 30 then release_generational root) roots;
  release_generational (generational (ref 0));
  release (twice (ref 0))

let assignments () =
  (* Garbage between the values, so that a compaction moves them. *)
  let spaced = Array.init 50_000 (fun i -> settled (ref i)) in
  collect 1;
  Array.iteri (fun i root -> if i mod 10 <> 0 then release root) spaced;
  let early = stored_early (ref 0) and late = stored_late (ref 0) in
  let restored = stored_and_restored (ref 0) and last = stored_before_exit (ref 0) in
  let before = stored_before_compaction (ref 0) and after = stored_after_compaction (ref 0) in
  let old = Sys.opaque_identity (ref 1) in
  store early (ref 1);
  collect 2;
  let first = load restored in
  store restored (ref 1);
  collect 1;
  store restored first;
  store late old;
  release late;
  Gc.minor ();
  store before old;
  Gc.compact ();
  store after old;
  collect 2;
  Array.iteri (fun i root -> if i mod 10 = 0 then assert (!(load root) = i)) spaced;
  store last old

let workers () =
  let work () =
    for _ = 1 to 20 do
      let roots = List.init 500 (fun i -> (i, in_workers (ref i))) in
      collect 1;
      Thread.yield ();
      List.iter (fun (i, root) -> assert (!(load root) = i); release root) roots
    done
  in
  let threads = List.init 2 (fun _ -> Thread.create work ()) in
  let workers = List.init 2 (fun _ -> Worker.spawn work) in
  List.iter Worker.join workers;
  List.iter Thread.join threads;
  Gc.compact ()

let held ~assigned =
  let roots = Array.init 20_000 (fun i -> settled (ref i)) in
  collect 500;
  if assigned then store roots.(0) (ref 0)

let[@inline never] for_a_quarter i = Sys.opaque_identity (settled (ref i))
let[@inline never] for_the_rest i = Sys.opaque_identity (settled (ref i))

let () =
  match Sys.argv.(1) with
  | "lifetimes" -> lifetimes ()
  | "assignments" -> assignments ()
  | "workers" -> workers ()
  | "held" -> held ~assigned:false
  | "held and assigned" -> held ~assigned:true
  | "few" ->
      let root = settled (ref 0) in
      for i = 1 to 100_000_000 do ignore (Sys.opaque_identity i) done;
      release root
  | "none" -> Callback.register "a root of the runtime" 0
  | "fork" ->
      let root = settled (ref 0) in
      if Unix.fork () = 0 then ignore (List.init 100 (fun i -> twice (ref i)))
      else (ignore (Unix.wait ()); release root)
  | "input" -> ignore (List.init (read_int ()) (fun i -> settled (ref i)))
  | "callers" ->
      for i = 1 to 10_000 do
        List.iter release (for_a_quarter i :: List.init 3 for_the_rest)
      done
  | ("crash" | "wait") as ending ->
      held ~assigned:false;
      print_endline "ready";
      List.iter (fun n -> try Unix.close (Obj.magic n) with _ -> ()) (List.init 50 (( + ) 3));
      if ending = "crash" then Unix.kill (Unix.getpid ()) Sys.sigkill;
      Unix.sleep 1000
  | "again" -> Unix.execve Sys.executable_name [| "globals"; "fork" |] [||]
  | other -> failwith ("no mode " ^ other)
