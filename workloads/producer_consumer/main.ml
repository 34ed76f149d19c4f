type batch = { first : int; roots : int ref Root.t array }
(** The roots hold [first], [first + 1] and so on. *)

external delete_without_lock : 'a Root.t array -> unit = "delete_without_lock"

let workers (name : string) (help : string) : int ref =
  Options.int name ~default:1 ~min:1 ~max:(Parallel.max_workers / 2) help

let producers : int ref = workers "producers" "domains or threads that make roots"
let consumers : int ref = workers "consumers" "domains or threads that read and delete them"

let roots : int ref =
  Options.int "roots" ~default:10_000_000 ~min:1 ~max:10_000_000_000 "roots from each producer"

let batch : int ref = Options.int "batch" ~default:256 ~min:1 ~max:100_000 "roots in a batch"
let queue : int ref = Options.int "queue" ~default:64 ~min:1 ~max:10_000 "batches that can wait"

let hold_lock : bool ref =
  Options.choice "lock"
    [ ("held", true); ("released", false) ]
    "the runtime lock, while a strategy's roots are deleted"

let produce (channel : batch Channel.t) ~(from : int) () : int =
  let next = ref from and limit = from + !roots in
  while !next < limit do
    let first = !next and size = min !batch (limit - !next) in
    let roots = Array.init size (fun i -> Root.create (ref (first + i))) in
    Channel.send channel { first; roots };
    next := first + size
  done;
  Channel.close channel;
  0

(* Gives the sum of what was read, which does not depend on who read it. *)
let rec consume (channel : batch Channel.t) (sum : int) () : int =
  match Channel.receive channel with
  | None -> sum
  | Some { first; roots } ->
      let sum = ref sum in
      for i = 0 to Array.length roots - 1 do
        let number = !(Root.get roots.(i)) in
        Workload.expect ~what:"a root that was sent" ~expected:(first + i) number;
        sum := !sum + number
      done;
      if Root.is_linked && not !hold_lock then delete_without_lock roots
      else for i = 0 to Array.length roots - 1 do Root.delete roots.(i) done;
      consume channel !sum ()

let run (rng : Rng.t) : Workload.result =
  let channel = Channel.make ~capacity:!queue ~senders:!producers in
  let sums =
    Parallel.run
      (List.init !producers (fun _ -> produce channel ~from:(Rng.below rng 1_000_000))
      @ List.init !consumers (fun _ -> consume channel 0))
  in
  {
    checksum = Checksum.add Checksum.empty (List.fold_left ( + ) 0 sums);
    operations = !producers * !roots;
  }

let () =
  Workload.main ~about:"Sends roots in batches to other domains or threads, which delete them." run
