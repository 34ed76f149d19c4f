(* Defining scenarios, and ending the process that runs one.

   In a scenario's process, [define] runs that scenario at once and exits. So one that is linked
   before the threads library runs in a program where systhreads has never started. *)

type group = Plain | Finalisers | Threads | Domains | Faults | Lifecycle | Statistics

let group_name = function
  | Plain -> "plain"
  | Finalisers -> "finalisers"
  | Threads -> "threads"
  | Domains -> "domains"
  | Faults -> "faults"
  | Lifecycle -> "lifecycle"
  | Statistics -> "statistics"

(* Which of the strategy's three executables runs a scenario; see build.mk. *)
type runtime = Same_runtime | Bytecode | Debug_runtime

type t = {
  name : string;
  group : group;
  summary : string;
  runtime : runtime;
  runparam : string;  (* added to OCAMLRUNPARAM *)
  on_request : bool;  (* runs only when it is named *)
}

let defined = ref []
let all () = List.rev !defined
let skipped_status = 77

(* Works from any thread or domain, which an exception would not. *)
let finish status message =
  prerr_endline message;
  Unix._exit status

let fail format = Printf.ksprintf (finish 1) format
let skip reason = finish skipped_status reason
let require condition message = if not condition then fail "%s" message

let equal what ~expected actual =
  if actual <> expected then fail "%s: %d, expected %d" what actual expected

let at_least what ~low actual =
  if actual < low then fail "%s: %d, expected at least %d" what actual low

let at_most what ~high actual =
  if actual > high then fail "%s: %d, expected at most %d" what actual high

let within what ~low ~high actual =
  at_least what ~low actual;
  at_most what ~high actual

let guarded work argument =
  try work argument with error -> fail "uncaught exception %s" (Printexc.to_string error)

(* A skip for something that the strategy lacks. *)
let excuse ~allowed reason =
  if allowed || not (Skips.strategy_is_ours ()) then skip reason
  else fail "must run on this strategy, but would be skipped: %s" reason

let unless_declared limit =
  match Stats.described limit with
  | "" -> ()
  | reason -> excuse ~allowed:(Skips.may_declare limit) reason

let needs_threads () = unless_declared Single_threaded

let needs_domains () =
  if not Domains.available then skip "OCaml 4 has no domains";
  needs_threads ()

let needs_statistics () =
  if Stats.total "major_scans" = Stats.not_measured then
    excuse ~allowed:false "the strategy keeps no statistics"

external confine : unit -> unit = "suite_confine"

(* The default action of SIGALRM ends a process however it is stuck. *)
let start_clock ?(patience = 1) () =
  confine ();
  Sys.set_signal Sys.sigalrm Signal_default;
  ignore (Unix.sigprocmask SIG_UNBLOCK [Sys.sigalrm]);
  ignore (Unix.alarm (!Options.timeout * !Options.scale * patience))

let is_running name = !Options.child = Some name
let () = if !Options.child <> None then start_clock ()

(* [patience] multiplies the timeout. *)
let define ?(runtime = Same_runtime) ?(runparam = "") ?(on_request = false) ?patience group name
    summary body =
  defined := { name; group; summary; runtime; runparam; on_request } :: !defined;
  if is_running name then begin
    start_clock ?patience ();
    Random.init !Options.seed;
    if runtime = Debug_runtime && not (Skips.compiler_has_debug_runtime ()) then
      skip "this compiler has no debug runtime";
    (match group with
     | Threads -> needs_threads ()
     | Domains -> needs_domains ()
     | Statistics -> needs_statistics ()
     | Plain | Finalisers | Faults | Lifecycle -> ());
    guarded body ();
    exit 0
  end

let times count work = for _ = 1 to count do work () done

(* [count] times at scale 1. *)
let repeat count work = times (count * !Options.scale) work
let one_of choices = List.nth choices (Random.int (List.length choices))
