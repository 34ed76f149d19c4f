/* The command's processes are those of the supervisor's session, which /proc shows. */
#include "run/run.h"

#include <signal.h>

enum { MOST_MEMBERS = 1024, LONGEST_COMMAND = 200 };

/* A longer gap between two looks means that we were paused, and the command with us. */
static const double LONGEST_GAP = 1, GRACE_SECONDS = 1;

/* Its times are on the overseer's clock. */
struct member {
  pid_t pid, parent;
  double first_seen, stopped_at;
};

struct members {
  struct member items[MOST_MEMBERS];
  size_t count;
};

struct overseer {
  struct tool_run *run;
  struct members members;
  double clock, last_look, last_change;
  int signals_passed;
};

static volatile sig_atomic_t signals_caught, last_signal;

static void catch_signal(int number) {
  last_signal = number;
  signals_caught++;
}

/* Up to its size, with a blank for each NUL; "" if the process has gone. */
static char *read_about(pid_t pid, const char *name, size_t size) {
  char *text = allocate(size + 1, 1);
  FILE *file = fopen(format("/proc/%d/%s", pid, name), "re");
  if (!file)
    return text;
  size_t length = fread(text, 1, size, file);
  fclose(file);
  for (size_t i = 0; i < length; i++)
    if (text[i] == '\0')
      text[i] = ' ';
  return text;
}

/* 0 for a process that has ended. Its stat is "pid (name) state parent ...". */
static pid_t parent_of(pid_t pid) {
  enum { LONGEST_START = 128 };
  const char *name_end = strrchr(read_about(pid, "stat", LONGEST_START), ')');
  if (!name_end || after(name_end, ") Z"))
    return 0;
  return atoi(name_end + strlen(") S "));
}

static void list_members(struct members *members) {
  size_t mark = memory_mark();
  struct list names = names_in("/proc", "");
  for (size_t i = 0; i < names.count && members->count < MOST_MEMBERS; i++) {
    pid_t pid = atoi(names.items[i]), session = pid > 0 ? getsid(pid) : -1;
    if (session <= 0 || session == pid || parent_of(session) != getpid())
      continue;
    pid_t parent = parent_of(pid);
    if (parent != 0)
      members->items[members->count++] = (struct member){.pid = pid, .parent = parent};
  }
  memory_release(mark);
}

static const struct member *member_with(const struct members *members, pid_t pid) {
  for (size_t i = 0; i < members->count; i++)
    if (members->items[i].pid == pid)
      return &members->items[i];
  return NULL;
}

static void update_members(struct overseer *overseer) {
  struct members now = {0};
  list_members(&now);
  if (now.count != overseer->members.count)
    overseer->last_change = overseer->clock;
  for (struct member *member = now.items; member < now.items + now.count; member++) {
    const struct member *known = member_with(&overseer->members, member->pid);
    if (known) {
      member->first_seen = known->first_seen;
      member->stopped_at = known->stopped_at;
    } else {
      member->first_seen = overseer->clock;
      overseer->last_change = overseer->clock;
    }
  }
  overseer->members = now;
}

static bool has_child(const struct members *members, pid_t pid) {
  for (size_t i = 0; i < members->count; i++)
    if (members->items[i].parent == pid)
      return true;
  return false;
}

static bool has_tool(const struct tool_run *run, pid_t pid) {
  size_t mark = memory_mark();
  bool maps_journal = strstr(read_about(pid, "maps", MAX_FILE_BYTES), run->journals);
  memory_release(mark);
  return maps_journal;
}

static bool is_hung(const struct overseer *overseer, const struct member *member) {
  double timeout = overseer->run->timeout;
  if (timeout == 0 || overseer->clock - member->first_seen < timeout)
    return false;
  bool is_still = overseer->clock - overseer->last_change >= timeout;
  return has_tool(overseer->run, member->pid) ||
         (is_still && !has_child(&overseer->members, member->pid));
}

static void stop(struct overseer *overseer, struct member *member) {
  struct tool_run *run = overseer->run;
  const char *line = trim(read_about(member->pid, "cmdline", PATH_MAX));
  line = shortened(printable(paths_moved(line, run->copy.root, ".")), LONGEST_COMMAND);
  *PUSH(run->hung, run->hung_count) = (struct hung_process){member->pid, line};
  member->stopped_at = overseer->clock;
  kill(member->pid, SIGTERM);
}

static void look(void *context) {
  struct overseer *overseer = context;
  overseer->clock += fmin(seconds_now() - overseer->last_look, LONGEST_GAP);
  overseer->last_look = seconds_now();
  int caught = signals_caught;
  if (overseer->run->timeout == 0 && caught == 0)
    return;
  update_members(overseer);
  struct members *members = &overseer->members;
  for (struct member *member = members->items; member < members->items + members->count; member++) {
    bool lingers = member->stopped_at > 0 && overseer->clock - member->stopped_at > GRACE_SECONDS;
    if (caught > 1 || lingers)
      kill(member->pid, SIGKILL);
    else if (caught > overseer->signals_passed)
      kill(member->pid, last_signal);
    else if (member->stopped_at == 0 && is_hung(overseer, member))
      stop(overseer, member);
  }
  if (members->count > 0)
    overseer->signals_passed = caught;
}

struct outcome oversee(struct process process, struct tool_run *run) {
  struct overseer overseer = {.run = run, .last_look = seconds_now()};
  process.meanwhile = look;
  process.context = &overseer;
  sighandler_t on_interrupt = signal(SIGINT, catch_signal);
  sighandler_t on_termination = signal(SIGTERM, catch_signal);
  struct outcome outcome = process_run(process);
  signal(SIGINT, on_interrupt);
  signal(SIGTERM, on_termination);
  run->was_interrupted = signals_caught > 0;
  return outcome;
}
