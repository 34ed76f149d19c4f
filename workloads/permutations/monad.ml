(* Non-determinism monads that keep each of their elements in a root. Every combinator consumes its
   arguments. *)

module type S = sig
  type 'a t

  val return : 'a -> 'a t
  val choice : 'a t -> 'a t -> 'a t
  val map : ('a -> 'a) -> 'a t -> 'a t
  val bind : 'a t -> ('a -> 'b t) -> 'b t
  val fold : ('sum -> 'a -> 'sum) -> 'sum -> 'a t -> 'sum
end

let[@inline] consume (root : 'a Root.t) : 'a =
  let item = Root.get root in
  Root.delete root;
  item

(* Strict lists: [map] deletes each root and makes another. They grow to millions of elements, so
   nothing here may recurse on the stack. *)
module Persistent : S = struct
  type 'a t = 'a Root.t list

  let return item = [ Root.create item ]
  let choice left right = List.rev_append (List.rev left) right
  let map f roots = List.rev (List.rev_map (fun root -> Root.create (f (consume root))) roots)
  let fold f sum roots = List.fold_left (fun sum root -> f sum (consume root)) sum roots
  let bind roots f = List.rev (fold (fun results item -> List.rev_append (f item) results) [] roots)
end

(* Mutable lists: [map] modifies each root, and [choice] copies nothing. *)
module In_place : S = struct
  type 'a cell = Nil | Cell of { mutable root : 'a Root.t; mutable next : 'a cell }
  type 'a t = { first : 'a cell; last : 'a cell }

  let return item =
    let cell = Cell { root = Root.create item; next = Nil } in
    { first = cell; last = cell }

  let choice left right =
    match (left.last, right.last) with
    | Nil, _ -> right
    | _, Nil -> left
    | Cell last, _ ->
        last.next <- right.first;
        { first = left.first; last = right.last }

  let rec update f = function
    | Nil -> ()
    | Cell cell ->
        cell.root <- Root.modify cell.root (f (Root.get cell.root));
        update f cell.next

  let map f cells =
    update f cells.first;
    cells

  let rec fold_from f sum = function
    | Nil -> sum
    | Cell { root; next } -> fold_from f (f sum (consume root)) next

  let fold f sum cells = fold_from f sum cells.first

  let bind cells f =
    fold (fun results item -> choice results (f item)) { first = Nil; last = Nil } cells
end
