/* Forced collections. They show what poison cannot: a finaliser that runs while C code uses what it
 * frees, and a young value in memory that the checker does not know. A collection is forced only
 * where one could come anyway. */
#ifndef CHECKER_RULES_COLLECT_H
#define CHECKER_RULES_COLLECT_H

#include "checker/base/blocks.h"
#include "checker/base/findings.h"
#include "checker/base/frame.h"

void checker_start_collecting(void);

/* An *owner* is a block with a finaliser of either kind. Notes those that a stub's arguments lead
 * to. */
void checker_note_owners(const value in_registers[IN_REGISTERS]);

/* At a collection point that is due for the count-th time; `rooted` is what its local roots reach.
 * The call's values follow the collection. */
void checker_may_collect(const struct call *, uint64_t count, const struct blocks *rooted,
                         const struct place *);

/* After a stub. The first asks for a collection at the next allocation or poll of OCaml code. */
void checker_collect_soon(uint64_t count);
void checker_after_stub(void);

/* At that allocation or poll. */
bool checker_owes_collection(void);
void checker_collect_as_owed(void);

/* While a forced collection has every domain stopped, gives its place once. Or else NULL. */
const struct place *checker_take_stopping_place(void);

/* At the end of a domain's part in any minor collection. */
void checker_minor_collection_ends(const caml_domain_state *);

#endif
