/* What the fast paths need from GCC and Clang beyond C11. */
#ifndef RBX_COMPILER_H
#define RBX_COMPILER_H

#define RBX_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define RBX_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define RBX_ALWAYS_INLINE inline __attribute__((always_inline))
#define RBX_NOINLINE __attribute__((noinline))

/* For declaring what the library's files share, and for defining such a variable. A vendored
 * boxroot.c has all the files, and keeps these to itself. */
#ifdef BOXROOT_VENDORED
#define RBX_INTERNAL static
#define RBX_INTERNAL_DEFINITION static
#else
#define RBX_INTERNAL extern
#define RBX_INTERNAL_DEFINITION
#endif

/* Code that may go into a shared object must not ask for static TLS: all of that object's
 * thread-locals would then have to fit in the loader's small reserve. In an executable the linker
 * takes the call out again. C++ knows __thread too, and gives it no initialiser to call. */
#if defined(__PIC__) && !defined(__PIE__)
#define RBX_THREAD_LOCAL __thread __attribute__((tls_model("global-dynamic")))
#else
#define RBX_THREAD_LOCAL __thread __attribute__((tls_model("local-exec")))
#endif

/* For a definition that others may use, and that its own shared object uses even if an earlier one
 * has the same name. */
#define RBX_PROTECTED __attribute__((visibility("protected")))

/* For a function that reads poisoned memory, or that races, on purpose. */
#ifdef __SANITIZE_ADDRESS__
#define RBX_IGNORES_POISON __attribute__((no_sanitize("address")))
#else
#define RBX_IGNORES_POISON
#endif

/* RBX_ORDERED marks a point that comes after every earlier one for the same address. It is for an
 * order that the runtime's barriers impose, which ThreadSanitizer cannot see. */
#ifdef __SANITIZE_THREAD__
#include <sanitizer/tsan_interface.h>
#define RBX_BENIGN_RACE __attribute__((no_sanitize("thread")))
#define RBX_ORDERED(address) (__tsan_acquire(address), __tsan_release(address))
#else
#define RBX_BENIGN_RACE
#define RBX_ORDERED(address) ((void)(address))
#endif

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a name being declared
/* Runs the statement that follows with `index` at each set bit of a 64-bit word, lowest first. */
#define RBX_FOR_EACH_BIT(index, word)                                                              \
  for (uint64_t index##_left = (word), index = 0;                                                  \
       index##_left != 0 && ((index) = (uint64_t)__builtin_ctzll(index##_left), 1);                \
       index##_left &= index##_left - 1)
// NOLINTEND(bugprone-macro-parentheses)

#endif
