/* A project's program prints no record: it is judged by its exit status and its output. */
#include "driver/measure/measure.h"

#include "project/report_path.h"

#include <inttypes.h>
#include <regex.h>
#include <signal.h>

enum { LONGEST_QUOTE = 120 };

/* As with grep or diff, a status that comes without a complaint is an answer. */
static bool succeeded(const struct project *project, const struct outcome *outcome) {
  return outcome->end == PROCESS_EXITED &&
         (*project->status
              ? outcome->code == atoi(project->status)
              : outcome->code == 0 || !outcome->errors[strspn(outcome->errors, BLANKS)]);
}

/* It may hold any bytes. */
struct text {
  const char *bytes;
  size_t size;
};

static struct text checked_lines(const struct project *project, const struct outcome *outcome) {
  if (!*project->ignore)
    return (struct text){outcome->output, outcome->output_size};
  regex_t ignored;
  regcomp(&ignored, project->ignore, REG_EXTENDED | REG_NOSUB);
  char *kept = allocate(outcome->output_size + 1, 1), *kept_end = kept;
  for (const char *line = outcome->output, *end = line + outcome->output_size; line < end;) {
    const char *newline = memchr(line, '\n', end - line), *next = newline ? newline + 1 : end;
    regmatch_t extent = {0, (regoff_t)((newline ? newline : end) - line)};
    if (regexec(&ignored, line, 1, &extent, REG_STARTEND) != 0)
      kept_end = mempcpy(kept_end, line, next - line);
    line = next;
  }
  regfree(&ignored);
  return (struct text){kept, kept_end - kept};
}

/* The first line of `text` that differs from the other's, for a message. */
static const char *differing_line(struct text text, struct text other) {
  const char *line = text.bytes;
  for (size_t i = 0; i < text.size && i < other.size && text.bytes[i] == other.bytes[i]; i++)
    if (text.bytes[i] == '\n')
      line = text.bytes + i + 1;
  return one_line(format("%.*s", (int)MIN(strcspn(line, "\n"), LONGEST_QUOTE), line));
}

static struct result read_result(const struct invocation *invocation,
                                 const struct outcome *outcome) {
  const struct project *project = invocation->project;
  if (!succeeded(project, outcome))
    return (struct result){STATUS_FAILED, .cause = outcome_text(outcome)};
  struct text text = checked_lines(project, outcome);
  return (struct result){STATUS_OK, .figures = json_object(),
                         .checksum = format("exit status %d with output %016" PRIx64, outcome->code,
                                            digest(DIGEST_START, text.bytes, text.size))};
}

static struct result read_probed(const struct invocation *invocation,
                                 const struct outcome *outcome) {
  struct result result = read_result(invocation, outcome);
  const char *report = format("%s" REPORT_ENDING, invocation->launched);
  json_t *found = json_load_file(report, 0, NULL);
  unlink(report);
  if (!found)
    found = json_pack("{s{ss}}", "notes", "pauses_invalid",
                      "the program ended without calling exit, so its probe could not report");
  json_object_update_new(result.figures, found);
  return result;
}

struct invocation project_invocation(const struct site *site, const char *program,
                                     const struct run_case *c, const struct plan *plan,
                                     bool probed) {
  struct process ours = invocation_of(program, c, plan);
  struct process process = site_invocation(site, program, c->settings, c->setting_count);
  process.timeout = ours.timeout;
  process.environment = ours.environment;
  return (struct invocation){process, probed ? read_probed : read_result, &site->project,
                             ". If the output varies, see --ignore and --check", program};
}

#define AS_RELINKED                                                                                \
  " once it is linked again at another path, where it may miss files that it finds through "       \
  "Sys.executable_name"

/* `how` says what was done to the program, or is "". */
static struct outcome rehearse(const struct site *site, const char *program, const char *how,
                               const struct run_case *c, const struct plan *plan) {
  struct outcome outcome = process_run(project_invocation(site, program, c, plan, false).process);
  if (succeeded(&site->project, &outcome))
    return outcome;
  const char *name = basename(site->program);
  if (outcome.end == PROCESS_SIGNALLED && outcome.code == SIGXFSZ)
    die("%s prints more than the limit of 16 MiB; --check status discards its stdout", name);
  fprintf(stderr, "%s%s", *outcome.errors ? "" : outcome.output, outcome.errors);
  outcome.errors = "";
  die("%s failed%s%s (%s); nothing was measured%s", name,
      site->project.is_other ? " in the other build" : "", how, outcome_text(&outcome),
      outcome.end == PROCESS_TIMED_OUT ? ". --timeout SECONDS gives it longer"
      : outcome.end == PROCESS_EXITED && !*how
          ? format(". If that status is right, add --status %d", outcome.code)
          : "");
}

