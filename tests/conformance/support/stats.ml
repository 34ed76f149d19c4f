(* boxroot_stats.h. *)

type described = Name | Major_scan | Single_threaded | Aborts_without_memory | Keeps_memory

(* "" where the strategy says nothing. *)
external described : described -> string = "suite_described"

type t = int array

let not_measured = -1

external counter_table : unit -> string = "suite_counter_table"
external read : of_all_domains:bool -> t = "suite_stats"
external combine : adding:bool -> t -> t -> t = "suite_stats_combine"
external print : unit -> bool = "suite_print_stats"

(* Each counter's name, and "SUM", "MAX" or "LEVEL". *)
let counters =
  String.split_on_char '\n' (String.trim (counter_table ()))
  |> List.map (fun row -> Scanf.sscanf row "%s %s" (fun name rule -> name, rule))

let get stats name = List.assoc name (List.mapi (fun i (name, _) -> name, stats.(i)) counters)
let total name = get (read ~of_all_domains:true) name
let own name = get (read ~of_all_domains:false) name

type pool_class = {
  current : int; partial : int; full : int; empty : int;
  live : int; slots : int; class_bytes : int;
  occupancy : int array;
}

type census = {
  exact : bool;
  live_slots : int; bytes : int; bytes_mapped : int; rooted_words : int;
  classes : pool_class array;
}

type form = Approximate | Exact | With_words

external census : form -> census = "suite_census"
