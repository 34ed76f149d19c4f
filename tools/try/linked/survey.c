/* Stands before the functions that make roots, and notes each place that calls one: a line in its
 * report, with the interface, the call's address in the file, and the executable. */
#include <boxroot.h>
#include <link.h>
#include <stdatomic.h>

#include "try/linked/report.h"

#pragma GCC diagnostic ignored "-Wmissing-prototypes"

/* The runtime makes roots in far fewer places, so so many include one of the program's. */
enum { MAX_PLACES = 64 };

boxroot surveyed_create(value v);
void surveyed_register(value *root);
void surveyed_register_generational(value *root);

static _Atomic(const char *) header_places[MAX_PLACES], runtime_places[MAX_PLACES];

/* The first object is the executable. */
static int find_load_address(struct dl_phdr_info *object, size_t size, void *address) {
  (void)size;
  *(uintptr_t *)address = object->dlpi_addr;
  return 1;
}

static void note(const char *interface, _Atomic(const char *) *places, const char *place) {
  for (size_t i = 0; i < MAX_PLACES && places[i] != place; i++)
    if (!places[i] && atomic_compare_exchange_strong(&places[i], &(const char *){NULL}, place)) {
      uintptr_t loaded_at = 0;
      dl_iterate_phdr(find_load_address, &loaded_at);
      char words[64];
      snprintf(words, sizeof words, "%s %jx ", interface,
               (uintmax_t)((uintptr_t)place - 1 - loaded_at));
      report_executable(words, '\n');
      return;
    }
}

boxroot candidate_boxroot_create(value v) {
  note("header", header_places, __builtin_return_address(0));
  return surveyed_create(v);
}

void boxroot_dropin_register(value *root) {
  note("runtime", runtime_places, __builtin_return_address(0));
  surveyed_register(root);
}

void boxroot_dropin_register_generational(value *root) {
  note("runtime", runtime_places, __builtin_return_address(0));
  surveyed_register_generational(root);
}
