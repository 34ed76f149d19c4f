/* Taking and freeing a slot of a hot card, which cardroot.h defines: the fast paths of create and
 * delete. A vendored boxroot.h has this file and those that it includes. So they are valid C++, use
 * none of OCaml's internals, and prefix every name. */
#ifndef RBX_HOT_CARDS_H
#define RBX_HOT_CARDS_H

#include "core/slots.h"
#include "core/thread.h"

/* In bytes. The offset is that of `hot_free` in the store, whose type is not valid C++. */
enum { RBX_CARD_SIZE = RBX_PART_SIZE, RBX_HOT_FREE_OFFSET = 1088 };

static inline value *rbx_hot_free(struct rbx_store *store) {
  return (value *)((char *)store + RBX_HOT_FREE_OFFSET);
}

static inline value *rbx_card_of(const value *slot) {
  return (value *)((uintptr_t)slot & ~(uintptr_t)(RBX_CARD_SIZE - 1));
}

/* A hot card's first word is its store's key, which is odd. A cold card's is its set of free slots,
 * which is even. Any thread may ask: whatever it reads while the owner writes is not its own key.
 */
RBX_BENIGN_RACE static inline bool rbx_is_hot(rbx_key key, const value *card) {
  return (rbx_key)*card == key;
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

/* Any thread. One comparison shows the owner and that no bookkeeping is due, and on OCaml 4 the
 * lock too. The key is passed by address so that it is read last. Without the pins the compiler
 * keeps both the slot's address and its link, at one more move. */
static inline bool rbx_try_free_hot(const rbx_key *key, bool may_read, const value *card,
                                    value **slot) {
  value link = rbx_link_to(*slot);
  RBX_PIN(link);
  if (RBX_LIKELY(may_read && rbx_lock_may_be_held() && rbx_is_hot(*key, card))) {
    *slot = rbx_follow(link);
    rbx_free_hot(rbx_store_of(*key), *slot);
    return true;
  }
  RBX_PIN(link);
  *slot = rbx_follow(link);
  return false;
}

#endif
