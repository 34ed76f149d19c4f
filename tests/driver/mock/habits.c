/* habits HABIT AMOUNT CHECKSUM: a mock workload with a habit that being stopped might change. Its
   time is known for an AMOUNT of 1 and of 2. */
#include <poll.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/mman.h>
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

static double milliseconds(clockid_t clock) {
  struct timespec time;
  clock_gettime(clock, &time);
  return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

static void spin(clockid_t clock, double duration) {
  for (double end = milliseconds(clock) + duration; milliseconds(clock) < end;)
    for (volatile int i = 0; i < 20000; i++)
      continue;
}

static void work(double duration) { spin(CLOCK_THREAD_CPUTIME_ID, duration); }

static void count_signal(int number) {
  (void)number;
  signals++;
}

static void computes(void) { work(100 * amount); }

/* Counts the runs in a file. The fourth to the sixth are the first in turns. */
static void meets_a_slow_spell(void) {
  const char *path = getenv("MOCK_RUNS");
  FILE *runs = path ? fopen(path, "a") : NULL;
  require(runs && fputc('.', runs) != EOF && fflush(runs) == 0);
  work((ftell(runs) >= 4 && ftell(runs) <= 6 ? 180 : 100) * amount);
  fclose(runs);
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

static void naps(void) {
  work(40);
  if (amount > 1)
    poll(NULL, 0, 15);
  work(60);
}

/* Waits once, for some microseconds, as for a page of its own code. */
static void stumbles(void) {
  work(40 * amount);
  if (amount > 1)
    usleep(1);
  work(60 * amount);
}

static void reads_a_slow_device(void) {
  unsigned long long ticks;
  int device = timerfd_create(CLOCK_MONOTONIC, 0);
  timerfd_settime(device, 0, &(struct itimerspec){.it_value.tv_nsec = amount * 150000000L}, NULL);
  require(read(device, &ticks, sizeof ticks) > 0);
}

static void meets_a_deadline(void) { spin(CLOCK_MONOTONIC, 200 * amount); }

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

static void faults_pages(void) {
  enum { BYTES = 1 << 20, PAGE = 4096 };
  while (milliseconds(CLOCK_THREAD_CPUTIME_ID) < 200 * amount) {
    volatile char *pages =
        mmap(NULL, BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    require(pages != MAP_FAILED);
    for (size_t i = 0; i < BYTES; i += PAGE)
      pages[i] = 1;
    munmap((void *)pages, BYTES);
  }
}

static void pins_itself(void) {
  cpu_set_t chosen, kept;
  CPU_ZERO(&chosen);
  CPU_SET(sched_getcpu(), &chosen);
  require(sched_setaffinity(0, sizeof chosen, &chosen) == 0);
  computes();
  require(sched_getaffinity(0, sizeof kept, &kept) == 0 && CPU_EQUAL(&chosen, &kept));
}

static void resents_stops(void) {
  signal(SIGCONT, count_signal);
  computes();
  require(!signals);
}

#define HABIT(function)                                                                            \
  { #function, function }
static const struct {
  const char *name;
  void (*function)(void);
} habits[] = {HABIT(computes),
              HABIT(meets_a_slow_spell),
              HABIT(sleeps_beside_a_thread),
              HABIT(polls_beside_a_thread),
              HABIT(naps),
              HABIT(stumbles),
              HABIT(reads_a_slow_device),
              HABIT(meets_a_deadline),
              HABIT(awaits_an_alarm),
              HABIT(forks),
              HABIT(faults_pages),
              HABIT(pins_itself),
              HABIT(resents_stops)};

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
