(* What a program does with two bindings. *)

type root

type t = {
  create : Obj.t -> root;
  replace : root -> Obj.t -> root;
  take : root -> Obj.t;
  teardown : unit -> unit;
  is_running : unit -> bool;
}

let count = 2100 (* more than a pool's worth *)
let boxed i = Obj.repr (ref i)

let collect () =
  Gc.compact ();
  ignore (Sys.opaque_identity (List.init 20_000 ref))

let keep binding make = Array.init count (fun i -> binding.create (make i))
let check binding make = Array.iteri (fun i root -> assert (binding.take root = make i))

(* Among another library's roots, the integer 1 looks like the mark of a thread that has no store. *)
let pass_roots maker user =
  [boxed; fun _ -> Obj.repr 1] |> List.iter (fun make ->
    let roots = keep maker make in
    collect ();
    check user make roots;
    let roots = keep maker make |> Array.mapi (fun i root ->
      if i mod 3 = 0 then user.replace root (boxed i) else root) in
    collect ();
    check user (fun i -> if i mod 3 = 0 then boxed i else make i) roots)

(* Says whether the two have one library between them, once it has checked what follows from that. *)
let use_both first second =
  ignore (first.take (first.create (boxed 0)));
  let shared = second.is_running () in
  pass_roots second second;
  pass_roots first first;
  if shared then begin
    pass_roots first second;
    pass_roots second first;
    first.teardown ();
    assert (not (second.is_running ()))
  end else begin
    ignore (first.create (boxed 0)); (* so the thread has last used the store that is to go *)
    let roots = keep second boxed in
    first.teardown ();
    collect ();
    check second boxed roots
  end;
  print_endline (if shared then "shared" else "apart")
