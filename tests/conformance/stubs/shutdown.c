/* Calls that follow caml_shutdown, for scenarios/shutdown.ml. */
#include "stubs.h"

#include <caml/bigarray.h>
#include <caml/callback.h>
#include <stdlib.h>
#include <unistd.h>

enum teardown { NEVER, BEFORE_SHUTDOWN, BEFORE_DELETES, AMID_DELETES, AFTER_DELETES };

static void teardown_if(bool due) {
  if (due)
    boxroot_teardown();
}

/* The word is a bad pointer and a bad index, and lower than the keys of the runtime's tables. */
static void take_blocks(size_t count, size_t words) {
  for (; count > 0; count--) {
    volatile uint64_t *block = caml_stat_alloc_noexc(words * sizeof *block);
    for (size_t i = 0; block != NULL && i < words; i++)
      block[i] = 0x7ff7ffffff0;
  }
}

/* So that a use of what the runtime has freed crashes. malloc keeps some blocks of each size. */
static void take_freed_memory(void) {
  for (size_t words = 3; words < 256; words += 2)
    take_blocks(16, words);
  take_blocks(100000, 3);
}

/* Shuts the runtime down, deletes the batch, and ends the process. */
STUB(outlive_runtime, value batch, value moment) {
  static boxroot roots[1 << 16];
  size_t count = (size_t)Caml_ba_array_val(batch)->dim[0];
  if (count > sizeof roots / sizeof(boxroot))
    abort();
  for (size_t i = 0; i < count; i++)
    roots[i] = to_handle(Val_long(((intnat *)Caml_ba_data_val(batch))[i]));
  enum teardown teardown = Int_val(moment);

  teardown_if(teardown == BEFORE_SHUTDOWN);
  caml_shutdown();
  take_freed_memory();
  teardown_if(teardown == BEFORE_DELETES);
  for (size_t i = 0; i < count; i++) {
    teardown_if(teardown == AMID_DELETES && i == count / 2);
    boxroot_delete(roots[i]);
  }
  boxroot_print_stats();
  teardown_if(teardown == AFTER_DELETES);
  _exit(boxroot_status() == BOXROOT_INVALID || boxroot_error_string() == NULL);
}
