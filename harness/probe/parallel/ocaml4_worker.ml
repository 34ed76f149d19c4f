let is_domain : bool = false

let spawn (task : unit -> int) : unit -> int =
  let result = ref 0 in
  let thread = Thread.create (fun () -> result := task ()) () in
  fun () ->
    Thread.join thread;
    !result
