let set (f : unit -> unit) : unit = ignore (Gc.create_alarm f)
