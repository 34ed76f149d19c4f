/* Between the driver and each program stands a supervisor, a fork of the driver. It has a session
   of its own, so no signal to the driver's group reaches it; the kernel sends it SIGTERM when the
   driver dies, even of SIGKILL; and it is a subreaper, so a descendant whose parent has gone
   becomes its child. It kills its children until it has none, and only then exits. */
#include "driver/base/process.h"

#include "driver/base/memory.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { OUTPUT_LIMIT = 16 << 20, LINES_QUOTED = 3, BYTES_QUOTED = 600, CANNOT_START = 127 };

/* How often the supervisor looks at the clock and at the size of the output. */
enum { WATCH_NANOSECONDS = 250000000 };

enum { GRACE_SECONDS = 1 };

static volatile sig_atomic_t supervisor;
static const char *interrupt_message;

double seconds_now(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

/* A file in memory needs no disk and leaves nothing behind, and unlike a pipe it wakes nobody while
   a program is being timed. */
static int memory_file(const char *text) {
  int file = memfd_create("rootbench", MFD_CLOEXEC);
  if (file < 0 || pwrite(file, text, strlen(text), 0) < 0 || fcntl(file, F_SETFL, O_APPEND) != 0)
    die_errno("cannot make a file in memory");
  return file;
}

static size_t size_of(int file) { return lseek(file, 0, SEEK_END); }

static char *take_written(int file) {
  size_t written = size_of(file), size = MIN(written, (size_t)OUTPUT_LIMIT);
  char *text = xcalloc(size + 1, 1);
  if (pread(file, text, size, 0) < 0 || close(file) != 0)
    die_errno("cannot read a program's output");
  return text;
}

static _Noreturn void become(const struct process *process, const int streams[3]) {
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, NULL);
  dup2(streams[0], STDIN_FILENO);
  dup2(process->show_output ? STDERR_FILENO : streams[1], STDOUT_FILENO);
  if (!process->show_output && !process->show_errors)
    dup2(streams[2], STDERR_FILENO);
  for (size_t i = 0; i < process->environment.count; i++)
    putenv(process->environment.items[i]);
  if (!process->directory || chdir(process->directory) == 0)
    execvp(process->argv.items[0], process->argv.items);
  dprintf(STDERR_FILENO, "cannot run %s: %s\n", process->argv.items[0], strerror(errno));
  _exit(CANNOT_START);
}

static pid_t parent_of(const char *pid) {
  char path[300], status[512] = "";
  snprintf(path, sizeof path, "/proc/%s/stat", pid);
  int file = open(path, O_RDONLY);
  if (file < 0)
    return 0;
  /* "pid (name) state parent ...", where the name may hold anything. */
  const char *name_end = read(file, status, sizeof status - 1) > 0 ? strrchr(status, ')') : NULL;
  close(file);
  return name_end ? atoi(name_end + strlen(") S ")) : 0;
}

static void kill_descendants(void) {
  for (pid_t reaped; (reaped = waitpid(-1, NULL, WNOHANG)) >= 0;) {
    DIR *processes = reaped ? NULL : opendir("/proc");
    if (!processes)
      continue;
    for (struct dirent *entry; (entry = readdir(processes));)
      if (atoi(entry->d_name) > 0 && parent_of(entry->d_name) == getpid())
        kill(atoi(entry->d_name), SIGKILL);
    closedir(processes);
    usleep(1000);
  }
}

/* Gives make the time to delete the files that its jobs have half written. */
static void ask_to_stop(pid_t child) {
  double deadline = seconds_now() + GRACE_SECONDS;
  if (waitpid(child, NULL, WNOHANG) == 0)
    kill(-getpid(), SIGTERM);
  while (waitpid(child, NULL, WNOHANG) == 0 && seconds_now() < deadline)
    usleep(1000);
}

static void await(pid_t child, double timeout, const int streams[3], struct outcome *outcome) {
  sigset_t wakers;
  sigemptyset(&wakers);
  sigaddset(&wakers, SIGCHLD);
  sigaddset(&wakers, SIGTERM);
  double deadline = seconds_now() + timeout;
  int status;
  while (waitpid(child, &status, WNOHANG) == 0) {
    if (timeout > 0 && seconds_now() > deadline) {
      outcome->end = PROCESS_TIMED_OUT;
      return;
    }
    if (size_of(streams[1]) + size_of(streams[2]) > OUTPUT_LIMIT) {
      outcome->code = SIGXFSZ;
      return;
    }
    if (sigtimedwait(&wakers, NULL, &(struct timespec){.tv_nsec = WATCH_NANOSECONDS}) == SIGTERM)
      return;
  }
  outcome->end = WIFEXITED(status) ? PROCESS_EXITED : PROCESS_SIGNALLED;
  outcome->code = WIFEXITED(status) ? WEXITSTATUS(status) : WTERMSIG(status);
}

