#include "checker/rules/collect.h"

#include <errno.h>

#include "checker/base/closed_pages.h"
#include "checker/base/sampling.h"
#include "checker/rules/custom.h"
#include "journal/session.h"

enum depth { NO_COLLECTION, MINOR, MAJOR };

static struct domain {
  const caml_domain_state *forcing; /* its own, meanwhile */

  uint64_t examination, epoch; /* of the owners */
  struct blocks owners;

  /* What is owed to the last stubs. */
  struct place owed_to;
  enum depth owed;

  /* An ordinary collection opens the closed pages again. It would move values unseen, so it is put
   * off until the stub has ended. */
  bool needs_ordinary;
} domains[MOST_DOMAINS];

static const struct place *_Atomic stopping_place;

static struct domain *own(void) {
  static struct domain unused;
  return checker_domain() < MOST_DOMAINS ? &domains[checker_domain()] : &unused;
}

/* The words that we skip are taken off the count of allocated ones, which has no sign. */
void checker_start_collecting(void) {
  enum { HEAD_START = 1 << 19 };
  Caml_state->stat_minor_words += HEAD_START;
}

const struct place *checker_take_stopping_place(void) {
  return atomic_exchange(&stopping_place, NULL);
}

static void collect(enum depth depth, const struct place *place) {
  struct domain *domain = own();
  if (checker_has_damage() || checker_frame.is_muted || place->spared != 0)
    return;
  if (!checker_can_close_pages()) {
    domain->needs_ordinary = true;
    return;
  }
  int error = errno;
  const value *young_ptr = Caml_state->young_ptr;
  tool_journal->forced_collections++;
  if (!checker_is_alone())
    stopping_place = place;
  domain->forcing = Caml_state;
  checker_empty_minor_heap();
  if (depth == MAJOR) {
    checker_collect_major_heap();
    checker_interrupt_ocaml(); /* to run the functions of Gc.finalise */
  }
  domain->forcing = NULL;
  atomic_compare_exchange_strong(&stopping_place, &(const struct place *){place}, NULL);
  checker_close_pages(young_ptr, *place);
  if (checker_withdraw_requests() || checker_is_short_of_pages())
    domain->needs_ordinary = true;
  errno = error;
}

void checker_minor_collection_ends(const caml_domain_state *state) {
  if (own()->forcing == state)
    return;
  own()->needs_ordinary = false;
  checker_open_pages(state);
}

static enum depth affordable(uint64_t count) {
  if (checker_can_afford(count))
    return MAJOR;
  if (count <= FIRST_TIMES)
    tool_journal->remarks[REMARK_MAJORS_LEFT_OUT] = true;
  return MINOR;
}

/* ---- Within a stub ---- */

static _Thread_local const struct blocks *given;

static void note_if_given(value finalisable) {
  if (checker_has_block(given, finalisable))
    checker_add_block(&own()->owners, finalisable);
}

void checker_note_owners(const value in_registers[IN_REGISTERS]) {
  struct blocks arguments = {.are_certain = false};
  for (size_t i = 0; i < IN_REGISTERS; i++)
    checker_add_block(&arguments, in_registers[i]);
  const value *end = checker_end_of_stack_arguments();
  for (const value *word = (const value *)checker_frame.stack; word < end; word++)
    checker_add_block(&arguments, *word);
  checker_add_reachable(&arguments);

  struct domain *domain = own();
  domain->examination = checker_frame.examination;
  domain->epoch = checker_epoch;
  domain->owners.count = 0;
  for (size_t i = 0; i < arguments.count; i++) {
    value block = arguments.items[i];
    if (Tag_val(block) == Custom_tag && checker_are_finalising((uintptr_t)Field(block, 0)))
      checker_add_block(&domain->owners, block);
  }
  if (checker_is_alone() && checker_can_afford(checker_frame.count)) {
    given = &arguments;
    checker_visit_finalisable(note_if_given);
    given = NULL;
  }
}

static bool has_owners(void) {
  return own()->examination == checker_frame.examination && own()->owners.count > 0;
}

/* A minor collection leaves old ones where they were. */
static bool has_unrooted_owner(const struct blocks *rooted) {
  const struct domain *domain = own();
  for (size_t i = 0; has_owners() && i < domain->owners.count; i++) {
    value owner = domain->owners.items[i];
    if ((domain->epoch == checker_epoch || !rbx_is_young(owner)) &&
        !checker_has_block(rooted, owner))
      return true;
  }
  return false;
}

static bool reads_young_first(const struct call *call) {
  for (size_t i = 0; i < call->argument_count; i++)
    if (call->function->read_first >> i & 1 && rbx_is_young(call->arguments[i] & ~(value)1))
      return true;
  return false;
}

static void collect_before(const struct call *call, enum depth depth, const struct place *place) {
  CAMLparam0();
  value values[MOST_ARGUMENTS];
  size_t count = call->argument_count;
  for (size_t i = 0; i < count; i++)
    values[i] = call->function->values >> i & 1 ? call->arguments[i] : Val_unit;
  CAMLxparamN(values, (intnat)count);
  collect(depth, place);
  for (size_t i = 0; i < count; i++)
    if (call->function->values >> i & 1)
      call->arguments[i] = values[i];
  CAMLreturn0;
}

/* Once a young block has moved, the program cannot go on after the use of its old address. So the
 * first times are left to poison, and so is a program that has shown a fault. */
void checker_may_collect(const struct call *call, uint64_t count, const struct blocks *rooted,
                         const struct place *place) {
  enum { ODDS = 4 };
  if (reads_young_first(call))
    return;
  if (has_unrooted_owner(rooted))
    collect_before(call, affordable(count), place);
  else if (count > FIRST_TIMES && checker_by_chance(count, ODDS) && !checker_has_findings())
    collect_before(call, MINOR, place);
}

/* ---- After a stub ---- */

void checker_collect_soon(uint64_t count) {
  struct domain *domain = own();
  enum depth depth = has_owners() ? affordable(count) : MINOR;
  if (depth > domain->owed)
    domain->owed = depth;
  domain->owed_to = checker_place(0, checker_frame.stub, "the end");
}

void checker_after_stub(void) {
  struct domain *domain = own();
  if (domain->owed != NO_COLLECTION) {
    checker_interrupt_ocaml();
  } else if (domain->needs_ordinary) {
    domain->needs_ordinary = false;
    checker_request_collection();
  }
}

bool checker_owes_collection(void) { return own()->owed != NO_COLLECTION; }

void checker_collect_as_owed(void) {
  struct domain *domain = own();
  int64_t start = checker_now();
  enum depth depth = domain->owed;
  domain->owed = NO_COLLECTION;
  collect(depth, &domain->owed_to);
  checker_after_stub();
  checker_charge(start);
}
