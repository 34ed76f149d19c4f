/* threaded CHECKSUM: a mock workload whose threads compute while its main one sleeps. After each
   step, a thread notes its process and the number of cores that it may use in $MOCK_LOG.steps. */
#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum { THREADS = 2, STEPS = 1000, STEP_NANOSECONDS = 200000 };

static int steps;

static long long nanoseconds_computed(void) {
  struct timespec time;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return time.tv_sec * 1000000000LL + time.tv_nsec;
}

static void *compute(void *unused) {
  for (long long step = 1; step <= STEPS; step++) {
    while (nanoseconds_computed() < step * STEP_NANOSECONDS)
      continue;
    cpu_set_t cores;
    sched_getaffinity(0, sizeof cores, &cores);
    dprintf(steps, "%d %d\n", getpid(), CPU_COUNT(&cores));
  }
  return unused;
}

int main(int argc, char **argv) {
  char path[4096];
  snprintf(path, sizeof path, "%s.steps", getenv("MOCK_LOG"));
  steps = open(path, O_WRONLY | O_CREAT | O_APPEND, 0666);
  if (argc != 2 || steps < 0)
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
