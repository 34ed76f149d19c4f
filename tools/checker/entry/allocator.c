/* The executable's malloc, calloc, realloc and free serve its shared libraries too. They pass each
 * call on to the allocator that would have had it. */
#include <dlfcn.h>
#include <errno.h>
#include <malloc.h>
#include <stdlib.h>
#include <string.h>

#include "checker/base/frame.h"
#include "checker/base/runtime.h"
#include "checker/rules/c_memory.h"
#include "checker/rules/removals.h"
#include "checker/rules/scratch.h"
#include "checker/rules/unset_pointer.h"
#include "journal/session.h"

#define RETURN_ADDRESS ((uintptr_t)__builtin_return_address(0))

static struct allocator next;
static void *(*next_malloc)(size_t), *(*next_calloc)(size_t, size_t);
static void *(*_Atomic next_realloc)(void *, size_t);

/* False while dlsym itself allocates or frees, which it can do without. */
static bool find_next(void) {
  static _Thread_local volatile bool is_asking;
  if (next_realloc != NULL)
    return true;
  if (is_asking)
    return false;
  is_asking = true;
  next.free = (void (*)(void *))dlsym(RTLD_NEXT, "free");
  next.allocate_aligned = (int (*)(void **, size_t, size_t))dlsym(RTLD_NEXT, "posix_memalign");
  next_malloc = (void *(*)(size_t))dlsym(RTLD_NEXT, "malloc");
  next_calloc = (void *(*)(size_t, size_t))dlsym(RTLD_NEXT, "calloc");
  next_realloc = (void *(*)(void *, size_t))dlsym(RTLD_NEXT, "realloc");
  is_asking = false;
  return true;
}

static void *allocate(size_t size, uintptr_t return_address) {
  if (!find_next())
    return NULL;
  bool is_stubs = checker_is_stubs_malloc(return_address);
  void *block = checker_guarded_malloc(size, return_address, &next);
  if (block == NULL)
    block = next_malloc(size);
  if (is_stubs)
    checker_note_scratch(block, size);
  return block;
}

static void *checked_malloc(size_t size) { return allocate(size, RETURN_ADDRESS); }

static void *checked_calloc(size_t count, size_t size) {
  size_t total;
  if (__builtin_mul_overflow(count, size, &total)) {
    errno = ENOMEM;
    return NULL;
  }
  void *(*volatile in_use)(size_t) = malloc;
  if (in_use != checked_malloc) { /* a static glibc takes the place of all but this one */
    void *block = in_use(total);
    return block != NULL ? memset(block, 0, total) : NULL;
  }
  if (!find_next())
    return NULL;
  bool is_stubs = checker_is_stubs_malloc(RETURN_ADDRESS);
  void *block = checker_guarded_malloc(total, RETURN_ADDRESS, &next);
  if (block == NULL)
    block = next_calloc(count, size);
  if (is_stubs)
    checker_note_scratch(block, total);
  return block;
}

/* The allocator may keep a block's size in a page that is closed. */
static size_t size_of(void *block) {
  size_t size = checker_guarded_size(block);
  return size != 0 ? size : malloc_usable_size(block);
}

/* A block that holds a root is never given back, so the program can go on. */
static void checked_free(void *block) {
  if (block == NULL || !find_next() || checker_refuse_unset_pointer((uintptr_t)block, "free"))
    return;
  checker_forget_scratch(block);
  size_t size = size_of(block);
  if (checker_holds_root(block, size) || checker_guarded_free(block))
    return;
  checker_memory_was_freed(block, size);
  next.free(block);
}

/* Whether realloc moves a block is not the program's choice. So one that holds a root always moves,
 * and so does one that is guarded. */
static void *checked_realloc(void *block, size_t size) {
  if (block == NULL)
    return allocate(size, RETURN_ADDRESS);
  if (!find_next())
    return NULL;
  checker_forget_scratch(block);
  size_t old_size = size_of(block);
  bool holds_root = checker_holds_root(block, old_size);
  if (!holds_root && checker_guarded_size(block) == 0) {
    void *resized = next_realloc(block, size);
    if (checker_is_stubs_malloc(RETURN_ADDRESS))
      checker_note_scratch(resized, size);
    return resized;
  }
  void *copy = NULL;
  if (size > 0) {
    copy = allocate(size, RETURN_ADDRESS);
    if (copy == NULL)
      return NULL;
    memcpy(copy, block, size < old_size ? size : old_size);
  }
  if (!holds_root)
    checker_guarded_free(block);
  return copy;
}

/* They give way to an allocator that is linked into the executable. */
void *malloc(size_t) __attribute__((weak, alias("checked_malloc")));
void *calloc(size_t, size_t) __attribute__((weak, alias("checked_calloc")));
void *realloc(void *, size_t) __attribute__((weak, alias("checked_realloc")));
void free(void *) __attribute__((weak, alias("checked_free")));

__attribute__((constructor(102))) static void see_whose_free(void) {
  void (*volatile in_use)(void *) = free;
  tool_journal->remarks[REMARK_OWN_FREE] = in_use != checked_free;
}

/* ---- The runtime's functions that call malloc on a stub's behalf ---- */

static void expect_malloc(uintptr_t return_address) {
  uintptr_t caller = checker_caller(return_address);
  if (!checker_frame.in_ocaml && checker_frame.is_programs && !checker_is_runtime(caller - 1))
    checker_expect_mallocs(1, caller, ANY_CONTENTS);
}

#define MALLOCS(name)                                                                              \
  WRAP(void *, name, uintptr_t first, uintptr_t second) {                                          \
    expect_malloc(RETURN_ADDRESS);                                                                 \
    return __real_##name(first, second);                                                           \
  }
MALLOCS(caml_stat_alloc)
MALLOCS(caml_stat_alloc_noexc)
MALLOCS(caml_stat_calloc_noexc)
MALLOCS(caml_stat_strdup)

/* Bigarray.Genarray.create, whose data the runtime's finaliser frees. */
WRAP(value, caml_ba_create, value kind, value layout, value dimensions) {
  if (!checker_frame.in_ocaml && !checker_frame.is_programs && checker_frame.stub != 0)
    checker_expect_mallocs(1, checker_ocaml_caller(), ONLY_NUMBERS);
  value array = __real_caml_ba_create(kind, layout, dimensions);
  checker_expect_mallocs(0, 0, ANY_CONTENTS);
  return array;
}
