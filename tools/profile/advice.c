#include "profile/profile.h"

/* Shares of the run's time: below the first nothing is worth doing, the second makes a site worth
   naming, and the third, over several sites, pays for a port. */
static const double WORTH_A_LINK = 0.03, WORTH_AN_EDIT = 0.01, WORTH_A_PORT = 0.10;

double time_in(const struct totals *totals, enum time_use first, enum time_use last) {
  double time = 0;
  for (enum time_use use = first; use <= last; use++)
    time += (double)totals->spent[use];
  return time;
}

double unprofiled_time(const struct totals *totals) {
  return time_in(totals, 0, TIME_USES - 1) - time_in(totals, IN_PROFILER, IN_PROFILER);
}

static double part(double whole, uint64_t some, uint64_t all) {
  return all ? whole * (double)some / (double)all : 0;
}

static void add(struct advice *advice, const char *text) {
  PUSH(advice->steps, advice->count)->text = text;
}

/* The calls are shared out by roots made, and the minor scans by the roots that they read. A plain
   root's first reading promotes its value, which no other kind of root would spare. */
static void advise_on_globals(struct advice *advice, const struct totals *totals) {
  const struct call_site *end = totals->sites + totals->site_count;
  const int64_t *spent = totals->spent;
  bool is_redirected = totals->remarks[REMARK_REDIRECTED];
  uint64_t made = 0, readings = 0;
  for (const struct call_site *site = totals->sites; site < end; site++) {
    if (site->kind != BOXED_ROOT)
      made += site->made;
    if (site->kind == PLAIN_ROOT)
      readings += site->lifetimes;
  }
  struct step settle = {
      .text = "Make these sites generational. Every minor collection reads their roots, and in "
              "this run none was assigned after its first. Store each value before registering its "
              "root, and make any later store with caml_modify_generational_global_root."};
  struct step port = {.text = "Port these sites to boxroot.h, whose roots are cheaper to make and "
                              "are not all read at each minor collection."};
  double time = unprofiled_time(totals), portable = 0;
  if (!made ||
      time_in(totals, IN_GLOBAL_ROOT_CALL, IN_GLOBAL_ROOT_MAJOR_SCAN) < WORTH_A_LINK * time)
    return;
  for (const struct call_site *site = totals->sites; site < end; site++) {
    bool is_reread = site->kind == PLAIN_ROOT && site->lifetimes >= 2 * site->made;
    double calls = 0, scans = 0;
    if (site->kind != BOXED_ROOT)
      calls = part(spent[IN_GLOBAL_ROOT_CALL], site->made, made);
    if (is_reread)
      scans = part(spent[IN_GLOBAL_ROOT_MINOR_SCAN], site->lifetimes, readings);
    if (!site->assigned && !is_redirected && scans >= WORTH_AN_EDIT * time && scans > calls) {
      *PUSH(settle.sites, settle.site_count) = site;
    } else if (calls + scans >= WORTH_AN_EDIT * time) {
      *PUSH(port.sites, port.site_count) = site;
      portable += calls + scans;
    }
  }
  if (!is_redirected)
    add(advice, "Link dropin, which needs no change to the source: add the flags of `pkg-config "
                "--libs boxroot_dropin` to the link. `rootbench try` measures the gain.");
  if (settle.site_count)
    *PUSH(advice->steps, advice->count) = settle;
  if (portable >= WORTH_A_PORT * time)
    *PUSH(advice->steps, advice->count) = port;
}

struct advice advise(const struct totals *totals) {
  struct advice advice = {0};
  advise_on_globals(&advice, totals);
  if (time_in(totals, IN_HANDLE_CALL, IN_HANDLE_MAJOR_SCAN) >=
      WORTH_A_LINK * unprofiled_time(totals))
    add(&advice, "Nothing to port for the sites that use boxroot.h. `rootbench try` "
                 "shows whether another strategy would be faster.");
  const bool *remarks = totals->remarks;
  if (remarks[REMARK_HIDDEN_HANDLES] || remarks[REMARK_SHARED_HANDLES])
    add(&advice, "To see all roots, link boxroot.h's implementation and its callers into the "
                 "executable, as separate objects.");
  if (!advice.count)
    add(&advice, totals->site_count
                     ? "Nothing: roots take too little of this run for a change to pay."
                     : "Nothing: the program made no roots, with the runtime's "
                       "functions or with boxroot.h.");
  return advice;
}
