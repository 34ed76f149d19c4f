/* Stands before the functions that make roots, and notes each place that calls one: a line in the
 * file $ROOTBENCH_REPORT, with the interface and the place's distance from survey_origin. Lines are
 * written at once, since the program may end in any way. */
#include <boxroot.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#pragma GCC diagnostic ignored "-Wmissing-prototypes"

/* The runtime makes roots in far fewer places, so so many include one of the program's. */
enum { MAX_PLACES = 64 };

boxroot surveyed_create(value v);
void surveyed_register(value *root);
void surveyed_register_generational(value *root);

const char survey_origin = 0;

struct interface {
  const char *name;
  _Atomic(const char *) places[MAX_PLACES];
};
static struct interface header = {.name = "header"}, runtime = {.name = "runtime"};

static void write_line(const struct interface *interface, const char *place) {
  const char *path = getenv("ROOTBENCH_REPORT");
  int file = path ? open(path, O_WRONLY | O_APPEND | O_CLOEXEC) : -1;
  dprintf(file, "%s %ld\n", interface->name, (long)((intptr_t)place - (intptr_t)&survey_origin));
  close(file);
}

static void note(struct interface *interface, const char *place) {
  for (size_t i = 0; i < MAX_PLACES && interface->places[i] != place; i++)
    if (atomic_compare_exchange_strong(&interface->places[i], &(const char *){NULL}, place)) {
      write_line(interface, place);
      return;
    }
}

boxroot candidate_boxroot_create(value v) {
  note(&header, __builtin_return_address(0));
  return surveyed_create(v);
}

void boxroot_dropin_register(value *root) {
  note(&runtime, __builtin_return_address(0));
  surveyed_register(root);
}

void boxroot_dropin_register_generational(value *root) {
  note(&runtime, __builtin_return_address(0));
  surveyed_register_generational(root);
}
