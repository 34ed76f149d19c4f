#include "driver/present/present.h"

#include <inttypes.h>

enum { COLUMNS = 100, BUSIEST_SITES = 8, OTHER_SITES = 4, CHAINS = 3 };

/* The clock's cost is an estimate, good to about a fifth. Past this share of the run's time, that
   doubt reaches 5 points. */
static const double MOST_CLOCK_COST = 0.25;

const char *const root_kinds[] = {"plain", "generational", "boxroot"};

void say(const char *bullet, const char *paragraph) {
  struct list lines = {0};
  int indent = text_width(bullet);
  wrap(&lines, paragraph, COLUMNS - indent);
  for (size_t i = 0; i < lines.count; i++)
    printf("%*s%s\n", indent, i ? "" : bullet, lines.items[i]);
}

const char *site_name(const struct root_profile *profile, const struct journal_site *site) {
  const char *name = site->address ? source_of(profile, site->address).items[0] : site->function;
  return shortened(printable(name), COLUMNS);
}

void print_remarks(const struct root_profile *profile, const char *bullet) {
  static const char *const remarks[REMARKS] = {
      [REMARK_LOST_ENTRIES] =
          "There were too many call sites or findings, and the last are missing.",
      [REMARK_HIDDEN_HANDLES] =
          "The program contains an implementation of boxroot.h, but no calls of it were found. If "
          "they are in one object with it, as `ocamlopt -output-complete-obj` can arrange, its "
          "roots are missing here.",
      [REMARK_SHARED_HANDLES] = "A shared library or a plugin has or uses boxroot.h. Its calls "
                                "cannot be seen, so its boxroots are missing here.",
      [REMARK_VENDORED] = "The vendored files were replaced by this rootbench's build of their "
                          "strategy, which inlines nothing, so their calls cost more here.",
      [REMARK_REDIRECTED] =
          "The program links dropin, so assignments to plain roots were not looked for.",
      [REMARK_STOPPED] = "A process was stopped at a finding that it could not survive. To check "
                         "the rest, fix that, or name its stub with --ignore-site.",
      [REMARK_STOPPED_IN_IGNORED] = "A process was stopped at a fault that it could not survive, "
                                    "in a function that --ignore-site names.",
      [REMARK_IGNORED] = "What happened in the functions that --ignore-site names was passed over.",
      [REMARK_DOMAINS] = "While several domains ran, no collection was forced. So values were not "
                         "checked then for "
                         "use after a collection, nor boxroots for a read after their delete.",
      [REMARK_OWN_FREE] = "The executable has its own free, so freed roots were not looked for.",
      [REMARK_DEBUG_RUNTIME] = "No collection can be forced on OCaml's debug runtime.",
  };
  for (size_t i = 0; i < REMARKS; i++)
    if (profile->journal->remarks[i])
      say(bullet, remarks[i]);
}

static void print_times(const struct root_profile *profile) {
  const struct journal *journal = profile->journal;
  const _Atomic int64_t *spent = journal->spent;
  double time = unprofiled_time(profile), percent = time > 0 ? 100 / time : 0;
  printf("Roots take %.1f%% of %.2f s of processor time, with what they call:\n",
         time_in(profile, IN_GLOBAL_ROOT_CALL, IN_HANDLE_MAJOR_SCAN) * percent, time / 1e9);
  printf("  %5.1f%%  making, modifying and removing them\n",
         (spent[IN_GLOBAL_ROOT_CALL] + spent[IN_HANDLE_CALL]) * percent);
  printf("  %5.1f%%  scanning them in %" PRIu64 " minor collections\n",
         (spent[IN_GLOBAL_ROOT_MINOR_SCAN] + spent[IN_HANDLE_MINOR_SCAN]) * percent,
         journal->minor_collections);
  printf("  %5.1f%%  scanning them in %" PRIu64 " major cycles and any compactions\n",
         (spent[IN_GLOBAL_ROOT_MAJOR_SCAN] + spent[IN_HANDLE_MAJOR_SCAN]) * percent,
         journal->major_cycles);
  printf("This estimates the gain, and is not a bound. The profiler's own %.2f s is left out.\n",
         spent[IN_PROFILER] / 1e9);
  if (journal->clock_cost > MOST_CLOCK_COST * time)
    puts("The calls come too fast to time well, so these shares are rough.");
  if (journal->processes > 1)
    printf("These are sums over %" PRIu64 " processes; a peak is the highest in any one.\n",
           journal->processes);
}

