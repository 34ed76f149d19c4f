type holder
type floats = (float, Bigarray.float64_elt, Bigarray.c_layout) Bigarray.Array1.t

external nested : string -> (float * string) * int64 option = "nested"
external formats : string -> string = "formats"
external same_shape : floats -> floats = "same_shape"

external many_arguments :
  (int -> int -> int -> int -> int -> int ref -> int) ->
  int -> int -> int -> int -> int -> int ref -> int ref -> int = "unused" "many_arguments"

external unboxed : (float[@unboxed]) -> (unit -> unit) -> (float[@unboxed]) = "unused" "unboxed"
external applies : ('a -> 'b) -> 'a -> 'b = "applies"
external fails : string -> unit = "fails"
external frame_root : string -> string = "frame_root"
external odd_removals : string -> unit = "odd_removals"
external hold : string -> holder = "hold"
external replace : holder -> string -> bool = "replace"
external release : holder -> string = "release"
external in_c_thread : (string -> unit) -> unit = "in_c_thread"
external crashes : unit -> unit = "crashes"

let stubs number =
  let text () = string_of_int number in
  assert (nested (text ()) = ((1.5, text ()), Some 7L));
  assert (formats (text ()) = "123456" ^ text () ^ "1.5");
  let floats = Bigarray.(Array1.create float64 c_layout 3) in
  assert (Bigarray.Array1.dim (same_shape floats) = 3);
  let sum a b c d e f = a + b + c + d + e + !f in
  assert (many_arguments sum 1 2 3 4 5 (ref number) (ref number) = 15 + (2 * number));
  assert (unboxed 1.5 (fun () -> ignore (nested (text ()))) = 2.5);
  assert (try applies (applies fails) (text ()) <> () with Failure why -> why = "as it should");
  assert (frame_root (text ()) = text ());
  odd_removals (text ());
  let holders = List.init 5 (fun _ -> hold "first") in
  List.iter (fun holder -> assert (replace holder (text ()))) holders;
  if number mod 500 = 0 then Gc.compact ();
  List.iter (fun holder -> assert (release holder = text ())) holders

let libraries number =
  let text = Printf.sprintf "a%db" number in
  assert (Str.global_replace (Str.regexp "[0-9]+") "-" text = "a-b");
  let output, input = Unix.pipe () and read = Bytes.create 20 in
  ignore (Unix.write_substring input text 0 (String.length text));
  assert (Bytes.sub_string read 0 (Unix.read output read 0 20) = text);
  List.iter Unix.close [ output; input ];
  assert ((Unix.stat ".").st_kind = S_DIR && (Unix.gmtime 0.).tm_year = 70);
  assert (try Unix.access text [ F_OK ] <> () with Unix.Unix_error (ENOENT, _, name) -> name = text)

let rounds () =
  for number = 1 to 1000 do
    stubs number
  done

(* Each of these is the runtime's own business, and meets closed pages. *)
let collector () =
  let rec deep n = if n = 0 then 0 else 1 + deep (n - 1) in
  let before = Gc.minor_words () in
  for _ = 1 to 100 do
    ignore (nested "constant")
  done;
  assert (Gc.minor_words () -. before < 5000.);
  if Sys.ocaml_version < "5" then assert (try deep max_int < 0 with Stack_overflow -> true);
  List.iter
    (fun words ->
      Gc.set { (Gc.get ()) with minor_heap_size = words };
      rounds ())
    [ 4096; 1 lsl 20; 1 lsl 18 ]

let threads () =
  let threads = List.init 3 (fun _ -> Thread.create rounds ()) in
  for number = 1 to 100 do
    libraries number;
    in_c_thread (fun text -> assert (text = "from C"))
  done;
  List.iter Thread.join threads

let workers () = List.iter Worker.join (List.init 3 (fun _ -> Worker.spawn rounds))
