let empty : int = 0x2545f4914f6cdd1d

let[@inline] add (sum : int) (item : int) : int =
  let mixed = (sum + item) * 0x1e3779b97f4a7c15 in
  mixed lxor (mixed lsr 31)
