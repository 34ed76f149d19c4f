#include "try/side.h"

#include <inttypes.h>
#include <regex.h>

enum { EXPANSION_TIMEOUT = 60 };

/* The file for its stdin, and then the words of `run`. */
static struct list expand(const struct side *side, const struct run_case *c) {
  const struct manifest *manifest = side->manifest;
  struct list lines = LIST("set -u"), variables = manifest_settings(manifest);
  for (const struct pair *setting = c->settings; setting < c->settings + c->setting_count;
       setting++)
    for (size_t i = 0; i < variables.count; i++)
      if (strcasecmp(variables.items[i], setting->key) == 0)
        list_add_format(&lines, "%s=%s", variables.items[i], bash_word(setting->value));
  list_add_format(&lines, "words=(\"%s\" %s\n)", *manifest->input ? manifest->input : "/dev/null",
                  manifest->run);
  list_add(&lines, "printf '%s\\0' \"${words[@]}\"");
  struct process process =
      private_copy_process(&side->copy, LIST("bash", "-e"), &side->environment);
  process.input = list_join(&lines, "\n");
  process.timeout = EXPANSION_TIMEOUT;
  struct outcome outcome = process_run(process);
  struct list words = list_of_nul_ended(outcome.output, outcome.output_size);
  if (!outcome_ok(&outcome) || words.count < 2)
    die("`run = %s` is not a program and its arguments: %s", manifest->run, outcome_text(&outcome));
  return private_copy_process(&side->copy, words, &side->environment).argv;
}

struct command_line command_line_of(const struct side *side, const struct side *today,
                                    const struct run_case *c) {
  struct list words = expand(side, c);
  const char *input = words.items[0];
  if (*input != '/')
    input = format("%s/%s", side->copy.folder, input);
  input = paths_moved(input, side->copy.root, today->saved);
  if (!file_exists(input))
    die("%s, the program's stdin, is not a file", words.items[0]);
  if (!strchr(words.items[1], '/') &&
      is_compiled(format("%s/%s", side->copy.folder, words.items[1])))
    words.items[1] = format("./%s", words.items[1]);
  return (struct command_line){input, list_of(words.items + 1)};
}

bool has_right_status(const struct manifest *manifest, const struct outcome *outcome) {
  return outcome->end == PROCESS_EXITED && outcome->code == atoi(manifest->status);
}

static struct output without_ignored(const char *pattern, struct output all) {
  regex_t ignored;
  regcomp(&ignored, pattern, REG_EXTENDED | REG_NOSUB);
  char *kept = allocate(all.size + 1, 1), *kept_end = kept;
  for (const char *line = all.bytes, *end = line + all.size; line < end;) {
    const char *newline = memchr(line, '\n', end - line);
    const char *line_end = newline ? newline : end;
    const char *next = newline ? newline + 1 : end;
    regmatch_t extent = {0, (regoff_t)(line_end - line)};
    if (regexec(&ignored, line, 1, &extent, REG_STARTEND) != 0)
      kept_end = mempcpy(kept_end, line, next - line);
    line = next;
  }
  regfree(&ignored);
  return (struct output){kept, kept_end - kept};
}

static struct output without_text(const char *text, struct output all) {
  char *kept = allocate(all.size + 1, 1), *kept_end = kept;
  const char *rest = all.bytes, *end = rest + all.size;
  for (;;) {
    const char *found = memmem(rest, end - rest, text, strlen(text));
    if (!found)
      break;
    kept_end = mempcpy(kept_end, rest, found - rest);
    rest = found + strlen(text);
  }
  kept_end = mempcpy(kept_end, rest, end - rest);
  return (struct output){kept, kept_end - kept};
}

/* A program may print where it is, which differs from side to side. */
struct output compared_output(const struct running *running, const struct outcome *outcome) {
  struct output output = {outcome->output, outcome->output_size};
  const char *ignore = running->side->manifest->ignore;
  if (*ignore)
    output = without_ignored(ignore, output);
  return without_text(running->root, output);
}

/* Otherwise the program that ran may not be the one whose name its sample has. */
static void require_same_executables(const struct running *running) {
  if (!running->version)
    return;
  const struct list *names = &running->side->executables;
  for (size_t i = 0; i < names->count; i++)
    if (!same(file_identity(format("%s%s", running->root, names->items[i])),
              file_identity(format("%s/%zu", running->version, i))))
      die("the command builds %s again, as `dune exec` does; name the executable itself",
          names->items[i] + 1);
}

static struct result read_result(const struct invocation *invocation,
                                 const struct outcome *outcome) {
  const struct running *running = invocation->process.context;
  require_same_executables(running);
  if (!has_right_status(running->side->manifest, outcome))
    return (struct result){STATUS_FAILED,
                           .cause = paths_moved(outcome_text(outcome), running->root, ".")};
  struct output output = compared_output(running, outcome);
  return (struct result){STATUS_OK, .figures = json_object(),
                         .checksum = format("exit status %d with output %016" PRIx64, outcome->code,
                                            digest(DIGEST_START, output.bytes, output.size))};
}

static json_t *no_pauses(const char *reason) {
  return json_pack("{s{ss}}", "notes", "pauses_invalid", reason);
}

static json_t *probe_figures(const char *report) {
  if (folder_has(path_parent(report), "probe.others"))
    return no_pauses("the command starts several OCaml programs");
  json_t *figures = json_load_file(report, 0, NULL);
  if (!figures)
    return no_pauses("the program ended without calling exit, so its probe could not report");
  return figures;
}

static struct result read_probed(const struct invocation *invocation,
                                 const struct outcome *outcome) {
  const struct running *running = invocation->process.context;
  struct result result = read_result(invocation, outcome);
  json_object_update_new(result.figures, probe_figures(format("%s/probe", running->side->reports)));
  return result;
}

static void restore(void *context) {
  const struct running *running = context;
  side_restore(running->side, running->version, running->root);
  unlink(format("%s/probe", running->side->reports));
  unlink(format("%s/probe.others", running->side->reports));
}

struct invocation running_invocation(struct running running, const struct run_case *c,
                                     const struct plan *plan, bool probed) {
  const struct side *side = running.side;
  struct private_copy copy = side->copy;
  copy.root = running.root;
  copy.folder = paths_moved(copy.folder, side->copy.root, copy.root);
  const char *program = paths_moved(running.line.words.items[0], side->copy.root, copy.root);
  struct list words = LIST(program);
  for (size_t i = 1; i < running.line.words.count; i++)
    list_add(&words, paths_moved(running.line.words.items[i], side->copy.root, copy.root));

  struct process ours = invocation_of("", c, plan);
  struct process process = private_copy_process(&copy, (struct list){0}, &side->environment);
  process.argv = LIST(side->launch, running.line.input,
                      same(side->manifest->check, "status") ? "/dev/null" : "-");
  list_extend(&process.argv, &words);
  list_extend(&process.environment, &ours.environment);
  process.timeout = ours.timeout;
  process.beforehand = restore;
  process.context = memcpy(NEW(struct running), &running, sizeof running);
  return (struct invocation){.process = process,
                             .read = probed ? read_probed : read_result,
                             .advice = ". If the output varies, see --ignore and --check",
                             .launched = program,
                             .counts = format("%s/counts", side->reports)};
}
