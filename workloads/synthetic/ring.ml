type 'a t = { mutable previous : 'a t; mutable next : 'a t; item : 'a; stamp : int }

let make ~(filler : 'a) : 'a t =
  let rec head = { previous = head; next = head; item = filler; stamp = 0 } in
  head

let add (head : 'a t) (item : 'a) ~(stamp : int) : unit =
  let cell = { previous = head.previous; next = head; item; stamp } in
  head.previous.next <- cell;
  head.previous <- cell

let count (head : 'a t) : int =
  let rec from cell seen = if cell == head then seen else from cell.next (seen + 1) in
  from head.next 0

let thin (head : 'a t) ~(survival : float) ~(drop : 'a -> stamp:int -> unit) : unit =
  let rec from cell =
    if cell != head then begin
      if Random.float 1. >= survival then begin
        cell.previous.next <- cell.next;
        cell.next.previous <- cell.previous;
        drop cell.item ~stamp:cell.stamp
      end;
      from cell.next
    end
  in
  from head.next
