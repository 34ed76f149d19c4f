type fixpoint = (float -> float) -> float -> float

external local_fixpoint : (float -> float) -> float -> float = "local_fixpoint"
external callee_fixpoint : (float -> float) -> float -> float = "callee_fixpoint"
external caller_fixpoint : (float -> float) -> float -> float = "caller_fixpoint"

let depth : int ref = Options.int "depth" ~default:10 ~min:1 ~max:10_000 "steps in one call"

let steps : int ref =
  Options.int "steps" ~default:100_000_000 ~min:1 ~max:100_000_000_000 "steps in all calls"

let form : fixpoint ref =
  Options.choice "form"
    [ ("caller", caller_fixpoint); ("callee", callee_fixpoint) ]
    "who roots the arguments; baselines have one form only"

let published : bool ref =
  Options.yes_no "published" ~default:false
    "as the paper's program: constants outside the heap, and baselines that delete nothing"

(* The baselines other than [local]: the caller-roots form, in OCaml. *)

let[@inline never] equal (x : float Root.t) (y : float Root.t) : bool = Root.get x = Root.get y

let rec iterate (f : float -> float) (x : float Root.t) : float Root.t =
  let y = Root.create (f (Root.get x)) in
  let same = equal x y in
  Root.delete x;
  if same then y else iterate f y

let ocaml_fixpoint : fixpoint =
 fun f x ->
  let y = iterate f (Root.create x) in
  let result = Root.get y in
  Root.delete y;
  result

(* The paper's baselines compare in place, and leave a dead record to the collector. *)
let rec settle (f : float -> float) (x : float Root.t) : float =
  let y = Root.create (f (Root.get x)) in
  if Float.equal (Root.get x) (Root.get y) then Root.get y else settle f y

let published_fixpoint : fixpoint = fun f x -> settle f (Root.create x)

(* The timed calls seldom meet a collection, and then still find a lost value where it was. Here
   each step collects and reuses the minor heap, which would make the fixpoint come too early. *)
let check_under_collections (fixpoint : fixpoint) : unit =
  let limit = Sys.opaque_identity 3. in
  let step x =
    let next = Sys.opaque_identity (if x < limit then int_of_float x + 1 else int_of_float x) in
    Probe.minor ();
    float_of_int next
  in
  Probe.minor ();
  Workload.expect ~what:"a fixpoint across collections" ~expected:3
    (int_of_float (fixpoint step 0.))

(* A function with no free variable, like a literal, is static data. OCaml 4's generational roots
   list neither. *)
let static_last : int ref = ref 0
let static_step (x : float) : float = if int_of_float x < !static_last then x +. 1. else x

let step_and_start ~(first : int) ~(last : int) : (float -> float) * float =
  let limit = float_of_int last in
  if !published then begin
    static_last := last;
    (static_step, 0.)
  end
  else ((fun x -> if x < limit then x +. 1. else x), float_of_int first)

let run (rng : Rng.t) : Workload.result =
  let fixpoint =
    if Root.is_linked then !form
    else if Workload.strategy () = "local" then local_fixpoint
    else if !published then published_fixpoint
    else ocaml_fixpoint
  in
  check_under_collections fixpoint;
  Probe.restart ();
  let first = if !published then 0 else Rng.below rng 1000 and calls = max 1 (!steps / !depth) in
  let expected = first + !depth - 1 in
  let step, start = Sys.opaque_identity (step_and_start ~first ~last:expected) in
  let total = ref 0 in
  for _ = 1 to calls do
    total := !total + int_of_float (fixpoint step start)
  done;
  Workload.expect ~what:"the sum of the fixpoints" ~expected:(calls * expected) !total;
  { checksum = Checksum.add Checksum.empty !total; operations = calls * !depth }

let () =
  Workload.main ~about:"Iterates an OCaml function from C, with short-lived roots for arguments."
    ~has_local:true run
