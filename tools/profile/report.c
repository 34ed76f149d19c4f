#include "profile/profile.h"

#include <inttypes.h>

enum { LONGEST_NAME = 100, BUSIEST_SITES = 8, OTHER_SITES = 4, CHAINS = 3 };

/* The clock's cost is an estimate, good to about a fifth. Past this share of the run's time, that
   doubt reaches 5 points. */
static const double MOST_CLOCK_COST = 0.25;

static const char *site_name(const struct call_site *site) {
  return shortened(source_text(site->source), LONGEST_NAME);
}

static void print_times(const struct totals *totals) {
  const int64_t *spent = totals->spent;
  double time = unprofiled_time(totals), percent = time > 0 ? 100 / time : 0;
  printf("Roots take %.1f%% of %.2f s of processor time, with what they call:\n",
         time_in(totals, IN_GLOBAL_ROOT_CALL, IN_HANDLE_MAJOR_SCAN) * percent, time / 1e9);
  printf("  %5.1f%%  making, modifying and removing them\n",
         (spent[IN_GLOBAL_ROOT_CALL] + spent[IN_HANDLE_CALL]) * percent);
  printf("  %5.1f%%  scanning them in %" PRIu64 " minor collections\n",
         (spent[IN_GLOBAL_ROOT_MINOR_SCAN] + spent[IN_HANDLE_MINOR_SCAN]) * percent,
         totals->minor_collections);
  printf("  %5.1f%%  scanning them in %" PRIu64 " major cycles and any compactions\n",
         (spent[IN_GLOBAL_ROOT_MAJOR_SCAN] + spent[IN_HANDLE_MAJOR_SCAN]) * percent,
         totals->major_cycles);
  printf("This estimates the gain, and is not a bound. The profiler's own %.2f s is left out.\n",
         spent[IN_PROFILER] / 1e9);
  if (totals->clock_cost > MOST_CLOCK_COST * time)
    puts("The calls come too fast to time well, so these shares are rough.");
  if (totals->processes > 1)
    print_paragraph(
        "", format("These are sums over %zu processes, of %s; a peak is the highest in any one.",
                   totals->processes, printable(list_join(&totals->programs, ", "))));
}

/* A site that made few roots may still hold most of them, as a leak does. */
static bool holds_many(const struct totals *totals, const struct call_site *site) {
  size_t larger = 0;
  for (const struct call_site *other = totals->sites + BUSIEST_SITES;
       other < totals->sites + totals->site_count; other++)
    if (other->peak > site->peak || (other->peak == site->peak && other < site))
      larger++;
  return larger < OTHER_SITES;
}

static bool same_source(const struct source *a, const struct source *b) {
  if (!a || !b)
    return a == b;
  return same(source_text(a), source_text(b)) && same_source(a->outer, b->outer);
}

static void print_callers(const struct totals *totals, const struct call_site *site, bool all) {
  size_t shown = 0;
  for (size_t i = 0; i < totals->chain_count && (all || shown < CHAINS); i++) {
    const struct call_site *chain = &totals->chains[i];
    if (chain->kind != site->kind || !same_source(chain->source, site->source))
      continue;
    print_paragraph(format("%10.0f%% for ", fmin(100, 100.0 * chain->made / site->made)),
                    chain->callers);
    shown++;
  }
}

static const char *assigned_text(const struct call_site *site, bool is_redirected) {
  if (site->kind != PLAIN_ROOT)
    return "-";
  if (is_redirected)
    return "?";
  return site->assigned ? "yes" : "no";
}

static void print_sites(const struct totals *totals, bool all) {
  printf("\n%11s %10s %9s %8s %12s  %-12s %-8s %s\n", "made", "peak live", "mean life", "longest",
         "left at exit", "kind", "assigned", "call site");
  size_t hidden = 0;
  bool any_plain = false, is_redirected = totals->remarks[REMARK_REDIRECTED];
  for (size_t i = 0; i < totals->site_count; i++) {
    const struct call_site *site = &totals->sites[i];
    if (!all && i >= BUSIEST_SITES && !holds_many(totals, site)) {
      hidden++;
      continue;
    }
    if (site->kind == PLAIN_ROOT)
      any_plain = true;
    const char *assigned = assigned_text(site, is_redirected);
    printf("%11" PRIu64 " %10" PRIu64 " %9.1f %8" PRIu64 " %12" PRIu64 "  %-12s %-8s %s\n",
           site->made, site->peak, (double)site->lifetimes / (double)site->made,
           site->longest_lifetime, site->live, root_kinds[site->kind], assigned, site_name(site));
    bool is_prominent = i < CHAINS && site->made > 1 && site->made * 10 >= totals->sites[0].made;
    if (all || is_prominent)
      print_callers(totals, site, all);
  }
  if (hidden)
    printf("and %zu more, which --all shows.\n", hidden);
  puts("A life is counted in minor collections.");
  if (any_plain && !is_redirected)
    print_paragraph(
        "", "\"assigned\" tells whether a plain root was assigned after its first collection. A "
            "site with \"no\" could have been generational in this run.");
}

void print_profile(const struct totals *totals, struct advice advice, bool all) {
  if (totals->site_count) {
    print_times(totals);
    print_sites(totals, all);
  }
  if (totals->site_count && totals->unfinished > 0)
    print_paragraph(
        "", "A process ended without `exit`, so the longest life of the roots that it left is a "
            "lower bound, and its time counts up to its last root or collection.");
  print_remarks(totals, "");
  printf("%sWhat to do:\n", totals->site_count ? "\n" : "");
  for (const struct step *step = advice.steps; step < advice.steps + advice.count; step++) {
    print_paragraph("- ", step->text);
    for (size_t i = 0; i < step->site_count; i++)
      printf("    %s\n", site_name(step->sites[i]));
  }
}
