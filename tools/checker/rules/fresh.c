#include "checker/rules/fresh.h"

#include "checker/base/heap.h"
#include "checker/rules/values.h"

/* What a field holds until it is set, and what a fence holds. Both are integers to the collector.
 */
static const value UNSET = 0x5e7f1e1d5e7f1e1d, FENCE = 0x0fe2ce0fe2ce0fe3;

/* The minor heap grows downwards. So a small block is laid just before an allocation, as a fence
 * after the new one, and the fresh blocks are those from the allocation pointer up to it. */
enum { FENCE_SIZE = 3 };

static struct fresh {
  uint64_t examination, epoch; /* the rest is good while these are the current ones */
  value *fence, large;
  struct place place;
  bool has_barrier; /* some field has been set through it */
} domains[MOST_DOMAINS];

/* The last allocation that left fields to be set. */
static _Thread_local struct place unfilled_at;

static header_t fence_header(void) { return Make_header(FENCE_SIZE, Abstract_tag, 0); }

static struct fresh *current(void) {
  if (checker_frame.examination == 0)
    return NULL;
  struct fresh *fresh = &domains[checker_domain()];
  if (fresh->examination != checker_frame.examination || fresh->epoch != checker_epoch)
    return NULL;
  return fresh;
}

void checker_await_blocks(const struct place *place) {
  value *fence = checker_take_young_words(Whsize_wosize(FENCE_SIZE));
  for (size_t i = 0; fence != NULL && i <= FENCE_SIZE; i++)
    fence[i] = i == 0 ? (value)fence_header() : FENCE;
  domains[checker_domain()] =
      (struct fresh){checker_frame.examination, checker_epoch, fence, 0, *place, false};
}

void checker_forget_fresh_blocks(void) {
  struct fresh *fresh = current();
  if (fresh != NULL)
    fresh->examination = 0;
}

void checker_check_shape(const struct call *call, enum allocator_kind kind, mlsize_t size,
                         uintptr_t tag) {
  if (tag >= Num_tags || (kind != ANY_SIZE && size == 0) ||
      (kind == SMALL && size > Max_young_wosize))
    checker_report_damage("bad_allocation", checker_here(call->function->name), NOWHERE);
}

void checker_note_allocation(const struct call *call, enum allocator_kind kind, value block) {
  if (block == 0 || Wosize_val(block) == 0)
    return;
  struct place place =
      checker_place(checker_caller(call->return_address), checker_frame.stub, call->function->name);
  if (kind != ANY_SIZE && checker_is_plain(Tag_val(block))) {
    unfilled_at = place;
    for (mlsize_t i = 0; i < Wosize_val(block); i++)
      Field(block, i) = UNSET;
  }
  if (rbx_is_young(block))
    return;
  if (current() == NULL)
    domains[checker_domain()] =
        (struct fresh){checker_frame.examination, checker_epoch, NULL, 0, place, false};
  current()->large = block;
  current()->has_barrier = false;
}

static void list_blocks(const struct fresh *fresh, struct blocks *blocks) {
  *blocks = (struct blocks){.are_certain = true};
  checker_add_block(blocks, fresh->large);
  for (value *header = Caml_state->young_ptr; header < fresh->fence && blocks->count < MOST_BLOCKS;
       header += Whsize_hp(header))
    if (header + Whsize_hp(header) <= fresh->fence)
      checker_add_block(blocks, Val_hp(header));
}

/* What was written there will not move with the block, so the program cannot go on. */
static void check_fence(const struct fresh *fresh) {
  for (size_t i = 0; fresh->fence != NULL && i <= FENCE_SIZE; i++)
    if (fresh->fence[i] != (i == 0 ? (value)fence_header() : FENCE))
      checker_stop("overrun", checker_here(NULL), fresh->place);
}

/* A large block is old from the start. The store is made good, so the program can go on. */
static void check_large(const struct fresh *fresh) {
  enum { MOST_FIELDS = 2 * Max_young_wosize };
  value block = fresh->large;
  bool was_assigned = false;
  for (mlsize_t i = 0; i < Wosize_val(block) && i < MOST_FIELDS && !was_assigned; i++) {
    value v = Field(block, i);
    if (fresh->has_barrier)
      was_assigned = rbx_is_young(v) && !checker_is_remembered((value *)&Field(block, i));
    else
      was_assigned = Is_block(v) && checker_may_move((uintptr_t)v);
  }
  if (!was_assigned)
    return;
  checker_report("direct_store", checker_here(NULL), fresh->place);
  for (mlsize_t i = 0; i < Wosize_val(block); i++)
    if (rbx_is_young(Field(block, i)))
      rbx_remember((value *)&Field(block, i));
}

static void check_block(const struct fresh *fresh, value block) {
  checker_check_padding(block, &fresh->place);
  if (!checker_is_plain(Tag_val(block)))
    return;
  for (mlsize_t i = 0; i < Wosize_val(block); i++)
    checker_check_field((value *)&Field(block, i), NULL, &fresh->place);
  if (block == fresh->large)
    check_large(fresh);
}

void checker_take_fresh_blocks(struct blocks *blocks, struct place *place) {
  struct fresh *fresh = current();
  blocks->count = 0;
  if (fresh == NULL)
    return;
  check_fence(fresh);
  list_blocks(fresh, blocks);
  *place = fresh->place;
  fresh->examination = 0;
  for (size_t i = 0; i < blocks->count; i++)
    check_block(fresh, blocks->items[i]);
}

value checker_note_store_in_fresh(const value *field) {
  struct fresh *fresh = current();
  struct blocks blocks;
  if (fresh == NULL)
    return 0;
  fresh->has_barrier = true;
  list_blocks(fresh, &blocks);
  for (size_t i = 0; i < blocks.count; i++)
    if ((uintptr_t)field - (uintptr_t)blocks.items[i] < Bosize_val(blocks.items[i]))
      return blocks.items[i];
  return 0;
}

/* The last field too, since a large block is mostly filled in order. */
static bool is_unfilled(value block, bool is_certain) {
  if (!checker_is_plain(Tag_val(block)))
    return false;
  for (size_t i = 0; i < checker_first_fields(block); i++)
    if (Field(block, i) == UNSET)
      return true;
  return is_certain && Field(block, Wosize_val(block) - 1) == UNSET;
}

bool checker_any_is_unfilled(const struct blocks *blocks) {
  for (size_t i = 0; i < blocks->count; i++)
    if (is_unfilled(blocks->items[i], blocks->are_certain))
      return true;
  return false;
}

void checker_refuse_unfilled(const struct blocks *blocks, const char *callee) {
  if (unfilled_at.in_journal.calls[0] == 0 || !checker_any_is_unfilled(blocks))
    return;
  checker_report("unset_field", unfilled_at, checker_here(callee));
  unfilled_at = NOWHERE;
}

void checker_refuse_modifying_unset(const value *field) {
  if (*field == UNSET && !rbx_is_young((value)field) && unfilled_at.in_journal.calls[0] != 0)
    checker_report("modified_unset", checker_here("caml_modify"), unfilled_at);
}
