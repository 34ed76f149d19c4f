#include "driver/plan/plan.h"

const char *const pass_names[] = {"time", "instructions", "probe", "breakdown", NULL};

char *case_identity(const struct run_case *c) {
  return format("%s %s %s", c->ocaml, c->workload, c->label);
}

const char *case_setting(const struct run_case *c, const char *setting) {
  if (same(setting, "ocaml"))
    return c->ocaml;
  const char *value = pair_value(c->settings, c->setting_count, setting);
  return value ? value : "";
}

bool case_is_project(const struct run_case *c) { return same(c->variant, PROJECT_VARIANT); }

int case_rounds(const struct run_case *c, const char *strategy, enum pass pass) {
  return pass >= PASS_PROBE && same(strategy, CONTROL) ? 0 : c->rounds[pass];
}

size_t case_sample_count(const struct run_case *c) {
  size_t count = 0;
  for (size_t i = 0; i < c->strategies.count; i++)
    for (enum pass pass = 0; pass < PASS_COUNT; pass++)
      count += case_rounds(c, c->strategies.items[i], pass);
  return count;
}

const char *gc_letter(const char *setting) {
  static const char *const settings[] = {GC_SETTINGS}, *const letters[] = {"s", "o", "O"};
  for (size_t i = 0; i < COUNT_OF(settings); i++)
    if (same(settings[i], setting))
      return letters[i];
  return NULL;
}

bool is_workload_option(const char *setting) { return !strchr(setting, '.'); }
