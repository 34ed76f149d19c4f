#include "driver/measure/measure.h"

#include "project/report_path.h"

#include <fcntl.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <signal.h>
#include <sys/mman.h>

double time_in(const struct root_profile *profile, enum time_use first, enum time_use last) {
  return first > last ? 0
                      : (double)profile->journal->spent[first] + time_in(profile, first + 1, last);
}

double unprofiled_time(const struct root_profile *profile) {
  return time_in(profile, 0, TIME_USES - 1) - time_in(profile, IN_PROFILER, IN_PROFILER);
}

/* ---- Before the run ---- */

/* Only vendored files define these names as weak, and only dropin's have the second. */
static const char *profiler_for(const struct site *site) {
  struct symbols found = symbols_of(LIST("--defined-only", site->unstripped),
                                    "(.*_)?boxroot_(teardown|dropin_register)");
  const char *tool = "profiler";
  for (const struct symbol *at = found.items; at < found.items + found.count; at++)
    if (at->type == 'W' && !strstr(tool, "dropin"))
      tool = strstr(at->name, "_dropin_") ? "profiler_for/dropin" : "profiler_for/cardroot";
  return tool;
}

static struct journal *new_journal(const char *executable) {
  const char *path = format("%s" REPORT_ENDING, executable);
  int file = open(path, O_RDWR | O_CREAT | O_TRUNC, 0666);
  void *journal = mmap(NULL, sizeof(struct journal), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  if (journal == MAP_FAILED || ftruncate(file, sizeof(struct journal)) != 0 || close(file) != 0)
    die_errno("cannot make %s", path);
  return journal;
}

/* A name does not tell the runtime's functions from a binding's, whose stubs often start with caml_
   too; being defined in its archives does. But a program may have a main of its own, and a stub
   that ends with a jump seems to be the caml_c_call that called it. */
static void list_functions(struct journal *journal, struct symbols all, const struct site *site,
                           struct list ignored) {
  struct symbols archived =
      symbols_of(LIST("--defined-only", format("%s/libasmrun.a", site->library),
                      format("%s/libthreadsnat.a", site->library)),
                 ".*");
  struct map runtime = {0};
  for (size_t i = 0; i < archived.count; i++) {
    const char *name = archived.items[i].name;
    map_set(&runtime, name, same(name, "main") || after(name, "caml_c_call") ? NULL : name);
  }
  struct list unmatched = {0};
  list_extend(&unmatched, &ignored);
  uint64_t end = 0;
  for (const struct symbol *at = all.items; at < all.items + all.count; at++) {
    const char *name = after(at->name, "runtime_caml_") ? after(at->name, "runtime_") : at->name;
    bool is_runtime = map_get(&runtime, name), is_listed = is_runtime;
    for (size_t i = 0; i < ignored.count && !is_runtime; i++)
      if (fnmatch(ignored.items[i], name, 0) == 0 ||
          fnmatch(format("%s.*", ignored.items[i]), name, 0) == 0) { /* a part, or a clone */
        is_listed = true;
        list_remove(&unmatched, ignored.items[i]);
      }
    if (!is_listed || !strchr("tTwW", at->type) || at->size == 0 || at->address < end)
      continue;
    if (journal->function_count == JOURNAL_FUNCTIONS)
      die("--ignore-site: more than %d functions match", JOURNAL_FUNCTIONS);
    end = at->address + at->size;
    journal->functions[journal->function_count++] =
        (struct journal_function){at->address, end, is_runtime};
  }
  if (unmatched.count)
    die("--ignore-site: %s has no function %s outside the runtime. For one that was inlined, name "
        "its caller",
        basename(site->program), unmatched.items[0]);
}

/* ---- The run ---- */

static const struct journal *running;
static volatile sig_atomic_t interruptions;

/* The program gets the first, as it would without us, and a second kills it. */
static void pass_on(int number) {
  if (running->process_group > 0)
    kill(-running->process_group, interruptions++ ? SIGKILL : number);
}

static void run(struct root_profile *profile, const struct site *site, const char *executable,
                double timeout) {
  struct process process = site_invocation(site, executable, NULL, 0);
  process.show_output = true;
  process.timeout = timeout;
  running = profile->journal;
  sighandler_t on_interrupt = signal(SIGINT, pass_on), on_termination = signal(SIGTERM, pass_on);
  struct outcome outcome = process_run(process);
  signal(SIGINT, on_interrupt);
  signal(SIGTERM, on_termination);
  bool exited = outcome.end == PROCESS_EXITED;
  profile->was_stopped = interruptions || outcome.end == PROCESS_TIMED_OUT;
  if (profile->was_stopped)
    profile->ending = interruptions ? "was interrupted" : "was stopped by --timeout";
  else if (!exited || outcome.code != strtol(site->project.status, NULL, 10))
    profile->ending = format("failed (%s%s)", outcome_text(&outcome),
                             exited ? "; if that is normal, give it with --status" : "");
  if (profile->journal->processes == 0)
    die("%s did not start: %s", basename(site->program), outcome_text(&outcome));
}

/* ---- After the run ---- */

static const struct journal_function *function_at(const struct journal *journal, uint64_t address) {
  for (size_t i = 0; i < journal->function_count; i++)
    if (journal->functions[i].start <= address && address < journal->functions[i].end)
      return &journal->functions[i];
  return NULL;
}

bool is_ignored(const struct root_profile *profile, uint64_t address) {
  return function_at(profile->journal, address) != NULL;
}

static int by_roots_made(const void *first, const void *second) {
  const struct journal_site *a = first, *b = second;
  if (!a->callers[0] != !b->callers[0])
    return a->callers[0] ? 1 : -1;
  return a->made != b->made ? (a->made < b->made) - (a->made > b->made)
                            : (a->address > b->address) - (a->address < b->address);
}

static void merge_sites(struct root_profile *profile) {
  const struct journal *journal = profile->journal;
  struct map merged = {0};
  size_t count = MIN(journal->site_count, JOURNAL_SITES);
  profile->sites = allocate(count + 1, sizeof *profile->sites);
  for (const struct journal_site *row = journal->sites; row < journal->sites + count; row++) {
    const struct journal_function *function = function_at(journal, row->address);
    if (row->made == 0 || (function && function->is_runtime))
      continue;
    const char *key = format("%d %" PRIx64 " %s", row->kind, row->address, row->function);
    for (size_t i = 0; i < JOURNAL_DEPTH; i++)
      key = format("%s %" PRIx64, key, row->callers[i]);
    struct journal_site *site = map_get(&merged, key);
    if (site) {
      site->made += row->made;
      site->live += row->live;
      site->lifetimes += row->lifetimes;
      site->assigned |= row->assigned;
    } else {
      *(site = &profile->sites[profile->site_count++]) = *row;
      map_set(&merged, key, site);
      profile->chain_count += row->callers[0] != 0;
    }
    site->peak = MAX(site->peak, row->peak);
    site->longest_lifetime =
        MAX(MAX(site->longest_lifetime, row->longest_lifetime), row->lifetimes / row->made);
  }
  qsort(profile->sites, profile->site_count, sizeof *profile->sites, by_roots_made);
  profile->site_count -= profile->chain_count;
}

/* From "camlMy__Module__run_12" and "/folder/file.ml:3 (discriminator 1)" comes "My.Module.run
   file.ml:3". Without line tables the number is "?" or 0. */
static const char *source_text(const char *function, const char *place) {
  const char *name = after(function, "caml"), *colon = strrchr(place, ':');
  if (name && 'A' <= *name && *name <= 'Z') {
    char *dotted = copy(name), *stamp = strrchr(dotted, '_');
    if (stamp && made_of(stamp + 1, DIGITS))
      *stamp = '\0';
    for (char *joint; (joint = strstr(dotted, "__")); *joint = '.')
      memmove(joint, joint + 1, strlen(joint));
    function = dotted;
  }
  long line = colon ? strtol(colon + 1, NULL, 10) : 0;
  return line > 0 ? format("%s %s:%ld", function,
                           basename(format("%.*s", (int)(colon - place), place)), line)
                  : function;
}

static void ask_for(struct list *addresses, const uint64_t *some, size_t count) {
  for (size_t i = 0; i < count; i++)
    list_add_format(addresses, "%" PRIx64 "\n", some[i]);
}

/* For each address, addr2line prints itself, and then a function and a line for the call and for
   each function into which that one was inlined. A vendored header's own are left out. */
static void find_sources(struct root_profile *profile, const char *executable) {
  const struct journal *journal = profile->journal;
  struct list addresses = {0}, *sources = NULL;
  for (size_t i = 0; i < profile->site_count + profile->chain_count; i++) {
    ask_for(&addresses, &profile->sites[i].address, 1);
    ask_for(&addresses, profile->sites[i].callers, JOURNAL_DEPTH);
  }
  ask_for(&addresses, journal->last_collection.calls, JOURNAL_DEPTH);
  for (size_t i = 0; i < MIN(journal->finding_count, JOURNAL_FINDINGS); i++) {
    ask_for(&addresses, journal->findings[i].here.calls, JOURNAL_DEPTH);
    ask_for(&addresses, journal->findings[i].there.calls, JOURNAL_DEPTH);
  }
  struct outcome named = process_run(
      (struct process){.argv = LIST("addr2line", "-a", "-f", "-i", "-C", "-e", executable),
                       .input = list_join(&addresses, "")});
  if (!outcome_ok(&named))
    die("addr2line failed: %s", outcome_text(&named));
  struct list lines = list_split(named.output, "\n");
  for (const char **line = lines.items; line < lines.items + lines.count; line++)
    if (after(*line, "0x"))
      map_set(&profile->sources, *line, sources = NEW(struct list));
    else if (sources && *++line && !after(line[-1], "rbx_inline_"))
      list_add(sources, source_text(line[-1], *line));
}

struct list source_of(const struct root_profile *profile, uint64_t address) {
  const struct list *sources = map_get(&profile->sources, format("0x%016" PRIx64, address));
  return sources && sources->count ? *sources : LIST("??");
}

struct root_profile root_profile_measure(const struct request *request, const char *command,
                                         const char *tool) {
  struct project *project = project_of_request(request, command);
  double timeout =
      request->timeout ? require_positive("--timeout", "seconds", request->timeout) : 0;
  const char *compiler = request->ocaml ? request->ocaml : getenv("OCAML");
  struct site *site = site_open(project, compiler ? compiler : "");
  struct relink link = {.output = format("%s/with_%s", site->work, tool), .replaces_inlined = true};
  add_tool(&link.last, site_tool(site, same(tool, "profiler") ? profiler_for(site) : tool),
           site->namespaced);
  site_link(site, &link, 1);
  struct journal *journal = new_journal(link.output);
  list_functions(journal, symbols_of(LIST("-n", "--defined-only", link.output), ".*"), site,
                 words_of(request->ignore_site ? request->ignore_site : ""));
  struct root_profile profile = {.journal = journal};
  run(&profile, site, link.output, timeout);
  merge_sites(&profile);
  find_sources(&profile, link.output);
  return profile;
}
