#include "driver/build/build.h"

#include "project/report_path.h"

/* Vendored files with a namespace have that before each of their names, which are all weak. */
void add_tool(struct list *link, const char *path, struct symbols namespaced) {
  list_add_format(link, "@%s", path);
  struct list words = list_split(read_file(path, MAX_FILE_BYTES, NULL), BLANKS);
  for (const struct symbol *s = namespaced.items; s < namespaced.items + namespaced.count; s++)
    for (const char **word = words.items; *word; word++)
      if (s->type == 'W' && after(*word, "-Wl,--defsym=boxroot_"))
        list_add_format(link, "-Wl,--defsym=%.*s%s",
                        (int)(strlen(s->name) - strlen("boxroot_teardown")), s->name,
                        after(*word, "-Wl,--defsym="));
}

const char *survey_link(const struct site *site) {
  struct relink link = {format("%s/survey", site->work), .last = LIST("-lpthread"),
                        .replaces_inlined = true, .drops_debugging = true};
  add_tool(&link.first, site_tool(site, "survey"), site->namespaced);
  site_link(site, &link, 1);
  write_file(format("%s" REPORT_ENDING, link.output), "");
  return link.output;
}

/* The roots that the compiler's own C code makes are in every program. A stub that ends with a jump
   to the function seems to be caml_c_call, which called the stub. */
static bool any_is_the_programs(const struct site *site, struct list addr2line) {
  struct list libraries = LIST("--defined-only");
  for (const char **name = LIST("asmrun", "threadsnat", "unix", "unixnat").items; *name; name++)
    list_add_format(&libraries, "%s/lib%s.a", site->library, *name);
  struct symbols compilers = symbols_of(libraries, ".*");
  struct outcome named = process_run((struct process){.argv = addr2line});
  if (!outcome_ok(&named))
    die("cannot tell which roots %s makes: %s", site->program, outcome_text(&named));
  struct list lines = list_split(named.output, "\n"); /* a function, and then its file */
  for (size_t i = 0; i < lines.count; i += 2)
    if (after(lines.items[i], "caml_c_call") || !symbol_named(compilers, lines.items[i]))
      return true;
  return false;
}

void survey_read(struct candidates *candidates, const char *executable) {
  const struct site *site = candidates->site;
  struct list notes =
      list_split(read_file(format("%s" REPORT_ENDING, executable), MAX_FILE_BYTES, NULL), "\n");
  struct symbols origin = symbols_of(LIST(executable), "survey_origin");
  struct list addr2line = LIST("addr2line", "-f", "-e", executable);
  for (size_t i = 0; i < notes.count; i++) {
    const char *place = after(notes.items[i], "runtime ");
    candidates->for_header |= !place;
    if (place)
      list_add_format(&addr2line, "%llx",
                      (origin.count ? origin.items->address : 0) + atoll(place) - 1);
  }
  if (any_is_the_programs(site, addr2line))
    candidates->for_runtime =
        words_of(read_file(site_tool(site, "for_runtime.txt"), MAX_FILE_BYTES, NULL));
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
static struct list tools_of(const struct candidates *candidates, const struct program *program) {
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

static struct relink link_of(const struct candidates *candidates, const struct program *program,
                             const char *folder) {
  struct relink link = {program->path, .drops_debugging = true,
                        .last = LIST("-lpthread", "-lm", program->probed ? "-ljansson" : NULL)};
  struct list tools = tools_of(candidates, program);
  for (size_t i = 0; i < tools.count; i++) {
    const char *tool = tools.items[i], *path = format("%s/%s", folder, tool);
    if (after(tool, "gaps/"))
      list_add(&link.first, path);
    else
      add_tool(&link.first, path, candidates->site->namespaced);
    link.replaces_inlined |= after(tool, "header/") != NULL;
  }
  return link;
}

void candidates_link(const struct candidates *candidates, const struct build *build,
                     const char *workload, const struct scope *scope) {
  const struct site *sites[] = {candidates->site, candidates->other, NULL};
  for (const struct site **site = sites; *site; site++) {
    struct program **programs = NULL;
    struct list all_tools = {0};
    size_t count = 0;
    for (struct program **p = build->programs; *p; p++)
      if (same((*p)->workload, workload) && candidates_site(candidates, (*p)->strategy) == *site) {
        *PUSH(programs, count) = *p;
        struct list tools = tools_of(candidates, *p);
        for (size_t i = 0; i < tools.count; i++)
          list_add_new(&all_tools, tools.items[i]);
      }
    if (count == 0)
      continue;
    const char *folder = site_tools(*site, all_tools, build->params, scope);
    const char *name = basename((*site)->program);
    struct relink *links = allocate(count, sizeof *links);
    for (size_t i = 0; i < count; i++) {
      struct program *p = programs[i];
      p->path = format("%s/%s%s/%s/%s", (*site)->work, p->strategy, slug(build->params),
                       p->probed ? "probe" : format("%d", p->layout), name);
      links[i] = link_of(candidates, p, folder);
    }
    fprintf(stderr, "Linking %s in %zu ways\n", name, count);
    site_link(*site, links, count);
  }
}
