#include "dropin/major_scan.h"

/* Less on OCaml 4, where the slices that this lengthens are already the longest pauses. */
#define RBX_EXTRA_WORK_PER_WORD (RBX_HAS_DOMAINS ? 2 : 1)
#include "runtime/pacing.h"

static bool take_for_marking(struct rbx_shard *shard) {
  return !RBX_HAS_DOMAINS ||
         atomic_exchange(&shard->last_cycle, rbx_major_cycle()) != rbx_major_cycle();
}

/* A thread without a domain may register a copy of an old value, and then remove the original. To
 * see one of the two, marking must find the whole table as it was at one moment. So every shard
 * stays locked until the last has been marked, on whichever domain. */
static void unlock_once_all_are_marked(size_t newly_marked) {
  static atomic_size_t marked;
  if (newly_marked == 0 || atomic_fetch_add(&marked, newly_marked) + newly_marked < RBX_SHARDS)
    return;
  marked = 0;
  for (struct rbx_shard *shard = rbx_shards; shard < rbx_shards + RBX_SHARDS; shard++)
    rbx_unlock(&shard->lock);
}

void rbx_table_start_marking(const struct rbx_scan *scan, int domain) {
  size_t marked = 0;
  for (struct rbx_shard *shard = rbx_shards; shard < rbx_shards + RBX_SHARDS; shard++) {
    if (!take_for_marking(shard))
      continue;
    rbx_lock(&shard->lock);
    rbx_set_shrink(&shard->set);
    if (RBX_MARK_SCAN_MAY_MAKE_MIRRORS)
      rbx_mirrors_extend(&shard->mirrors, &shard->set);
    rbx_mirrors_mark(&shard->mirrors, &shard->set, scan);
    marked++;
  }
  unlock_once_all_are_marked(marked);
  if (domain == 0)
    rbx_pace_cycle_for(rbx_words_in_mirrors());
}

static RBX_BENIGN_RACE void visit_shard(struct rbx_shard *shard, const struct rbx_set *left_out,
                                        const struct rbx_scan *scan) {
  const struct rbx_set *set = &shard->set;
  for (size_t place = 1; place < set->end; place++) {
    rbx_prefetch_slot(set->slots, place, set->end);
    value *slot = set->slots[place];
    if (slot != &rbx_no_slot && rbx_set_find(left_out, slot) == 0)
      rbx_visit(scan, *slot, slot);
  }
  rbx_mirrors_visit(&shard->mirrors, scan);
}

/* A slot may be a root of both kinds. */
void rbx_table_visit_all(const struct rbx_scan *scan, int domain) {
  if (domain != 0)
    return;
  for (size_t i = 0; i < RBX_SHARDS_OF_A_KIND; i++) {
    struct rbx_shard *plain = &rbx_shards[i], *generational = plain + RBX_SHARDS_OF_A_KIND;
    rbx_lock(&plain->lock);
    rbx_lock(&generational->lock);
    visit_shard(generational, &(struct rbx_set){0}, scan);
    visit_shard(plain, &generational->set, scan);
    rbx_unlock(&generational->lock);
    rbx_unlock(&plain->lock);
  }
}
