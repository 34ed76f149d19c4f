#include "try/side.h"

#define TOOLS "try.tools"

/* ocaml-boxroot's inline functions end in these calls. */
#define SLOW_PATHS " (bxr|boxroot)_(create|alloc_slot|modify|delete)_slow$"

const char *side_tools(const struct side *side, struct list names, const char *params,
                       const struct scope *scope) {
  struct order order = {side->toolchain->source, PROJECT_VARIANT, params, .scope = scope};
  for (size_t i = 0; i < names.count; i++)
    list_add_format(&order.programs, TOOLS "/%s", names.items[i]);
  return format("%s/" TOOLS, tree_build(order).bin);
}

/* In assembly, which the compilers of C and of C++ read alike. */
const char *side_report_source(const struct side *side, const char *name) {
  const char *path = format("%s/%s.s", side->reports, name);
  write_file(path, format(".section .rodata\n.globl rootbench_report\n.hidden rootbench_report\n"
                          "rootbench_report: .asciz \"%s/%s\"\n"
                          ".section .note.GNU-stack,\"\",%%progbits\n",
                          side->reports, name));
  return path;
}

static struct process build_process(const struct side *side) {
  struct list environment = {0};
  list_extend(&environment, &side->environment);
  list_extend(&environment, &side->injection.environment);
  return private_copy_build(&side->copy, side->manifest->build, &environment);
}

struct side *side_build(const struct manifest *manifest, const struct toolchain *toolchain,
                        struct private_copy copy, bool is_other, bool replaces_inlined) {
  struct side *side = NEW(struct side);
  *side = (struct side){.manifest = manifest,
                        .toolchain = toolchain,
                        .title = is_other ? "the other build" : "the build",
                        .copy = copy,
                        .environment = environment_of_user(toolchain->source),
                        .reports = scratch_folder("reports"),
                        .saved = scratch_folder("saved")};
  side->injection = injection_open(scratch_folder("injection"), toolchain->prefix,
                                   environment_value(&side->environment, "PATH"), replaces_inlined);
  const char *tools = side_tools(side, LIST("launch", "witness.o"), "", NULL);
  const char *witness = format("%s/witness.o", tools);
  side->launch = format("%s/launch", tools);
  struct addition witnesses[] = {
      {SLOW_PATHS, .last = LIST(witness, side_report_source(side, "inlining"))},
      {NULL, .last = LIST(witness, side_report_source(side, "started"))}};
  injection_add(&side->injection, witnesses, COUNT_OF(witnesses));
  fprintf(stderr, "Running %s in a private copy: %s\n", side->title, manifest->build);
  struct outcome built = process_run(build_process(side));
  if (!outcome_ok(&built))
    die("%s failed (%s) in a copy of %s; nothing was measured", side->title, outcome_text(&built),
        copy.original);
  mirror(copy.root, side->saved);
  write_file(format("%s/inlining", side->reports), "");
  write_file(format("%s/started", side->reports), "");
  return side;
}

/* Returns whether the witnesses' report names any. */
static bool add_executables(struct side *side, const char *name) {
  const char *report = format("%s/%s", side->reports, name);
  size_t size;
  const char *bytes = read_file(report, SIZE_MAX, &size);
  unlink(report);
  struct list paths = list_of_nul_ended(bytes, size);
  for (size_t i = 0; i < paths.count; i++) {
    const char *path = paths.items[i];
    const char *inside = path_below(path, side->copy.root);
    if (!inside || !folder_has(side->saved, inside))
      die("the command runs %s, which is not where %s left it in the project; nothing was measured",
          path, side->title);
    list_add_new(&side->executables, inside);
  }
  return size > 0;
}

/* Moves the executables out of that folder. */
static const char *take_version(const struct side *side, const char *root) {
  const char *version = scratch_folder("version");
  for (size_t i = 0; i < side->executables.count; i++) {
    const char *name = side->executables.items[i];
    if (rename(format("%s%s", root, name), format("%s/%zu", version, i)) != 0)
      die("%s did not make %s again once it was removed; nothing was measured", side->title,
          name + 1);
  }
  return version;
}

void side_learn_executables(struct side *side) {
  side->inlines = add_executables(side, "inlining");
  add_executables(side, "started");
  if (side->executables.count == 0)
    die("the command runs no native OCaml executable that %s links; nothing was measured. It may "
        "be bytecode, an installed program, or linked by a C compiler that is not found on PATH",
        side->title);
  side->witnessed = take_version(side, side->saved);
}

void side_restore(const struct side *side, const char *version, const char *root) {
  mirror(side->saved, root);
  if (!version)
    return;
  for (size_t i = 0; i < side->executables.count; i++) {
    const char *path = format("%s%s", root, side->executables.items[i]);
    if (link(format("%s/%zu", version, i), path) != 0)
      die_errno("cannot write %s", path);
  }
}

/* The runtime has that text, even once it is stripped. What came with the project is older. */
static void remove_ocaml_executables(const struct side *side) {
  const char *script = "find . -type f -perm -u+x -newermt 1981-01-01 -exec grep -l -Z -F "
                       "OCAMLRUNPARAM {} +";
  struct outcome found =
      process_run((struct process){.argv = LIST("sh", "-c", script), .directory = side->copy.root});
  struct list names = list_of_nul_ended(found.output, found.output_size);
  for (size_t i = 0; i < names.count; i++) {
    const char *path = format("%s/%s", side->copy.root, names.items[i]);
    if (is_compiled(path))
      unlink(path);
  }
}

static const char *build_again(const struct side *side, bool everything) {
  side_restore(side, NULL, side->copy.root);
  if (everything)
    remove_ocaml_executables(side);
  struct process process = build_process(side);
  process.show_output = false;
  struct outcome built = process_run(process);
  if (!outcome_ok(&built))
    die("%s failed when it was run again to link our code; nothing was measured. It must use the "
        "OCaml in %s, or --ocaml name the one that it uses. It said:\n%.2000s%.4000s",
        side->title, side->toolchain->prefix, built.output, built.errors);
  return take_version(side, side->copy.root);
}

/* The first executable that is still that of the first build; or NULL. */
static const char *left_as_it_was(const struct side *side, const char *version) {
  for (size_t i = 0; i < side->executables.count; i++)
    if (file_digest(format("%s/%zu", version, i)) ==
        file_digest(format("%s/%zu", side->witnessed, i)))
      return side->executables.items[i];
  return NULL;
}

const char *side_link(struct side *side, struct addition addition) {
  injection_add(&side->injection, &addition, 1);
  /* A build that installs must not leave a witness in any program. */
  bool is_plain = addition.first.count + addition.last.count == 0;
  const char *version = build_again(side, side->runs_copies || is_plain);
  if (left_as_it_was(side, version) && !side->runs_copies) {
    side->runs_copies = true;
    version = build_again(side, true);
  }
  if (left_as_it_was(side, version))
    die("%s does not link %s again once it is removed, but takes it from a cache; turn that off",
        side->title, left_as_it_was(side, version) + 1);
  return version;
}

uint64_t side_digest(const struct side *side, const char *version) {
  const char *stripped = format("%s/stripped", side->reports);
  uint64_t sum = 0;
  for (size_t i = 0; i < side->executables.count; i++) {
    const char *file = format("%s/%zu", version, i);
    struct outcome outcome = process_run(
        (struct process){.argv = LIST("strip", "-R", ".note.gnu.build-id", "-o", stripped, file)});
    sum += file_digest(outcome_ok(&outcome) ? stripped : file);
  }
  return sum;
}
