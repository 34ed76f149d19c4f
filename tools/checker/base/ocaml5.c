#define TARGET_amd64 /* for stack.h */
#include "checker/base/runtime.h"

#include <caml/fiber.h>
#include <caml/finalise.h>
#include <caml/globroots.h>
#include <caml/memprof.h>
#include <caml/signals.h>
#include <caml/sizeclasses.h>
#include <caml/stack.h>
#include <string.h>
#include <sys/mman.h>

#include "journal/session.h"
#include "journal/table.h"

_Atomic uint64_t checker_epoch, checker_compactions;
_Thread_local enum lock_note checker_lock_note;

bool checker_may_hold_lock(void) { return Caml_state_opt != NULL; }
bool checker_surely_holds_lock(void) { return Caml_state_opt != NULL; }
bool checker_threads_must_register(void) { return true; }
bool checker_is_alone(void) { return caml_domain_alone(); }

uintptr_t checker_ocaml_caller(void) {
  return Saved_return_address(First_frame((char *)Caml_state->current_stack->sp));
}

/* The runtime has copied them to the C stack. */
uintptr_t checker_end_of_arguments(uintptr_t stack) {
  (void)stack;
  return (uintptr_t)Caml_state->c_stack;
}

/* ---- OCaml 5 has no table of its heap. Ours has a byte for each grain of a region. ---- */

enum { GRAIN = 16, REGION = 1 << 30, REGIONS = 1 << 17 };
static char *_Atomic regions[REGIONS];

static char *grains_of(size_t region) {
  if (regions[region] == NULL) {
    char *grains = tool_reserve(REGION / GRAIN), *none = NULL;
    if (!atomic_compare_exchange_strong(&regions[region], &none, grains))
      munmap(grains, REGION / GRAIN);
  }
  return regions[region];
}

static void mark(void *memory, size_t size, bool is_heap) {
  uintptr_t end = (uintptr_t)memory + size;
  for (uintptr_t from = (uintptr_t)memory, to; from < end; from = to) {
    to = (from | (REGION - 1)) + 1;
    if (to > end)
      to = end;
    memset(grains_of(from / REGION) + from % REGION / GRAIN, is_heap,
           (to - 1) / GRAIN - from / GRAIN + 1);
  }
}

bool checker_is_in_major_heap(uintptr_t address) {
  if (address / REGION >= REGIONS)
    return false;
  const char *grains = regions[address / REGION];
  return grains != NULL && grains[address % REGION / GRAIN];
}

/* The runtime maps pools of small blocks, and only reserves the minor heaps. */
#if OCAML_VERSION >= 50200
WRAP(void *, caml_mem_map, uintnat size, int reserves_only) {
  void *memory = __real_caml_mem_map(size, reserves_only);
#else
WRAP(void *, caml_mem_map, uintnat size, uintnat alignment, int reserves_only) {
  void *memory = __real_caml_mem_map(size, alignment, reserves_only);
#endif
  if (memory != NULL && !reserves_only)
    mark(memory, size, true);
  return memory;
}

WRAP(void, caml_mem_unmap, void *memory, uintnat size) {
  if (checker_is_in_major_heap((uintptr_t)memory))
    mark(memory, size, false);
  __real_caml_mem_unmap(memory, size);
}

/* A large block comes from malloc, after two links. Only 5.1 has the last argument. */
enum { LINKS = 2 };

WRAP(value *, caml_shared_try_alloc, void *heap, mlsize_t size, tag_t tag, uintnat reserved,
     int is_pinned) {
  value *header = __real_caml_shared_try_alloc(heap, size, tag, reserved, is_pinned);
  if (header != NULL && Whsize_wosize(size) > SIZECLASS_MAX &&
      !tool_journal->remarks[REMARK_OWN_FREE])
    mark(header, Bhsize_wosize(size), true);
  return header;
}

void checker_memory_was_freed(void *block, size_t size) {
  if (size > Bsize_wsize(SIZECLASS_MAX) &&
      checker_is_in_major_heap((uintptr_t)((value *)block + LINKS)))
    mark(block, size, false);
}

/* ---- The collector ---- */

bool checker_old_values_may_move(void) { return true; }

bool checker_is_remembered(const value *field) {
  const struct caml_ref_table *set = &Caml_state->minor_tables->major_ref;
  for (value **entry = set->ptr; entry > set->base; entry--)
    if (entry[-1] == field)
      return true;
  return false;
}

void checker_empty_minor_heap(void) { caml_empty_minor_heaps_once(); }

/* One cycle is under way, the next marks, and the third sweeps. */
void checker_collect_major_heap(void) {
  for (int i = 0; i < 3; i++)
#if OCAML_VERSION >= 50200
    caml_finish_major_cycle(false);
#else
    caml_finish_major_cycle();
#endif
}

/* The words that are skipped must not count as allocated. */
void checker_allocate_below(value *top) {
  Caml_state->stat_minor_words -= Caml_state->young_ptr - top;
  Caml_state->young_ptr = top;
  Caml_state->young_trigger = Caml_state->young_start;
#if OCAML_VERSION >= 50300
  caml_memprof_set_trigger(Caml_state);
#endif
  caml_reset_young_limit(Caml_state);
}

value *checker_take_young_words(size_t count) {
  value *words = Caml_state->young_ptr - count;
  if (words < Caml_state->young_trigger)
    return NULL;
#if OCAML_VERSION >= 50300
  if (words < Caml_state->memprof_young_trigger)
    return NULL;
#endif
  Caml_state->stat_minor_words -= count;
  return Caml_state->young_ptr = words;
}

bool checker_withdraw_requests(void) {
  bool any = Caml_state->requested_minor_gc || Caml_state->requested_major_slice;
  Caml_state->requested_minor_gc = Caml_state->requested_major_slice = 0;
  return any;
}

/* A slice of the major collection follows by itself. */
void checker_request_collection(void) { caml_request_minor_gc(); }

void checker_interrupt_ocaml(void) {
  Caml_state->action_pending = true;
  caml_interrupt_self();
}

static void pass_to_visitor(void *visit, value v, volatile value *slot) {
  (void)slot;
  ((void (*)(value))visit)(v);
}

void checker_visit_roots(void (*visit)(value)) {
  caml_do_roots(pass_to_visitor, 0, (void *)visit, Caml_state, false);
  caml_scan_global_roots(pass_to_visitor, (void *)visit);
}

void checker_visit_finalisable(void (*visit)(value)) {
  caml_final_do_roots(pass_to_visitor, 0, (void *)visit, Caml_state, true);
}
