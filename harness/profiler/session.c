#include "profiler/session.h"

#include <dlfcn.h>
#include <inttypes.h>
#include <limits.h>
#include <link.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "profiler/ledger.h"
#include "profiler/stopwatch.h"

bool profiler_is_on;
static char path[PATH_MAX];

/* An implementation of boxroot.h is linked, but no call of it could be wrapped: its callers are in
 * one object with it, or there are none. dropin's archive has one that nobody need call. */
__attribute__((weak)) void boxroot_teardown(void), *__wrap_boxroot_create(value);
static bool may_hide_boxroots(void) {
  return boxroot_teardown != NULL && __wrap_boxroot_create == NULL && !profiler_has_dropin();
}

void profiler_give_up(const char *reason) {
  fprintf(stderr, "rootbench: the profiler gives up: %s\n", reason);
  _exit(EXIT_FAILURE);
}

static void turn_off(void) { profiler_is_on = false; }

/* With that priority it runs before the program's constructors, and `finish` after the rest. */
__attribute__((constructor(101))) static void start(void) {
  const char *folder = getenv("ROOTBENCH_PROFILE");
  if (folder == NULL)
    return;
  snprintf(path, sizeof path, "%s/%ld.json", folder, (long)getpid());
  pthread_atfork(NULL, NULL, turn_off);
  profiler_is_on = true;
}

/* The first object is the executable. */
static int note_load_address(struct dl_phdr_info *object, size_t size, void *address) {
  (void)size;
  *(uintptr_t *)address = object->dlpi_addr;
  return 1;
}

static const char *flag(bool set) { return set ? "true" : "false"; }

/* The driver reads the executable's symbols. This serves for a call from a shared object. */
static const char *exported_name(uintptr_t address) {
  Dl_info found;
  return dladdr((void *)address, &found) && found.dli_sname != NULL ? found.dli_sname : "";
}

static void write_site(FILE *file, const struct call_site *site, uintptr_t load_address) {
  static const char *const kinds[] = {"plain", "generational", "boxroot"};
  /* One byte back is within the call, and so on its line. */
  fprintf(file,
          "{\"function\": \"%s\", \"address\": \"%#" PRIxPTR
          "\", \"kind\": \"%s\", \"is_plain\": %s, \"is_global\": %s, "
          "\"assigned\": %s, \"made\": %" PRIu64 ", \"peak\": %" PRIu64 ", \"left\": %" PRIu64
          ", \"lifetimes\": %" PRIu64 ", \"longest_lifetime\": %" PRIu64 "}",
          exported_name(site->return_address - 1), site->return_address - 1 - load_address,
          kinds[site->kind], flag(site->kind == PLAIN_ROOT), flag(site->kind != BOXED_ROOT),
          flag(site->assigned), site->made, site->peak, site->live, site->lifetimes,
          site->longest_lifetime);
}

static void write_times(FILE *file, struct times times) {
  static const char *const names[ACTIVITIES] = {
      [IN_PROGRAM] = "elsewhere",
      [IN_PROFILER] = "profiler",
      [IN_GLOBAL_ROOT_CALL] = "global_calls",
      [IN_GLOBAL_ROOT_MINOR_SCAN] = "global_minor_scans",
      [IN_GLOBAL_ROOT_MAJOR_SCAN] = "global_major_scans",
      [IN_BOXROOT_CALL] = "handle_calls",
      [IN_BOXROOT_MINOR_SCAN] = "handle_minor_scans",
      [IN_BOXROOT_MAJOR_SCAN] = "handle_major_scans",
  };
  for (int i = 0; i < ACTIVITIES; i++)
    fprintf(file, "\"%s\": %" PRId64 ",\n", names[i], times.spent[i]);
  fprintf(file, "\"clock_cost\": %" PRId64 ",\n", times.clock_cost);
}

/* A signal handler that exits may have interrupted a change to the ledger. */
__attribute__((destructor(101))) static void finish(void) {
  if (!profiler_is_on || profiler_activity() == IN_PROFILER)
    return;
  struct times times = profiler_times();
  struct accounts accounts = profiler_close_ledger();
  uintptr_t load_address = 0;
  dl_iterate_phdr(note_load_address, &load_address);

  FILE *file = fopen(path, "w");
  if (file == NULL) {
    perror(path);
    return;
  }
  fprintf(file, "{\"minor_collections\": %" PRIu64 ", \"major_cycles\": %" PRIu64 ",\n",
          accounts.minor_collections, accounts.major_cycles);
  fprintf(file, "\"is_redirected\": %s, \"may_hide_handles\": %s,\n", flag(profiler_has_dropin()),
          flag(may_hide_boxroots()));
  write_times(file, times);
  fputs("\"sites\": [", file);
  for (size_t i = 0; i < accounts.site_count; i++) {
    fputs(i == 0 ? "\n" : ",\n", file);
    write_site(file, &accounts.sites[i], load_address);
  }
  fputs("]}\n", file);
  if (fclose(file) != 0)
    perror(path);
}
