/* Only roots in guarded blocks are judged, since the bounds of those are known. The OCaml heap is
 * traced, and all other memory is searched for words that could be pointers. */
#include "checker/rules/leaks.h"

#include <errno.h>

#include "checker/base/heap.h"
#include "checker/base/memory.h"
#include "checker/base/registry.h"
#include "checker/rules/c_memory.h"
#include "checker/rules/custom.h"
#include "journal/live_roots.h"
#include "journal/runtime_roots.h"
#include "journal/session.h"
#include "journal/table.h"

void runtime_caml_register_global_root(value *),
    runtime_caml_register_generational_global_root(value *);

enum { MOST_ROOTS = 4096, MOST_TRACED = 1 << 20, RAW_WORDS = 64 };

/* How something was reached. Each is stronger than those before it. */
enum reach { NOT_REACHED, BY_LOST_ROOTS, BY_FINALISER, BY_PROGRAM };
static enum reach reach;

static struct candidate {
  struct global_root root;
  struct c_block block;
} candidates[MOST_ROOTS];
static size_t candidate_count;

static enum reach c_blocks[MOST_GUARDED];
static bool is_pointed_at[MOST_GUARDED]; /* by another one, even if that is lost */
static struct table traced;              /* OCaml's blocks; `site` has their reach */
static bool cannot_tell;

/* Blocks of either kind whose contents are yet to be traced. */
static uintptr_t *pending;
static size_t pending_count, pending_room;

static void push(uintptr_t block) {
  pending = tool_with_room(pending, &pending_room, pending_count, sizeof *pending);
  pending[pending_count++] = block;
}

static void reach_c_block(uintptr_t word) {
  struct c_block block;
  if (reach > BY_LOST_ROOTS && checker_find_c_block(word, &block) &&
      c_blocks[block.number] < reach) {
    c_blocks[block.number] = reach;
    push(block.start);
  }
}

/* An address may be kept as it is, with its last bit set, or as an OCaml integer. */
static void reach_value(value v) {
  if (Is_long(v) || !checker_is_in_ocaml((uintptr_t)Hp_val(v))) {
    reach_c_block((uintptr_t)v);
    reach_c_block((uintptr_t)Long_val(v));
    return;
  }
  if (Tag_val(v) == Infix_tag)
    v -= (value)Infix_offset_val(v);
  struct row *row = tool_find(&traced, (uintptr_t)v);
  if (row == NULL)
    row = tool_insert(&traced, (uintptr_t)v);
  if (row->site < reach) {
    row->site = reach;
    push((uintptr_t)v);
  }
}

/* An old abstract block may be an ephemeron. The stack of a continuation is not traced. */
static void trace_ocaml_block(value block) {
  mlsize_t size = Wosize_val(block), first = 0;
  tag_t tag = Tag_val(block);
  if (size == 0 || !checker_is_in_ocaml((uintptr_t)&Field(block, size - 1)))
    return;
#if OCAML_VERSION_MAJOR >= 5
  cannot_tell |= tag == Cont_tag && Field(block, 0) != Val_ptr(NULL);
#endif
  if (tag == Closure_tag)
    first = Start_env_closinfo(Closinfo_val(block));
  for (mlsize_t i = first; i < size && (tag < No_scan_tag || i < RAW_WORDS); i++)
    if (tag < No_scan_tag ||
        (tag == Abstract_tag && checker_is_in_major_heap((uintptr_t)Field(block, i))))
      reach_value(Field(block, i));
    else
      reach_c_block((uintptr_t)Field(block, i));
}

static void trace_c_block(const struct c_block *block) {
  const uintptr_t *words = (const uintptr_t *)block->start;
  for (size_t i = 0; i < block->size / sizeof *words; i++)
    reach_c_block(words[i]);
  for (size_t i = 0; i < candidate_count; i++)
    if (candidates[i].block.number == block->number)
      reach_value(*candidates[i].root.slot);
}

static void trace_pending(void) {
  while (pending_count > 0 && !cannot_tell) {
    uintptr_t next = pending[--pending_count];
    struct c_block block;
    if (checker_find_c_block(next, &block))
      trace_c_block(&block);
    else
      trace_ocaml_block((value)next);
    cannot_tell |= traced.count > MOST_TRACED;
  }
}

static enum reach reach_of(value block) {
  const struct row *row = tool_find(&traced, (uintptr_t)block);
  return row != NULL ? (enum reach)row->site : NOT_REACHED;
}

