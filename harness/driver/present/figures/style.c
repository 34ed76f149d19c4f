#include "driver/present/figures/figures.h"

/* gnuplot's point types, from 1. */
static const char markers[] =
    "plus cross star square filled_square circle filled_circle up filled_up down filled_down "
    "diamond filled_diamond pentagon filled_pentagon";

/* From Paul Tol's muted scheme, and none is a shipped strategy's. The two counts have no common
 * factor, so that slots in a row differ in both colour and marker. */
static const unsigned spare_colours[] = {0x999933, 0xaa4499, 0x117733, 0x44aa99, 0xcc6677};
static const int spare_markers[] = {14, 2, 11, 15, 8, 10};
enum { SPARE_STYLES = COUNT_OF(spare_colours) * COUNT_OF(spare_markers) };

static size_t spare_slot(const struct run *run, const char *strategy) {
  bool taken[SPARE_STYLES] = {false};
  size_t slot = 0;
  for (size_t i = 0; i < run->strategies.count; i++) {
    const char *name = run->strategies.items[i];
    if (*run_strategy(run, name)->colour && !same(name, strategy))
      continue;
    slot = text_digest(name) % SPARE_STYLES;
    for (size_t tries = 0; tries < SPARE_STYLES && taken[slot]; tries++)
      slot = (slot + 1) % SPARE_STYLES;
    taken[slot] = true;
    if (same(name, strategy))
      break;
  }
  return slot;
}

struct style style_of(const struct run *run, const char *name) {
  const struct strategy *strategy = run_strategy(run, name);
  struct list shapes = words_of(markers);
  size_t slot = spare_slot(run, name);
  struct style style = {spare_colours[slot % COUNT_OF(spare_colours)],
                        spare_markers[slot % COUNT_OF(spare_markers)], "New and outside strategies",
                        INT_MAX + (long long)list_index(&run->strategies, name)};
  if (*strategy->colour)
    style.colour = (unsigned)strtoul(strategy->colour + 1, NULL, 16) & 0xffffff;
  if (list_has(&shapes, strategy->marker))
    style.marker = (int)list_index(&shapes, strategy->marker) + 1;
  if (*strategy->family)
    style.family = strategy->family;
  if (strategy->rank)
    style.order = strategy->rank;
  return style;
}

static int by_style(const void *a, const void *b, void *run) {
  long long x = style_of(run, *(char *const *)a).order, y = style_of(run, *(char *const *)b).order;
  return (x > y) - (x < y);
}

struct list strategies_in_order(const struct run *run) {
  struct list strategies = {0};
  list_extend(&strategies, &run->strategies);
  if (strategies.count)
    qsort_r(strategies.items, strategies.count, sizeof *strategies.items, by_style, (void *)run);
  return strategies;
}
