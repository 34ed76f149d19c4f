/* Some of the blocks that stubs get from malloc are *guarded*: they have pages of their own, which
 * free closes for a while. That shows a finaliser that frees what C code still uses. They are the
 * allocator's own blocks all the same, and any of its functions can take them. */
#ifndef CHECKER_RULES_C_MEMORY_H
#define CHECKER_RULES_C_MEMORY_H

#include "checker/base/blocks.h"
#include "checker/base/findings.h"

enum { MOST_GUARDED = 4096 };

/* The allocator that the checker stands in front of. */
struct allocator {
  int (*allocate_aligned)(void **, size_t alignment, size_t size);
  void (*free)(void *);
};

/* For so many of the thread's next mallocs, which the runtime will make on behalf of that call. */
enum c_contents { ANY_CONTENTS, ONLY_NUMBERS };
void checker_expect_mallocs(uint32_t count, uintptr_t return_address, enum c_contents);

/* Whether the next call of malloc, from there, is for a stub to fill as it likes. */
bool checker_is_stubs_malloc(uintptr_t return_address);

/* A block of zeros, or NULL if this call of malloc is not due. */
void *checker_guarded_malloc(size_t size, uintptr_t return_address, const struct allocator *);

/* 0 and false if the block is not guarded. */
size_t checker_guarded_size(const void *block);
bool checker_guarded_free(void *block);

/* In the handler of a fault at that address. True if the access can be tried again. */
bool checker_explain_freed_access(uintptr_t address);

/* Notes where custom and abstract blocks were given the addresses of guarded ones. */
void checker_note_holders(const struct blocks *, const struct place *);

/* The live ones that may hold anything, the newest first. The function must not allocate. */
void checker_visit_c_memory(size_t most, void (*visit)(uintptr_t start, size_t size, const void *),
                            const void *data);

/* The live one that holds the address. Its number is below MOST_GUARDED. */
struct c_block {
  size_t number;
  size_t birth; /* no other block ever has the same */
  uintptr_t start;
  size_t size;
  bool was_held; /* by an OCaml block */
};
bool checker_find_c_block(uintptr_t address, struct c_block *);

/* Its malloc, or else where an OCaml block last held it. */
struct place checker_origin_of(const struct c_block *);

#endif
