#include "checker/base/memory.h"

#include <inttypes.h>
#include <link.h>
#include <stdio.h>
#include <string.h>
#include <sys/uio.h>
#include <unistd.h>

#include "checker/base/frame.h"
#include "checker/base/heap.h"

/* make-runtime gathers the variables of the runtime, and ours. */
extern char __start_runtime_data[], __stop_runtime_data[], __start_runtime_bss[],
    __stop_runtime_bss[];

static _Thread_local range_visitor *visitor;

static void visit_around(uintptr_t start, uintptr_t end, const char *gap, const char *gap_end,
                         range_visitor *visit) {
  if (start < (uintptr_t)gap)
    visit(start, end < (uintptr_t)gap ? end : (uintptr_t)gap);
  if (end > (uintptr_t)gap_end)
    visit(start > (uintptr_t)gap_end ? start : (uintptr_t)gap_end, end);
}

static void visit_outside_bss(uintptr_t start, uintptr_t end) {
  visit_around(start, end, __start_runtime_bss, __stop_runtime_bss, visitor);
}

static void visit_outside_runtime(uintptr_t start, uintptr_t end) {
  visit_around(start, end, __start_runtime_data, __stop_runtime_data, visit_outside_bss);
}

/* ---- Variables ---- */

struct range {
  uintptr_t start, end;
};

/* The part that the loader has made constant holds its own pointers to OCaml's constants. */
static int find_variables(struct dl_phdr_info *object, size_t size, void *found) {
  (void)size;
  struct range writable = {0};
  uintptr_t constants_end = 0;
  bool is_ours = false;
  for (const ElfW(Phdr) *part = object->dlpi_phdr; part < object->dlpi_phdr + object->dlpi_phnum;
       part++) {
    uintptr_t start = object->dlpi_addr + part->p_vaddr, end = start + part->p_memsz;
    if (part->p_type == PT_GNU_RELRO)
      constants_end = end;
    if (part->p_type == PT_LOAD && start <= (uintptr_t)__start_runtime_data &&
        (uintptr_t)__start_runtime_data < end) {
      writable = (struct range){start, end};
      is_ours = true;
    }
  }
  if (is_ours && constants_end != 0) {
    if (writable.start < constants_end)
      writable.start = constants_end;
    *(struct range *)found = writable;
  }
  return is_ours;
}

static struct range variables;

__attribute__((constructor(102))) static void note_variables(void) {
  dl_iterate_phdr(find_variables, &variables);
}

void checker_visit_variables(range_visitor *visit) {
  visitor = visit;
  checker_visit_outside_static(variables.start, variables.end, visit_outside_runtime);
}

/* ---- All memory ---- */

static void (*word_visitor)(uintptr_t word, uintptr_t where);
static bool has_failed;

/* Another thread may unmap it meanwhile. */
static void read_range(uintptr_t start, uintptr_t end) {
  static uintptr_t words[1 << 13];
  for (start = (start + sizeof *words - 1) & -sizeof *words; start < end; start += sizeof words) {
    size_t size = end - start < sizeof words ? end - start : sizeof words;
    struct iovec to = {words, size}, from = {(void *)start, size};
    if (process_vm_readv(getpid(), &to, 1, &from, 1, 0) != (ssize_t)size) {
      has_failed = true;
      return;
    }
    for (size_t i = 0; i < size / sizeof *words; i++)
      if (words[i] != 0)
        word_visitor(words[i], start + i * sizeof *words);
  }
}

/* The tool's own mappings are marked as not to be dumped. */
static void visit_mapping(struct range mapping, const char *flags, uintptr_t stack) {
  enum { LARGEST = 1 << 30 };
  if (strstr(flags, " wr") == NULL || strstr(flags, " sh") != NULL || strstr(flags, " dd") != NULL)
    return;
  if (mapping.start <= stack && stack < mapping.end && checker_is_on_stack(mapping.start))
    mapping.start = stack;
  if (mapping.end - mapping.start > LARGEST)
    has_failed = true;
  else
    visit_outside_runtime(mapping.start, mapping.end);
}

bool checker_visit_all_words(uintptr_t stack, void (*visit)(uintptr_t word, uintptr_t where)) {
  FILE *mappings = fopen("/proc/self/smaps", "re");
  if (mappings == NULL)
    return false;
  word_visitor = visit;
  visitor = read_range;
  has_failed = false;
  struct range mapping = {0};
  bool is_touched = false;
  for (char line[PAGE]; fgets(line, sizeof line, mappings) != NULL;) {
    char *rest;
    uintptr_t start = strtoumax(line, &rest, 16);
    if (*rest == '-') {
      mapping = (struct range){start, strtoumax(rest + 1, NULL, 16)};
      is_touched = false;
    } else if (strncmp(line, "Rss:", strlen("Rss:")) == 0 ||
               strncmp(line, "Swap:", strlen("Swap:")) == 0) {
      is_touched |= strtoumax(strchr(line, ':') + 1, NULL, 10) > 0;
    } else if (strncmp(line, "VmFlags:", strlen("VmFlags:")) == 0 && is_touched) {
      visit_mapping(mapping, line, stack);
    }
  }
  fclose(mappings);
  return !has_failed;
}
