let is_domain : bool = true

let spawn (task : unit -> int) : unit -> int =
  let domain = Domain.spawn (fun () -> Fun.protect task ~finally:Probe.domain_ends) in
  fun () -> Domain.join domain
