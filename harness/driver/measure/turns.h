/* Runs programs while watching what they do: alone, or in turns of a few hundredths of a second, so
   that all meet the same changes in the machine's speed. docs/timing.md has the reasons. */
#ifndef DRIVER_MEASURE_TURNS_H
#define DRIVER_MEASURE_TURNS_H

#include "driver/base/supervisor.h"

enum { MAX_RUNNERS = 128 }; /* each takes four open files */

/* Each turn begins by refilling the caches. Shorter ones pull every ratio towards 1. */
#define TURN_SECONDS 0.025

struct pace {
  double expected; /* seconds; in turns, only its ratio to that of the others matters */
  /* It is cut short at `stop_factor` times the time of its rival, unless that is 0. In turns the
     rival is the runner at that index. Alone, it is known to have taken `rival_seconds`. */
  double stop_factor, rival_seconds;
  size_t rival;
};

/* By hyperfine. The first leaves out the time that the program was stopped. */
struct times {
  double wall, user, system;
};

/* Stopping a program changes it unless it only computes. Of several, the last counts. */
enum activity { ONLY_COMPUTES, HANDLES_TIMERS, WAITS, HAS_THREADS, STARTS_PROCESSES };

struct sighting {
  enum activity activity;
  double ran; /* seconds that it had the machine */
  int stops;  /* how often it was stopped at the end of a turn */
};

/* A stopwatch, whose one child is the program. The two are stopped and continued together. */
struct runner {
  struct child stopwatch;
  struct pace pace;

  struct sighting seen;
  double held; /* seconds that it was stopped */
  bool cut_short, in_turns;
  int kept_turns; /* at whose end it was not stopped */

  pid_t program;
  int times_blocked, waits_excused;
  bool waited;
  double stopped_at;
  /* When it was last looked at: its bytes, its CPU time, and the time that it wanted no core. */
  double resident, computed, idle;
};

void run_alone(struct runner *);

/* Returns false, having given up, if the programs together held more bytes than `memory`. */
bool take_turns(struct runner *, size_t count, double memory);

#endif
