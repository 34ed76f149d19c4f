/* Between the driver and each program stands a supervisor, a fork of the driver. It has a session
   of its own, so no signal to the driver's group reaches it; the kernel sends it SIGTERM when the
   driver dies, even of SIGKILL; and it is a subreaper, so a descendant whose parent has gone
   becomes its child. It kills its children until it has none, and only then exits. */
#include "driver/base/process.h"

#include "driver/base/memory.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { OUTPUT_LIMIT = 16 << 20, LINES_QUOTED = 3, BYTES_QUOTED = 600, CANNOT_START = 127 };

static volatile sig_atomic_t supervisor;
static const char *interrupt_message;

double seconds_now(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

/* A file in memory: it needs no disk, leaves nothing behind, and cannot grow past `size`. */
static int memory_file(size_t size) {
  int file = memfd_create("rootbench", MFD_CLOEXEC | MFD_ALLOW_SEALING);
  if (file < 0 || ftruncate(file, (off_t)size) != 0 || fcntl(file, F_ADD_SEALS, F_SEAL_GROW) != 0)
    die_errno("cannot make a file in memory");
  return file;
}

static char *take_written(int file) {
  size_t size = lseek(file, 0, SEEK_CUR);
  char *text = xcalloc(size + 1, 1);
  if (pread(file, text, size, 0) < 0 || close(file) != 0)
    die_errno("cannot read a program's output");
  return text;
}

static _Noreturn void become(const struct process *process, const int streams[3]) {
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, NULL);
  for (int i = 0; i < 3; i++)
    dup2(i > 0 && process->show_output ? STDERR_FILENO : streams[i], i);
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

static void await(pid_t child, double timeout, struct outcome *outcome) {
  sigset_t wakers;
  sigemptyset(&wakers);
  sigaddset(&wakers, SIGCHLD);
  sigaddset(&wakers, SIGTERM);
  double deadline = seconds_now() + timeout;
  int status;
  while (waitpid(child, &status, WNOHANG) == 0) {
    double left = timeout > 0 ? deadline - seconds_now() : 3600;
    if (left <= 0) {
      outcome->end = PROCESS_TIMED_OUT;
      return;
    }
    struct timespec nap = {(time_t)left, (long)((left - floor(left)) * 1e9)};
    if (sigtimedwait(&wakers, NULL, &nap) == SIGTERM)
      return;
  }
  outcome->end = WIFEXITED(status) ? PROCESS_EXITED : PROCESS_SIGNALLED;
  outcome->code = WIFEXITED(status) ? WEXITSTATUS(status) : WTERMSIG(status);
}

/* Starts with every signal blocked. */
static _Noreturn void supervise(const struct process *process, const int streams[3], pid_t driver,
                                struct outcome *shared) {
  setsid();
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  pid_t child = getppid() == driver ? fork() : -1;
  if (child == 0)
    become(process, streams);
  if (child > 0)
    await(child, process->timeout, shared);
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
  while (waitpid(forked, &status, 0) < 0 && errno == EINTR)
    ;
  supervisor = 0;
  if (status != 0)
    die("lost track of %s", process->argv.items[0]);
}

struct outcome process_run(struct process process) {
  const char *input = process.input ? process.input : "";
  int streams[3] = {memory_file(strlen(input)), memory_file(OUTPUT_LIMIT),
                    memory_file(OUTPUT_LIMIT)};
  struct outcome *shared =
      mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (shared == MAP_FAILED || pwrite(streams[0], input, strlen(input), 0) < 0)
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
    if (sigaction(signals[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN)
      sigaction(signals[i], &action, NULL);
}
