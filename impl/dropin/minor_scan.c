#include "dropin/minor_scan.h"

enum {
  DUE_WORDS = RBX_HAS_DOMAINS ? 8 : 1, /* further domains share them */
  /* OCaml 4 raises Stack_overflow only if a collection fits in 4 KiB of stack, and else crashes. */
  YOUNG_ROOTS = 32,
};

/* A domain first takes the shards that it made due, whose young values are likely its own. */
static _Atomic uint64_t due_shards[DUE_WORDS];

/* Those that had a plain root when last scanned. A bit changes under its shard's lock. */
static _Atomic uint64_t plain_shards;

static uint64_t bit_of_shard(const struct rbx_shard *shard) {
  return (uint64_t)1 << (shard - rbx_shards);
}

void rbx_shard_make_due(struct rbx_shard *shard) {
  if (shard->is_due)
    return;
  shard->is_due = true;
  due_shards[rbx_calling_domain() % DUE_WORDS] |= bit_of_shard(shard);
}

/* Roots of one shard that hold young values. */
struct young_roots {
  size_t count;
  struct young_root {
    rbx_place place;
    value *slot;
    value before, after;
  } roots[YOUNG_ROOTS];
};

/* A visit may run finalisers, which may remove and free any root, even its own. So the collector
 * gets copies of the slots, and the lock is let go meanwhile. The runtime's barriers order this
 * with the program's use of its slots, unseen by TSan. */
static RBX_BENIGN_RACE void promote(struct rbx_shard *shard, struct young_roots *young,
                                    const struct rbx_scan *scan) {
  struct young_root *end = young->roots + young->count;
  young->count = 0;
  shard->promoters++;
  rbx_unlock(&shard->lock);
  for (struct young_root *root = young->roots; root < end; root++)
    rbx_visit(scan, root->before, &root->after);
  rbx_lock(&shard->lock);
  shard->promoters--;

  struct rbx_set *set = &shard->set;
  for (const struct young_root *root = young->roots; root < end; root++) {
    if (set->slots[root->place] != root->slot)
      continue;
    if (*root->slot == root->before) {
      *root->slot = root->after;
      set->entries[root->place].is_old = true;
    } else {
      rbx_set_enqueue(set, root->place);
    }
  }
}

static RBX_BENIGN_RACE void scan_every_place(struct rbx_shard *shard, const struct rbx_scan *scan) {
  const struct rbx_young_range range = rbx_young_range();
  struct young_roots young;
  young.count = 0;
  for (size_t place = 1; place < shard->set.end;) {
    value *const *slots = shard->set.slots;
    for (size_t end = shard->set.end; place < end && young.count < YOUNG_ROOTS; place++) {
      rbx_prefetch_slot(slots, place, end);
      value v = *slots[place];
      if (rbx_is_in(range, v))
        young.roots[young.count++] = (struct young_root){(rbx_place)place, slots[place], v, v};
    }
    if (young.count > 0)
      promote(shard, &young, scan);
  }
}

static RBX_BENIGN_RACE void scan_queue(struct rbx_shard *shard, const struct rbx_scan *scan) {
  const struct rbx_young_range range = rbx_young_range();
  struct rbx_set *set = &shard->set;
  struct young_roots young;
  young.count = 0;
  while (set->queue != 0) {
    rbx_place place = rbx_set_dequeue(set);
    value v = *set->slots[place];
    if (rbx_is_in(range, v))
      young.roots[young.count++] = (struct young_root){place, set->slots[place], v, v};
    else
      set->entries[place].is_old = true;
    if (young.count == YOUNG_ROOTS || (young.count > 0 && set->queue == 0))
      promote(shard, &young, scan);
  }
}

static void scan_plain_roots(struct rbx_shard *shard, const struct rbx_scan *scan) {
  if (shard->promoters == 0)
    rbx_set_shrink(&shard->set);
  scan_every_place(shard, scan);
  bool had_roots = (plain_shards & bit_of_shard(shard)) != 0;
  if (had_roots != (shard->set.count > 0))
    plain_shards ^= bit_of_shard(shard);
}

static void scan_shards(uint64_t shards, const struct rbx_scan *scan) {
  RBX_FOR_EACH_BIT (index, shards) {
    struct rbx_shard *shard = &rbx_shards[index];
    rbx_lock(&shard->lock);
    if (shard->is_due)
      rbx_mirrors_extend(&shard->mirrors, &shard->set);
    shard->is_due = false;
    if (rbx_shard_is_plain(shard))
      scan_plain_roots(shard, scan);
    if (shard->set.queue != 0)
      scan_queue(shard, scan);
    rbx_unlock(&shard->lock);
  }
}

/* 0 if there are none. */
static uint64_t take_due_shards(int domain) {
  for (int i = 0; i < DUE_WORDS; i++) {
    _Atomic uint64_t *word = &due_shards[(domain + i) % DUE_WORDS];
    uint64_t shards = *word != 0 ? atomic_exchange(word, 0) : 0;
    if (shards != 0)
      return shards;
  }
  return 0;
}

void rbx_table_scan_minor(const struct rbx_scan *scan, int domain) {
  uint64_t shards = take_due_shards(domain);
  if (domain == 0)
    shards |= plain_shards;
  for (; shards != 0; shards = take_due_shards(domain))
    scan_shards(shards, scan);
}