/* A finaliser will run, unless a root keeps its value alive. */
static void reach_if_dead(value v) {
  if (Is_block(v) && reach_of(v) == NOT_REACHED)
    reach_value(v);
}

/* In the OCaml heap only a custom block counts that is dead, and yet to be finalised. */
static void look_at_word(uintptr_t word, uintptr_t where) {
  struct c_block target, holder;
  if (!checker_find_c_block(word, &target) || c_blocks[target.number] == BY_PROGRAM)
    return;
  if (checker_find_c_block(where, &holder)) {
    is_pointed_at[target.number] |= holder.number != target.number;
  } else if (!checker_is_in_ocaml(where)) {
    reach = BY_PROGRAM;
    reach_c_block(word);
  } else {
    reach = BY_FINALISER;
    value *start = (value *)where;
    for (size_t i = 1; i <= RAW_WORDS && checker_is_in_ocaml((uintptr_t)(start - i - 1)); i++)
      if (checker_are_finalising((uintptr_t)start[-i]) &&
          Tag_val((value)(start - i)) == Custom_tag && Wosize_val((value)(start - i)) > i)
        reach_if_dead((value)(start - i));
  }
  trace_pending();
}

static void trace(uintptr_t stack) {
  reach = BY_PROGRAM;
  checker_visit_roots(reach_value);
  trace_pending();
  size_t unreached = 0;
  reach = BY_LOST_ROOTS;
  for (size_t i = 0; i < candidate_count; i++)
    if (c_blocks[candidates[i].block.number] == NOT_REACHED) {
      reach_value(*candidates[i].root.slot);
      unreached++;
    }
  trace_pending();
  if (unreached == 0 || cannot_tell)
    return;
  reach = BY_FINALISER;
  checker_visit_finalisable(reach_if_dead);
  trace_pending();
  if (!checker_visit_all_words(stack, look_at_word))
    cannot_tell = true;
}

static bool had_handle(const struct candidate *candidate) {
  return candidate->block.was_held || is_pointed_at[candidate->block.number];
}

/* A test that forgets to close a handle loses its root too. So the evidence must be against the
 * stubs: they never remove such a root, or no handle led to it. */
static bool is_lost_by_stubs(const struct candidate *candidate) {
  return c_blocks[candidate->block.number] == NOT_REACHED &&
         (!checker_some_were_removed(&candidate->root) || !had_handle(candidate));
}

/* A single one may be meant to last for good, unless the stubs remove others from its place. */
static void report_lost(void) {
  static struct table sites;
  for (const struct candidate *next = candidates; next < candidates + candidate_count; next++) {
    const struct global_root *root = &next->root;
    if (c_blocks[next->block.number] == BY_FINALISER)
      tool_root_ends(root->kind, root->slot);
    if (is_lost_by_stubs(next) &&
        (checker_some_were_removed(root) ||
         tool_insert(&sites, tool_mix(root->registered_at, root->registered_in)) == NULL))
      checker_report("leaked", checker_place(root->registered_at, root->registered_in, NULL),
                     NOWHERE);
  }
}

/* Meanwhile the runtime must not lead to these roots, or to their values. */
static void set_registered(bool is_registered) {
  for (size_t i = 0; i < candidate_count; i++) {
    const struct global_root *root = &candidates[i].root;
    if (!is_registered)
      checker_remove_from_runtime(root->kind, root->slot);
    else if (root->kind == PLAIN_ROOT)
      runtime_caml_register_global_root(root->slot);
    else
      runtime_caml_register_generational_global_root(root->slot);
  }
}

void checker_look_for_leaks(uintptr_t stack) {
  static bool has_looked;
  if (has_looked || !checker_surely_holds_lock() || !checker_is_alone() || checker_has_damage())
    return;
  has_looked = true;
  struct candidate next;
  for (size_t i = 0; candidate_count < MOST_ROOTS && checker_get_global_root(i, &next.root); i++)
    if (!next.root.is_freed && checker_find_c_block((uintptr_t)next.root.slot, &next.block))
      candidates[candidate_count++] = next;
  if (candidate_count == 0)
    return;
  int error = errno;
  set_registered(false);
  trace(stack);
  set_registered(true);
  if (cannot_tell)
    tool_journal->remarks[REMARK_LEAKS_UNKNOWN] = true;
  else
    report_lost();
  errno = error;
}
