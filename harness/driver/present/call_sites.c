#include "driver/present/call_sites.h"

#include "driver/base/text.h"
#include "driver/present/present.h"

#include <stdio.h>

enum { COLUMNS = 100, LONGEST_NAME = 60, BUSIEST_SITES = 8, OTHER_SITES = 4 };

/* The clock's cost is an estimate, good to about a fifth. Past this share of the run's time, that
   doubt reaches 5 points. */
static const double MOST_CLOCK_COST = 0.25;

static void say(const char *bullet, const char *paragraph) {
  struct list lines = {0};
  int indent = text_width(bullet);
  wrap(&lines, paragraph, COLUMNS - indent);
  for (size_t i = 0; i < lines.count; i++)
    printf("%*s%s\n", indent, i ? "" : bullet, lines.items[i]);
}

static const char *site_name(const struct call_site *site) {
  const char *function = *site->function ? site->function : site->address;
  return printable(format("%s%s%s", shortened(printable(function), LONGEST_NAME),
                          *site->line ? " " : "", site->line));
}

static void print_times(const struct root_profile *profile) {
  struct root_times globals = profile->globals, handles = profile->handles;
  double time = unprofiled_time(profile), percent = time > 0 ? 100 / time : 0;
  printf("Roots take %.1f%% of %.2f s of processor time, with what they call:\n",
         (root_time(globals) + root_time(handles)) * percent, time / 1e9);
  printf("  %5.1f%%  making, modifying and removing them\n",
         (globals.calls + handles.calls) * percent);
  printf("  %5.1f%%  scanning them in %lld minor collections\n",
         (globals.minor_scans + handles.minor_scans) * percent, profile->minor_collections);
  printf("  %5.1f%%  scanning them in %lld major cycles and any compactions\n",
         (globals.major_scans + handles.major_scans) * percent, profile->major_cycles);
  printf("This estimates the gain, and is not a bound. The profiler's own %.2f s is left out.\n",
         profile->profiler / 1e9);
  if (profile->clock_cost > MOST_CLOCK_COST * time)
    puts("The calls come too fast to time well, so these shares are rough.");
  if (profile->processes > 1)
    printf("The program ran as %zu processes; this is the one that made most roots.\n",
           profile->processes);
}

/* A site that made few roots may still hold most of them, as a leak does. */
static bool holds_many(const struct root_profile *profile, const struct call_site *site) {
  size_t larger = 0;
  for (const struct call_site *other = profile->sites + BUSIEST_SITES;
       other < profile->sites + profile->site_count; other++)
    larger += other->peak > site->peak || (other->peak == site->peak && other < site);
  return larger < OTHER_SITES;
}

static void print_sites(const struct root_profile *profile, bool all) {
  printf("\n%11s %10s %9s %8s %12s  %-12s %-8s %s\n", "made", "peak live", "mean life", "longest",
         "left at exit", "kind", "assigned", "call site");
  size_t hidden = 0;
  bool any_plain = false;
  for (size_t i = 0; i < profile->site_count; i++) {
    const struct call_site *site = &profile->sites[i];
    if (!all && i >= BUSIEST_SITES && !holds_many(profile, site)) {
      hidden++;
      continue;
    }
    any_plain |= site->is_plain;
    const char *assigned = !site->is_plain          ? "-"
                           : profile->is_redirected ? "?"
                           : site->assigned         ? "yes"
                                                    : "no";
    printf("%11lld %10lld %9.1f %8lld %12lld  %-12s %-8s %s\n", site->made, site->peak,
           (double)site->lifetimes / (double)site->made, site->longest_lifetime, site->left,
           site->kind, assigned, site_name(site));
  }
  if (hidden)
    printf("and %zu more, which --all shows.\n", hidden);
  const char *note =
      !any_plain ? ""
      : profile->is_redirected
          ? "The program links dropin, so assignments to plain roots were not looked for."
          : "\"assigned\" tells whether a plain root was assigned after its first collection. A "
            "site with \"no\" could have been generational in this run.";
  say("", trim(format("A life is counted in minor collections. %s", note)));
}

void print_root_profile(const struct root_profile *profile, struct advice advice, bool all) {
  if (profile->site_count) {
    print_times(profile);
    print_sites(profile, all);
    puts("");
  }
  if (profile->may_hide_handles)
    say("", "The program contains an implementation of boxroot.h, but no calls of it were found. "
            "If they are in one object with it, as `ocamlopt -output-complete-obj` can arrange, "
            "its roots are missing here.");
  puts("What to do:");
  for (const struct step *step = advice.steps; step < advice.steps + advice.count; step++) {
    say("- ", step->text);
    for (size_t i = 0; i < step->site_count; i++)
      printf("    %s\n", site_name(step->sites[i]));
  }
}