/* The first lines that differ, under their labels; or NULL. */
static const char *difference(const struct project *project, struct outcome a, struct outcome b,
                              const char *label_a, const char *label_b) {
  struct text one = checked_lines(project, &a), other = checked_lines(project, &b);
  if (one.size == other.size && memcmp(one.bytes, other.bytes, one.size) == 0)
    return NULL;
  return format(
      ":\n  %s%s\n  %s%s\nTo check less, --ignore PATTERN leaves out the lines that match, "
      "and --check status all of them",
      label_a, differing_line(one, other), label_b, differing_line(other, one));
}

static void require_steady(const struct site *site, struct outcome first, struct outcome second) {
  const char *name = basename(site->program),
             *lines = difference(&site->project, first, second, "", "");
  if (first.code != second.code)
    die("the exit status of %s varies from run to run: %d, then %d", name, first.code, second.code);
  if (lines)
    die("the output of %s varies from run to run%s", name, lines);
}

/* The baseline is linked again too, so it must behave as the executable that the build made. */
static struct outcome require_faithful(const struct site *site, const struct run_case *c,
                                       const struct plan *plan) {
  const char *name = basename(site->program);
  struct relink link = {format("%s/relinked/%s", site->work, name), .drops_debugging = true};
  if (!file_exists(link.output))
    site_link(site, &link, 1);
  struct outcome built = rehearse(site, site->program, "", c, plan);
  struct outcome relinked = rehearse(site, link.output, AS_RELINKED, c, plan);
  const char *lines = difference(&site->project, built, relinked, "as built: ", "relinked: ");
  if (built.code != relinked.code || lines) {
    require_steady(site, built, rehearse(site, site->program, "", c, plan));
    require_steady(site, relinked, rehearse(site, link.output, AS_RELINKED, c, plan));
    die("%s behaves differently" AS_RELINKED "%s", name,
        lines ? lines : format(": exit status %d, not %d", relinked.code, built.code));
  }
  if (built.code != 0 && !*site->project.status)
    warning("%s ends with status %d, and so must each candidate", name, built.code);
  return built;
}

/* Builds that print different things may do different work, so their times are not compared. */
static void require_alike(const struct site *site, const struct site *other,
                          const struct run_case *c, const struct plan *plan) {
  other_build_share_inputs(&site->project, &other->project, plan_workload(plan, c->workload)->other,
                           c);
  struct outcome ours = require_faithful(site, c, plan), theirs = require_faithful(other, c, plan);
  const char *lines = difference(&site->project, ours, theirs, "today's: ", "other:   ");
  if (ours.code != theirs.code)
    die("today's build ends with status %d, and the other with %d", ours.code, theirs.code);
  if (lines)
    die("the two builds print different things%s", lines);
}

static struct candidates survey(const struct workload *workload, const struct plan *plan) {
  const struct site *site = site_open(workload->project, plan->toolchains->source);
  struct candidates candidates = {.site = site};
  if (*workload->project->against) {
    struct project project = other_build_project(workload->project, workload->other, site->work);
    candidates.other = site_open(&project, site->source);
  }
  const struct run_case *end = plan->cases + plan->case_count;
  bool wants_roots = !candidates.other;
  for (const struct run_case *c = plan->cases; c < end; c++) {
    if (!same(c->workload, workload->name))
      continue;
    if (candidates.other)
      require_alike(site, candidates.other, c, plan);
    else
      require_faithful(site, c, plan);
    for (size_t i = 0; i < c->strategies.count; i++)
      wants_roots |= !keeps_own_roots(c->strategies.items[i]);
  }
  if (!wants_roots)
    return candidates;
  const char *executable = survey_link(site);
  for (const struct run_case *c = plan->cases; c < end; c++)
    if (same(c->workload, workload->name))
      rehearse(site, executable, " once its roots were replaced", c, plan);
  survey_read(&candidates, executable);
  if (!candidates.for_header && candidates.for_runtime.count == 0)
    die("%s makes no roots, other than the few of the runtime itself, so no strategy can make it "
        "faster; nothing was measured",
        basename(site->program));
  return candidates;
}

static void keep_candidates(struct run_case *c, const struct candidates *candidates) {
  struct list kept = {0};
  size_t rivals = 0;
  for (const char **name = c->strategies.items; *name; name++)
    if (candidates_have(candidates, *name)) {
      list_add(&kept, *name);
      rivals += !keeps_own_roots(*name);
    }
  if (rivals == 0 && kept.count < c->strategies.count)
    die("%s makes only the runtime's global roots; the candidates for those are: %s", c->workload,
        list_join(&candidates->for_runtime, ", "));
  c->strategies = kept;
}

struct map projects_rehearse(struct plan *plan) {
  struct map all = {0};
  for (struct run_case *c = plan->cases; c < plan->cases + plan->case_count; c++) {
    const struct workload *workload = plan_workload(plan, c->workload);
    if (!workload->project)
      continue;
    struct candidates *candidates = map_get(&all, workload->name);
    if (!candidates) {
      *(candidates = NEW(struct candidates)) = survey(workload, plan);
      map_set(&all, workload->name, candidates);
    }
    keep_candidates(c, candidates);
  }
  return all;
}
