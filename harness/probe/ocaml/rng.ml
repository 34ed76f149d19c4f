type t = { mutable state : int }
type odds = int

let make (seed : int) : t = { state = Checksum.add Checksum.empty seed }

(* The top 30 bits of a linear congruential generator modulo 2^63, with Knuth's MMIX multiplier. *)
let[@inline] bits (rng : t) : int =
  rng.state <- (rng.state * 0x5851f42d4c957f2d) + 0x14057b7ef767814f;
  rng.state lsr 33

let[@inline] below (rng : t) (bound : int) : int = (bits rng * bound) lsr 30
let odds (probability : float) : odds = int_of_float (Float.ldexp probability 30)
let[@inline] happens (rng : t) (odds : odds) : bool = bits rng < odds

let shuffle (rng : t) (items : 'a array) : unit =
  for i = Array.length items - 1 downto 1 do
    let j = below rng (i + 1) in
    let item = items.(i) in
    items.(i) <- items.(j);
    items.(j) <- item
  done
