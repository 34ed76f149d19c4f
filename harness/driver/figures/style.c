#include "driver/figures/style.h"

#include "driver/base/digest.h"
#include "driver/base/memory.h"
#include "driver/base/text.h"

#include <string.h>

/* Okabe and Ito's palette without its yellow, which fades on white, and with colours of Paul
 * Tol's muted scheme. Both were made for colour-blind readers. */
enum {
  BLACK = 0x000000,
  GREY = 0x888888,
  ORANGE = 0xe69f00,
  SKY = 0x56b4e9,
  GREEN = 0x009e73,
  BLUE = 0x0072b2,
  VERMILION = 0xd55e00,
  PINK = 0xcc79a7,
  INDIGO = 0x332288,
  WINE = 0x882255,
  OLIVE = 0x999933,
  PURPLE = 0xaa4499,
  FOREST = 0x117733,
  TEAL = 0x44aa99,
  ROSE = 0xcc6677,
};

/* Each hollow shape is followed by its filled form. */
enum { PLUS = 1, CROSS, STAR, SQUARE, CIRCLE = 6, UP = 8, DOWN = 10, DIAMOND = 12, PENTAGON = 14 };
enum { FILLED = 1 };

const char *const family_titles[] = {"Baselines", "One allocation a root", "Pools and blocks",
                                     "Variants of boxroot", "New and outside strategies"};

static const struct {
  const char *name;
  unsigned colour;
  int marker;
  enum family family;
} ours[] = {
    {"ocaml", BLACK, PLUS, FAMILY_BASELINE},
    {"control", GREY, PLUS, FAMILY_BASELINE},
    {"ocaml_ref", GREY, CROSS, FAMILY_BASELINE},
    {"gc", SKY, PENTAGON + FILLED, FAMILY_BASELINE},
    {"local", GREEN, SQUARE + FILLED, FAMILY_BASELINE},
    {"global", PINK, DOWN + FILLED, FAMILY_NODES},
    {"generational", ORANGE, UP + FILLED, FAMILY_NODES},
    {"naive_list", GREY, DOWN, FAMILY_NODES},
    {"dll_boxroot", INDIGO, SQUARE, FAMILY_NODES},
    {"boxed", GREEN, STAR, FAMILY_NODES},
    {"boxroot", BLUE, CIRCLE + FILLED, FAMILY_POOLS},
    {"boxroot_classic", GREEN, CIRCLE, FAMILY_VARIANTS},
    {"boxroot_unsafe", ORANGE, DIAMOND, FAMILY_VARIANTS},
    {"boxroot_remote", PINK, SQUARE, FAMILY_VARIANTS},
    {"rem_boxroot", SKY, UP, FAMILY_POOLS},
    {"bitmap_boxroot", WINE, DIAMOND, FAMILY_POOLS},
    {"cardroot", VERMILION, DIAMOND + FILLED, FAMILY_POOLS},
};

/* None of ours has these colours. The two counts have no common factor, so that slots in a row
 * differ in both colour and marker. */
static const unsigned spare_colours[] = {OLIVE, PURPLE, FOREST, TEAL, ROSE};
static const int spare_markers[] = {PENTAGON, CROSS, DOWN + FILLED, PENTAGON + FILLED, UP, DOWN};
enum { SPARE_STYLES = COUNT_OF(spare_colours) * COUNT_OF(spare_markers) };

static size_t place_among_ours(const char *strategy) {
  size_t i = 0;
  while (i < COUNT_OF(ours) && !same(ours[i].name, strategy))
    i++;
  return i;
}

struct style style_of(const char *strategy, const struct list *all) {
  size_t place = place_among_ours(strategy);
  if (place < COUNT_OF(ours))
    return (struct style){ours[place].colour, ours[place].marker, ours[place].family, (int)place};

  bool taken[SPARE_STYLES] = {false};
  size_t slot = 0;
  for (size_t i = 0; i < all->count; i++) {
    const char *name = all->items[i];
    if (place_among_ours(name) < COUNT_OF(ours))
      continue;
    slot = digest(DIGEST_START, name, strlen(name)) % SPARE_STYLES;
    for (size_t tries = 0; tries < SPARE_STYLES && taken[slot]; tries++)
      slot = (slot + 1) % SPARE_STYLES;
    taken[slot] = true;
    if (same(name, strategy))
      break;
    place++;
  }
  return (struct style){spare_colours[slot % COUNT_OF(spare_colours)],
                        spare_markers[slot % COUNT_OF(spare_markers)], FAMILY_NEW, (int)place};
}
