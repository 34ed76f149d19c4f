/* Only a block that was just allocated may have its fields assigned. Any other may be old, and the
 * collector must be told of a young value in it. Such a store uses no stale pointer, and does its
 * harm much later. So the blocks that a stub has to hand are copied, caml_modify keeps the copies
 * up to date, and what differs at the next collection point was assigned. */
#ifndef CHECKER_RULES_STORES_H
#define CHECKER_RULES_STORES_H

#include "checker/base/blocks.h"
#include "checker/base/findings.h"

/* In place of those that were watched. No OCaml code may run until they are taken or forgotten.
 */
void checker_watch_blocks(const struct blocks *, const struct place *since);
void checker_forget_watched_blocks(void);

/* Checks them, and gives what the first was given. */
void checker_take_watched_blocks(struct blocks *, struct place *since);

/* Before caml_modify or caml_initialize, in a call that is examined. */
void checker_check_store(value *field, value v, const char *callee);

/* Before caml_modify, in such a call. That gives the word that it replaces to the
 * collector, unless the block is young. */
void checker_check_replaced(const value *field);

#endif
