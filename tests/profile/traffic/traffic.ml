external make_root : int -> 'a -> unit = "make_root"
external modify_root : int -> 'a -> unit = "modify_root"
external remove_root : int -> unit = "remove_root"

let each f = for number = 0 to 999 do f number done
let make_all () = each (fun number -> make_root number ("secret " ^ string_of_int number))

(* 3000 creates, 500 modifies and 2000 removes. *)
let traffic () =
  make_all ();
  Gc.minor ();
  each (fun number -> if number mod 2 = 1 then modify_root number (ref number));
  Gc.full_major ();
  each remove_root;
  make_all ();
  for _ = 1 to 2_000_000 do ignore (Sys.opaque_identity (ref 0)) done;
  each remove_root;
  make_all ()

let () =
  match Sys.argv.(1) with
  | "threads" -> make_root 1 0; Thread.join (Thread.create remove_root 1)
  | _ ->
      if Unix.fork () = 0 then begin
        traffic ();
        Printf.printf "minor collections: %d\n%!" (Gc.quick_stat ()).minor_collections;
        Unix._exit 0
      end;
      ignore (Unix.wait ())
