let batch : int = 256
let steps_made : int ref = ref 0
let last_reading : int ref = ref 0
let worst_stall : int ref = ref 0
let operations () : int = !steps_made

let read_clock () : unit =
  let now = Probe.now () in
  worst_stall := Int.max !worst_stall (now - !last_reading);
  last_reading := now

let batches (total : int) (work : first:int -> count:int -> unit) : unit =
  for i = 0 to ((total + batch - 1) / batch) - 1 do
    work ~first:(i * batch) ~count:(Int.min batch (total - (i * batch)));
    read_clock ()
  done;
  steps_made := !steps_made + total

let steps (total : int) (step : int -> unit) : unit =
  batches total (fun ~first ~count ->
      for i = first to first + count - 1 do
        step i
      done)

(* OCaml 4 does not collect an empty minor heap. *)
let minor () : unit =
  ignore (Sys.opaque_identity (ref 0));
  Probe.minor ();
  read_clock ()

(* These are too large for the minor heap, so the runtime runs slices at its own pace. *)
let allocate_buffers () : unit =
  for _ = 1 to 16 do
    ignore (Sys.opaque_identity (Bytes.create 4096))
  done

let cycles ?(allocate : unit -> unit = allocate_buffers) (count : int) : unit =
  let ended () = (Gc.quick_stat ()).major_collections in
  let goal = ended () + count in
  while ended () < goal do
    allocate ();
    read_clock ()
  done

let report (name : string) (nanoseconds : int) : unit =
  Probe.metric name ~unit:"ns" (float_of_int nanoseconds)

(* OCaml 5 starts a cycle as it ends the last; OCaml 4 waits for a slice. *)
let start_cycle () : unit =
  Probe.full_major ();
  ignore (Gc.major_slice 1)

let measure ?(prepare : unit -> unit = start_cycle) (work : unit -> unit) : unit =
  prepare ();
  Probe.restart ();
  let began = Probe.now () in
  last_reading := began;
  worst_stall := 0;
  work ();
  minor ();
  let worked = !last_reading in
  cycles 2;
  report "work_time" (worked - began);
  report "aftermath_time" (!last_reading - worked);
  report "worst_stall" !worst_stall
