/* Taking and freeing a slot of a hot card, which cardroot.h defines: the fast paths of create and
 * delete. A vendored boxroot.h has this file and those that it includes. So they are valid C++, use
 * none of OCaml's internals, and prefix every name. */
#ifndef RBX_HOT_CARDS_H
#define RBX_HOT_CARDS_H

#include "core/slots.h"
#include "core/thread.h"

/* In bytes. The offset is that of `hot_free` in the store, whose type is not valid C++. */
enum { RBX_CARD_SIZE = 512, RBX_HOT_FREE_OFFSET = 1088 };

static inline value *rbx_hot_free(struct rbx_store *store) {
  return (value *)((char *)store + RBX_HOT_FREE_OFFSET);
}

static inline bool rbx_in_one_card(uintptr_t address, uintptr_t other) {
  return (address ^ other) < RBX_CARD_SIZE;
}

/* The slot to take, or NULL if no hot card has a free one. */
static inline value *rbx_next_hot(struct rbx_store *store) {
  return rbx_follow(*rbx_hot_free(store));
}

static inline value *rbx_take_hot(struct rbx_store *store, value *next, value v) {
  *rbx_hot_free(store) = rbx_peek(next);
  rbx_poke(next, v);
  return next;
}

static inline void rbx_free_hot(struct rbx_store *store, value *slot) {
  rbx_poke(slot, *rbx_hot_free(store));
  *rbx_hot_free(store) = rbx_link_to(slot);
}

/* Any thread, and any handle but NULL, even another library's: the memory around it is not read.
 * A slot in the same card as the next one to take is hot, and is this thread's to free. */
static inline bool rbx_try_free_hot(value *slot) {
  if (RBX_UNLIKELY(!rbx_lock_may_be_held()))
    return false;
  struct rbx_store *store = rbx_thread.owned;
  if (RBX_UNLIKELY(!rbx_in_one_card((uintptr_t)slot, (uintptr_t)*rbx_hot_free(store))))
    return false;
  rbx_free_hot(store, slot);
  return true;
}

#endif