/* A site that made few roots may still hold most of them, as a leak does. */
static bool holds_many(const struct root_profile *profile, const struct journal_site *site) {
  size_t larger = 0;
  for (const struct journal_site *other = profile->sites + BUSIEST_SITES;
       other < profile->sites + profile->site_count; other++)
    larger += other->peak > site->peak || (other->peak == site->peak && other < site);
  return larger < OTHER_SITES;
}

static void print_callers(const struct root_profile *profile, const struct journal_site *site,
                          bool all) {
  const struct journal_site *chain = profile->sites + profile->site_count;
  for (size_t i = 0, shown = 0; i < profile->chain_count && (all || shown < CHAINS); i++, chain++) {
    if (chain->address != site->address || chain->kind != site->kind ||
        !same(chain->function, site->function))
      continue;
    struct list calls = {0};
    for (size_t j = 0; j < JOURNAL_DEPTH && chain->callers[j]; j++) {
      struct list sources = source_of(profile, chain->callers[j]);
      if (!after(sources.items[0], "caml_c_call")) /* OCaml 5's way into C */
        list_extend(&calls, &sources);
    }
    say(format("%10.0f%% for ", fmin(100, 100.0 * chain->made / site->made)),
        printable(list_join(&calls, ", in ")));
    shown++;
  }
}

static void print_sites(const struct root_profile *profile, bool all) {
  printf("\n%11s %10s %9s %8s %12s  %-12s %-8s %s\n", "made", "peak live", "mean life", "longest",
         "left at exit", "kind", "assigned", "call site");
  size_t hidden = 0;
  bool any_plain = false, is_redirected = profile->journal->remarks[REMARK_REDIRECTED];
  for (size_t i = 0; i < profile->site_count; i++) {
    const struct journal_site *site = &profile->sites[i];
    if (!all && i >= BUSIEST_SITES && !holds_many(profile, site)) {
      hidden++;
      continue;
    }
    any_plain |= site->kind == PLAIN_ROOT;
    const char *assigned = site->kind != PLAIN_ROOT ? "-"
                           : is_redirected          ? "?"
                           : site->assigned         ? "yes"
                                                    : "no";
    printf("%11" PRIu64 " %10" PRIu64 " %9.1f %8" PRIu64 " %12" PRIu64 "  %-12s %-8s %s\n",
           site->made, site->peak, (double)site->lifetimes / (double)site->made,
           site->longest_lifetime, site->live, root_kinds[site->kind], assigned,
           site_name(profile, site));
    if (all || (site->made > 1 && site->made * 10 >= profile->sites[0].made && i < CHAINS))
      print_callers(profile, site, all);
  }
  if (hidden)
    printf("and %zu more, which --all shows.\n", hidden);
  puts("A life is counted in minor collections.");
  if (any_plain && !is_redirected)
    say("", "\"assigned\" tells whether a plain root was assigned after its first collection. A "
            "site with \"no\" could have been generational in this run.");
}

void print_root_profile(const struct root_profile *profile, struct advice advice, bool all) {
  if (profile->ending)
    say("", format("The program %s. This is its profile until then.", profile->ending));
  if (profile->site_count) {
    print_times(profile);
    print_sites(profile, all);
  }
  if (profile->site_count && profile->journal->finished < profile->journal->processes)
    say("", "A process ended without `exit`, so the longest life of the roots that it left is a "
            "lower bound, and its time counts up to its last root or collection.");
  print_remarks(profile, "");
  printf("%sWhat to do:\n", profile->site_count ? "\n" : "");
  for (const struct step *step = advice.steps; step < advice.steps + advice.count; step++) {
    say("- ", step->text);
    for (size_t i = 0; i < step->site_count; i++)
      printf("    %s\n", site_name(profile, step->sites[i]));
  }
}
