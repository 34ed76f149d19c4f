(* Many small XML documents, each read by a parser of its own. The binding keeps a plain root for
   each parser's handlers, until the parser is finalised. Usage: documents [DOCUMENTS] *)

let document (number : int) : string =
  let line (item : int) : string =
    Printf.sprintf "<line item='%d'>%d</line>" item (Hashtbl.hash (number, item))
  in
  Printf.sprintf "<order id='%d'>%s</order>" number (String.concat "" (List.init 20 line))

let () =
  let count : int = if Array.length Sys.argv > 1 then int_of_string Sys.argv.(1) else 20_000 in
  let checksum : int ref = ref 0 in
  let add (text : string) : unit = checksum := Hashtbl.hash (!checksum, text) in
  for number = 1 to count do
    let parser = Expat.parser_create ~encoding:None in
    Expat.set_start_element_handler parser (fun name _ -> add name);
    Expat.set_character_data_handler parser add;
    Expat.parse parser (document number);
    Expat.final parser
  done;
  Printf.printf "%d documents read, checksum %d\n" count !checksum
