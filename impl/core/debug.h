/* The debug variant: invariant checks, a record of every handle, and poison for AddressSanitizer.
 * In other variants all of it compiles to nothing. */
#ifndef RBX_DEBUG_H
#define RBX_DEBUG_H

#include "runtime/runtime.h"

#include "core/slots.h"

#ifndef RBX_DEBUG
#define RBX_DEBUG 0
#endif

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#define RBX_POISON(address, size) ASAN_POISON_MEMORY_REGION(address, size)
#define RBX_UNPOISON(address, size) ASAN_UNPOISON_MEMORY_REGION(address, size)
#else
#define RBX_POISON(address, size) ((void)(address), (void)(size))
#define RBX_UNPOISON(address, size) ((void)(address), (void)(size))
#endif

#define RBX_CHECK(condition)                                                                       \
  ((condition) ? (void)0 : rbx_check_failed(#condition, __FILE__, __LINE__))
RBX_INTERNAL _Noreturn void rbx_check_failed(const char *condition, const char *file, int line);

/* Any thread. The last two abort unless the handle is live. */
RBX_INTERNAL void rbx_handle_created(const value *slot);
RBX_INTERNAL void rbx_handle_modified(const value *slot);
RBX_INTERNAL void rbx_handle_deleted(const value *slot);

static inline void rbx_debug_created(const value *slot) {
  RBX_UNPOISON(slot, sizeof *slot);
  if (RBX_DEBUG)
    rbx_handle_created(slot);
}

static inline void rbx_debug_deleted(const value *slot) {
  if (RBX_DEBUG)
    rbx_handle_deleted(slot);
}

#endif
