#include "driver/commands/commands.h"

int list_command(const struct request *request) {
  struct list kinds =
      LIST("workloads", "strategies", "baselines", "parameters", "profiles", "experiments");
  const struct list *asked = &request->operands;
  if (asked->count > 1)
    die("list takes one kind, of: %s", list_join(&kinds, ", "));
  size_t kind = asked->count ? require_known("list", "kind", asked->items[0], &kinds) : 0;
  struct experiment usual = experiment_read(request);
  struct catalogue all = toolchains_find(&usual).descriptions->catalogue;
  struct list presets = LIST(PRESETS), experiments = shipped_experiments();
  for (size_t i = 0; i < presets.count; i++)
    list_remove(&experiments, presets.items[i]);
  struct list names[] = {all.workloads,  all.strategies, all.baselines,
                         all.parameters, presets,        experiments};
  if (asked->count)
    puts(list_join(&names[kind], "\n"));
  else
    for (size_t i = 0; i < COUNT_OF(names); i++)
      printf("%-12s %s\n", kinds.items[i], list_join(&names[i], " "));
  return EXIT_SUCCESS;
}
