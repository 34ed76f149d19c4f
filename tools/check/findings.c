#include "check/check.h"

/* The keys of texts.ini that say what happened at each place. */
static const char *const place_keys[PLACES] = {"here", "there", "origin"};

static const char *outermost_function(const struct source *source) {
  while (source->outer)
    source = source->outer;
  return source->function;
}

/* The journal ends with the stub's first address, which is of use only if no call in the stub is
   there. */
struct place place_read(const struct tool_run *run, const struct journal *journal,
                        const struct journal_place *written) {
  struct place place = {.callee = format("%.*s", JOURNAL_NAME, written->callee)};
  const char *last = "";
  for (size_t i = 0; i < JOURNAL_DEPTH && written->calls[i]; i++) {
    const struct source *source = source_at(run, journal, written->calls[i]);
    if (same(outermost_function(source), last))
      continue;
    last = outermost_function(source);
    for (; source; source = source->outer)
      *PUSH(place.calls, place.count) = source;
  }
  return place;
}

const char *place_text(const struct place *place) {
  struct list steps = {0};
  if (*place->callee)
    list_add(&steps, place->callee);
  for (size_t i = 0; i < place->count; i++)
    list_add(&steps, source_text(place->calls[i]));
  return list_join(&steps, ", in ");
}

static bool is_ocaml(const struct source *source) {
  const char *extension = strrchr(source->path, '.');
  if (source->line == 0)
    return isupper((unsigned char)*source->function) && strchr(source->function, '.');
  return extension && same(extension, ".ml");
}

/* Tests reach one fault from different OCaml code, and through different stubs. */
static const char *key_of(const struct finding *finding) {
  struct list parts = LIST(finding->kind);
  for (const struct place *place = finding->places; place < finding->places + PLACES; place++)
    list_add(&parts,
             place->count && !is_ocaml(place->calls[0]) ? source_text(place->calls[0]) : "");
  return list_join(&parts, "\n");
}

static void judge(struct finding *finding, const struct suppressions *suppressions) {
  for (const struct place *place = finding->places; place < finding->places + PLACES; place++)
    for (size_t i = 0; i < place->count; i++) {
      const struct source *source = place->calls[i];
      finding->is_suppressed |= suppresses(suppressions, finding->kind, source);
      if (!finding->blamed || (source->is_own && !finding->blamed->is_own))
        finding->blamed = source;
    }
}

/* The checker cannot tell a bad result from an unboxed one. */
static bool is_confirmed(const struct finding *finding, const struct tool_run *run) {
  const struct place *stub = &finding->places[0];
  if (!same(finding->kind, "stale_result") && !same(finding->kind, "malformed_result"))
    return true;
  return stub->count > 0 && takes_only_values(run, outermost_function(stub->calls[0]));
}

void findings_add(struct findings *findings, const struct tool_run *run,
                  const struct journal *journal, const struct suppressions *suppressions) {
  for (size_t i = 0; i < MIN(journal->finding_count, JOURNAL_FINDINGS); i++) {
    const struct journal_finding *written = &journal->findings[i];
    if (!written->is_written)
      continue;
    struct finding finding = {.kind = copy(written->kind),
                              .places = {place_read(run, journal, &written->here),
                                         place_read(run, journal, &written->there),
                                         place_read(run, journal, &written->origin)}};
    if (!is_confirmed(&finding, run))
      continue;
    judge(&finding, suppressions);
    const char *key = format("%d %s", finding.is_suppressed, key_of(&finding));
    if (!map_get(&findings->seen, key)) {
      map_set(&findings->seen, key, key);
      *PUSH(findings->items, findings->count) = finding;
    }
  }
}

static const char *order_of(const struct finding *finding) {
  return format("%s %s",
                finding->blamed ? format("%s:%ld", finding->blamed->path, finding->blamed->line)
                                : "",
                key_of(finding));
}

static int by_line(const void *first, const void *second) {
  return strverscmp(order_of(first), order_of(second));
}

struct findings findings_to_report(const struct findings *all) {
  struct findings kept = {0};
  for (size_t i = 0; i < all->count; i++)
    if (!all->items[i].is_suppressed)
      *PUSH(kept.items, kept.count) = all->items[i];
  if (kept.count > 0)
    qsort(kept.items, kept.count, sizeof *kept.items, by_line);
  return kept;
}

struct list finding_lines(const struct finding *finding) {
  struct list lines = {0};
  for (size_t i = 0; i < PLACES; i++) {
    const char *text = place_text(&finding->places[i]);
    if (*text)
      list_add_format(&lines, "%-11s %s", format("%s:", kind_text(finding->kind, place_keys[i])),
                      text);
  }
  return lines;
}
