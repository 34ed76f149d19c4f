#include "driver/commands/commands.h"

int vendor_command(const struct request *request) {
  if (request->operands.count != 1 || !*request->operands.items[0])
    die("vendor takes one folder, as in: rootbench vendor src --namespace mylib");
  const char *folder = request->operands.items[0];
  struct list argv = LIST(format("%s/scripts/vendor", home_directory()),
                          request->impl ? request->impl : "cardroot", folder);
  if (request->namespace)
    list_add(&argv, request->namespace);
  struct outcome outcome = process_run((struct process){.argv = argv, .show_errors = true});
  if (!outcome_ok(&outcome))
    return EXIT_TROUBLE;
  printf("Wrote boxroot.h and boxroot.c in %s\n", real_path(folder));
  if (!request->namespace)
    puts("Before you ship them, add --namespace mylib, so that they never meet another copy.");
  return EXIT_SUCCESS;
}
