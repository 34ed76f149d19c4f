#include "driver/plan/show.h"

#include "driver/base/json.h"
#include "driver/base/memory.h"
#include "driver/base/text.h"

#include <stdio.h>
#include <stdlib.h>

static const char *plural(size_t count) { return count == 1 ? "" : "s"; }

char *plan_size(const struct plan *plan) {
  json_t *builds = plan_builds(plan->cases);
  size_t cases = json_array_size(plan->cases), samples = 0, build_count = json_array_size(builds);
  json_decref(builds);
  for (size_t i = 0; i < cases; i++)
    samples += case_sample_count(json_array_get(plan->cases, i));
  return format("%zu case%s, %zu sample%s, %zu build%s", cases, plural(cases), samples,
                plural(samples), build_count, plural(build_count));
}

static void show_group(const json_t *first_case) {
  printf("OCaml %s, %s [%s]\n", text_at(first_case, "ocaml"), text_at(first_case, "workload"),
         text_at(first_case, "group"));
  if (*text_at(first_case, "title"))
    printf("  title: %s\n", text_at(first_case, "title"));
  list_print("  strategies: ", list_at(first_case, "strategies"), " ");
  list_print("  passes: ", list_at(first_case, "passes"), " ");
}

void show_plan(const struct plan *plan) {
  char *shown = xstrdup("");
  size_t i;
  json_t *a_case, *value;
  json_array_foreach (plan->cases, i, a_case) {
    char *group = format("%s %s %s", text_at(a_case, "ocaml"), text_at(a_case, "workload"),
                         text_at(a_case, "group"));
    if (!same(group, shown))
      show_group(a_case);
    free(shown);
    shown = group;
    printf("  %5zu samples:", case_sample_count(a_case));
    const char *key;
    json_t *settings = json_object_get(a_case, "settings");
    json_object_foreach (settings, key, value) {
      printf(" %s=%s", key, json_string_value(value));
    }
    puts(json_object_size(settings) ? "" : " default options");
  }
  free(shown);
  const struct experiment *experiment = &plan->experiment;
  char *size = plan_size(plan);
  printf("\n%s%s%s; %d round%s of %s, seed %lld, timeout %g s\n", experiment->title,
         *experiment->title ? ": " : "", size, experiment->rounds, plural(experiment->rounds),
         experiment->metric, experiment->seed, experiment->timeout);
  free(size);
}
