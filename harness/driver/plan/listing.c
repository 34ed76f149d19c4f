#include "driver/plan/listing.h"

#include "driver/base/memory.h"
#include "driver/base/names.h"
#include "driver/base/text.h"
#include "driver/plan/group.h"

#include <stdio.h>
#include <stdlib.h>

int list_command(int argc, char **argv) {
  struct list kinds =
      LIST("workloads", "strategies", "baselines", "parameters", "profiles", "experiments");
  if (argc > 2 || (argc == 2 && (same(argv[1], "--help") || same(argv[1], "-h")))) {
    list_print("usage: rootbench list [KIND]\nKIND is one of: ", kinds, ", ");
    return argc > 2 ? EXIT_TROUBLE : EXIT_SUCCESS;
  }
  if (argc == 2)
    require_known("list", "kind", argv[1], &kinds);
  struct catalogue catalogue = catalogue_of(tree_build(default_compiler(), "lto", "", "", NULL));
  struct list profiles = LIST(PROFILES), experiments = shipped_experiments();
  for (size_t i = 0; i < profiles.count; i++)
    list_remove(&experiments, profiles.items[i]);
  struct list names[] = {catalogue.workloads,
                         catalogue.strategies,
                         catalogue.baselines,
                         catalogue.parameters,
                         profiles,
                         experiments};
  for (size_t i = 0; i < COUNT_OF(names); i++) {
    if (argc == 1) {
      printf("%-12s", kinds.items[i]);
      list_print(" ", names[i], " ");
    } else if (same(argv[1], kinds.items[i])) {
      list_print("", names[i], "\n");
    }
  }
  return EXIT_SUCCESS;
}
