type _ Effect.t += Suspend : unit Effect.t

let capture v =
  let hold v = Effect.perform Suspend; Sys.opaque_identity v in
  Effect.Deep.try_with hold v { effc = fun _ -> Some (fun continuation -> Obj.repr continuation) }

let resume continuation = Effect.Deep.continue (Obj.obj continuation) ()
