#include "dropin/mirrors.h"

#include <stdatomic.h>
#include <stdlib.h>

static atomic_size_t mirrors_of_all_sets;

size_t rbx_words_in_mirrors(void) { return mirrors_of_all_sets * RBX_PLACES_IN_MIRROR; }

/* Mirrors shorten a pause, and add to the whole work. For a small set, that is no gain.
 * The last is at least half used. A sparse set will have shrunk before they are filled. */
static size_t mirrors_worth_having(const struct rbx_set *set) {
  enum { SMALL_SET = 16384 };
  if (set->count < SMALL_SET)
    return 0;
  size_t places = rbx_set_is_sparse(set) ? set->count : set->end;
  return (places + RBX_PLACES_IN_MIRROR / 2) / RBX_PLACES_IN_MIRROR;
}

void rbx_mirrors_extend(struct rbx_mirrors *mirrors, const struct rbx_set *set) {
  size_t wanted = mirrors_worth_having(set);
  if (wanted <= mirrors->count)
    return;
  value *arrays = realloc(mirrors->arrays, wanted * sizeof *arrays);
  if (arrays == NULL)
    return;
  mirrors->arrays = arrays;
  while (mirrors->count < wanted) {
    value array = rbx_heap_array(RBX_PLACES_IN_MIRROR);
    if (array == Val_unit)
      return;
    for (size_t i = 0; i < RBX_PLACES_IN_MIRROR; i++)
      ((value *)array)[i] = Val_unit;
    arrays[mirrors->count++] = array;
    mirrors_of_all_sets++;
  }
}

static void keep_first_mirrors(struct rbx_mirrors *mirrors, size_t count) {
  if (count >= mirrors->count)
    return;
  mirrors_of_all_sets -= mirrors->count - count;
  mirrors->count = count;
}

void rbx_mirrors_free(struct rbx_mirrors *mirrors) {
  keep_first_mirrors(mirrors, 0);
  free(mirrors->arrays);
  mirrors->arrays = NULL;
}

void rbx_mirrors_visit(struct rbx_mirrors *mirrors, const struct rbx_scan *scan) {
  for (size_t i = 0; i < mirrors->count; i++)
    rbx_visit(scan, mirrors->arrays[i], &mirrors->arrays[i]);
}

/* A mirror is compared in runs, so that the list of changes takes little stack. */
enum { PLACES_IN_RUN = 256 };
_Static_assert(RBX_PLACES_IN_MIRROR % PLACES_IN_RUN == 0, "a run lies in one mirror");

static inline value *copy_of(const struct rbx_mirrors *mirrors, size_t place) {
  return (value *)mirrors->arrays[place / RBX_PLACES_IN_MIRROR] + place % RBX_PLACES_IN_MIRROR;
}

static RBX_ALWAYS_INLINE void prefetch_run(const value *copies) {
  enum { WORDS_IN_LINE = 8 };
  for (size_t i = 0; i < PLACES_IN_RUN; i += WORDS_IN_LINE)
    __builtin_prefetch(copies + i);
}

/* A value that equals its copy was marked in the last cycle, so it is still the block that was
 * looked at then. Only the others cost a read of their header. */
static RBX_BENIGN_RACE void update_run(value *copies, size_t first, const struct rbx_set *set,
                                       const struct rbx_scan *scan) {
  value *const *slots = set->slots + first;
  size_t left = set->end > first ? set->end - first : 0;
  size_t used = left < PLACES_IN_RUN ? left : PLACES_IN_RUN;

  /* As rbx_prefetch_slot, with its test outside the loop, and further since the loop is faster. */
  enum { AHEAD = 64 };
  value *const *later_slots = left >= PLACES_IN_RUN + AHEAD ? slots + AHEAD : slots;

  uint16_t changed[PLACES_IN_RUN];
  size_t changes = 0;
  for (size_t i = 0; i < used; i++) {
    __builtin_prefetch(later_slots[i]);
    value v = *slots[i];
    if (RBX_UNLIKELY(v != copies[i])) {
      __builtin_prefetch((const void *)((uintptr_t)v - sizeof(header_t)));
      changed[changes++] = (uint16_t)i;
    }
  }
  for (size_t change = 0; change < changes; change++) {
    size_t i = changed[change];
    value v = *slots[i];
    if (rbx_may_be_marked_later(v)) {
      copies[i] = v;
    } else {
      copies[i] = Val_unit;
      rbx_visit(scan, v, slots[i]);
    }
  }
  for (size_t i = used; i < PLACES_IN_RUN; i++)
    copies[i] = Val_unit;
}

RBX_BENIGN_RACE void rbx_mirrors_mark(struct rbx_mirrors *mirrors, const struct rbx_set *set,
                                      const struct rbx_scan *scan) {
  keep_first_mirrors(mirrors, mirrors_worth_having(set));
  size_t mirrored = mirrors->count * RBX_PLACES_IN_MIRROR;
  for (size_t first = 0; first < mirrored; first += PLACES_IN_RUN) {
    if (first + PLACES_IN_RUN < mirrored)
      prefetch_run(copy_of(mirrors, first + PLACES_IN_RUN));
    update_run(copy_of(mirrors, first), first, set, scan);
  }
  rbx_mirrors_visit(mirrors, scan);
  for (size_t place = mirrored; place < set->end; place++) {
    rbx_prefetch_slot(set->slots, place, set->end);
    value *slot = set->slots[place];
    if (Is_block(*slot))
      rbx_visit(scan, *slot, slot);
  }
}
