/* What meta.json records: what was checked, what was run and where. */
#include "driver/present/report/report.h"

void write_descriptions(const struct report *report) {
  const struct run *run = report->analysis->run;
  struct table workloads = {.columns = LIST("workload", "what it does")};
  struct table strategies = {.columns = LIST("strategy", "what it is")};
  for (size_t i = 0; i < run->plan.workload_count; i++)
    table_words(&workloads, LIST(run->plan.workloads[i].name, run->plan.workloads[i].about));
  for (const char **name = run->strategies.items; name && *name; name++)
    table_words(&strategies, LIST(*name, run_strategy(run, *name)->about));
  document_table(report->document, &workloads);
  document_table(report->document, &strategies);
}

void write_conformance(const struct report *report) {
  const struct meta *meta = &report->analysis->run->meta;
  struct table others = {.caption = "Scenarios failed or skipped",
                         .columns =
                             LIST("strategy", "ocaml", "scenario", "group", "status", "detail")};
  struct list takers = {0}, counts = {0};
  size_t *passes = allocate(meta->conformance_count, sizeof *passes);
  for (size_t i = 0; i < meta->conformance_count; i++) {
    const struct scenario *s = &meta->conformance[i];
    const char *who = format("%s on OCaml %s", s->strategy, s->ocaml);
    list_add_new(&takers, who);
    if (same(s->status, "ok"))
      passes[list_index(&takers, who)]++;
    else
      table_words(&others,
                  LIST(s->strategy, s->ocaml, s->scenario, s->group, s->status, s->detail));
  }
  for (size_t i = 0; i < takers.count; i++)
    list_add_format(&counts, "%s passed %zu scenarios.", takers.items[i], passes[i]);
  document_paragraph(report->document,
                     takers.count
                         ? "Outside strategies take the conformance suite before they are timed. "
                           "One that fails the scenario \"model\" loses roots, and is not timed."
                         : "This run checked only checksums. The conformance suite runs first for "
                           "outside strategies, and under make check for any.");
  document_list(report->document, &counts);
  document_table(report->document, &others);
}

static const char *with_compilers(const struct run *run, const char *command) {
  if (!after(command, "make ") || strstr(command, "OCAML="))
    return command;
  struct list compilers = {0};
  for (size_t i = 0; i < run->compilers.count; i++) {
    const char *label = run->compilers.items[i];
    const struct toolchain *toolchain = plan_toolchain(&run->plan, label);
    bool plain = !toolchain || !*toolchain->source || same(toolchain->source, label);
    list_add(&compilers, plain ? label : format("%s=%s", label, toolchain->source));
  }
  struct list value = LIST(words_text(&compilers));
  return format("%s OCAML=%s", command, shell_line(&value));
}

static int as_in_option(int c) { return c == '_' ? '-' : tolower(c); }

const char *command_to_type(const struct run *run, const char *command) {
  const char *variables = after(command, "make bench ");
  const char *whole = with_compilers(run, command);
  if (!variables || !home_is_installed() || strpbrk(variables, "'\"\\"))
    return whole;
  /* Each variable is an option. The compilers' alone may hold blanks, and comes last. */
  struct list words = list_split(variables, " "), options = LIST("rootbench run");
  if (!same(whole, command))
    list_add(&words, whole + strlen(command) + 1);
  for (size_t i = 0; i < words.count; i++) {
    char *value = copy(words.items[i]), *name = strsep(&value, "=");
    if (!value)
      return whole;
    list_add_format(&options, "--%s=%s", recased(name, as_in_option), value);
  }
  return list_join(&options, " ");
}

/* Without the folder that it was run in, and the machines that it was spread over. */
static const char *repeating_command(const struct run *run) {
  const struct meta *meta = &run->meta;
  const char *command = meta->command, *after_cd = strstr(command, " && rootbench ");
  if (after(command, "cd ") && after_cd)
    command = after_cd + strlen(" && ");
  for (const char **option = LIST("hosts", "ssh", "remote").items; *option; option++) {
    const char *value = pair_value(meta->request, meta->request_count, *option);
    struct list word = LIST(format("%s=%s", recased(*option, toupper), value ? value : ""));
    const char *typed = format(" %s", shell_line(&word)), *place = strstr(command, typed);
    if (value && place)
      command = format("%.*s%s", (int)(place - command), command, place + strlen(typed));
  }
  return with_compilers(run, command);
}

void write_how_to_repeat(const struct report *report) {
  const struct run *run = report->analysis->run;
  const struct meta *meta = &run->meta;
  document_paragraph(
      report->document,
      format("This run began at %s, with seed %lld and the %s method, and holds %zu "
             "samples. To repeat it, %s rootbench%s:",
             meta->created, meta->seed, method_names[run->plan.method], run->sample_count,
             after(meta->command, "make ") ? "in a checkout of" : "in the project's folder, with",
             *meta->commit ? format(" at commit %s", meta->commit) : ""));
  document_command(report->document, repeating_command(run));
  struct table hosts = {.caption = "Machines",
                        .columns = LIST("machine", "cpu", "kernel", "governor", "clocksource",
                                        "ocamlrunparam", "cores", "load")};
  for (size_t i = 0; i < meta->host_count; i++) {
    const struct host *h = &meta->hosts[i];
    table_words(&hosts, LIST(format("%zu", i + 1), h->cpu, h->kernel, h->governor, h->clocksource,
                             h->ocamlrunparam));
    table_estimate(&hosts, exactly((double)h->cores), "count");
    table_estimate(&hosts, exactly(h->load), "ratio");
  }
  struct table builds = {
      .caption = "Builds",
      .columns = LIST("ocaml", "version", "runtime", "variant", "params", "cc", "cflags")};
  for (size_t i = 0; i < meta->build_count; i++) {
    const struct build *b = &meta->builds[i];
    const struct toolchain *toolchain = plan_toolchain(&run->plan, b->ocaml);
    table_words(&builds, LIST(b->ocaml, toolchain ? toolchain->version : "", b->runtime, b->variant,
                              b->params, b->cc, b->cflags));
  }
  document_table(report->document, &hosts);
  document_table(report->document, &builds);
}
