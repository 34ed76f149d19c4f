#include "driver/build/replay.h"

#include <fcntl.h>
#include <inttypes.h>
#include <sys/file.h>

#define TOOLS "project.tools"

enum { MOST_LINKERS = 8 };

/* One for each program that this driver has locked. */
static struct list homes;

static void remove_homes(void) {
  for (size_t i = 0; i < homes.count; i++)
    remove_tree(homes.items[i]);
}

static void take_home(const char *home, const char *program) {
  if (list_has(&homes, home))
    return;
  make_directories(home);
  int lock = open(format("%s.lock", home), O_CREAT | O_RDWR | O_CLOEXEC, 0666);
  if (lock < 0)
    die_errno("cannot write %s.lock", home);
  if (flock(lock, LOCK_EX | LOCK_NB) != 0)
    die("another rootbench is working on %s", program);
  remove_tree(home);
  if (homes.count == 0)
    atexit(remove_homes);
  list_add(&homes, home);
}

static void copy_folder(struct site *site) {
  const char *folder = format("%s/copy", site->work);
  struct outcome copied = process_run((struct process){
      .argv = LIST("cp", "-RL", "--no-preserve=ownership", site->project.folder, folder)});
  if (!outcome_ok(&copied))
    die("cannot copy %s: %s", site->project.folder, outcome_text(&copied));
  site->project.folder = folder;
}

/* It is about to be made again, so it must not be one of the system's commands. */
static const char *built_program(const struct project *project) {
  const char *named = project_program(project), *program = real_path(named);
  if (!program || access(program, X_OK) != 0 || folder_has(program, "."))
    die("the %sbuild made no executable %s. Name the file that it links, such as "
        "_build/default/main.exe, and not a command that runs it",
        project->is_other ? "other " : "", named);
  struct list commands = list_split(getenv("PATH") ? getenv("PATH") : "", ":");
  for (size_t i = 0; !after(program, format("%s/", project->folder)) && i < commands.count; i++) {
    const char *command = real_path(format("%s/%s", commands.items[i], basename(named)));
    if (command && same(command, program))
      die("%s is an installed command. Name the file that the build links", named);
  }
  return program;
}

struct site *site_open(const struct project *project, const char *source) {
  static int opened;
  if (matches("*dune *([a-z0-9@./_= -]) @(-w|--watch)?([ ;]*)", project->build))
    die("the build command never ends in dune's watch mode; leave out -w or --watch");
  process_on_interrupt("\nrootbench: stopped; nothing was measured\n");
  if (*project->needs)
    tree_need(project->needs);
  struct description tree = tree_build((struct order){.source = source});
  const char *program = project_program(project);
  const char *home = format("%s/projects/%016" PRIx64, tree.build_dir, text_digest(program));
  take_home(home, program);
  struct site *site = NEW(struct site);
  *site = (struct site){.project = *project,
                        .source = source,
                        .library = tree.prefix,
                        .work = format("%s/%d", home, ++opened),
                        .swappable = NEW(struct command)};
  site->unstripped = format("%s/unstripped", site->work);
  make_directories(site->work);
  if (project->copy)
    copy_folder(site);
  fprintf(stderr, "Building %s: %s\n", basename(program), project->build);
  struct outcome built = process_run(build_process(site, NULL));
  if (!outcome_ok(&built))
    die("the %sbuild failed (%s); nothing was measured", project->is_other ? "other " : "",
        outcome_text(&built));
  site->program = built_program(&site->project);
  const char *tools = site_tools(site, LIST("spy.so", "launch"), "", NULL);
  site->spy = format("%s/spy.so", tools);
  site->launch = format("%s/launch", tools);
  watch_link(site);
  const char *comment =
      process_run((struct process){.argv = LIST("readelf", "-p.comment", site->unstripped)}).output;
  site->uses_lld = strstr(comment, " LLD ");
  site->uses_mold = strstr(comment, " mold ");
  site->namespaced =
      symbols_of(LIST("--defined-only", site->unstripped), "[A-Za-z0-9_]+_boxroot_teardown");
  return site;
}

const char *site_tools(const struct site *site, struct list names, const char *params,
                       const struct scope *scope) {
  struct order order = {site->source, PROJECT_VARIANT, params, .scope = scope};
  for (size_t i = 0; i < names.count; i++)
    list_add_format(&order.programs, TOOLS "/%s", names.items[i]);
  return format("%s/" TOOLS, tree_build(order).bin);
}

const char *site_tool(const struct site *site, const char *name) {
  return format("%s/%s", site_tools(site, LIST(name), "", NULL), name);
}

struct symbols symbols_of(struct list arguments, const char *names) {
  FILE *listing = tmpfile(); /* which may be longer than a program's output may */
  if (!listing)
    die_errno("cannot make a temporary file");
  struct list argv = LIST(
      "bash", "-c",
      format("nm -P \"$@\" | grep -E \"^($0) [^ ] \" >&%d; (($? < 2))", fileno(listing)), names);
  list_extend(&argv, &arguments);
  struct outcome listed = process_run((struct process){.argv = argv});
  if (!outcome_ok(&listed))
    die("cannot list the symbols of %s: %s", list_join(&arguments, " "), outcome_text(&listed));
  char *rest = read_file(format("/proc/self/fd/%d", fileno(listing)), SIZE_MAX, NULL);
  fclose(listing);
  struct symbols symbols = {0};
  for (char *line; *(line = strsep(&rest, "\n"));) {
    struct symbol *symbol = PUSH(symbols.items, symbols.count);
    symbol->name = strsep(&line, " ");
    symbol->type = *line;
    symbol->address = strtoull(line + 1, &line, 16);
    symbol->size = strtoull(line, NULL, 16);
  }
  return symbols;
}

