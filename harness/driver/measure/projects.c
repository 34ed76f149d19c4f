#include "driver/measure/projects.h"

#include "driver/base/digest.h"
#include "driver/base/files.h"
#include "driver/base/text.h"
#include "driver/measure/workload.h"

#include <inttypes.h>
#include <regex.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

enum { LONGEST_QUOTE = 120 };

#define CHECK_LESS                                                                                 \
  "To check less, --ignore PATTERN leaves out the lines that match, and --check status all of "    \
  "them"

static const char *report_of(const struct site *site) { return format("%s/report", site->work); }

struct process project_invocation(const struct site *site, const char *program,
                                  const struct run_case *c, const struct plan *plan, bool probed) {
  struct process ours = invocation_of(program, c, plan);
  struct process process = site_invocation(site, program, c->settings, c->setting_count);
  process.timeout = ours.timeout;
  process.environment = ours.environment;
  if (probed) {
    list_add_format(&process.environment, "ROOTBENCH_REPORT=%s", report_of(site));
    list_add_format(&process.environment, "OCAML_RUNTIME_EVENTS_DIR=%s", site->work);
  }
  return process;
}

/* As with grep or diff, a status that comes without a complaint is an answer. */
bool project_succeeded(const struct project *project, const struct outcome *outcome) {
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

static const char *checksum_of(const struct project *project, const struct outcome *outcome) {
  struct text text = checked_lines(project, outcome);
  return format("exit status %d with output %016" PRIx64, outcome->code,
                digest(DIGEST_START, text.bytes, text.size));
}

json_t *project_record(const struct site *site, const struct outcome *outcome) {
  json_t *record = json_load_file(report_of(site), 0, NULL);
  unlink(report_of(site));
  if (!record)
    record = json_pack("{s{ss}}", "notes", "pauses_invalid",
                       "the program ended without calling exit, so its probe could not report");
  json_object_update_new(record, json_pack("{ss ss}", "status", "ok", "checksum",
                                           checksum_of(&site->project, outcome)));
  return record;
}

static struct outcome rehearse(const struct site *site, const char *program,
                               const struct run_case *c, const struct plan *plan) {
  bool as_built = same(program, site->program);
  struct outcome outcome = process_run(project_invocation(site, program, c, plan, !as_built));
  if (project_succeeded(&site->project, &outcome))
    return outcome;
  const char *name = basename(site->program);
  if (outcome.end == PROCESS_SIGNALLED && outcome.code == SIGXFSZ)
    die("%s prints more than the limit of 16 MiB; --check status discards its stdout", name);
  fprintf(stderr, "%s%s", *outcome.errors ? "" : outcome.output, outcome.errors);
  outcome.errors = "";
  die("%s failed%s (%s); nothing was measured%s", name,
      !as_built                ? " once its roots were replaced"
      : site->project.is_other ? " in the other build"
                               : "",
      outcome_text(&outcome),
      outcome.end == PROCESS_TIMED_OUT ? ". --timeout SECONDS gives it longer"
      : outcome.end == PROCESS_EXITED && as_built
          ? format(". If that status is right, add --status %d", outcome.code)
          : "");
}

static struct outcome require_steady(const struct site *site, const struct run_case *c,
                                     const struct plan *plan) {
  struct outcome first = rehearse(site, site->program, c, plan);
  struct outcome second = rehearse(site, site->program, c, plan);
  const char *name = basename(site->program);
  if (first.code != second.code)
    die("the exit status of %s varies from run to run: %d, then %d", name, first.code, second.code);
  struct text one = checked_lines(&site->project, &first);
  struct text other = checked_lines(&site->project, &second);
  if (one.size != other.size || memcmp(one.bytes, other.bytes, one.size) != 0)
    die("the output of %s varies from run to run:\n  %s\n  %s\n" CHECK_LESS, name,
        differing_line(one, other), differing_line(other, one));
  if (first.code != 0 && !*site->project.status)
    warning("%s ends with status %d, and so must each candidate", name, first.code);
  return first;
}

/* Builds that print different things may do different work, so their times are not compared. */
static void require_alike(const struct site *site, const struct site *other,
                          const struct run_case *c, const struct plan *plan) {
  other_build_share_inputs(&site->project, &other->project, plan_workload(plan, c->workload)->other,
                           c);
  struct outcome ours = require_steady(site, c, plan), theirs = require_steady(other, c, plan);
  if (ours.code != theirs.code)
    die("today's build ends with status %d, and the other with %d", ours.code, theirs.code);
  struct text a = checked_lines(&site->project, &ours), b = checked_lines(&site->project, &theirs);
  if (a.size != b.size || memcmp(a.bytes, b.bytes, a.size) != 0)
    die("the two builds print different things:\n  today's: %s\n  other:   %s\n" CHECK_LESS,
        differing_line(a, b), differing_line(b, a));
}

static struct candidates survey(const struct workload *workload, const struct plan *plan) {
  const struct site *site = site_open(workload->project, plan->toolchains->source), *other = NULL;
  if (*workload->project->against) {
    struct project project = other_build_project(workload->project, workload->other, site->work);
    other = site_open(&project, site->source);
  }
  const struct run_case *end = plan->cases + plan->case_count;
  bool wants_roots = !other;
  for (const struct run_case *c = plan->cases; c < end; c++) {
    if (!same(c->workload, workload->name))
      continue;
    if (other)
      require_alike(site, other, c, plan);
    else
      require_steady(site, c, plan);
    for (size_t i = 0; i < c->strategies.count; i++)
      wants_roots |= !keeps_own_roots(c->strategies.items[i]);
  }
  if (!wants_roots)
    return (struct candidates){.site = site, .other = other};
  const char *executable = survey_link(site);
  write_file(report_of(site), "");
  for (const struct run_case *c = plan->cases; c < end; c++)
    if (same(c->workload, workload->name))
      rehearse(site, executable, c, plan);
  struct candidates candidates = survey_read(site, executable, report_of(site));
  candidates.other = other;
  unlink(report_of(site));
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
