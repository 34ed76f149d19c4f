(* Every kind of value that the collector treats in a way of its own. *)

type t = {
  name : string;
  make : Value.t -> Obj.t;  (* from a numbered block, which it keeps if it can hold a pointer *)
  shows : int -> Obj.t -> bool;  (* whether it still has that number; may force a lazy value *)
  last_shows : int -> Obj.t -> bool;  (* the same, where asking uses the value up *)
}

let kind name (make : Value.t -> 'a) (shows : int -> 'a -> bool) =
  let shows number v = shows number (Obj.obj v) in
  { name; make = (fun block -> Obj.repr (make block)); shows; last_shows = shows }

let holding name make block_of = kind name make (fun number v -> Value.number (block_of v) = number)

let encoding name encode =
  kind name (fun block -> encode (Value.number block)) (fun number v -> v = encode number)

let constant name c = kind name (fun _ -> c) (fun _ v -> v == c)

(* Until its last reading, it is only seen to have the tag. *)
let unopened ~tag kind = { kind with shows = (fun _ v -> Obj.tag v = tag) }

let without_pointers = [
  encoding "immediate" Fun.id;
  constant "atom" [||];
  constant "static string" "static";
  constant "static block" (1, "static", 2.);
  constant "static closure" succ;
  encoding "float" float_of_int;
  encoding "float array" (fun number -> Array.make 3 (float_of_int number));
  encoding "string" string_of_int;
  encoding "large string" (fun number -> string_of_int number ^ String.make 2100 '.');
  encoding "custom block" Int64.of_int;
  encoding "finalised custom block" (fun number ->
    Bigarray.(Array1.init int c_layout) 2 (fun _ -> number));
]

let recursive_closures block =
  let rec first steps = if steps = 0 then block else second (steps - 1)
  and second steps = if steps = 0 then block else third (steps - 1)
  and third steps = if steps = 0 then block else first (steps - 1) in
  Sys.opaque_identity [|first; second; third|]

let closure name i = holding name (fun block -> (recursive_closures block).(i)) (fun f -> f 4)
let infix = closure "infix closure" 1

(* It is allocated in the major heap, and may point into the minor one. *)
let large block =
  let array = Array.make 300 (Obj.repr 0) in
  array.(299) <- block;
  array

exception Carrying of Value.t

let with_pointers = [
  holding "block" Fun.id Fun.id;
  holding "large block" large (fun array -> array.(299));
  closure "closure" 0;
  infix;
  closure "last infix closure" 2;
  holding "object" (fun block -> object method block = block end) (fun o -> o#block);
]

let suspend result block = lazy (result (Sys.opaque_identity block))
let forced suspension = ignore (Sys.opaque_identity (Lazy.force suspension)); suspension

(* Forcing leaves a Forward block, which a collector may replace by the result wherever it meets it,
   unless that is a float or lazy. One that is forced by its first reading may be old by then. *)
let lazy_states name result shows =
  let state adjective make =
    kind (Printf.sprintf "%s lazy %s" adjective name) make (fun n v -> shows n (Lazy.force v)) in
  [state "forced" (fun block -> forced (suspend result block));
   state "late-forced" (suspend result);
   unopened ~tag:Obj.lazy_tag (state "unforced" (suspend result))]

let failure suspension = try Lazy.force suspension with Carrying block -> block

let lazy_values =
  let is number block = Value.number block = number in
  List.concat [
    lazy_states "block" Fun.id is;
    lazy_states "immediate" Value.number ( = );
    lazy_states "float" (fun block -> float (Value.number block)) (fun n x -> x = float n);
    lazy_states "infix closure" (fun block -> (recursive_closures block).(1))
      (fun n f -> is n (f 4));
    lazy_states "lazy block" (suspend Fun.id) (fun n inner -> is n (Lazy.force inner));
    [holding "lazy value that raises" (suspend (fun block -> raise (Carrying block))) failure];
  ]

let continuations =
  if not Domains.available then []
  else [unopened ~tag:245 (holding "continuation" Continuation.capture Continuation.resume)]

let lasting_key = Obj.repr (Sys.opaque_identity (ref 0))

let ephemeron block =
  let ephemeron = Obj.Ephemeron.create 1 in
  Obj.Ephemeron.set_key ephemeron 0 lasting_key;
  Obj.Ephemeron.set_data ephemeron block;
  ephemeron

(* The number is an immediate, which is never cleared. *)
let weak_array block =
  let weak = Weak.create 2 in
  Weak.set weak 0 (Some (Obj.repr (Value.number block)));
  Weak.set weak 1 (Some block);
  weak

let weak = [
  holding "ephemeron" ephemeron (fun e ->
    Option.value (Obj.Ephemeron.get_data e) ~default:(Obj.repr 0));
  kind "weak array" weak_array (fun number weak -> Weak.get weak 0 = Some (Obj.repr number));
]

(* OCaml 5.3 itself can loop for ever once domains that made weak pointers have ended. *)
let for_ending_domains = without_pointers @ with_pointers @ lazy_values @ continuations
let all = for_ending_domains @ weak
