#include "checker/base/trail.h"

#include "journal/session.h"

/* Later threads take the entries over in turn. */
static struct journal_thread *own_entry(void) {
  static _Atomic unsigned threads;
  static _Thread_local unsigned number;
  if (number == 0)
    number = ++threads;
  return &tool_journal->threads[(number - 1) % JOURNAL_THREADS];
}

void checker_trail_stub(uintptr_t stub, bool is_running) {
  struct journal_thread *entry = own_entry();
  entry->stub = stub;
  entry->is_running = is_running;
}

void checker_trail_point(const struct place *place) {
  checker_last_point = *place;
  own_entry()->last_point = place->in_journal;
}
