/* A strategy in three functions: generational global roots that are recycled, never removed.
 * docs/benchmarking.md says how to test and measure it. */
#include <pthread.h>
#include <stdlib.h>

#include <boxroot.h>
#include <caml/memory.h>

/* A handle is the address of the word that holds the value, so `v` comes first. */
struct cell {
  value v;
  struct cell *next_spare;
};

/* Any thread may delete, hence the mutex. It is never held while the collector can run. */
static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static struct cell *spares;

static struct cell *take_spare(void) {
  pthread_mutex_lock(&mutex);
  struct cell *cell = spares;
  if (cell != NULL)
    spares = cell->next_spare;
  pthread_mutex_unlock(&mutex);
  return cell;
}

boxroot boxroot_create(value v) {
  struct cell *cell = take_spare();
  if (cell != NULL) {
    caml_modify_generational_global_root(&cell->v, v);
  } else if ((cell = malloc(sizeof *cell)) != NULL) {
    cell->v = v;
    caml_register_generational_global_root(&cell->v);
  }
  return (boxroot)cell;
}

bool boxroot_modify(boxroot *root, value v) {
  caml_modify_generational_global_root((value *)*root, v);
  return true;
}

/* The caller may not hold the runtime lock, so the value is left alone. It stays alive until the
 * cell is used again, which the conformance suite will point out. */
void boxroot_delete(boxroot root) {
  struct cell *cell = (struct cell *)root;
  pthread_mutex_lock(&mutex);
  cell->next_spare = spares;
  spares = cell;
  pthread_mutex_unlock(&mutex);
}
