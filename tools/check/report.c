#include "check/check.h"

#include <inttypes.h>

static void print_finding(size_t number, const struct finding *finding) {
  const struct source *blamed = finding->blamed;
  printf("%zu. ", number);
  if (blamed && blamed->line > 0)
    printf("%s:%ld: ", blamed->path, blamed->line);
  printf("%s%s%s\n", finding->kind, blamed ? " in " : "", blamed ? blamed->function : "");
  print_paragraph("   ", kind_text(finding->kind, "what"));
  struct list lines = finding_lines(finding);
  for (size_t i = 0; i < lines.count; i++)
    printf("   %s\n", lines.items[i]);
  print_paragraph("   Fix: ", kind_text(finding->kind, "fix"));
  puts("");
}

/* A small helper that makes roots for many stubs is a part of each. */
static const char *inlined_text(const struct source *source) {
  if (!source->outer)
    return source_text(source);
  return format("%s, in %s", source_text(source), inlined_text(source->outer));
}

static void print_left(const struct totals *totals) {
  if (totals->site_count == 0)
    return;
  puts("Roots left at exit:");
  for (const struct call_site *site = totals->sites; site < totals->sites + totals->site_count;
       site++)
    printf("%11" PRIu64 " of %-9" PRIu64 " %-12s  %s\n", site->live, site->made,
           root_kinds[site->kind], inlined_text(site->source));
  puts("");
}

static void print_names(const char *heading, const struct list *names) {
  if (names->count > 0)
    print_paragraph("- ", format("%s: %s.", heading, printable(list_join(names, ", "))));
}

const char *coverage_text(const struct check_result *result) {
  return format("ran %zu of the %s", result->stub_count - result->not_run.count,
                count_of(result->stub_count, "stub"));
}

static void print_coverage(const struct check_result *result) {
  const struct totals *totals = &result->totals;
  printf("The command %s, in %s, with %s.\n", coverage_text(result),
         count_of(totals->processes, "checked process"),
         count_of(totals->forced_collections, "forced collection"));
  print_names("Never ran", &result->not_run);
  print_names("Not checked, since they are bytecode", &result->unchecked.bytecode);
  print_names("Not checked, since the command did not link them, or not with the OCaml on PATH",
              &result->unchecked.native);
  if (totals->processes == 0)
    print_paragraph("- ", "No program ran under the checker. The command, or --build, must link a "
                          "native OCaml program.");
  else if (result->stub_count == 0)
    print_paragraph("- ", "No `external` of the project's native code names a function that the "
                          "project defines, so there are only its calls of OCaml to check.");
}

static void print_troubles(const struct check_result *result) {
  print_remarks(&result->totals, "- ");
  struct list troubles = run_troubles(result->run);
  for (size_t i = 0; i < troubles.count; i++)
    print_paragraph("- ", troubles.items[i]);
  for (size_t i = 0; i < result->endings.count; i++)
    print_paragraph("- ", result->endings.items[i]);
  if (result->suppressed > 0)
    printf("- Suppressed: %s.\n", count_of(result->suppressed, "finding"));
}

void print_check_result(const struct check_result *result) {
  size_t found = result->findings.count;
  puts("");
  for (size_t i = 0; i < found; i++)
    print_finding(i + 1, &result->findings.items[i]);
  if (result->leak) {
    print_paragraph(format("%zu. ", ++found), result->leak);
    puts("");
  }
  print_left(&result->totals);
  print_coverage(result);
  print_troubles(result);
  if (found > 0)
    printf("\n%s.\n", count_of(found, "finding"));
  else if (result->is_complete)
    puts("\nNo finding in what ran. That is no proof that the stubs are right.");
  else
    puts("\nNo finding, but the check is not complete.");
}
