(* Clients that each talk to an echo server over a socket pair. Lwt's libev engine keeps a
   generational root for each wait and each timeout. Usage: echo [CONNECTIONS] *)

open Lwt.Syntax

let messages : int = 100
let patience : float = 600.

let channels (socket : Lwt_unix.file_descr) : Lwt_io.input_channel * Lwt_io.output_channel =
  (Lwt_io.of_fd ~mode:Lwt_io.input socket, Lwt_io.of_fd ~mode:Lwt_io.output socket)

let send (output : Lwt_io.output_channel) (line : string) : unit Lwt.t =
  let* () = Lwt_io.write_line output line in
  Lwt_io.flush output

let receive (input : Lwt_io.input_channel) : string option Lwt.t =
  Lwt_unix.with_timeout patience (fun () -> Lwt_io.read_line_opt input)

let serve (socket : Lwt_unix.file_descr) : unit Lwt.t =
  let input, output = channels socket in
  let* () = Lwt_stream.iter_s (send output) (Lwt_stream.from (fun () -> receive input)) in
  Lwt_unix.close socket

let talk (client : int) (socket : Lwt_unix.file_descr) : int Lwt.t =
  let input, output = channels socket in
  let rec from (message : int) (checksum : int) : int Lwt.t =
    if message = messages then Lwt.return checksum
    else
      let* () = send output (Printf.sprintf "message %d of client %d" message client) in
      let* echo = receive input in
      from (message + 1) (Hashtbl.hash (checksum, echo))
  in
  let* checksum = from 0 0 in
  let+ () = Lwt_unix.close socket in
  checksum

let connection (client : int) : int Lwt.t =
  let near, far = Lwt_unix.socketpair Unix.PF_UNIX Unix.SOCK_STREAM 0 in
  Lwt.map snd (Lwt.both (serve far) (talk client near))

let () =
  let count : int = if Array.length Sys.argv > 1 then int_of_string Sys.argv.(1) else 400 in
  Lwt_engine.set (new Lwt_engine.libev ());
  let checksums = Lwt_main.run (Lwt.all (List.init count connection)) in
  Printf.printf "%d connections, checksum %d\n" count (List.fold_left ( + ) 0 checksums)
