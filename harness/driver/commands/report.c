/* From a stored run to its tables, figures and reports. It measures nothing. */
#include "driver/commands/commands.h"

#include "driver/present/present.h"
#include "try/verdict.h"

/* A width asks for what a paper needs. */
static struct list formats_of(const struct request *request) {
  struct list valid = LIST("svg", "pdf", "png", "tex");
  struct list asked = words_of(request->formats ? request->formats : "");
  struct list chosen = request->width ? LIST("svg", "pdf", "tex") : LIST("svg");
  for (size_t i = 0; i < asked.count; i++)
    list_add_new(&chosen, valid.items[require_known(NULL, "format", asked.items[i], &valid)]);
  return chosen;
}

static double inches_of(const char *width) {
  static const double in_an_inch[] = {2.54, 25.4, 1, 72.27};
  struct list units = LIST("cm", "mm", "in", "pt");
  if (!width)
    return 0;
  char *unit;
  double number = strtod(width, &unit);
  size_t place = list_index(&units, trim(recased(unit, tolower)));
  double inches = place < units.count ? number / in_an_inch[place] : NAN;
  if (!(inches >= 5.999 / 2.54 && inches <= 50.001 / 2.54))
    die("the width is a length from 6cm to 50cm, in cm, mm, in or pt, such as 8.5cm; not '%s'",
        width);
  return inches;
}

void report_validate_options(const struct request *request) {
  formats_of(request);
  inches_of(request->width);
}

int report_run(const char *directory, const char *plots, const struct request *request) {
  struct gallery gallery = {.formats = formats_of(request),
                            .inches = inches_of(request->width),
                            .everything = request->all != NULL};
  bool with_tex = list_has(&gallery.formats, "tex");
  list_remove(&gallery.formats, "tex");
  struct analysis analysis = analyse(run_read(directory));
  csv_files_write(&analysis, directory);
  pull_request_write(analysis.run, directory);

  if (!plots)
    plots = format("plots%s", strrchr(real_path(directory), '/'));
  make_directories(plots);
  gallery.analysis = &analysis;
  gallery.directory = real_path(plots);
  bool drawn = gallery_draw(&gallery);
  write_reports(&gallery, directory, with_tex);
  struct list closing = LIST("", format("Figures: %s (%zu)", plots, gallery.count),
                             format("Report:  %s/report.html", directory));
  print_closing_table(&analysis, &closing);
  return drawn ? EXIT_SUCCESS : EXIT_TROUBLE;
}

int report_command(const struct request *request) {
  if (request->operands.count != 1)
    die("report takes one run: a folder, or a name under results/");
  return report_run(run_directory(request->operands.items[0]), request->plots, request);
}
