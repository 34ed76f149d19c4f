/* C code may assign the fields of a block that it has just allocated, but only until it allocates
 * again: the block may then be old, and the collector must be told of a young value in it. Such a
 * store uses no stale pointer, and does its harm only at a later collection. So a stub's last few
 * blocks are followed through forced collections, and read. */
#include "checker/checker.h"

#include <caml/alloc.h>

/* What a field of caml_alloc_small holds until it is set. It is an integer to the collector. */
static const value UNSET = 0x5e7f1e1d5e7f1e1d;

/* Closures, objects and lazy values have rules of their own. */
static bool is_plain(tag_t tag) {
  enum { FIRST_SPECIAL_TAG = 243 };
  return tag < FIRST_SPECIAL_TAG;
}

static size_t known_blocks(const struct frame *frame) {
  return frame->block_count < RECENT_BLOCKS ? frame->block_count : RECENT_BLOCKS;
}

static value noted(value block, uintptr_t return_address) {
  struct frame *frame = &checker_frame;
  if (frame->epoch != checker_epoch)
    frame->block_count = 0;
  frame->epoch = checker_epoch;
  if (!frame->in_ocaml && rbx_is_young(block) && is_plain(Tag_val(block)))
    frame->blocks[frame->block_count++ % RECENT_BLOCKS] =
        (struct recent_block){block, checker_caller(return_address)};
  return block;
}

/* An empty block is not allocated. */
#define ALLOCATION(symbol, size)                                                                   \
  static const struct api_function function = {.name = #symbol, COLLECTS};                         \
  const struct call *call = THIS_CALL(&function, NULL, 0);                                         \
  if ((size) > 0)                                                                                  \
  checker_before_call(call)

WRAP(value, caml_alloc, mlsize_t size, tag_t tag) {
  ALLOCATION(caml_alloc, size);
  return noted(__real_caml_alloc(size, tag), call->return_address);
}

WRAP(value, caml_alloc_tuple, mlsize_t size) {
  ALLOCATION(caml_alloc_tuple, size);
  return noted(__real_caml_alloc_tuple(size), call->return_address);
}

WRAP(value, caml_alloc_small, mlsize_t size, tag_t tag) {
  ALLOCATION(caml_alloc_small, size);
  value block = __real_caml_alloc_small(size, tag);
  for (mlsize_t i = 0; i < size && is_plain(tag); i++)
    Field(block, i) = UNSET;
  return noted(block, call->return_address);
}

static struct place allocation_of(const struct recent_block *recent) {
  return checker_place(recent->allocated_at, checker_frame.stub, NULL);
}

/* A promoted block leaves a header of 0, and its new address in its first field. */
void checker_follow_recent_blocks(void) {
  struct frame *frame = &checker_frame;
  if (frame->epoch + 1 != checker_epoch)
    return;
  frame->epoch++;
  for (struct recent_block *recent = frame->blocks; recent < frame->blocks + known_blocks(frame);
       recent++) {
    if (!rbx_is_young(recent->block))
      continue;
    recent->block = Hd_val(recent->block) == 0 ? Field(recent->block, 0) : Val_unit;
    if (Is_long(recent->block) || !is_plain(Tag_val(recent->block)))
      continue;
    for (mlsize_t i = 0; i < Wosize_val(recent->block); i++)
      if (Field(recent->block, i) == UNSET && !checker_is_runtime(recent->allocated_at - 1)) {
        checker_report("unset_field", allocation_of(recent), checker_last_collected);
        break;
      }
  }
}

static bool is_remembered(const value *field) {
  const struct caml_ref_table *set = checker_remembered_set();
  for (value **entry = set->ptr; entry > set->base; entry--)
    if (entry[-1] == field)
      return true;
  return false;
}

/* The store is made good, so the program can go on. */
static void check_fields(const struct recent_block *recent) {
  for (mlsize_t i = 0; i < Wosize_val(recent->block); i++) {
    value *field = (value *)&Field(recent->block, i);
    if (!rbx_is_young(*field) || is_remembered(field))
      continue;
    checker_refuse_stale(*field, NULL);
    checker_report("direct_store", allocation_of(recent), checker_last_collected);
    rbx_remember(field);
  }
}

void checker_check_recent_blocks(void) {
  const struct frame *frame = &checker_frame;
  if (!frame->has_collected || frame->epoch != checker_epoch || !checker_is_alone())
    return;
  for (size_t i = 0; i < known_blocks(frame); i++) {
    value block = frame->blocks[i].block;
    if (Is_block(block) && !rbx_is_young(block) && is_plain(Tag_val(block)))
      check_fields(&frame->blocks[i]);
  }
}