/* Starts with every signal blocked. */
static _Noreturn void supervise(const struct process *process, const int streams[3], pid_t driver,
                                struct outcome *shared) {
  setsid();
  prctl(PR_SET_NAME, "supervisor"); /* so that `killall -9 rootbench` spares it */
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  pid_t child = getppid() == driver ? fork() : -1;
  if (child == 0)
    become(process, streams);
  if (child > 0) {
    await(child, process->timeout, streams, shared);
    ask_to_stop(child);
  }
  kill_descendants();
  _exit(child < 0);
}

static void run_supervised(const struct process *process, const int streams[3],
                           struct outcome *shared) {
  sigset_t all, before;
  sigfillset(&all);
  signal(SIGCHLD, SIG_DFL); /* if our own parent ignored it, wait would report nothing */
  sigprocmask(SIG_SETMASK, &all, &before);
  pid_t driver = getpid(), forked = fork();
  if (forked == 0)
    supervise(process, streams, driver, shared);
  if (forked < 0)
    die_errno("cannot start %s", process->argv.items[0]);
  supervisor = forked;
  sigprocmask(SIG_SETMASK, &before, NULL);
  int status = 0;
  while (waitpid(forked, &status, process->meanwhile ? WNOHANG : 0) == 0 && process->meanwhile) {
    process->meanwhile(process->context);
    usleep(WATCH_NANOSECONDS / 1000);
  }
  supervisor = 0;
  if (status != 0)
    die("lost track of %s", process->argv.items[0]);
}

struct outcome process_run(struct process process) {
  int streams[3] = {memory_file(process.input ? process.input : ""), memory_file(""),
                    memory_file("")};
  struct outcome *shared =
      mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (shared == MAP_FAILED)
    die_errno("cannot start %s", process.argv.items[0]);
  *shared = (struct outcome){.end = PROCESS_SIGNALLED, .code = SIGTERM};
  fflush(NULL);
  run_supervised(&process, streams, shared);

  struct outcome outcome = *shared;
  munmap(shared, sizeof *shared);
  close(streams[0]);
  outcome.output = take_written(streams[1]);
  outcome.errors = take_written(streams[2]);
  list_free(&process.argv);
  list_free(&process.environment);
  return outcome;
}

bool outcome_ok(const struct outcome *outcome) {
  return outcome->end == PROCESS_EXITED && outcome->code == 0;
}

/* In printable ASCII, which JSON and terminals take whatever the program wrote. */
static char *last_lines(const char *text) {
  size_t length = strlen(text);
  struct list lines =
      list_split(text + (length > BYTES_QUOTED ? length - BYTES_QUOTED : 0), "\r\n");
  while (lines.count > LINES_QUOTED)
    list_remove(&lines, lines.items[0]);
  char *joined = list_join(&lines, " | ");
  for (char *c = joined; *c; c++)
    if (*c < ' ' || *c > '~')
      *c = *c == '\t' ? ' ' : '?';
  list_free(&lines);
  return joined;
}

char *outcome_text(const struct outcome *outcome) {
  char *said = last_lines(outcome->errors), *text;
  const char *colon = *said ? ": " : "";
  if (outcome->end == PROCESS_TIMED_OUT)
    text = format("timed out%s%s", colon, said);
  else if (outcome->end == PROCESS_SIGNALLED)
    text = format("killed by signal %d (%s)%s%s", outcome->code, strsignal(outcome->code), colon,
                  said);
  else
    text = format("exit status %d%s%s", outcome->code, colon, said);
  free(said);
  return text;
}

void outcome_free(struct outcome *outcome) {
  free(outcome->output);
  free(outcome->errors);
}

static void interrupted(int number) {
  if (supervisor > 0 && kill(supervisor, SIGTERM) == 0)
    waitpid(supervisor, NULL, 0);
  ssize_t written = write(STDERR_FILENO, interrupt_message, strlen(interrupt_message));
  (void)written;
  raise(number);
}

void process_on_interrupt(const char *message) {
  static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
  struct sigaction action = {.sa_handler = interrupted, .sa_flags = SA_RESETHAND}, before;
  interrupt_message = message;
  /* What nohup has had us ignore stays ignored. */
  for (size_t i = 0; i < COUNT_OF(signals); i++)
    if (signals[i] != SIGHUP ||
        (sigaction(SIGHUP, NULL, &before) == 0 && before.sa_handler != SIG_IGN))
      sigaction(signals[i], &action, NULL);
}
