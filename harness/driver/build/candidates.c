#include "driver/build/candidates.h"

#include "driver/base/files.h"
#include "driver/base/home.h"
#include "driver/base/text.h"

#include <string.h>

/* Debugging information takes most of a link's time, and names the build's temporary files. */
#define NO_DEBUGGING "-Wl,-S"

const char *survey_link(const struct site *site) {
  struct relink link = {.output = format("%s/survey", site->work),
                        .first = LIST(format("@%s", site_tool(site, "survey")), NO_DEBUGGING),
                        .last = LIST("-lpthread"),
                        .replaces_inlined = true};
  site_link(site, &link, 1);
  return link.output;
}

struct candidates survey_read(const struct site *site, const char *executable, const char *report) {
  struct outcome read = process_run(
      (struct process){.argv = LIST(format("%s/harness/project/interfaces", home_directory()),
                                    executable, report, site->library)});
  if (!outcome_ok(&read))
    die("cannot tell which roots %s makes: %s", site->program, outcome_text(&read));
  struct list used = words_of(read.output);
  struct candidates candidates = {.site = site, .for_header = list_has(&used, "header")};
  if (list_has(&used, "runtime"))
    candidates.for_runtime =
        words_of(read_file(site_tool(site, "for_runtime.txt"), MAX_FILE_BYTES, NULL));
  return candidates;
}

bool candidates_have(const struct candidates *candidates, const char *strategy) {
  return keeps_own_roots(strategy) || candidates->for_header ||
         list_has(&candidates->for_runtime, strategy);
}

const struct site *candidates_site(const struct candidates *candidates, const char *strategy) {
  bool is_baseline = same(strategy, AGAINST) || same(strategy, CONTROL);
  return candidates->other && is_baseline ? candidates->other : candidates->site;
}

/* A layout has a gap before the strategy, and one between it and the program. */
static struct list tools_of(const struct candidates *candidates,
                            const struct wanted_program *program) {
  struct list tools = {0};
  if (program->layout)
    list_add_format(&tools, "gaps/%da.o", program->layout);
  if (list_has(&candidates->for_runtime, program->strategy))
    list_add_format(&tools, "runtime/%s", program->strategy);
  else if (!keeps_own_roots(program->strategy))
    list_add_format(&tools, "header/%s", program->strategy);
  if (program->layout)
    list_add_format(&tools, "gaps/%db.o", program->layout);
  if (program->probed)
    list_add(&tools, "probe");
  return tools;
}

static struct relink link_of(const struct candidates *candidates,
                             const struct wanted_program *program, const char *folder) {
  struct relink link = {.output = program->path, .first = LIST(NO_DEBUGGING)};
  struct list tools = tools_of(candidates, program);
  for (size_t i = 0; i < tools.count; i++) {
    const char *tool = tools.items[i];
    list_add_format(&link.first, "%s%s/%s", after(tool, "gaps/") ? "" : "@", folder, tool);
    link.replaces_inlined |= after(tool, "header/") != NULL;
  }
  link.last = LIST("-lpthread", program->probed ? "-ljansson" : NULL, "-lm");
  return link;
}

void candidates_link(const struct candidates *candidates, const char *params,
                     struct wanted_program *programs, size_t count) {
  struct list all_tools = {0};
  for (size_t i = 0; i < count; i++) {
    struct list tools = tools_of(candidates, &programs[i]);
    for (size_t j = 0; j < tools.count; j++)
      list_add_new(&all_tools, tools.items[j]);
  }
  const char *folder = site_tools(candidates->site, all_tools, params);
  const struct site *sites[] = {candidates->site, candidates->other, NULL};
  for (const struct site **site = sites; *site; site++) {
    struct relink *links = NULL;
    size_t link_count = 0;
    for (struct wanted_program *p = programs; p < programs + count; p++)
      if (candidates_site(candidates, p->strategy) == *site) {
        p->path = format("%s/%s%s/%s/%s", (*site)->work, p->strategy, slug(params),
                         p->probed ? "probe" : format("%d", p->layout), basename((*site)->program));
        *PUSH(links, link_count) = link_of(candidates, p, folder);
      }
    fprintf(stderr, "Linking %s in %zu ways\n", basename((*site)->program), link_count);
    site_link(*site, links, link_count);
  }
}
