/* Work on many roots at once, for support/batch.ml. A batch is a bigarray of handles, which stays
 * where it is while the lock is released. */
#include "stubs.h"

#include <caml/bigarray.h>
#include <caml/signals.h>
#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

/* An element is an OCaml integer untagged, so half of a handle. */
static boxroot handle_at(const intnat *elements, intnat i) {
  return to_handle(Val_long(elements[i]));
}

UNSEEN_BY_TSAN static intnat *elements_of(value batch) { return Caml_ba_data_val(batch); }
UNSEEN_BY_TSAN static intnat length(value batch) { return Caml_ba_array_val(batch)->dim[0]; }

/* Returns how many roots it made before the batch was full or a create failed. */
STUB(batch_fill, value batch, value v) {
  intnat *elements = elements_of(batch), count = length(batch), made = 0;
  for (boxroot root; made < count && (root = boxroot_create(v)); made++)
    elements[made] = Long_val(of_handle(root));
  return Val_long(made);
}

/* The same while the kernel grants no more memory. Returns -1 unless it ends with ENOMEM. */
STUB(batch_fill_until_exhausted, value batch, value v) {
  struct rlimit usual;
  if (getrlimit(RLIMIT_DATA, &usual) != 0 ||
      setrlimit(RLIMIT_DATA, &(struct rlimit){1, usual.rlim_max}) != 0)
    abort();
  errno = 0;
  value made = suite_batch_fill(batch, v);
  bool exhausted = Long_val(made) < length(batch) && errno == ENOMEM;
  setrlimit(RLIMIT_DATA, &usual);
  return exhausted ? made : Val_long(-1);
}

struct deletion {
  const intnat *elements;
  intnat count;
  bool slowly;
  atomic_bool finished;
};

static struct deletion deletion_of(value batch, value slowly) {
  return (struct deletion){elements_of(batch), length(batch), Bool_val(slowly), false};
}

/* Going slowly spreads the deletes over the collections of other threads, even on one core. */
static void delete_all(void *argument) {
  struct deletion *deletion = argument;
  for (intnat i = 0; i < deletion->count; i++) {
    if (deletion->slowly && i % 64 == 0)
      usleep(50);
    boxroot_delete(handle_at(deletion->elements, i));
  }
  atomic_store(&deletion->finished, true);
}

STUB(batch_delete_unlocked, value batch, value slowly) {
  CAMLparam1(batch);
  struct deletion deletion = deletion_of(batch, slowly);
  caml_enter_blocking_section();
  delete_all(&deletion);
  caml_leave_blocking_section();
  CAMLreturn(Val_unit);
}

/* Freed by the call of suite_deletion_finished that returns true. */
static struct deletion *new_deletion(value batch, value slowly) {
  struct deletion *deletion = caml_stat_alloc(sizeof *deletion);
  *deletion = deletion_of(batch, slowly);
  return deletion;
}

static void *foreign_thread(void *deletion) {
  delete_all(deletion);
  return NULL;
}

STUB(batch_delete_on_foreign_thread, value batch, value slowly) {
  struct deletion *deletion = new_deletion(batch, slowly);
  pthread_t thread;
  if (pthread_create(&thread, NULL, foreign_thread, deletion) != 0)
    abort();
  pthread_detach(thread);
  return (value)deletion | 1;
}

STUB(batch_delete_at_thread_exit, value batch, value slowly) {
  struct deletion *deletion = new_deletion(batch, slowly);
  pthread_key_t key;
  if (pthread_key_create(&key, delete_all) != 0 || pthread_setspecific(key, deletion) != 0)
    abort();
  return (value)deletion | 1;
}

STUB(deletion_finished, value tagged) {
  struct deletion *deletion = (struct deletion *)(tagged - 1);
  if (!atomic_load(&deletion->finished))
    return Val_false;
  caml_stat_free(deletion);
  return Val_true;
}
