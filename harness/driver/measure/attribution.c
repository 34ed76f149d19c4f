/* Says what a stack was doing. It knows no strategy by name: the runtime's functions are those of
   the compiler's archives, the workload's are known by their files, and any other C function of the
   program belongs to the strategy. So it holds for outside strategies and patched compilers too. */
#include "driver/measure/sampling.h"

enum owner {
  CALLER, /* it works for whoever called it, as malloc does */
  PROGRAM,
  ROOTS,
  PROGRAM_OR_ROOTS, /* only the second is called by a collection */
  MINOR_GC,
  MAJOR_GC,
  EITHER_GC, /* both collections use it */
};

/* By source file. The rest of the runtime works for its caller. */
static const struct {
  const char *source;
  enum owner owner;
} runtime_sources[] = {
    {"globroots.c", ROOTS},     {"skiplist.c", ROOTS},        {"minor_gc.c", MINOR_GC},
    {"major_gc.c", MAJOR_GC},   {"compact.c", MAJOR_GC},      {"roots.c", EITHER_GC},
    {"roots_nat.c", EITHER_GC}, {"shared_heap.c", EITHER_GC}, {"freelist.c", EITHER_GC}};

/* The C compiler names its copies of a function f.part.0, f.cold and so on. */
static const char *before_dot(const char *name) {
  return format("%.*s", (int)strcspn(name, "."), name);
}

/* nm prints "member.o:" or "archive[member.o]:", and then a line "name type ..." for each symbol.
 */
static void add_functions(struct map *functions, const char *path) {
  struct outcome nm = process_run(
      (struct process){.argv = LIST("nm", "--portability", "--defined-only", "--", path)});
  if (!outcome_ok(&nm))
    die("nm cannot read %s: %s", path, outcome_text(&nm));
  const char *source = "";
  struct list lines = list_split(nm.output, "\n");
  for (size_t i = 0; i < lines.count; i++) {
    const char *line = lines.items[i], *blank = strchr(line, ' ');
    if (line[strlen(line) - 1] == ':') {
      const char *bracket = strrchr(line, '[');
      source = format("%s.c", before_dot(bracket ? bracket + 1 : line));
    } else if (blank && strchr("tTW", blank[1])) {
      const char *name = format("%.*s", (int)(blank - line), line);
      map_set(functions, before_dot(name), source);
    }
  }
}

struct owners owners_find(const char *program, const char *library,
                          const struct workload *workload) {
  struct owners owners = {.workload_paths =
                              LIST("/harness/probe/", format("/workloads/%s/", workload->name))};
  if (workload->is_outside)
    list_add_format(&owners.workload_paths, "%s/", workload->folder);
  add_functions(&owners.linked, program);
  struct list archives = LIST("libunix.a", "libunixnat.a", "libthreadsnat.a", "libasmrun.a");
  for (size_t i = 0; i < archives.count; i++)
    if (folder_has(library, archives.items[i]))
      add_functions(&owners.runtime, format("%s/%s", library, archives.items[i]));
  return owners;
}

/* Of boxroot.h, or of the runtime's global roots, which a strategy may replace. */
static bool is_root_function(const char *name) {
  return after(name, "boxroot_") ||
         (after(name, "caml_") && strstr(name, "global_") && strstr(name, "root"));
}

/* NULL unless it is the runtime's. A strategy may have a static function of the same name. */
static const char *runtime_source(const struct owners *owners, const struct frame *frame) {
  const char *source = map_get(&owners->runtime, before_dot(frame->function));
  const char *extension = strrchr(frame->file, '.');
  if (source && extension && same(extension, ".c") && !same(basename(frame->file), source))
    return NULL;
  return source;
}

static enum owner owner_of(const struct owners *owners, const struct frame *frame) {
  const char *name = frame->function, *source = runtime_source(owners, frame);
  if (is_root_function(name))
    return ROOTS;
  for (size_t i = 0; source && i < COUNT_OF(runtime_sources); i++)
    if (same(source, runtime_sources[i].source))
      return runtime_sources[i].owner;
  /* What the program lacks was inlined, or is in a shared library. _start is the C library's. */
  if (source || *name == '_' || !map_get(&owners->linked, before_dot(name)))
    return CALLER;
  if (after(name, "caml"))
    return PROGRAM;
  /* binutils 2.40 loses the file of the first functions of a program that was linked with LTO. */
  if (strstr(frame->file, "<artificial>"))
    return PROGRAM_OR_ROOTS;
  if (strstr(frame->file, "/harness/probe/roots/")) /* the stubs of the module Root */
    return ROOTS;
  for (size_t i = 0; i < owners->workload_paths.count; i++)
    if (strstr(frame->file, owners->workload_paths.items[i]))
      return PROGRAM;
  return ROOTS;
}

/* Goes outwards, up to the program's own code. Work on roots is a scan if a collection called it,
 * and includes what it has the collector do, such as promoting a value. */
enum time_part part_of(const struct owners *owners, const struct stack *stack) {
  bool in_roots = false, may_be_scan = false, in_collector = false;
  for (size_t i = 0; i < stack->count; i++) {
    enum owner owner = owner_of(owners, &stack->frames[i]);
    if (owner == PROGRAM)
      break;
    if (may_be_scan && owner == MINOR_GC)
      return PART_MINOR_SCAN;
    if (may_be_scan && owner == MAJOR_GC)
      return PART_MAJOR_SCAN;
    if (owner == ROOTS)
      in_roots = may_be_scan = true;
    else if (owner == PROGRAM_OR_ROOTS)
      may_be_scan = true;
    else if (owner != CALLER)
      in_collector = true;
  }
  if (in_roots)
    return PART_CALLS;
  return in_collector ? PART_OTHER_GC : PART_PROGRAM;
}
