/* Inlines the fast paths of create and delete into the caller. Every other case goes to the
 * exported function, which may belong to another copy of the library. Then nothing fills in our
 * rbx_thread, and so each operation is a call. */
#ifndef RBX_CARDROOT_VENDORED_H
#define RBX_CARDROOT_VENDORED_H

#include "boxroot.h"
#include "hot_cards.h"

static RBX_ALWAYS_INLINE boxroot rbx_inline_create(value v) {
  if (RBX_LIKELY(rbx_lock_may_be_held())) {
    struct rbx_store *store = rbx_thread.store;
    value *slot = rbx_next_hot(store);
    if (RBX_LIKELY(slot != NULL))
      return (boxroot)rbx_take_hot(store, slot, v);
  }
  return boxroot_create(v);
}

static RBX_ALWAYS_INLINE void rbx_inline_delete(boxroot root) {
  if (root != NULL && !rbx_try_free_hot((value *)root))
    boxroot_delete(root);
}

/* Only the functions record handles for the debug build, and poison slots for AddressSanitizer. */
#if !BOXROOT_DEBUG && !defined(__SANITIZE_ADDRESS__) && !defined(BOXROOT_NO_INLINE)
#define boxroot_create(...) rbx_inline_create(__VA_ARGS__)
#define boxroot_delete(...) rbx_inline_delete(__VA_ARGS__)
#endif

#endif
