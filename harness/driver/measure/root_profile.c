#include "driver/measure/root_profile.h"

#include "driver/base/files.h"
#include "driver/base/record.h"
#include "driver/base/text.h"

#include <stdlib.h>
#include <string.h>

#define RECORD struct call_site
static const struct shape site_shape = {
    SHAPE(FIELD(NAME, address), FIELD(TEXT, function), FIELD(NAME, kind), FIELD(FLAG, is_global),
          FIELD(FLAG, is_plain), FIELD(FLAG, assigned), FIELD(INTEGER, made), FIELD(INTEGER, peak),
          FIELD(INTEGER, left), FIELD(INTEGER, lifetimes), FIELD(INTEGER, longest_lifetime))};
#undef RECORD

#define RECORD struct root_profile
static const struct shape profile_shape = {
    SHAPE(ARRAY("sites", sites, site_count, &site_shape), FIELD(INTEGER, minor_collections),
          FIELD(INTEGER, major_cycles), FIELD(FLAG, is_redirected), FIELD(FLAG, may_hide_handles),
          FIELD_AS("global_calls", NUMBER, globals.calls),
          FIELD_AS("global_minor_scans", NUMBER, globals.minor_scans),
          FIELD_AS("global_major_scans", NUMBER, globals.major_scans),
          FIELD_AS("handle_calls", NUMBER, handles.calls),
          FIELD_AS("handle_minor_scans", NUMBER, handles.minor_scans),
          FIELD_AS("handle_major_scans", NUMBER, handles.major_scans), FIELD(NUMBER, elsewhere),
          FIELD(NUMBER, profiler), FIELD(NUMBER, clock_cost))};

double root_time(struct root_times times) {
  return times.calls + times.minor_scans + times.major_scans;
}

double unprofiled_time(const struct root_profile *profile) {
  return profile->elsewhere + root_time(profile->globals) + root_time(profile->handles);
}

static const char *link_with_profiler(const struct site *site) {
  struct relink link = {.output = format("%s/profiled", site->work),
                        .last = LIST(format("@%s", site_tool(site, "profiler"))),
                        .replaces_inlined = true};
  site_link(site, &link, 1);
  return link.output;
}

static void run(const struct site *site, const char *executable, const char *folder,
                double timeout) {
  struct process process = site_invocation(site, executable, NULL, 0);
  list_add_format(&process.environment, "ROOTBENCH_PROFILE=%s", folder);
  process.show_output = true;
  process.timeout = timeout;
  struct outcome outcome = process_run(process);
  if (outcome.end != PROCESS_EXITED || outcome.code != strtol(site->project.status, NULL, 10))
    die("%s failed (%s)%s", basename(site->program), outcome_text(&outcome),
        outcome.end == PROCESS_EXITED ? "; if that status is normal, give it with --status" : "");
}

static long long roots_made(const struct root_profile *profile) {
  long long made = 0;
  for (size_t i = 0; i < profile->site_count; i++)
    made += profile->sites[i].made;
  return made;
}

static struct root_profile read_busiest(const char *folder) {
  struct list processes = names_in(folder, ".json");
  if (processes.count == 0)
    die("the program left no profile; it must end by exit or by returning, not by _exit or exec");
  struct root_profile busiest = {0};
  for (size_t i = 0; i < processes.count; i++) {
    const char *path = format("%s/%s.json", folder, processes.items[i]);
    struct root_profile profile = {.processes = processes.count};
    json_t *json = json_load_file(path, 0, NULL);
    if (!json)
      die("the program could not write all of its profile, %s", path);
    record_from_json(&profile_shape, &profile, json, path);
    json_decref(json);
    if (i == 0 || roots_made(&profile) > roots_made(&busiest))
      busiest = profile;
  }
  return busiest;
}

static struct list lines_from(struct process process) {
  struct outcome outcome = process_run(process);
  if (!outcome_ok(&outcome))
    die("%s failed: %s", process.argv.items[0], outcome_text(&outcome));
  return list_split(outcome.output, "\n");
}

/* From "/folder/file.c:12 (discriminator 1)". Without line tables the number is "?" or 0. */
static const char *short_line(const char *place) {
  const char *slash = strrchr(place, '/'), *file = slash ? slash + 1 : place;
  const char *colon = strrchr(file, ':');
  long number = colon ? strtol(colon + 1, NULL, 10) : 0;
  return number > 0 ? format("%.*s:%ld", (int)(colon - file), file, number) : "";
}

/* For each address, addr2line prints itself, and then a function and a line for the call and for
   each function into which that one was inlined. */
static void name_sites(struct root_profile *profile, const char *executable) {
  struct list addresses = {0};
  for (size_t i = 0; i < profile->site_count; i++)
    list_add_format(&addresses, "%s\n", profile->sites[i].address);
  struct list lines = lines_from(
      (struct process){.argv = LIST("addr2line", "-a", "-f", "-i", "-C", "-e", executable),
                       .input = list_join(&addresses, "")});
  size_t next = 0;
  for (struct call_site *site = profile->sites; site < profile->sites + profile->site_count;
       site++) {
    site->line = NULL;
    for (next++; next + 1 < lines.count && !after(lines.items[next], "0x"); next += 2) {
      site->symbol = same(lines.items[next], "??") ? site->function : lines.items[next];
      if (!site->line) {
        site->function = site->symbol;
        site->line = short_line(lines.items[next + 1]);
      }
    }
    if (!site->line)
      die("addr2line says nothing of %s", site->address);
  }
}

static int by_roots_made(const void *first, const void *second) {
  const struct call_site *a = first, *b = second;
  return a->made != b->made ? (a->made < b->made) - (a->made > b->made)
                            : strcmp(a->address, b->address);
}

/* The runtime and the threads library make a few roots of their own. A name does not tell them from
   a binding's, whose stubs often start with caml_ too; being defined in their archives does. */
static void drop_runtime_sites(struct root_profile *profile, const char *library_folder) {
  struct list symbols = lines_from(
      (struct process){.argv = LIST("nm", "--defined-only", "libasmrun.a", "libthreadsnat.a"),
                       .directory = library_folder});
  struct list functions = {0};
  for (size_t i = 0; i < symbols.count; i++)
    if (strrchr(symbols.items[i], ' '))
      list_add(&functions, strrchr(symbols.items[i], ' ') + 1);
  size_t kept = 0;
  for (size_t i = 0; i < profile->site_count; i++)
    if (!list_has(&functions, profile->sites[i].symbol))
      profile->sites[kept++] = profile->sites[i];
  profile->site_count = kept;
}

struct root_profile root_profile_measure(const struct site *site, double timeout) {
  const char *executable = link_with_profiler(site), *folder = format("%s/found", site->work);
  make_directories(folder);
  run(site, executable, folder, timeout);
  struct root_profile profile = read_busiest(folder);
  name_sites(&profile, executable);
  drop_runtime_sites(&profile, site->library);
  qsort(profile.sites, profile.site_count, sizeof *profile.sites, by_roots_made);
  return profile;
}
