/* The entry point, and what the suite asks of the process. */
#include "stubs.h"

#include <caml/callback.h>
#include <jansson.h>
#include <malloc.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>

/* The runtime leaks by design, has its own signal stacks, and holds mutexes across threads. */
const char *__asan_default_options(void);
const char *__asan_default_options(void) { return "detect_leaks=0:use_sigaltstack=0"; }
const char *__tsan_default_options(void);
const char *__tsan_default_options(void) {
  return "halt_on_error=1:detect_deadlocks=0:report_thread_leaks=0:atexit_sleep_ms=0";
}

/* TSan counts the mapping of the OCaml heap as a write, but cannot see the heap being shared. */
const char *__tsan_default_suppressions(void);
const char *__tsan_default_suppressions(void) { return "race:caml_plat_mem_map\n"; }

/* Defined by each sanitizer's library. */
__attribute__((weak)) void __sanitizer_print_stack_trace(void);

STUB(sanitized, value unit) { return Val_bool(__sanitizer_print_stack_trace != NULL); }

/* A scenario's process dumps no core and does not outlive the runner. */
STUB(confine, value unit) {
  setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  return Val_unit;
}

STUB(trim_malloc, value unit) {
  malloc_trim(0);
  return Val_unit;
}

/* Prints an array of pairs of ASCII strings as one line of JSON. */
STUB(print_json, value fields) {
  json_t *object = json_object();
  for (mlsize_t i = 0; i < Wosize_val(fields); i++) {
    value pair = Field(fields, i);
    json_object_set_new(object, String_val(Field(pair, 0)),
                        json_string(String_val(Field(pair, 1))));
  }
  json_dumpf(object, stdout, JSON_COMPACT);
  json_decref(object);
  return Val_bool(putchar('\n') != EOF && fflush(stdout) == 0);
}

int main(int argc, char **argv) {
  (void)argc;
  setenv("OCAMLRUNPARAM", "v=0", 0); /* the debug runtime is talkative */
  caml_startup(argv);
  return 0;
}
