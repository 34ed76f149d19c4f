/* habits HABIT AMOUNT CHECKSUM: a mock workload with a habit that being stopped might change. */
#include <poll.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/time.h>
#include <sys/timerfd.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static int amount;
static volatile sig_atomic_t signals;

static void require(int condition) {
  if (!condition)
    exit(EXIT_FAILURE);
}

static double milliseconds(void) {
  struct timespec time;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

static void work(double duration) {
  for (double end = milliseconds() + duration; milliseconds() < end;)
    for (volatile int i = 0; i < 20000; i++)
      continue;
}

static void count_signal(int number) {
  (void)number;
  signals++;
}

static void *work_briefly(void *unused) {
  work(30 * amount);
  return unused;
}

static void sleeps_beside_a_thread(void) {
  pthread_t thread;
  require(pthread_create(&thread, NULL, work_briefly, NULL) == 0);
  poll(NULL, 0, 300);
  pthread_join(thread, NULL);
}

/* After SIGSTOP and SIGCONT, epoll_wait fails with EINTR. */
static void polls_beside_a_thread(void) {
  pthread_t thread;
  require(pthread_create(&thread, NULL, work_briefly, NULL) == 0);
  require(epoll_wait(epoll_create1(0), &(struct epoll_event){0}, 1, 150 * amount) == 0);
  pthread_join(thread, NULL);
}

static void reads_a_slow_device(void) {
  unsigned long long ticks;
  int device = timerfd_create(CLOCK_MONOTONIC, 0);
  timerfd_settime(device, 0, &(struct itimerspec){.it_value.tv_nsec = amount * 150000000L}, NULL);
  require(read(device, &ticks, sizeof ticks) > 0);
}

static void awaits_an_alarm(void) {
  signal(SIGALRM, count_signal);
  setitimer(ITIMER_REAL, &(struct itimerval){.it_value.tv_usec = amount * 150000L}, NULL);
  while (!signals)
    continue;
}

static void forks(void) {
  if (fork() == 0) {
    poll(NULL, 0, 150 * amount);
    _exit(EXIT_SUCCESS);
  }
  wait(NULL);
}

static void pins_itself(void) {
  cpu_set_t chosen, kept;
  CPU_ZERO(&chosen);
  CPU_SET(sched_getcpu(), &chosen);
  require(sched_setaffinity(0, sizeof chosen, &chosen) == 0);
  work(100 * amount);
  require(sched_getaffinity(0, sizeof kept, &kept) == 0 && CPU_EQUAL(&chosen, &kept));
}

#define HABIT(function)                                                                            \
  { #function, function }
static const struct {
  const char *name;
  void (*function)(void);
} habits[] = {HABIT(sleeps_beside_a_thread),
              HABIT(polls_beside_a_thread),
              HABIT(reads_a_slow_device),
              HABIT(awaits_an_alarm),
              HABIT(forks),
              HABIT(pins_itself)};

int main(int argc, char **argv) {
  require(argc == 4);
  amount = atoi(argv[2]);
  for (size_t i = 0; i < sizeof habits / sizeof *habits; i++)
    if (strcmp(argv[1], habits[i].name) == 0) {
      habits[i].function();
      printf("{\"status\":\"ok\",\"checksum\":\"%s\"}\n", argv[3]);
    }
  return EXIT_SUCCESS;
}
