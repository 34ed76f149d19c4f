(* Runs each scenario in a process of its own, and reports. Linked last. *)

external print_json : (string * string) array -> bool = "suite_print_json"

type status = Ok | Failed | Skipped
type outcome = { status : status; detail : string; output : string }

let status_name = function Ok -> "ok" | Failed -> "failed" | Skipped -> "skipped"

let refuse name =
  let names project = List.map project (Scenario.all ()) |> List.sort_uniq compare in
  Printf.eprintf "unknown scenario '%s'; choose from the groups: %s\nor the scenarios: %s\n" name
    (String.concat " " (names (fun s -> Scenario.group_name s.group)))
    (String.concat " " (names (fun s -> s.name)));
  exit 2

let selected () =
  let matches (s : Scenario.t) name =
    s.name = name || (Scenario.group_name s.group = name && not s.on_request) in
  let all = Scenario.all () and names = !Options.selection in
  List.iter (fun name -> if not (List.exists (fun s -> matches s name) all) then refuse name) names;
  all |> List.filter (fun (s : Scenario.t) ->
    if names = [] then !Options.list || not s.on_request else List.exists (matches s) names)

let executable (scenario : Scenario.t) =
  let sibling suffix = Filename.remove_extension Sys.executable_name ^ suffix in
  match scenario.runtime with
  | Same_runtime -> Sys.executable_name
  | Bytecode -> sibling ".bytecode"
  | Debug_runtime when Skips.compiler_has_debug_runtime () -> sibling ".debug_runtime"
  | Debug_runtime -> Sys.executable_name (* which skips the scenario *)

(* Later settings win: the scenario's over the caller's, and those over the suite's. *)
let environment (scenario : Scenario.t) =
  let settings = ["v=0"; "s=32k"; Sys.getenv "OCAMLRUNPARAM"; scenario.runparam] in
  Unix.environment () |> Array.to_list
  |> List.filter (fun entry -> not (String.starts_with ~prefix:"OCAMLRUNPARAM=" entry))
  |> List.cons ("OCAMLRUNPARAM=" ^ String.concat "," (List.filter (( <> ) "") settings))
  |> Array.of_list

(* Returns the process and the nameless file that takes its output. *)
let start (scenario : Scenario.t) =
  let path = Filename.temp_file "conformance" "" in
  let log = Unix.openfile path [O_RDWR; O_CLOEXEC] 0 in
  Sys.remove path;
  let program = executable scenario and number option = string_of_int !option in
  let command =
    match !Options.emulator with
    | None -> [| program |]
    | Some emulator -> [| emulator; program; "--emulator"; emulator |] in
  let arguments =
    Array.append command
      [| "--child"; scenario.name; "--seed"; number Options.seed;
         "--scale"; number Options.scale; "--timeout"; number Options.timeout |] in
  Unix.create_process_env command.(0) arguments (environment scenario) Unix.stdin log log, log

let read_and_close log =
  let buffer = Bytes.create 8192 in
  ignore (Unix.lseek log 0 SEEK_SET);
  let length = Unix.read log buffer 0 (Bytes.length buffer) in
  Unix.close log;
  Bytes.sub_string buffer 0 length
  |> String.map (fun c -> if c = '\n' || (c >= ' ' && c <= '~') then c else '?')
  |> String.trim

let signal_names =
  Sys.[sigalrm, "timed out"; sigsegv, "segmentation fault"; sigabrt, "aborted";
       sigbus, "bus error"; sigfpe, "arithmetic fault"; sigill, "illegal instruction";
       sigkill, "killed"]

let judge (ending : Unix.process_status) output =
  let has_words = String.exists (fun c -> c >= 'a' && c <= 'z') in
  let said = List.find_opt has_words (String.split_on_char '\n' output) in
  let said_or default = Option.value said ~default in
  let status, detail =
    match ending with
    | WEXITED 0 -> Ok, ""
    | WEXITED code when code = Scenario.skipped_status -> Skipped, said_or ""
    | WEXITED code -> Failed, said_or (Printf.sprintf "exit status %d" code)
    | WSIGNALED signal | WSTOPPED signal ->
      let cause = Option.value (List.assoc_opt signal signal_names) ~default:"ended by a signal" in
      Failed, String.concat ": " (cause :: Option.to_list said) in
  { status; detail; output }

let print_row name group status detail =
  Printf.sprintf "%-32s %-11s %-8s %s" name group status detail |> String.trim |> print_endline

let report (scenario : Scenario.t) { status; detail; output } =
  let group = Scenario.group_name scenario.group in
  if !Options.json then begin
    let fields =
      [| "scenario", scenario.name; "group", group; "status", status_name status;
         "detail", detail |] in
    if not (print_json fields) then raise (Sys_error "cannot write the results")
  end else begin
    print_row scenario.name group (status_name status) detail;
    if status = Failed && String.contains output '\n' then
      List.iter (Printf.printf "    %s\n%!") (String.split_on_char '\n' output)
  end

(* Reports in the order of [scenarios], each as soon as those before it have ended. *)
let run_all scenarios =
  let waiting = Queue.of_seq (List.to_seq scenarios) in
  let running = Hashtbl.create 8 and outcomes = Hashtbl.create 64 in
  let rec outcome_of (scenario : Scenario.t) =
    while Hashtbl.length running < !Options.jobs && not (Queue.is_empty waiting) do
      let next = Queue.pop waiting in
      let process, log = start next in
      Hashtbl.add running process (next.name, log)
    done;
    match Hashtbl.find_opt outcomes scenario.name with
    | Some outcome -> outcome
    | None ->
      let process, ending = Unix.wait () in
      Hashtbl.find_opt running process |> Option.iter (fun (name, log) ->
        Hashtbl.remove running process;
        Hashtbl.add outcomes name (judge ending (read_and_close log)));
      outcome_of scenario in
  scenarios |> List.map (fun scenario ->
    let outcome = outcome_of scenario in
    report scenario outcome;
    outcome.status)

let main () =
  Option.iter refuse !Options.child;
  let scenarios = selected () in
  if !Options.list then
    scenarios |> List.iter (fun (s : Scenario.t) ->
      Printf.printf "%-32s %-11s %s%s\n" s.name (Scenario.group_name s.group) s.summary
        (if s.on_request then " (only when named)" else ""))
  else begin
    if not !Options.json then print_row "scenario" "group" "status" "detail";
    let statuses = run_all scenarios in
    let count status = List.length (List.filter (( = ) status) statuses) in
    if not !Options.json then
      Printf.printf "%s on OCaml %s, seed %d: %d ok, %d failed, %d skipped\n"
        (Filename.basename Sys.executable_name) Sys.ocaml_version !Options.seed (count Ok)
        (count Failed) (count Skipped);
    if count Failed > 0 then exit 1
  end

let () =
  try main (); exit 0 with
  | Sys_error message -> prerr_endline message; exit 2
  | Unix.Unix_error (error, call, argument) ->
    Printf.eprintf "%s %s: %s\n" call argument (Unix.error_message error);
    exit 2
