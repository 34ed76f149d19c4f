(* A query with an aggregate function written in OCaml. The binding keeps a plain root for the
   group that is being summed. Usage: groups [GROUPS] *)

let rows_in_a_group : int = 20

let add_square (sum : int) (cell : Sqlite3.Data.t) : int =
  let amount = Sqlite3.Data.to_int_exn cell in
  sum + (amount * amount)

let () =
  let groups : int = if Array.length Sys.argv > 1 then int_of_string Sys.argv.(1) else 30_000 in
  let database = Sqlite3.db_open ":memory:" in
  Sqlite3.Aggregate.create_fun1 database "sum_of_squares" ~init:0 ~step:add_square
    ~final:(fun (sum : int) -> Sqlite3.Data.INT (Int64.of_int sum));
  let query =
    Printf.sprintf
      "WITH RECURSIVE sales(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM sales WHERE n < %d) SELECT \
       n %% %d AS shop, sum_of_squares(n %% 1009) FROM sales GROUP BY shop ORDER BY shop"
      (groups * rows_in_a_group) groups
  in
  let checksum : int ref = ref 0 in
  let note (row : string array) : unit = checksum := Hashtbl.hash (!checksum, row) in
  Sqlite3.Rc.check (Sqlite3.exec_not_null_no_headers database ~cb:note query);
  Printf.printf "%d groups, checksum %d\n" groups !checksum
