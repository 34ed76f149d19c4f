#include "checker/rules/stores.h"

#include "checker/base/frame.h"
#include "checker/base/heap.h"
#include "checker/rules/fresh.h"
#include "checker/rules/values.h"

static struct watch {
  uint64_t examination, epoch; /* the rest is good while these are the current ones */
  struct blocks blocks;
  struct place since;
  struct copy {
    mlsize_t size;
    tag_t tag;
    value fields[FIRST_FIELDS];
  } copies[MOST_BLOCKS];
} domains[MOST_DOMAINS];

static struct watch *current(void) {
  if (checker_frame.examination == 0)
    return NULL;
  struct watch *watch = &domains[checker_domain()];
  if (watch->examination != checker_frame.examination || watch->epoch != checker_epoch)
    return NULL;
  return watch;
}

void checker_watch_blocks(const struct blocks *blocks, const struct place *since) {
  struct watch *watch = &domains[checker_domain()];
  watch->examination = checker_frame.examination;
  watch->epoch = checker_epoch;
  watch->blocks = *blocks;
  watch->since = *since;
  for (size_t i = 0; i < blocks->count; i++) {
    value block = blocks->items[i];
    watch->copies[i].size = Wosize_val(block);
    watch->copies[i].tag = Tag_val(block);
    for (size_t j = 0; j < checker_first_fields(block); j++)
      watch->copies[i].fields[j] = Field(block, j);
  }
}

void checker_forget_watched_blocks(void) {
  struct watch *watch = current();
  if (watch != NULL)
    watch->examination = 0;
}

static bool is_own_young(value v) {
  return Is_block(v) && (uintptr_t)Caml_state->young_ptr < (uintptr_t)v &&
         (uintptr_t)v < (uintptr_t)Caml_state->young_end;
}

static bool is_new(value v) {
  return is_own_young(v) &&
         (checker_frame.epoch != checker_epoch || (uintptr_t)v < checker_frame.young_ptr);
}

/* Whether some collection could have left the block old and the value young. It could not if the
 * stub made the block after the value. Another domain may store meanwhile, but hardly what this one
 * has just made and given to the stub. */
static bool needed_barrier(const struct watch *watch, value block, value v) {
  if (is_new(block))
    return is_new(v) && v < block;
  if (checker_frame.epoch != checker_epoch)
    return is_new(v);
  if (!checker_is_alone())
    return is_new(v) || (is_own_young(v) && checker_has_block(&watch->blocks, v));
  return Is_block(v) && checker_may_move((uintptr_t)v);
}

/* The store is made good, so the program can go on. */
static void check_fields(const struct watch *watch, value block, const struct copy *copy) {
  for (size_t i = 0; i < checker_first_fields(block); i++) {
    value *field = (value *)&Field(block, i);
    if (*field == copy->fields[i])
      continue;
    if (watch->blocks.are_certain)
      checker_check_field(field, NULL, &watch->since);
    if (!needed_barrier(watch, block, *field))
      continue;
    checker_report("direct_store", checker_here(NULL), watch->since);
    if (!rbx_is_young(block) && rbx_is_young(*field))
      rbx_remember(field);
  }
}

/* What only seemed to be a block may have been swept since. */
void checker_take_watched_blocks(struct blocks *blocks, struct place *since) {
  struct watch *watch = current();
  blocks->count = 0;
  if (watch == NULL)
    return;
  watch->examination = 0;
  *blocks = watch->blocks;
  *since = watch->since;
  for (size_t i = 0; i < watch->blocks.count; i++) {
    value block = watch->blocks.items[i];
    const struct copy *copy = &watch->copies[i];
    if (Wosize_val(block) != copy->size || Tag_val(block) != copy->tag)
      continue;
    if (checker_is_plain(copy->tag))
      check_fields(watch, block, copy);
    else if (watch->blocks.are_certain)
      checker_check_padding(block, &watch->since);
  }
}

/* An old custom block may hold a root, and an old abstract one may be a weak array. */
static void check_store_in(value block, value v, const char *callee) {
  tag_t tag = Tag_val(block);
  if (checker_is_plain(tag))
    checker_check_field(&v, callee, &NOWHERE);
  else if (tag >= No_scan_tag && Is_block(v) && checker_may_move((uintptr_t)v) &&
           (rbx_is_young(block) || (tag != Custom_tag && tag != Abstract_tag)))
    checker_report("value_in_raw_block", checker_here(callee), NOWHERE);
}

void checker_check_store(value *field, value v, const char *callee) {
  value fresh = checker_note_store_in_fresh(field);
  if (fresh != 0 && Tag_val(fresh) >= No_scan_tag)
    check_store_in(fresh, v, callee);
  struct watch *watch = current();
  for (size_t i = 0; watch != NULL && i < watch->blocks.count; i++) {
    value block = watch->blocks.items[i];
    size_t index = ((uintptr_t)field - (uintptr_t)block) / sizeof(value);
    if (index < FIRST_FIELDS)
      watch->copies[i].fields[index] = v;
    if (!watch->blocks.are_certain)
      continue;
    if (index == Wosize_val(block) && Tag_val(block) != Infix_tag)
      checker_stop("overrun", checker_here(callee), NOWHERE);
    if (index < Wosize_val(block))
      check_store_in(block, v, callee);
  }
}

/* A small block that the stub has just made is surely young, whatever its fields hold. */
void checker_check_replaced(const value *field) {
  if (!is_new((value)field) && checker_is_in_ocaml((uintptr_t)field) &&
      checker_misleads_collector(*field))
    checker_report("modified_raw", checker_here("caml_modify"), NOWHERE);
}
