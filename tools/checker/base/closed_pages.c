#include "checker/base/closed_pages.h"

#include <sys/mman.h>

#include "journal/session.h"

enum { MOST_CLOSINGS = 512, LEAST_ROOM = 3 * PAGE };

/* The closed pages end where the domain's minor heap does. Closings are from the highest down. */
static struct pages {
  _Atomic uintptr_t end, size;
  size_t count;
  struct closing {
    uintptr_t start;
    struct place place;
  } closings[MOST_CLOSINGS];
} domains[MOST_DOMAINS];
static _Atomic int domain_count;

static const struct pages *pages_with(uintptr_t address) {
  for (int i = 0; i < domain_count; i++)
    if (domains[i].end - 1 - address < domains[i].size)
      return &domains[i];
  return NULL;
}

bool checker_is_closed(uintptr_t address) { return pages_with(address) != NULL; }

struct place checker_closer_of(uintptr_t address) {
  const struct pages *pages = pages_with(address);
  if (pages == NULL)
    return NOWHERE;
  size_t i = 0;
  while (i + 1 < pages->count && address < pages->closings[i].start)
    i++;
  return pages->closings[i].place;
}

bool checker_can_close_pages(void) {
  return (char *)Caml_state->young_ptr >= (char *)Caml_state->young_start + LEAST_ROOM + PAGE &&
         domains[checker_domain()].count < MOST_CLOSINGS &&
         (uintptr_t)Caml_state->young_end % PAGE == 0;
}

bool checker_is_short_of_pages(void) {
  return Caml_state->young_ptr - Caml_state->young_start <
             Caml_state->young_end - Caml_state->young_ptr ||
         domains[checker_domain()].count > MOST_CLOSINGS / 2;
}

void checker_close_pages(const value *young_ptr, struct place place) {
  int id = checker_domain();
  struct pages *pages = &domains[id];
  uintptr_t start = (uintptr_t)young_ptr & -(uintptr_t)PAGE;
  uintptr_t end = (uintptr_t)Caml_state->young_end;
  if (young_ptr < Caml_state->young_start || young_ptr > Caml_state->young_end) {
    pages->size = pages->count = 0; /* another domain's Gc.set has moved the heap */
    return;
  }
  for (int seen = domain_count; seen <= id;)
    atomic_compare_exchange_weak(&domain_count, &seen, id + 1);
  if (start < end - pages->size) {
    pages->closings[pages->count++] = (struct closing){start, place};
    if (mprotect((void *)start, end - pages->size - start, PROT_NONE) != 0)
      tool_give_up("the system will not protect the minor heap");
    pages->end = end;
    pages->size = end - start;
  }
  checker_allocate_below((value *)start);
}

void checker_open_pages(const caml_domain_state *domain) {
  struct pages *pages = (struct pages *)pages_with((uintptr_t)domain->young_end - 1);
  if (pages == NULL)
    return;
  size_t size = pages->size;
  pages->size = pages->count = 0;
  if (mprotect((void *)(pages->end - size), size, PROT_READ | PROT_WRITE) != 0)
    tool_give_up("the system will not open the minor heap again");
}