const struct symbol *symbol_named(struct symbols symbols, const char *name) {
  for (size_t i = 0; i < symbols.count; i++)
    if (same(symbols.items[i].name, name))
      return &symbols.items[i];
  return NULL;
}

/* Our words, with those of each @FILE. lld fetches what a wrapper calls, and takes it amiss if it
   is told to fetch a function that the program lacks. */
static struct list expanded(const struct site *site, struct list words) {
  struct list all = {0};
  for (size_t i = 0; i < words.count; i++) {
    const char *word = words.items[i], *fetch = strstr(word, ",--undefined=");
    struct list more =
        *word == '@' ? expanded(site, list_split(read_file(word + 1, MAX_FILE_BYTES, NULL), BLANKS))
        : fetch && after(word, "-Wl,--wrap=") && site->uses_lld
            ? LIST(format("%.*s", (int)(fetch - word), word))
            : LIST(word);
    list_extend(&all, &more);
  }
  return all;
}

/* The build's own options may undo a --defsym. */
static void require_swapped(const struct site *site, const struct relink *link) {
  struct list words = expanded(site, link->first), last = expanded(site, link->last);
  struct list names = {0}, missed = {0};
  list_extend(&words, &last);
  for (size_t i = 0; i < words.count; i++) {
    const char *text = after(words.items[i], "-Wl,--defsym=");
    struct list pair = list_split(text ? text : "", "=");
    list_extend(&names, &pair);
  }
  if (names.count == 0)
    return;
  struct symbols symbols = symbols_of(LIST("--defined-only", link->output), list_join(&names, "|"));
  for (size_t i = 0; i + 1 < names.count; i += 2) {
    const struct symbol *name = symbol_named(symbols, names.items[i]);
    const struct symbol *ours = symbol_named(symbols, names.items[i + 1]);
    if (!ours || (name && name->address != ours->address))
      list_add(&missed, names.items[i]);
  }
  if (missed.count > 0)
    die("the swap did not happen in %s, for: %s", link->output, list_join(&missed, " "));
}

/* The executable is elsewhere, and must still find the libraries beside the program. */
static const char *with_origin(const char *word, const char *program) {
  const char *found = strstr(word, "$ORIGIN"), *at = found ? found : strstr(word, "${ORIGIN}");
  return !at ? word
             : format("%.*s%.*s%s", (int)(at - word), word, (int)(basename(program) - program - 1),
                      program, with_origin(at + strlen(found ? "$ORIGIN" : "${ORIGIN}"), program));
}

static struct child linker_for(const struct site *site, struct relink link) {
  if (link.replaces_inlined && !site->swappable->compiler)
    *site->swappable = link_without_inlining(site);
  link.first = expanded(site, link.first);
  link.last = expanded(site, link.last);
  make_directories(format("%.*s", (int)(basename(link.output) - link.output), link.output));
  struct process process =
      command_again(site, link.replaces_inlined ? site->swappable : site->link, link);
  for (const char **word = process.argv.items; *word; word++)
    *word = with_origin(*word, site->program);
  if (link.drops_debugging && !site->uses_mold)
    list_add(&process.argv, "-Wl,-S");
  return child_prepare(process);
}

static void link_side_by_side(void *state) {
  for (struct child *linker = state; linker->process.argv.count; linker++)
    child_start(linker);
  for (struct child *linker = state; linker->process.argv.count; linker++)
    child_wait(linker, INFINITY);
}

void site_link(const struct site *site, const struct relink *links, size_t count) {
  size_t most = MIN(sysconf(_SC_NPROCESSORS_ONLN), MOST_LINKERS);
  for (size_t batch; (batch = MIN(count, most)) > 0; count -= batch, links += batch) {
    struct child linkers[MOST_LINKERS + 1] = {0};
    for (size_t i = 0; i < batch; i++)
      linkers[i] = linker_for(site, links[i]);
    supervise(link_side_by_side, linkers, sizeof linkers, &linkers->process);
    for (size_t i = 0; i < batch; i++) {
      struct outcome linked = child_outcome(&linkers[i]);
      if (!outcome_ok(&linked))
        die("cannot link %s; nothing was measured. The build must use the OCaml in %s, or --ocaml "
            "name the one that it uses. The linker said:\n%.4000s",
            after(links[i].output, site->work) + 1, site->library, linked.errors);
      if (links[i].drops_debugging && site->uses_mold) /* whose -S drops the symbols too */
        process_run((struct process){.argv = LIST("strip", "-S", links[i].output)});
      require_swapped(site, &links[i]);
    }
  }
}

struct process site_invocation(const struct site *site, const char *executable,
                               const struct pair *settings, size_t count) {
  struct list words = project_words(&site->project, settings, count);
  struct list argv = LIST(site->launch, words.items[0],
                          same(site->project.check, "status") ? "/dev/null" : "-", executable);
  for (size_t i = 1; i < words.count; i++)
    list_add(&argv, words.items[i]);
  return (struct process){.argv = argv, .directory = site->project.folder};
}
