/* Keeps room on OCaml 5's mark stack while roots are marked. Part of ocaml5.h.
 *
 * Darkening a block pushes an entry. The runtime bounds a domain's stack by the size of that
 * domain's own heap, which says nothing about roots of other domains' blocks. At the bound it
 * compresses the stack again and again, in quadratic time. Entries of more than 64 fields do not
 * compress, and with only those it writes past the stack: the .md file has a reproducer.
 *
 * So we grow the stack ourselves, and leave half of it for the marker's own needs. */
#ifndef RBX_OCAML5_MARK_STACK_H
#define RBX_OCAML5_MARK_STACK_H

/* The start of `struct mark_stack`, which is private to major_gc.c. */
struct rbx_mark_stack {
  value *(*entries)[2];
  uintnat count, size;
};

/* If memory is short, the stack stays as it is. */
static inline void rbx_double_mark_stack(struct rbx_mark_stack *stack) {
  void *entries = caml_stat_resize_noexc(stack->entries, 2 * stack->size * sizeof *stack->entries);
  if (entries != NULL) {
    stack->entries = entries;
    stack->size *= 2;
  }
}

/* A scanning action in the place of caml_darken, whose data is the domain that marks. */
static inline void rbx_darken_with_room(void *domain, value v, volatile value *slot) {
  struct rbx_mark_stack *stack = (void *)((caml_domain_state *)domain)->mark_stack;
  if (RBX_UNLIKELY(stack->count > stack->size / 2))
    rbx_double_mark_stack(stack);
  caml_darken(domain, v, slot);
}

#endif
