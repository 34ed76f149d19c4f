#include "driver/measure/sampling.h"

#include <sys/mman.h>

/* So many samples give each share to about 2 points. Each copies 8 KiB of stack. */
enum { WANTED_SAMPLES = 2500, MOST_A_SECOND = 5000, LARGEST_SCRIPT = 1 << 30 };

/* A file in memory, which the programs that we start inherit. */
static int new_memory_file(void) {
  int file = memfd_create("perf", 0);
  if (file < 0)
    die_errno("cannot make a file in memory");
  return file;
}

/* perf's own complaints start with their point, and go on for a page. */
static const char *trouble_of(const struct outcome *outcome) {
  enum { NOT_FOUND = 127, LONGEST = 200 };
  if (outcome->end == PROCESS_EXITED && outcome->code == NOT_FOUND)
    return "perf is not installed (Debian calls it linux-perf)";
  if (strstr(outcome->errors, "paranoid") || strstr(outcome->errors, "ermission"))
    return "perf is not allowed here: it needs kernel.perf_event_paranoid at 2 or less, and in a "
           "container the capability PERFMON";
  return format("perf failed: %.*s", LONGEST, outcome_text(outcome));
}

/* OCaml keeps no frame pointers, so stacks are unwound by DWARF. The kernel is left out, since only
 * a privileged user may sample it. */
static struct outcome record(struct process process, double seconds, const char *path) {
  double a_second = fmin(MOST_A_SECOND, ceil(WANTED_SAMPLES / seconds));
  struct list argv =
      LIST("perf", "record", "--no-buildid", "--no-buildid-cache", "--event=cpu-clock:u",
           format("--count=%.0f", 1e9 / a_second), "--call-graph=dwarf", "--output", path, "--");
  list_extend(&argv, &process.argv);
  process.argv = argv;
  process.timeout *= 2;
  return process_run(process);
}

/* Its output may be larger than process_run keeps. perf must fetch no symbols from a server, and
 * must outlive an addr2line that it starts for an address in no file. */
static struct outcome write_script(const char *from, const char *to) {
  return process_run((struct process){
      .argv = LIST("sh", "-c", "trap '' PIPE; exec \"$@\" >\"$0\"", to, "perf", "script", "--input",
                   from, "--fields=ip,sym,srcline", "--inline", "--full-source-path",
                   "--no-demangle", "--max-stack=64"),
      .environment = LIST("DEBUGINFOD_URLS=")});
}

struct stacks perf_sample(struct process process, double seconds) {
  int data = new_memory_file(), script = new_memory_file();
  const char *data_path = format("/proc/self/fd/%d", data);
  const char *script_path = format("/proc/self/fd/%d", script);
  struct outcome outcome = record(process, seconds, data_path);
  if (outcome_ok(&outcome))
    outcome = write_script(data_path, script_path);
  struct stacks stacks = {0};
  if (outcome_ok(&outcome))
    stacks = stacks_read(read_file(script_path, LARGEST_SCRIPT, NULL));
  else
    stacks.trouble = trouble_of(&outcome);
  close(data);
  close(script);
  return stacks;
}

/* A blank line ends a stack. A frame is "\t ADDRESS FUNCTION", and then "  FILE:LINE" if that is
 * known. Frames that are inlined share the address of their function. */
struct stacks stacks_read(char *script) {
  struct stacks stacks = {0};
  struct stack *stack = NULL;
  unsigned long long innermost = 0;
  while (script) {
    char *line = strsep(&script, "\n");
    if (*line == '\t') {
      char *function;
      unsigned long long address = strtoull(line, &function, 16);
      if (!stack) {
        stack = PUSH(stacks.items, stacks.count);
        innermost = address;
      }
      function += strspn(function, " ");
      function[strcspn(function, " ")] = '\0';
      *PUSH(stack->frames, stack->count) = (struct frame){function, ""};
      if (address != innermost && !same(function, "[unknown]"))
        stack->was_unwound = true;
    } else if (!line[strspn(line, BLANKS)]) {
      stack = NULL;
    } else if (stack && strrchr(line, ':')) {
      *strrchr(line, ':') = '\0';
      stack->frames[stack->count - 1].file = trim(line);
    }
  }
  return stacks;
}
