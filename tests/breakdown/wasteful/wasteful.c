/* An outside strategy that wastes as much processor time as its workload orders, once in each
 * place. Its roots are the runtime's generational ones. */
#define CAML_INTERNALS
#include <fcntl.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include <boxroot.h>
#include <caml/memory.h>
#include <caml/minor_gc.h>
#include <caml/roots.h>
#include <caml/version.h>

enum place { IN_A_CALL, IN_A_MINOR_SCAN, IN_A_MAJOR_SCAN, IN_THE_KERNEL, PLACES };
double seconds_to_waste[PLACES];

static double seconds_used(void) {
  struct timespec now;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static void waste(enum place place) {
  static char zeros[1 << 20];
  if (seconds_to_waste[place] == 0)
    return;
  double end = seconds_used() + seconds_to_waste[place];
  int source = open("/dev/zero", O_RDONLY);
  seconds_to_waste[place] = 0;
  while (seconds_used() < end)
    if (place != IN_THE_KERNEL)
      for (volatile int i = 0; i < 200000; i++)
        continue;
    else if (read(source, zeros, sizeof zeros) < 0)
      abort();
  close(source);
}

#if OCAML_VERSION_MAJOR < 5
static void scan(scanning_action action) {
  waste(action == caml_oldify_one ? IN_A_MINOR_SCAN : IN_A_MAJOR_SCAN);
}
#else
static void scan(scanning_action action, scanning_action_flags flags, void *data,
                 caml_domain_state *domain) {
  (void)action, (void)data, (void)domain;
  waste(flags & SCANNING_ONLY_YOUNG_VALUES ? IN_A_MINOR_SCAN : IN_A_MAJOR_SCAN);
}
#endif

boxroot boxroot_create(value v) {
  value *cell = malloc(sizeof *cell);
  caml_scan_roots_hook = scan;
  waste(IN_A_CALL);
  waste(IN_THE_KERNEL);
  if (cell != NULL) {
    *cell = v;
    caml_register_generational_global_root(cell);
  }
  return (boxroot)cell;
}

bool boxroot_modify(boxroot *root, value v) {
  caml_modify_generational_global_root((value *)*root, v);
  return true;
}

void boxroot_delete(boxroot root) {
  caml_remove_generational_global_root((value *)root);
  free(root);
}
