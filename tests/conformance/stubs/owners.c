/* Custom blocks whose finaliser deletes a root, for support/owner.ml. The root sits in a cell
 * outside the heap, so that it can be given to an owner that is dead but not yet swept. */
#include "stubs.h"

#include <caml/custom.h>
#include <errno.h>
#include <stdatomic.h>
#include <stdlib.h>

/* Holds EMPTY, a handle or FINALISED. Of the giver and the finaliser, the second frees it. */
typedef _Atomic value cell;
enum { EMPTY = 0, FINALISED = 2 };

static atomic_long roots_owned;

static void meet(cell *place, value mine) {
  value theirs = atomic_exchange(place, mine);
  if (theirs == EMPTY)
    return;
  boxroot_delete(to_handle(mine == FINALISED ? theirs : mine));
  caml_stat_free((void *)place);
  atomic_fetch_sub(&roots_owned, 1);
}

UNSEEN_BY_TSAN static void finalise(value owner) {
  meet(*(cell **)Data_custom_val(owner), FINALISED);
}

static struct custom_operations operations = {.identifier = "suite.owner", .finalize = finalise};

STUB(owner_cell, value unit) {
  cell *place = caml_stat_alloc(sizeof *place);
  atomic_init(place, EMPTY);
  return (value)place | 1;
}

UNSEEN_BY_TSAN static value new_owner(cell *place, mlsize_t words, bool old) {
  value owner = old ? caml_alloc_shr(words, Custom_tag)
                    : caml_alloc_custom(&operations, (words - 1) * sizeof(value), 0, 1);
  Field(owner, 0) = (value)&operations;
  *(cell **)Data_custom_val(owner) = place;
  return owner;
}

STUB(owner_make, value place, value words, value old) {
  return new_owner((cell *)(place - 1), Long_val(words), Bool_val(old));
}

STUB(owner_give, value place, value handle) {
  atomic_fetch_add(&roots_owned, 1);
  meet((cell *)(place - 1), handle);
  return Val_unit;
}

STUB(owner_roots, value unit) { return Val_long(atomic_load(&roots_owned)); }

static void create_root(value block) {
  if (!boxroot_create(Val_unit) && errno != EPERM)
    abort();
}

STUB(creator, value unit) {
  static struct custom_operations creating = {.identifier = "suite.creator",
                                              .finalize = create_root};
  return caml_alloc_custom(&creating, sizeof(value), 0, 1);
}
