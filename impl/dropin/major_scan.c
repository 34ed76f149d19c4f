#include "dropin/major_scan.h"

#include "dropin/minor_scan.h"
#include "dropin/mirrors.h"
#include "runtime/pacing.h"

static void mark_unless_taken(struct rbx_zone *zone, const struct rbx_scan *scan, int domain) {
  if (RBX_GLOBAL_ROOTS_ARE_SHARED &&
      atomic_exchange(&zone->last_cycle, rbx_major_cycle()) == rbx_major_cycle())
    return;
  RBX_ORDERED(&zone->chain);
  rbx_zone_start_marking(zone, scan);
  if (zone->waiting != 0 && rbx_kind_of_zone(zone) == RBX_GENERATIONAL)
    rbx_zone_make_due(zone, domain);
  RBX_ORDERED(&zone->chain);
}

void rbx_table_start_marking(struct rbx_table *table, const struct rbx_scan *scan, int domain) {
  struct rbx_zone *generational = table->zones[RBX_GENERATIONAL];
  for (struct rbx_zone *zone = generational; zone != NULL; zone = zone->next_of_kind)
    if (zone->domain == domain)
      mark_unless_taken(zone, scan, domain);
  for (int kind = RBX_PLAIN; kind <= RBX_GENERATIONAL; kind++)
    for (struct rbx_zone *zone = table->zones[kind]; zone != NULL; zone = zone->next_of_kind)
      mark_unless_taken(zone, scan, domain);
  if (domain == 0)
    rbx_pace_cycle_for(rbx_words_in_mirrors());
}

/* Leaves out the slots that `twin`, a zone of the same addresses, has too. */
static RBX_BENIGN_RACE void visit_zone(struct rbx_zone *zone, const struct rbx_zone *twin,
                                       const struct rbx_scan *scan) {
  RBX_FOR_EACH_BIT (index, zone->mirrored | zone->stale | zone->written) {
    for (size_t group = 0; group < RBX_FAN; group++) {
      value *slots = rbx_slots_of(zone, index, group);
      uint64_t left_out = twin != NULL ? twin->leaves[index].roots[group] : 0;
      RBX_FOR_EACH_BIT (word, zone->leaves[index].roots[group] & ~left_out)
        rbx_visit(scan, slots[word], &slots[word]);
    }
  }
  rbx_chain_visit_all(&zone->chain, scan);
}

/* Plain roots come last. A slot of both kinds that loses its generational root halfway through is
 * then visited twice, which only OCaml 5 can see and does not mind, and is never missed. */
void rbx_table_visit_all(struct rbx_table *table, const struct rbx_scan *scan, int domain) {
  if (domain != 0)
    return;
  for (int kind = RBX_GENERATIONAL; kind >= RBX_PLAIN; kind--) {
    for (struct rbx_zone *zone = table->zones[kind]; zone != NULL; zone = zone->next_of_kind) {
      const value *first = rbx_slots_of(zone, 0, 0);
      RBX_ORDERED(&zone->chain);
      rbx_lock(&zone->lock);
      visit_zone(zone, kind == RBX_PLAIN ? rbx_table_find(table, first, RBX_GENERATIONAL) : NULL,
                 scan);
      rbx_unlock(&zone->lock);
      RBX_ORDERED(&zone->chain);
    }
  }
}
