(* Does what its arguments say, in order. *)
external keep_global : int -> string -> unit = "keep_global"
external read_global : int -> string = "read_global"
external keep_boxed : int -> string -> unit = "keep_boxed"
external read_boxed : int -> string = "read_boxed"
external is_bundled : unit -> bool = "is_bundled"
external fork_and_wait : unit -> bool = "fork_and_wait"
external start_afresh : unit -> unit = "start_afresh"

let churn () = for i = 1 to 300_000 do ignore (Sys.opaque_identity (Array.make 8 i)) done

let use keep read count =
  for i = 0 to count - 1 do keep i (string_of_int i) done;
  churn ();
  Gc.compact ();
  print_endline (String.concat "" (List.init count read) |> Digest.string |> Digest.to_hex)

let rec obey = function
  | [] -> ()
  | "global" :: count :: rest -> use keep_global read_global (int_of_string count); obey rest
  | "boxed" :: count :: rest -> use keep_boxed read_boxed (int_of_string count); obey rest
  | "read" :: line :: rest -> if read_line () <> line then failwith "wrong stdin"; obey rest
  | "same" :: a :: b :: rest -> if String.escaped a <> b then failwith ("got " ^ a); obey rest
  | "name" :: rest -> print_endline Sys.argv.(0); obey rest
  | "random" :: rest ->
      Random.self_init ();
      Printf.printf "\000\nluck %d\n" (Random.bits ());
      obey rest
  | "tell" :: rest -> print_string "\000"; print_endline (string_of_bool (is_bundled ())); obey rest
  | "exit_if_swapped" :: rest -> if is_bundled () then obey rest else exit 1
  | "fork" :: rest -> if fork_and_wait () then (for _ = 1 to 150 do churn () done) else obey rest
  | "afresh" :: rest ->
      start_afresh ();
      for _ = 1 to 3000 do ignore (Sys.opaque_identity (ref rest)); Gc.minor () done;
      obey rest
  | "path" :: rest -> print_endline Sys.executable_name; obey rest
  | "exit" :: status :: _ -> exit (int_of_string status)
  | word :: _ -> failwith ("no such order as " ^ word)

let () =
  Callback.register "a root of the runtime's own" churn;
  obey (List.tl (Array.to_list Sys.argv))
