#include "run/run.h"

#include <fcntl.h>
#include <sys/mman.h>

struct reading {
  const struct tool_run *run;
  struct totals totals;
  struct map merged; /* a kind, a source and its callers -> struct call_site */
  struct call_site **sites;
  size_t site_count;
};

static const char *callers_text(const struct tool_run *run, const struct journal *journal,
                                const struct journal_site *row) {
  struct list calls = {0};
  for (size_t i = 0; i < JOURNAL_DEPTH && row->callers[i]; i++)
    for (const struct source *s = source_at(run, journal, row->callers[i]); s; s = s->outer)
      list_add(&calls, source_text(s));
  return calls.count ? list_join(&calls, ", in ") : NULL;
}

/* A library's call site is one, whichever programs have it. */
static void add_site(struct reading *reading, const struct journal *journal,
                     const struct journal_site *row) {
  struct source *source = source_at(reading->run, journal, row->address);
  const char *callers = callers_text(reading->run, journal, row);
  struct list key = LIST(root_kinds[row->kind], callers ? callers : "");
  for (const struct source *s = source; s; s = s->outer)
    list_add(&key, source_text(s));
  struct call_site *site = map_get(&reading->merged, list_join(&key, "\n"));
  if (!site) {
    site = NEW(struct call_site);
    *PUSH(reading->sites, reading->site_count) = site;
    *site = (struct call_site){.source = source, .callers = callers, .kind = row->kind};
    map_set(&reading->merged, list_join(&key, "\n"), site);
  }
  site->made += row->made;
  site->live += row->live;
  site->lifetimes += row->lifetimes;
  site->assigned |= row->assigned;
  site->peak = MAX(site->peak, row->peak);
  /* A process that did not finish has not noted the longest life of the roots that it left. */
  uint64_t longest = MAX(row->longest_lifetime, row->lifetimes / row->made);
  site->longest_lifetime = MAX(site->longest_lifetime, longest);
}

static void add_totals(struct totals *totals, const struct journal *journal) {
  totals->processes++;
  if (!journal->has_finished)
    totals->unfinished++;
  if (!list_has(&totals->programs, journal->modules[0].name))
    list_add(&totals->programs, copy(journal->modules[0].name));
  for (size_t i = 0; i < REMARKS; i++)
    totals->remarks[i] |= journal->remarks[i];
  totals->minor_collections += journal->minor_collections;
  totals->major_cycles += journal->major_cycles;
  totals->forced_collections += journal->forced_collections;
  for (size_t i = 0; i < TIME_USES; i++)
    totals->spent[i] += journal->spent[i];
  totals->clock_cost += journal->clock_cost;
}

static int by_roots_made(const void *first, const void *second) {
  const struct call_site *a = *(struct call_site *const *)first;
  const struct call_site *b = *(struct call_site *const *)second;
  if (a->made != b->made)
    return a->made > b->made ? -1 : 1;
  return strcmp(source_text(a->source), source_text(b->source));
}

static struct totals with_sites(struct reading *reading) {
  struct totals totals = reading->totals;
  if (reading->site_count > 0)
    qsort(reading->sites, reading->site_count, sizeof(struct call_site *), by_roots_made);
  for (size_t i = 0; i < reading->site_count; i++)
    if (reading->sites[i]->callers)
      *PUSH(totals.chains, totals.chain_count) = *reading->sites[i];
    else
      *PUSH(totals.sites, totals.site_count) = *reading->sites[i];
  return totals;
}

/* NULL if its process was killed as it made the file. */
static struct journal *map_journal(const char *path) {
  int file = open(path, O_RDONLY | O_CLOEXEC);
  if (file < 0)
    die_errno("cannot read %s", path);
  struct journal *journal = NULL;
  if (lseek(file, 0, SEEK_END) == sizeof *journal)
    journal = mmap(NULL, sizeof *journal, PROT_READ, MAP_SHARED, file, 0);
  if (journal == MAP_FAILED)
    die_errno("cannot read %s", path);
  close(file);
  if (journal) /* or else the kernel reads far ahead, through the holes */
    madvise(journal, sizeof *journal, MADV_RANDOM);
  return journal;
}

struct totals journals_read(const struct tool_run *run, journal_visit *visit, void *context) {
  struct reading reading = {.run = run};
  struct list names = names_in(run->journals, JOURNAL_ENDING);
  for (size_t i = 0; i < names.count; i++) {
    struct journal *journal =
        map_journal(format("%s/%s" JOURNAL_ENDING, run->journals, names.items[i]));
    if (!journal)
      continue;
    add_totals(&reading.totals, journal);
    const struct journal_site *end = journal->sites + MIN(journal->site_count, JOURNAL_SITES);
    for (const struct journal_site *row = journal->sites; row < end; row++)
      if (row->made > 0)
        add_site(&reading, journal, row);
    if (visit)
      visit(journal, context);
    munmap(journal, sizeof *journal);
  }
  return with_sites(&reading);
}
