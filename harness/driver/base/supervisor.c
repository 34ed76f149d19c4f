#include "driver/base/base.h"

#include <dirent.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>

enum { OUTPUT_LIMIT = 16 << 20, CANNOT_START = 127, GRACE_SECONDS = 1 };

/* How often the size of the output is looked at, in seconds. */
static const double WATCH_PERIOD = 0.25;

static volatile sig_atomic_t supervisor;
static const char *interrupt_message;

/* What the driver sends the supervisor when it is stopped from the terminal, and when it goes on.
 */
enum { PAUSE = SIGUSR1, RESUME = SIGUSR2 };
static double paused_seconds;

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
  char *text = allocate(size + 1, 1);
  if (pread(file, text, size, 0) < 0 || close(file) != 0)
    die_errno("cannot read a program's output");
  return text;
}

struct child child_prepare(struct process process) {
  if (process.beforehand)
    process.beforehand(process.context);
  const char *input = process.input ? process.input : "";
  return (struct child){.process = process,
                        .streams = {memory_file(input), memory_file(""), memory_file("")}};
}

struct outcome child_outcome(struct child *child) {
  close(child->streams[0]);
  child->outcome.output_size = MIN(size_of(child->streams[1]), (size_t)OUTPUT_LIMIT);
  child->outcome.output = take_written(child->streams[1]);
  child->outcome.errors = take_written(child->streams[2]);
  return child->outcome;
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

static void kill_children(void) {
  DIR *processes = opendir("/proc");
  if (!processes)
    return;
  for (struct dirent *entry = readdir(processes); entry; entry = readdir(processes)) {
    pid_t pid = atoi(entry->d_name);
    if (pid > 0 && parent_of(entry->d_name) == getpid())
      kill(pid, SIGKILL);
  }
  closedir(processes);
}

static _Noreturn void leave(int status) {
  for (;;) {
    pid_t reaped = waitpid(-1, NULL, WNOHANG);
    if (reaped < 0) /* no child is left */
      _exit(status);
    if (reaped == 0) {
      kill_children();
      usleep(1000);
    }
  }
}

static _Noreturn void become(const struct process *process, const int streams[3]) {
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, NULL);
  if (!process->own_streams) {
    dup2(streams[0], STDIN_FILENO);
    dup2(process->show_output ? STDERR_FILENO : streams[1], STDOUT_FILENO);
    if (!process->show_output && !process->show_errors)
      dup2(streams[2], STDERR_FILENO);
  }
  if (process->own_environment)
    clearenv();
  for (size_t i = 0; i < process->environment.count; i++)
    putenv(copy(process->environment.items[i]));
  if (!process->directory || chdir(process->directory) == 0)
    execvp(process->argv.items[0], (char *const *)process->argv.items);
  dprintf(STDERR_FILENO, "cannot run %s: %s\n", process->argv.items[0], strerror(errno));
  _exit(CANNOT_START);
}

void child_start(struct child *child) {
  pid_t pid = fork();
  if (pid < 0)
    leave(EXIT_FAILURE);
  setpgid(pid, pid); /* on both sides, since either may run first */
  if (pid == 0)
    become(&child->process, child->streams);
  child->pid = pid;
}

/* Asking first gives make the time to delete the files that its jobs have half written. */
static void end_early(struct child *child, struct outcome outcome) {
  double deadline = seconds_now() + GRACE_SECONDS;
  kill(-child->pid, SIGTERM);
  while (waitpid(-child->pid, NULL, WNOHANG) >= 0 && seconds_now() < deadline)
    usleep(1000);
  kill(-child->pid, SIGKILL);
  outcome.was_paused = child->outcome.was_paused;
  child->outcome = outcome;
  child->ended = true;
}

void child_time_out(struct child *child) {
  end_early(child, (struct outcome){.end = PROCESS_TIMED_OUT});
}

double unpaused_seconds(void) { return seconds_now() - paused_seconds; }

/* Returns the signal that ended the pause: RESUME or SIGTERM. */
static int stay_paused(struct child *child) {
  sigset_t wakers;
  sigemptyset(&wakers);
  sigaddset(&wakers, RESUME);
  sigaddset(&wakers, SIGTERM);
  double start = seconds_now();
  int waker;
  kill(-child->pid, SIGSTOP);
  sigwait(&wakers, &waker);
  kill(-child->pid, SIGCONT);
  paused_seconds += seconds_now() - start;
  child->outcome.was_paused = true;
  return waker;
}

