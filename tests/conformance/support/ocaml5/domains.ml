let available = true

let spawn work =
  let domain = Domain.spawn work in
  fun () -> Domain.join domain
