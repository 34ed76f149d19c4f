let capture _ = invalid_arg "Continuation.capture: OCaml 4 has no effects"
let resume _ = invalid_arg "Continuation.resume: OCaml 4 has no effects"
