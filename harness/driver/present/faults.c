#include "driver/present/present.h"

#include <inttypes.h>

/* "caml_alloc, in helper a.c:3, in stub a.c:9". The journal ends with the stub's first address,
   which is of use only if no call in the stub is there. */
static const char *place_text(const struct root_profile *profile,
                              const struct journal_place *place) {
  struct list steps = {0};
  const char *last = "";
  if (*place->callee)
    list_add(&steps, place->callee);
  for (size_t i = 0; i < JOURNAL_DEPTH && place->calls[i]; i++) {
    struct list sources = source_of(profile, place->calls[i]);
    const char *function = list_split(sources.items[sources.count - 1], " ").items[0];
    if (!same(function, last))
      list_extend(&steps, &sources);
    last = function;
  }
  return printable(list_join(&steps, ", in "));
}

static const char *text_in(struct sections texts, const char *kind, const char *key) {
  for (const struct section *section = texts.items; section < texts.items + texts.count; section++)
    if (same(section->name, kind) && section_entry(section, key))
      return one_line(section_entry(section, key)->value);
  die("tools/checker/texts.ini has no %s for [%s]", key, kind);
}

/* The compiler may have made several calls of one line. */
static size_t print_each_once(const struct root_profile *profile) {
  const struct journal *journal = profile->journal;
  struct sections texts = read_sections(format("%s/tools/checker/texts.ini", home_directory()));
  struct list printed = {0};
  for (size_t i = 0; i < MIN(journal->finding_count, JOURNAL_FINDINGS); i++) {
    const struct journal_finding *finding = &journal->findings[i];
    const char *kind = finding->kind, *places[] = {place_text(profile, &finding->here),
                                                   place_text(profile, &finding->there)};
    const char *whole = format("%s|%s|%s", kind, places[0], places[1]);
    if (!finding->is_written || list_has(&printed, whole))
      continue;
    list_add(&printed, whole);
    say(format("%zu. ", printed.count), text_in(texts, kind, "what"));
    for (size_t j = 0; j < COUNT_OF(places); j++)
      if (*places[j])
        printf("   %-11s %s\n", format("%s:", text_in(texts, kind, j ? "there" : "here")),
               places[j]);
    say("   Fix: ", text_in(texts, kind, "fix"));
    puts("");
  }
  return printed.count;
}

static uint64_t print_left(const struct root_profile *profile) {
  uint64_t left = 0;
  for (const struct journal_site *site = profile->sites;
       site < profile->sites + profile->site_count; site++) {
    if (site->live == 0 || is_ignored(profile, site->address))
      continue;
    printf("%s%11" PRIu64 " of %-9" PRIu64 " %-12s  %s\n", left ? "" : "Roots left at exit:\n",
           site->live, site->made, root_kinds[site->kind], site_name(profile, site));
    left += site->live;
  }
  return left;
}

int print_findings(const struct root_profile *profile, uint64_t most_leaked) {
  const struct journal *journal = profile->journal;
  size_t found = print_each_once(profile);
  uint64_t left = print_left(profile);
  bool was_cut = journal->remarks[REMARK_STOPPED] || journal->remarks[REMARK_STOPPED_IN_IGNORED];
  if (left > most_leaked && !profile->ending && !was_cut)
    say(format("%zu. ", ++found),
        format("%" PRIu64 " roots were left at exit, and --max-leaked allows %" PRIu64
               ". Remove each root when its owner is released.",
               left, most_leaked));
  printf("%sCovered: %" PRIu64 " of the %" PRIu64
         " call sites that ran and may collect were made to "
         "collect, in %" PRIu64 " collections.\n",
         left ? "\n" : "", journal->calls_collected, journal->calls_reached,
         journal->forced_collections);
  say("Not seen: ",
      "code that this run did not reach, stubs in shared libraries, and the misuse of "
      "values that were already old or too large for the minor heap.");
  if (!journal->sees_stubs)
    say("- ",
        "The runtime is in one object with the OCaml code, as `ocamlopt -output-complete-obj` "
        "makes it, or never started. So only global roots and boxroots were checked.");
  print_remarks(profile, "- ");
  if (profile->ending && !was_cut)
    say("- ", format("The program %s.", profile->ending));
  if (profile->ending && !was_cut && !profile->was_stopped && journal->forced_collections)
    say("- ", format("If it passes unchecked, a forced collection may have finalised a value whose "
                     "memory C code still uses. The last was at %s.",
                     place_text(profile, &journal->last_collection)));
  bool is_whole = !profile->ending && !was_cut && journal->sees_stubs &&
                  !journal->remarks[REMARK_DEBUG_RUNTIME];
  if (found)
    printf("\n%zu finding%s.\n", found, found == 1 ? "" : "s");
  else
    puts(is_whole ? "\nNo finding in what was covered. That is no proof that the stubs are right."
                  : "\nNo finding, but the check is not complete.");
  return found ? EXIT_FOUND_FAULT : is_whole ? EXIT_SUCCESS : EXIT_TROUBLE;
}
