/* The blocks that a stub has just allocated. It must fill them before its next collection point,
 * and write nothing past their end. */
#ifndef CHECKER_RULES_FRESH_H
#define CHECKER_RULES_FRESH_H

#include "checker/base/blocks.h"
#include "checker/base/findings.h"
#include "checker/base/frame.h"

/* Before an allocation that is due. */
void checker_await_blocks(const struct place *);

/* The sizes and tags that caml_alloc and its kin can take. */
enum allocator_kind { ANY_SIZE, SMALL, MAJOR };
void checker_check_shape(const struct call *, enum allocator_kind, mlsize_t size, uintptr_t tag);

/* After one of those, in a call that is examined. */
void checker_note_allocation(const struct call *, enum allocator_kind, value block);

/* Checks and gives those since the last of these calls, and the place where they were allocated. */
void checker_take_fresh_blocks(struct blocks *, struct place *);
void checker_forget_fresh_blocks(void);

/* Before caml_modify or caml_initialize. Gives the one that holds the field, or 0. */
value checker_note_store_in_fresh(const value *field);

/* Whether a field is yet to be set. The second reports each such block, which must be in use. */
bool checker_any_is_unfilled(const struct blocks *);
void checker_refuse_unfilled(const struct blocks *, const char *callee);

/* caml_modify reads an old block's field before it writes it. */
void checker_refuse_modifying_unset(const value *field);

#endif
