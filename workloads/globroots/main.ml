let steps : int ref = Options.int "steps" ~default:500_000 ~min:1 ~max:100_000_000 "random steps"
let live : int ref = Options.int "live" ~default:1024 ~min:1 ~max:10_000_000 "roots that are live"

let run (rng : Rng.t) : Workload.result =
  let old = Array.init !live string_of_int in
  let young i = String.sub old.(i) 0 (String.length old.(i)) in
  let roots = Array.map Root.create old in
  let checksum = ref Checksum.empty in
  let read i =
    if not (String.equal (Root.get roots.(i)) old.(i)) then
      Workload.fail (Printf.sprintf "root %d no longer holds its string" i);
    checksum := Checksum.add !checksum i
  in
  let update ~recreate ~fresh =
    let i = Rng.below rng !live in
    read i;
    let text = if fresh then young i else old.(i) in
    if recreate then begin
      Root.delete roots.(i);
      roots.(i) <- Root.create text
    end
    else roots.(i) <- Root.modify roots.(i) text
  in
  for step = 1 to !steps do
    (* OCaml 4 skips the collection of an empty minor heap. *)
    ignore (Sys.opaque_identity (ref step));
    match Rng.below rng 37 with
    | 0 -> Probe.full_major ()
    | 1 | 2 | 3 | 4 -> Probe.minor ()
    | chance -> update ~recreate:(chance land 1 = 0) ~fresh:(chance land 2 = 0)
  done;
  for i = 0 to !live - 1 do
    read i;
    Root.delete roots.(i)
  done;
  { checksum = !checksum; operations = !steps }

let () =
  Workload.main ~about:"Updates a few roots of strings at random, between very many collections."
    run
