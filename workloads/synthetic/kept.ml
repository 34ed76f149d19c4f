type t = {
  mutable roots : int array Root.t array;
  mutable stamps : int array;
  mutable size : int;
  mutable checksum : int;
  filler : int array Root.t;  (** in unused places, so that a baseline's dead values can go *)
}

let make () : t =
  { roots = [||]; stamps = [||]; size = 0; checksum = Checksum.empty; filler = Root.create [||] }

let size (bag : t) : int = bag.size

let grow (bag : t) : unit =
  let more = max 16 bag.size in
  bag.roots <- Array.append bag.roots (Array.make more bag.filler);
  bag.stamps <- Array.append bag.stamps (Array.make more 0)

let add (bag : t) (root : int array Root.t) ~(stamp : int) : unit =
  if bag.size = Array.length bag.stamps then grow bag;
  bag.roots.(bag.size) <- root;
  bag.stamps.(bag.size) <- stamp;
  bag.size <- bag.size + 1

let read (bag : t) (i : int) : unit =
  let stamp = (Root.get bag.roots.(i)).(0) in
  Workload.expect ~what:"a kept root" ~expected:bag.stamps.(i) stamp;
  bag.checksum <- Checksum.add bag.checksum stamp

let replace (bag : t) (i : int) (block : int array) : unit =
  read bag i;
  bag.roots.(i) <- Root.modify bag.roots.(i) block;
  bag.stamps.(i) <- block.(0)

let forget (bag : t) (i : int) : unit =
  let last = bag.size - 1 in
  bag.roots.(i) <- bag.roots.(last);
  bag.stamps.(i) <- bag.stamps.(last);
  bag.roots.(last) <- bag.filler;
  bag.size <- last

let delete (bag : t) (i : int) : unit =
  read bag i;
  Root.delete bag.roots.(i);
  forget bag i

let thin (bag : t) (rng : Rng.t) ~(survival : Rng.odds) : unit =
  for i = bag.size - 1 downto 0 do
    if not (Rng.happens rng survival) then delete bag i
  done

let empty_into (bag : t) ~(survivors : t) (rng : Rng.t) ~(survival : Rng.odds) : unit =
  thin bag rng ~survival;
  for i = bag.size - 1 downto 0 do
    add survivors bag.roots.(i) ~stamp:bag.stamps.(i);
    forget bag i
  done

let dispose (bag : t) : int =
  for i = bag.size - 1 downto 0 do
    delete bag i
  done;
  Root.delete bag.filler;
  bag.checksum
