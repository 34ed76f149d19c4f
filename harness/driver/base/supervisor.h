/* Between the driver and its programs stands a supervisor, a fork of the driver. It has a session
   of its own, so no signal to the driver's group reaches it; the kernel sends it SIGTERM when the
   driver dies, even of SIGKILL; and it is a subreaper, so a descendant whose parent has gone
   becomes its child. It kills its children until it has none, and only then exits.

   Each child leads a process group in that session. Should the supervisor itself be killed, the
   kernel therefore hangs up on every group that has a stopped member. */
#ifndef DRIVER_BASE_SUPERVISOR_H
#define DRIVER_BASE_SUPERVISOR_H

#include "driver/base/process.h"

#include <sys/types.h>

struct child {
  struct process process;
  int streams[3];
  pid_t pid; /* also of its group; 0 until it starts */
  bool ended;
  struct outcome outcome;
};

/* In the driver, before and after the supervisor. */
struct child child_prepare(struct process);
struct outcome child_outcome(struct child *);

/* Has a supervisor do `work`, and keeps what that changes in the `size` bytes of `state`. Of
   `about`, it takes a name for messages and what to do meanwhile. */
void supervise(void (*work)(void *state), void *state, size_t size, const struct process *about);

/* In the supervisor. The wait says whether the child ended within the seconds. */
void child_start(struct child *);
bool child_wait(struct child *, double seconds);
void child_time_out(struct child *);
void supervisor_finally(void (*work)(void *state), void *state); /* once no child is left */
double unpaused_seconds(void); /* as seconds_now, but it stands still while Ctrl-Z pauses us */

#endif
