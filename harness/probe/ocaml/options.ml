type declared = { name : string; default : string; help : string; set : string -> unit }

let declared : declared list ref = ref []
let given : string list ref = ref []
let is_given (name : string) : bool = List.mem name !given

let declare (name : string) ~(default : string) ~(help : string) (read : string -> 'a) : 'a ref =
  let cell = ref (read default) in
  let set text =
    cell := read text;
    given := name :: !given
  in
  declared := !declared @ [ { name; default; help; set } ];
  cell

let bad (name : string) ~(valid : string) (text : string) : 'a =
  raise (Arg.Bad (Printf.sprintf "--%s takes %s, not '%s'" name valid text))

let parse_int (name : string) ~(min : int) ~(max : int) (text : string) : int =
  let number =
    match (int_of_string_opt text, float_of_string_opt text) with
    | None, Some x when Float.is_integer x && Float.abs x < 1e18 -> Some (int_of_float x)
    | number, _ -> number
  in
  match number with
  | Some n when min <= n && n <= max -> n
  | _ -> bad name ~valid:(Printf.sprintf "a whole number from %d to %d" min max) text

let int (name : string) ~(default : int) ~(min : int) ~(max : int) (help : string) : int ref =
  declare name ~default:(string_of_int default)
    ~help:(Printf.sprintf "%s (%d to %d)" help min max)
    (parse_int name ~min ~max)

let share (name : string) ~(default : float) (help : string) : float ref =
  declare name ~default:(Printf.sprintf "%g" default) ~help:(help ^ " (0 to 1)") (fun text ->
      match float_of_string_opt text with
      | Some x when 0. <= x && x <= 1. -> x
      | _ -> bad name ~valid:"a number from 0 to 1" text)

let choice (name : string) (choices : (string * 'a) list) (help : string) : 'a ref =
  let names = String.concat ", " (List.map fst choices) in
  declare name ~default:(fst (List.hd choices)) ~help:(Printf.sprintf "%s (%s)" help names)
    (fun text ->
      match List.assoc_opt text choices with
      | Some chosen -> chosen
      | None -> bad name ~valid:("one of " ^ names) text)

let yes_no (name : string) ~(default : bool) (help : string) : bool ref =
  let choices = [ ("yes", true); ("no", false) ] in
  choice name (if default then choices else List.rev choices) help

let text (name : string) ~(default : string) (help : string) : string ref =
  declare name ~default ~help Fun.id

let list_and_exit () : unit =
  List.iter (fun o -> Printf.printf "%s\t%s\t%s\n" o.name o.default o.help) !declared;
  exit 0

let parse ~(about : string) (common : (Arg.key * Arg.spec * Arg.doc) list) : unit =
  let own o = ("--" ^ o.name, Arg.String o.set, Printf.sprintf "%s %s" o.default o.help) in
  let listing = ("--options", Arg.Unit list_and_exit, " list the workload's own options") in
  Arg.parse
    (Arg.align (List.map own !declared @ common @ [ listing ]))
    (fun word -> raise (Arg.Bad (Printf.sprintf "unexpected argument '%s'" word)))
    (about ^ "\n\nOptions, with their defaults:")
