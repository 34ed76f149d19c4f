/* Stands before the functions that make roots, and notes each place that calls one: a line in its
 * report, with the interface and the place's distance from survey_origin. The report is open only
 * while a line is written, since the program may close any descriptor, and end in any way. */
#include <boxroot.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdio.h>

#include "project/report_path.h"

#pragma GCC diagnostic ignored "-Wmissing-prototypes"

/* The runtime makes roots in far fewer places, so so many include one of the program's. */
enum { MAX_PLACES = 64 };

boxroot surveyed_create(value v);
void surveyed_register(value *root);
void surveyed_register_generational(value *root);

const char survey_origin = 0;
static _Atomic(const char *) header_places[MAX_PLACES], runtime_places[MAX_PLACES];

static void note(const char *interface, _Atomic(const char *) *places, const char *place) {
  for (size_t i = 0; i < MAX_PLACES && places[i] != place; i++)
    if (!places[i] && atomic_compare_exchange_strong(&places[i], &(const char *){NULL}, place)) {
      int file = open(report_path((char[PATH_MAX]){0}), O_WRONLY | O_APPEND | O_CLOEXEC);
      dprintf(file, "%s %ld\n", interface, (long)((intptr_t)place - (intptr_t)&survey_origin));
      close(file);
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
