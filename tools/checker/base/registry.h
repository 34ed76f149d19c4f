/* The global roots that the program has registered. One lock guards them, and what rules keep
 * about them. No finaliser runs under it. */
#ifndef CHECKER_BASE_REGISTRY_H
#define CHECKER_BASE_REGISTRY_H

#include "checker/base/findings.h"

/* In place of a generational root's value, while the collector or the runtime may change it. */
#define UNKNOWN_VALUE ((value)0x4c4e0b4c4e0b4c4f)

struct global_root {
  value *slot;
  enum root_kind kind;
  value seen; /* what the runtime was last told that a generational root holds */
  uintptr_t registered_at, registered_in;
  bool is_freed; /* which has been reported */
};

static inline bool checker_points(value v) { return Is_block(v) && v != 0; }

struct place checker_registration_of(const struct global_root *);

/* ---- Any thread, without the registry's lock ---- */

void checker_lock_registry(void);
void checker_unlock_registry(void);

/* The runtime calls free under the registry's lock, and under a lock of its own. A thread that is
 * busy with either must not look at roots. */
bool checker_is_busy_with_roots(void);

/* False if no root lies in the aligned stretch of so many bytes around the address. */
enum { ROOT_STRETCH = 256 };
bool checker_may_have_roots_near(uintptr_t address);

bool checker_is_global_root(const value *slot);

/* Copies the number-th, if there are so many. */
bool checker_get_global_root(size_t number, struct global_root *);

/* Whether the program has removed any root that the same call and stub had registered. */
bool checker_some_were_removed(const struct global_root *);

/* Needs the runtime lock, and visits none while other domains run. */
void checker_visit_newest_global_roots(void (*visit)(value *slot, void *data), void *data);

/* Has the runtime remove it, and leaves the registry alone. It may also be called under the lock.
 */
void checker_remove_from_runtime(enum root_kind, value *slot);

/* ---- Under the registry's lock. A pointer to a root lasts until one is entered or forgotten. ----
 */

/* The newest come last, more or less. Only the number may be asked without the lock. */
size_t checker_root_count(enum root_kind);
struct global_root *checker_root_at(enum root_kind, size_t index);

struct global_root *checker_find_root(enum root_kind, const value *slot);

/* Gives the root that is already there, if there is one. */
struct global_root *checker_enter_root(enum root_kind, value *slot, uintptr_t caller);

void checker_note_removal(const struct global_root *);
void checker_forget_root(struct global_root *);

#endif
