let available = false
let spawn _ = invalid_arg "Domains.spawn: OCaml 4 has no domains"
