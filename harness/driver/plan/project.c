#include "driver/plan/plan.h"

#include <regex.h>
#include <sys/stat.h>

enum { LARGEST_STATUS = 127, EXPANSION_TIMEOUT = 60, USUAL_THRESHOLD = 5 };

#define RECORD struct project
static const struct shape project_shape = {
    SHAPE(FIELD(TEXT, folder), FIELD(TEXT, build), FIELD(TEXT, run), FIELD_AS("stdin", TEXT, input),
          FIELD(TEXT, check), FIELD(TEXT, ignore), FIELD(TEXT, status), FIELD(TEXT, needs),
          FIELD(FLAG, copy), FIELD(TEXT, against), FIELD(TEXT, threshold))};

bool keeps_own_roots(const char *strategy) {
  return same(strategy, AS_BUILT) || same(strategy, AGAINST) || same(strategy, CONTROL);
}

static bool is_file(const char *path) {
  struct stat status;
  return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

static void check_pattern(const struct entry *entry) {
  regex_t pattern;
  int fault = regcomp(&pattern, entry->value, REG_EXTENDED);
  char reason[200];
  regerror(fault, &pattern, reason, sizeof reason);
  if (fault)
    die("%s: '%s' is not a regular expression: %s", entry->where, entry->value, reason);
  regfree(&pattern);
}

double threshold_of(const char *text) {
  if (!text || !*text)
    return USUAL_THRESHOLD / 100.0;
  char *end;
  double number = strtod(text, &end);
  if (end == text || (*end && !same(end, "%")) || !(number >= 0 && number <= 1e6))
    die("--threshold takes a percentage from 0 up, such as 5 or 2.5%%, not '%s'", text);
  return number / 100;
}

struct project *project_read(const struct section *section, const char *manifest_folder) {
  struct project *project = NEW(struct project);
  record_from_section(&project_shape, project, section);
  if (!*project->build || !*project->run)
    die("%s: [program] needs `build = COMMAND` and `run = PROGRAM ARGUMENT...`", section->where);
  struct list checks = LIST("output", "status");
  if (*project->check)
    require_known(section_entry(section, "check")->where, "check", project->check, &checks);
  if (*project->ignore)
    check_pattern(section_entry(section, "ignore"));
  if (*project->status)
    require_integer(section_entry(section, "status")->where, "status", project->status, 0,
                    LARGEST_STATUS);
  threshold_of(project->threshold);
  if (*project->threshold && !*project->against)
    die("%s: the threshold is for a comparison with another build, which --against names",
        section_entry(section, "threshold")->where);
  const char *given = project->folder;
  project->folder =
      real_path(*given == '/' || *given == '~' ? given : format("%s/%s", manifest_folder, given));
  if (!project->folder)
    die_errno("%s: the folder %s", section->where, given);
  return project;
}

const char *bash_word(const char *word) {
  if (same(one_line(word), word) && !strstr(word, "\xC2\xA0")) {
    struct list one = LIST(word);
    return shell_line(&one);
  }
  struct list bytes = {0};
  for (const unsigned char *c = (const unsigned char *)word; *c; c++)
    list_add_format(&bytes, isprint(*c) && !strchr("'\\", *c) ? "%c" : "\\x%02x", *c);
  return format("$'%s'", list_join(&bytes, ""));
}

const char *bash_unexpanded(const char *text) {
  struct list bytes = {0};
  for (; *text; text++)
    list_add_format(&bytes, "%s%c", strchr("\\\"$`", *text) ? "\\" : "", *text);
  return list_join(&bytes, "");
}

const char *project_input(const struct request *request) {
  if (request->input && !is_file(request->input))
    die("--stdin: %s is not a file that can be read many times", request->input);
  return request->input ? request->input : is_file("/dev/stdin") ? real_path("/dev/stdin") : NULL;
}

struct project *project_of_request(const struct request *request, const char *command) {
  if (!request->build || request->operands.count == 0)
    die("usage: rootbench %s --build 'COMMAND' -- PROGRAM ARGUMENT...", command);
  struct list words = {0};
  for (size_t i = 0; i < request->operands.count; i++) {
    if (!is_utf8(request->operands.items[i]))
      die("%s: the program and its arguments must be UTF-8 text", command);
    list_add(&words, bash_word(request->operands.items[i]));
  }
  const char *build = request->build, *input = project_input(request);
  const struct pair options[] = {
      {"build", after(bash_word(build), "$") ? format("eval %s", bash_word(build)) : build},
      {"run", list_join(&words, " ")},
      {"stdin", input ? bash_unexpanded(input) : NULL},
      {"check", request->check},
      {"ignore", request->ignore ? format("(%s)", request->ignore) : NULL},
      {"status", request->status},
      {"against", request->against ? one_line(request->against) : NULL},
      {"threshold", request->threshold}};
  struct section section = {.where = command};
  for (const struct pair *option = options; option < options + COUNT_OF(options); option++)
    if (option->value)
      section_set(&section, option->key, option->value, format("--%s", option->key));
  return project_read(&section, ".");
}

/* A manifest inside its project stays right when the two are moved together. */
static const char *folder_from(const struct project *project, const char *manifest_folder) {
  const char *below = after(format("%s/", manifest_folder), format("%s/", project->folder));
  if (!below)
    return project->folder;
  struct list steps = list_split(below, "/");
  for (size_t i = 0; i < steps.count; i++)
    steps.items[i] = "..";
  return list_join(&steps, "/");
}

char *project_text(const struct project *project, const char *manifest_folder) {
  struct project shown = *project;
  shown.folder = folder_from(project, manifest_folder);
  struct list lines = LIST("[program]\n");
  for (const struct field *field = project_shape.fields; field->key; field++) {
    const char *text =
        field->type == FIELD_TEXT ? *(const char **)((char *)&shown + field->offset) : "";
    if (*text)
      list_add_format(&lines, "%s = %s\n", field->key, text);
  }
  return list_join(&lines, "");
}

struct list project_settings(const struct project *project) {
  struct list names = {0};
  for (const char *c = format("%s %s", project->run, project->input); (c = strchr(c, '$'));) {
    c += 1 + (c[1] == '{');
    if (strspn(c, LETTERS "_") > 0)
      list_add_new(&names, format("%.*s", (int)strspn(c, LETTERS DIGITS "_"), c));
  }
  return names;
}

static struct list expand(const struct project *project, const char *preamble) {
  const char *script = format("%s\nwords=(\"%s\" %s\n)\nprintf '%%s\\0' \"${words[@]}\"", preamble,
                              *project->input ? project->input : "/dev/null", project->run);
  struct outcome outcome = process_run((struct process){.argv = LIST("bash", "-ec", script),
                                                        .directory = project->folder,
                                                        .timeout = EXPANSION_TIMEOUT});
  struct list words = {0};
  for (size_t at = 0; at < outcome.output_size; at += strlen(outcome.output + at) + 1)
    list_add(&words, outcome.output + at);
  if (!outcome_ok(&outcome) || words.count < 2)
    die("`run = %s` is not a program and its arguments: %s", project->run, outcome_text(&outcome));
  return words;
}

static const char *in_folder(const struct project *project, const char *path) {
  return *path == '/' ? path : format("%s/%s", project->folder, path + (after(path, "./") ? 2 : 0));
}

const char *project_program(const struct project *project) {
  return project->program ? project->program : in_folder(project, expand(project, "").items[1]);
}

struct list project_words(const struct project *project, const struct pair *settings,
                          size_t count) {
  struct list preamble = LIST("set -u"), variables = project_settings(project);
  for (const struct pair *setting = settings; setting < settings + count; setting++)
    for (size_t i = 0; i < variables.count; i++)
      if (strcasecmp(variables.items[i], setting->key) == 0)
        list_add_format(&preamble, "%s=%s", variables.items[i], bash_word(setting->value));
  struct list words = expand(project, list_join(&preamble, "\n"));
  words.items[0] = in_folder(project, words.items[0]);
  if (*project->input && !is_file(words.items[0]))
    die("%s, the program's stdin, is not a file", words.items[0]);
  return words;
}
