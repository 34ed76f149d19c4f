/* threaded CHECKSUM: a mock workload whose threads compute while its main one sleeps. After each
   step, a thread notes its process and the number of cores that it may use in $MOCK_LOG.steps. At
   its end, it notes in $MOCK_LOG.gaps how often it stood still for most of a turn. */
#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum { THREADS = 2, STEPS = 1000, STEP_NANOSECONDS = 200000, GAP_NANOSECONDS = 15000000 };

static int steps, gaps;

static long long nanoseconds(clockid_t clock) {
  struct timespec time;
  clock_gettime(clock, &time);
  return time.tv_sec * 1000000000LL + time.tv_nsec;
}

static void *compute(void *unused) {
  int long_gaps = 0;
  for (long long step = 1; step <= STEPS; step++) {
    long long start = nanoseconds(CLOCK_MONOTONIC);
    while (nanoseconds(CLOCK_THREAD_CPUTIME_ID) < step * STEP_NANOSECONDS)
      continue;
    cpu_set_t cores;
    sched_getaffinity(0, sizeof cores, &cores);
    dprintf(steps, "%d %d\n", getpid(), CPU_COUNT(&cores));
    long_gaps += nanoseconds(CLOCK_MONOTONIC) - start > GAP_NANOSECONDS;
  }
  dprintf(gaps, "%d\n", long_gaps);
  return unused;
}

static int open_log(const char *suffix) {
  char path[4096];
  snprintf(path, sizeof path, "%s.%s", getenv("MOCK_LOG"), suffix);
  return open(path, O_WRONLY | O_CREAT | O_APPEND, 0666);
}

int main(int argc, char **argv) {
  steps = open_log("steps");
  gaps = open_log("gaps");
  if (argc != 2 || steps < 0 || gaps < 0)
    return EXIT_FAILURE;
  pthread_t threads[THREADS];
  for (int i = 0; i < THREADS; i++)
    if (pthread_create(&threads[i], NULL, compute, NULL) != 0)
      return EXIT_FAILURE;
  for (int i = 0; i < THREADS; i++)
    pthread_join(threads[i], NULL);
  printf("{\"status\":\"ok\",\"checksum\":\"%s\"}\n", argv[1]);
  return EXIT_SUCCESS;
}