bool child_wait(struct child *child, double seconds) {
  sigset_t wakers;
  sigemptyset(&wakers);
  sigaddset(&wakers, SIGCHLD);
  sigaddset(&wakers, SIGTERM);
  sigaddset(&wakers, PAUSE);
  double deadline = unpaused_seconds() + seconds;
  int status;
  while (waitpid(child->pid, &status, WNOHANG) == 0) {
    double pause = fmin(deadline - unpaused_seconds(), WATCH_PERIOD);
    if (size_of(child->streams[1]) + size_of(child->streams[2]) > OUTPUT_LIMIT) {
      end_early(child, (struct outcome){.end = PROCESS_SIGNALLED, .code = SIGXFSZ});
      return true;
    }
    if (pause <= 0)
      return false;
    int waker = sigtimedwait(&wakers, NULL, &(struct timespec){.tv_nsec = pause * 1e9});
    if (waker == PAUSE)
      waker = stay_paused(child);
    if (waker == SIGTERM) {
      child_time_out(child);
      leave(EXIT_FAILURE);
    }
  }
  child->outcome.end = WIFEXITED(status) ? PROCESS_EXITED : PROCESS_SIGNALLED;
  child->outcome.code = WIFEXITED(status) ? WEXITSTATUS(status) : WTERMSIG(status);
  child->ended = true;
  return true;
}

/* Starts with every signal blocked. */
static _Noreturn void be_supervisor(void (*work)(void *), void *state, pid_t driver) {
  setsid();
  prctl(PR_SET_NAME, "supervisor"); /* so that `killall -9 rootbench` spares it */
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  if (getppid() == driver)
    work(state);
  leave(EXIT_SUCCESS);
}

/* Ctrl-Z does not reach the supervisor's session. */
static void suspended(int number) {
  int error = errno;
  struct sigaction ours;
  if (supervisor > 0)
    kill(supervisor, PAUSE);
  sigaction(number, &(struct sigaction){.sa_handler = SIG_DFL}, &ours);
  raise(number);
  sigaction(number, &ours, NULL);
  if (supervisor > 0)
    kill(supervisor, RESUME);
  errno = error;
}

static void pass_on_ctrl_z(void) {
  struct sigaction now, ours = {.sa_handler = suspended, .sa_flags = SA_RESTART | SA_NODEFER};
  if (sigaction(SIGTSTP, NULL, &now) == 0 && now.sa_handler == SIG_DFL)
    sigaction(SIGTSTP, &ours, NULL);
}

/* Returns its status, as waitpid gives it. */
static int await_supervisor(pid_t pid, const struct process *about) {
  int status = 0;
  if (!about->meanwhile) {
    waitpid(pid, &status, 0);
    return status;
  }
  while (waitpid(pid, &status, WNOHANG) == 0) {
    about->meanwhile(about->context);
    usleep(WATCH_PERIOD * 1e6);
  }
  return status;
}

void supervise(void (*work)(void *state), void *state, size_t size, const struct process *about) {
  void *shared = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  sigset_t all, before;
  sigfillset(&all);
  fflush(NULL);
  signal(SIGCHLD, SIG_DFL); /* if our own parent ignored it, wait would report nothing */
  sigprocmask(SIG_SETMASK, &all, &before);
  pid_t driver = getpid(), forked = shared == MAP_FAILED ? -1 : fork();
  if (forked == 0)
    be_supervisor(work, memcpy(shared, state, size), driver);
  if (forked < 0)
    die_errno("cannot start %s", about->argv.items[0]);
  supervisor = forked;
  pass_on_ctrl_z();
  sigprocmask(SIG_SETMASK, &before, NULL);
  int status = await_supervisor(forked, about);
  supervisor = 0;
  if (status != 0)
    die("lost track of %s", about->argv.items[0]);
  memcpy(state, shared, size);
  munmap(shared, size);
}

static void interrupted(int number) {
  if (supervisor > 0 && kill(supervisor, SIGTERM) == 0)
    waitpid(supervisor, NULL, 0);
  ssize_t written = write(STDERR_FILENO, interrupt_message, strlen(interrupt_message));
  (void)written;
  raise(number);
}

void process_on_interrupt(const char *message) {
  struct sigaction action = {.sa_handler = interrupted, .sa_flags = SA_RESETHAND}, before;
  interrupt_message = message;
  sigaction(SIGINT, &action, NULL);
  sigaction(SIGTERM, &action, NULL);
  /* What nohup has had us ignore stays ignored. */
  if (sigaction(SIGHUP, NULL, &before) == 0 && before.sa_handler != SIG_IGN)
    sigaction(SIGHUP, &action, NULL);
}
