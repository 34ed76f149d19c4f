let n : int ref = Options.int "n" ~default:10 ~min:1 ~max:11 "integers to permute"

let monad : (module Monad.S) ref =
  Options.choice "monad"
    [ ("persistent", (module Monad.Persistent : Monad.S)); ("in_place", (module Monad.In_place)) ]
    "how lists of results are updated"

let rec factorial (k : int) : int = if k <= 1 then 1 else k * factorial (k - 1)

(* Inserting into a list of k items makes k + 1 roots, and maps over 1, 2, ... k of them. *)
let root_updates () : int =
  List.fold_left ( + ) 1 (List.init !n (fun k -> factorial k * (k + 1) * (k + 2) / 2))

let base : int = 1021

(* The list as the digits of a number, which wraps around. It stops at a cycle, which a lost root
   can make. *)
let rec number (digits_left : int) (sum : int) (digits : int list) : int =
  match digits with
  | digit :: rest when digits_left > 0 -> number (digits_left - 1) ((sum * base) + digit) rest
  | _ -> sum

let search (items : int list) () : int =
  let module M = (val !monad) in
  let rec insert x xs =
    match xs with
    | [] -> M.return [ x ]
    | y :: ys -> M.choice (M.return (x :: xs)) (M.map (fun rest -> y :: rest) (insert x ys))
  in
  let rec permutations = function
    | [] -> M.return []
    | x :: xs -> M.bind (permutations xs) (insert x)
  in
  let length = List.length items and total = ref 0 in
  let read checksum permutation =
    let code = number length 0 permutation in
    total := !total + code;
    Checksum.add checksum code
  in
  let checksum = M.fold read Checksum.empty (permutations items) in
  (* Each item stands in each place (n - 1)! times. *)
  let column = factorial (length - 1) * List.fold_left ( + ) 0 items in
  Workload.expect ~what:"the sum of all permutations"
    ~expected:(number length 0 (List.map (fun _ -> column) items))
    !total;
  checksum

let prepare (rng : Rng.t) : unit -> int = search (List.init !n (fun _ -> Rng.below rng base))
