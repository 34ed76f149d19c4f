#include "driver/build/build.h"

static const char *source_of(const char *asked) {
  if (!strchr(asked, '/'))
    return asked;
  const char *prefix = real_path(asked);
  if (!prefix)
    die_errno("cannot find the compiler %s", asked);
  if (!suits_make(prefix))
    die("Make cannot handle the compiler's path '%s'; use one without blanks or punctuation",
        prefix);
  return prefix;
}

struct toolchains toolchains_find(const struct experiment *experiment) {
  size_t count = experiment->compiler_count;
  struct toolchains all = {allocate(count, sizeof *all.items),
                           allocate(count, sizeof *all.descriptions), count};
  const struct pair *asked = experiment->compilers;
  for (size_t i = 0; i < count; i++) {
    const char *source = source_of(asked[i].value);
    struct description found = tree_build((struct order){.source = source});
    all.descriptions[i] = found;
    const char *label = asked[i].key ? asked[i].key : found.version;
    all.items[i] = (struct toolchain){label, found.version, *source == '/' ? source : found.version,
                                      found.prefix, found.digest};
    for (size_t j = 0; j < i; j++) {
      if (same(all.items[j].prefix, found.prefix) && same(all.items[j].version, found.version))
        die("'%s' and '%s' are one compiler, OCaml %s in %s. Name the other by its prefix, as in "
            "patched=/path/to/prefix",
            asked[j].value, asked[i].value, found.version, found.prefix);
      if (same(all.items[j].label, label))
        die("'%s' and '%s' would both be called %s. Label them, as in one=%s other=%s",
            asked[j].value, asked[i].value, label, asked[j].value, asked[i].value);
    }
  }
  return all;
}

const char *toolchains_text(const struct plan *plan) {
  struct list words = {0};
  for (const struct toolchain *t = plan->toolchains; t < plan->toolchains + plan->toolchain_count;
       t++)
    list_add(&words, same(t->label, t->version) ? t->source : format("%s=%s", t->label, t->source));
  return words_text(&words);
}
