/* The executable's free and realloc serve its shared libraries too. A block that holds a root is
 * never given back, so the program can go on. */
#include "checker/checker.h"

#include <dlfcn.h>
#include <malloc.h>
#include <stdlib.h>
#include <string.h>

/* dlsym may free, and that block is lost. */
static void checked_free(void *block) {
  static void (*_Atomic next)(void *);
  static _Thread_local bool is_asking;
  if (block == NULL || is_asking || checker_holds_root(block, malloc_usable_size(block)))
    return;
  if (next == NULL) {
    is_asking = true;
    next = (void (*)(void *))dlsym(RTLD_NEXT, "free");
    is_asking = false;
  }
  next(block);
}

/* Whether realloc moves a block is not the program's choice, so one that holds a root always moves.
 */
static void *checked_realloc(void *block, size_t size) {
  static void *(*_Atomic next)(void *, size_t);
  if (block != NULL && checker_holds_root(block, malloc_usable_size(block))) {
    size_t old_size = malloc_usable_size(block);
    void *copy = malloc(size);
    return copy != NULL ? memcpy(copy, block, size < old_size ? size : old_size) : NULL;
  }
  if (next == NULL)
    next = (void *(*)(void *, size_t))dlsym(RTLD_NEXT, "realloc");
  return next(block, size);
}

/* They give way to an allocator that is linked into the executable. */
void free(void *) __attribute__((weak, alias("checked_free")));
void *realloc(void *, size_t) __attribute__((weak, alias("checked_realloc")));

__attribute__((constructor(102))) static void see_whose_free(void) {
  void (*volatile in_use)(void *) = free;
  tool_journal->remarks[REMARK_OWN_FREE] = in_use != checked_free;
}
