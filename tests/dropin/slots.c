/* For slot.ml, which holds an address as an integer. */
#include "../conformance/stubs/stubs.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/mman.h>

#include <caml/address_class.h>
#include <caml/callback.h>
#include <caml/custom.h>
#include <caml/signals.h>
#include <caml/version.h>

#include "shared_calls.h"

#define SLOT(address) ((value *)Long_val(address))

STUB(slot_map, value bytes) {
  void *start =
      mmap(NULL, Long_val(bytes), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (start == MAP_FAILED)
    abort();
  return Val_long(start);
}

STUB(slot_seal, value slot) {
  if (mprotect(SLOT(slot), sizeof(value), PROT_NONE) != 0)
    abort();
  return Val_unit;
}

STUB(slot_unseal, value slot) {
  if (mprotect(SLOT(slot), sizeof(value), PROT_READ | PROT_WRITE) != 0)
    abort();
  return Val_unit;
}

UNSEEN_BY_TSAN static value colour_of(value block) {
  enum { TAG_BITS = 8, COLOURS = 4 };
  return Val_long((Hd_val(block) >> TAG_BITS) % COLOURS);
}

STUB(slot_colour, value slot) { return colour_of(*SLOT(slot)); }

STUB(slot_set_to_block_in, value is_plain, value slot, value page) {
  SLOT(page)[0] = (value)Caml_out_of_heap_header(1, Abstract_tag);
  value block = (value)(SLOT(page) + 1);
  if (Bool_val(is_plain))
    *SLOT(slot) = block;
  else
    caml_modify_generational_global_root(SLOT(slot), block);
  return Val_unit;
}

STUB(slot_load, value slot) { return *SLOT(slot); }

STUB(slot_store, value slot, value v) {
  *SLOT(slot) = v;
  return Val_unit;
}

STUB(slot_caml_modify, value slot, value v) {
  caml_modify(SLOT(slot), v);
  return Val_unit;
}

STUB(slot_age, value v) {
  enum { UNTRACKED, YOUNG, OLD };
  if (Is_long(v))
    return Val_int(UNTRACKED);
  if (Is_young(v))
    return Val_int(YOUNG);
#if OCAML_VERSION_MAJOR < 5 && !defined(NO_NAKED_POINTERS)
  if (!Is_in_heap(v))
    return Val_int(UNTRACKED);
#endif
  return Val_int(OLD);
}

STUB(slot_named, value name) { return Val_long(caml_named_value(String_val(name))); }

STUB(slot_call, value shared, value call, value slot, value v) {
  (Bool_val(shared) ? call_from_shared_object : call_from_here)(Int_val(call), SLOT(slot), v);
  return Val_unit;
}

struct removal {
  value call, slot;
};

static void remove_and_seal(struct removal removal) {
  call_from_here(Int_val(removal.call), SLOT(removal.slot), Val_unit);
  suite_slot_seal(removal.slot);
}

static void *remove_on_this_thread(void *removal) {
  remove_and_seal(*(struct removal *)removal);
  return NULL;
}

STUB(slot_remove_on_foreign_thread, value call, value slot) {
  pthread_t thread;
  struct removal removal = {call, slot};
  caml_enter_blocking_section();
  if (pthread_create(&thread, NULL, remove_on_this_thread, &removal) != 0)
    abort();
  pthread_join(thread, NULL);
  caml_leave_blocking_section();
  return Val_unit;
}

STUB(slot_call_unlocked, value call, value slot) {
  caml_enter_blocking_section();
  call_from_here(Int_val(call), SLOT(slot), Val_unit);
  caml_leave_blocking_section();
  return Val_unit;
}

static struct {
  pthread_t thread;
  atomic_bool is_wanted;
  value *plain, *generational;
} mover;

/* One of the two slots is a root at every moment. The plain one is at the start and the end. */
static void *move_back_and_forth(void *unused) {
  value old = *mover.plain;
  while (mover.is_wanted) {
    caml_modify_generational_global_root(mover.generational, old);
    caml_remove_global_root(mover.plain);
    caml_register_global_root(mover.plain);
    caml_modify_generational_global_root(mover.generational, Val_unit);
  }
  return NULL;
}

STUB(slot_start_moving, value plain, value generational) {
  mover.plain = SLOT(plain);
  mover.generational = SLOT(generational);
  mover.is_wanted = true;
  if (pthread_create(&mover.thread, NULL, move_back_and_forth, NULL) != 0)
    abort();
  return Val_unit;
}

STUB(slot_stop_moving, value unit) {
  mover.is_wanted = false;
  pthread_join(mover.thread, NULL);
  return Val_unit;
}

static atomic_long owners;

UNSEEN_BY_TSAN static void finalise_owner(value owner) {
  remove_and_seal((struct removal){Field(owner, 1), Field(owner, 2)});
  owners--;
}

static struct custom_operations owner_operations = {.identifier = "suite.slot_owner",
                                                    .finalize = finalise_owner};

UNSEEN_BY_TSAN static void finalise_copier(value copier) {
  value *to = SLOT(Field(copier, 2));
  *to = *SLOT(Field(copier, 1));
  caml_register_generational_global_root(to);
  owners--;
}

static struct custom_operations copier_operations = {.identifier = "suite.slot_copier",
                                                     .finalize = finalise_copier};

UNSEEN_BY_TSAN static value make_owner(struct custom_operations *operations, value first,
                                       value second, value words) {
  value owner = caml_alloc_shr(Long_val(words), Custom_tag);
  Field(owner, 0) = (value)operations;
  Field(owner, 1) = first;
  Field(owner, 2) = second;
  owners++;
  return owner;
}

STUB(slot_owner, value call, value slot, value words) {
  return make_owner(&owner_operations, call, slot, words);
}

STUB(slot_copier, value from, value to, value words) {
  return make_owner(&copier_operations, from, to, words);
}

STUB(slot_owners, value unit) { return Val_long(owners); }
