/* A forced collection empties the minor heap, and closes the pages that were in use. Allocation
 * goes on below them, so a pointer that the collector did not know of faults where it is used, and
 * its page tells which collection left it behind. An ordinary minor collection opens all pages
 * again.
 *
 * Collections are forced only while one domain runs, so the runtime lock guards what is here. */
#include "checker/checker.h"

#include <errno.h>
#include <signal.h>
#include <sys/mman.h>
#include <time.h>

#include "journal/lock.h"
#include "journal/table.h"

enum { PAGE = 4096, MOST_CLOSINGS = 1024, LEAST_ROOM = 3 * PAGE };

_Atomic uint64_t checker_epoch;

/* The closed pages end where the minor heap of their domain does. Any thread reads these. */
static caml_domain_state *_Atomic closed_domain;
static _Atomic uintptr_t closed_end, closed_size;

/* From the highest pages down. */
static struct closing {
  uintptr_t start;
  struct place place;
} closings[MOST_CLOSINGS];
static size_t closing_count;

_Thread_local struct place checker_last_collected;
static _Atomic bool is_started, is_forcing;

/* An ordinary collection would move values unseen. So while collections are forced, it is put off
 * until the stub has ended. */
static _Atomic bool owes_collection;

static bool is_closed(uintptr_t address) { return closed_end - 1 - address < closed_size; }

static struct place closer_of(uintptr_t address) {
  size_t i = 0;
  while (i + 1 < closing_count && address < closings[i].start)
    i++;
  return closings[i].place;
}

/* ---- Stale pointers ---- */

void checker_refuse_stale(value v, const char *callee) {
  if (Is_block(v) && is_closed((uintptr_t)v))
    checker_stop("stale", checker_here(callee), closer_of((uintptr_t)v));
}

/* The kernel answers a closed page with an error, and sends no signal. */
void checker_refuse_failed_system_call(void) {
  if (checker_frame.has_collected && errno == EFAULT)
    checker_stop("stale_in_system_call", checker_here(NULL), checker_last_collected);
}

static struct sigaction programs_handler;

/* The collector, the runtime's own stubs and OCaml code only meet what C code has left them. */
static void explain_fault(void *address) {
  checker_refuse_deleted_boxroot((uintptr_t)address);
  if (!is_closed((uintptr_t)address))
    return;
  struct place here = checker_here(NULL), there = closer_of((uintptr_t)address);
  if (checker_frame.in_ocaml || is_forcing || here.under_runtime)
    checker_stop("stale_kept", there, here);
  checker_stop("stale", here, there);
}

/* OCaml's stack for signals is too small to unwind on. Ours is for one thread, which never leaves.
 */
static void on_fault(int number, siginfo_t *fault, void *context) {
  static _Alignas(16) char stack[1 << 18];
  static atomic_bool is_taken;
  uintptr_t address = (uintptr_t)fault->si_addr;
  if (fault->si_code == SEGV_ACCERR && (is_closed(address) || checker_is_boxroot_page(address))) {
    tool_lock(&is_taken);
    checker_call_on_stack(explain_fault, fault->si_addr, stack + sizeof stack);
    tool_unlock(&is_taken);
  } else if (programs_handler.sa_handler == SIG_DFL || programs_handler.sa_handler == SIG_IGN) {
    signal(number, SIG_DFL);
    raise(number);
  } else if (programs_handler.sa_flags & SA_SIGINFO) {
    programs_handler.sa_sigaction(number, fault, context);
  } else {
    programs_handler.sa_handler(number);
  }
}

void checker_catch_faults(void) {
  struct sigaction ours = {.sa_sigaction = on_fault,
                           .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER};
  struct sigaction before;
  if (sigaction(SIGSEGV, &ours, &before) == 0 && before.sa_sigaction != on_fault)
    programs_handler = before;
}

/* ---- When to collect ---- */

static int64_t now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec * INT64_C(1000000000) + time.tv_nsec;
}

static int64_t started_at, time_forcing;

/* The debug runtime writes all over the minor heap after each collection. The count of
 * allocated words gets a head start, as the words that we skip are taken off it, and it has no
 * sign. */
void checker_start_collecting(void) {
  extern void is_debug_runtime(void) __asm__("caml_failed_assert") __attribute__((weak));
  Caml_state->stat_minor_words += Wsize_bsize(MOST_CLOSINGS * PAGE);
  started_at = now();
  is_started = is_debug_runtime == NULL;
  tool_journal->remarks[REMARK_DEBUG_RUNTIME] = !is_started;
}

uint64_t checker_count(uint64_t key) {
  static struct table counts;
  if (!checker_is_alone())
    return 0;
  struct row *row = tool_find(&counts, key);
  return ++(row != NULL ? row : tool_insert(&counts, key))->count;
}

/* A helper that allocates for many stubs is a new case for each, so a case is a call site with the
 * OCaml code that led to it and the depth of the C stack. A collection promotes the stub's
 * arguments, and so hides a fault at its next allocation. Whether it has collected is thus part of
 * the case too, and most calls must pass.
 *
 * A case collects at its first call, not at its second, and then by a chance that falls. The later
 * collections together take no more than twice the time of the rest of the run. */
static bool is_due(const struct call *call, uintptr_t caller) {
  enum { DEEPEST = 2048, FIRST_ODDS = 4, EARLY_CALLS = 32, STEADY_CALLS = 512, MOST_SLOWDOWN = 3 };
  const struct frame *frame = &checker_frame;
  uintptr_t depth = frame->stack - call->stack;
  uint64_t key = frame->stub == 0 ? tool_mix(caller, 0)
                                  : tool_mix(tool_mix(caller, checker_ocaml_caller()),
                                             depth < DEEPEST ? depth : DEEPEST);
  uint64_t count = checker_count(tool_mix(key, frame->has_collected));
  if (count == 1)
    return true;
  uint64_t dice = tool_mix(tool_mix(tool_file_address(caller), count), 0) >> 24;
  if (count == 2 || dice % (FIRST_ODDS * (1 + count / STEADY_CALLS)) != 0)
    return false;
  return count <= EARLY_CALLS ||
         time_forcing * MOST_SLOWDOWN < (now() - started_at) * (MOST_SLOWDOWN - 1);
}

/* ---- Collecting ---- */

static void empty_minor_heap(const struct call *call) {
  CAMLparam0();
  value values[MOST_ARGUMENTS];
  size_t count = call->argument_count;
  for (size_t i = 0; i < count; i++)
    values[i] = call->function->values >> i & 1 ? call->arguments[i] : Val_unit;
  CAMLxparamN(values, (intnat)count);
  is_forcing = true;
  checker_empty_minor_heap();
  is_forcing = false;
  for (size_t i = 0; i < count; i++)
    if (call->function->values >> i & 1)
      call->arguments[i] = values[i];
  CAMLreturn0;
}

static void collect_and_close(const struct call *call, uintptr_t start) {
  uintptr_t end = (uintptr_t)Caml_state->young_end;
  checker_check_recent_blocks();
  checker_catch_faults();
  tool_journal->forced_collections++;
  tool_journal->last_collection = checker_last_collected.in_journal;
  empty_minor_heap(call);
  checker_follow_recent_blocks();
  closings[closing_count++] = (struct closing){start, checker_last_collected};
  if (mprotect((void *)start, end - closed_size - start, PROT_NONE) != 0)
    tool_give_up("the system will not protect the minor heap");
  closed_domain = Caml_state;
  closed_end = end;
  closed_size = end - start;
  checker_allocate_below((value *)start);
}

static bool reads_young_first(const struct call *call) {
  for (size_t i = 0; i < call->argument_count; i++)
    if (call->function->read_first >> i & 1 && rbx_is_young(call->arguments[i] & ~(value)1))
      return true;
  return false;
}

static void force(const struct call *call) {
  uintptr_t lowest = (uintptr_t)Caml_state->young_start, end = (uintptr_t)Caml_state->young_end;
  uintptr_t start = (uintptr_t)Caml_state->young_ptr & -(uintptr_t)PAGE;
  if (start < lowest + LEAST_ROOM || closing_count == MOST_CLOSINGS || end % PAGE != 0) {
    owes_collection = true;
    return;
  }
  struct place here = checker_here(call->function->name);
  if (here.is_ignored || here.under_runtime)
    return;
  checker_last_collected = here;
  checker_frame.has_collected = true;
  if (start < end - closed_size) /* or else nothing is young */
    collect_and_close(call, start);
  if (checker_withdraw_requests() || start - lowest < end - start ||
      closing_count > MOST_CLOSINGS / 2)
    owes_collection = true;
}

void checker_may_collect(const struct call *call) {
  uintptr_t caller = checker_caller(call->return_address);
  if (!is_started || checker_frame.is_muted)
    return;
  if (!checker_is_alone()) {
    if (!tool_journal->remarks[REMARK_DOMAINS])
      tool_journal->remarks[REMARK_DOMAINS] = true;
    return;
  }
  int error = errno;
  if (!is_forcing && is_due(call, caller) && !reads_young_first(call)) {
    int64_t before = now();
    force(call);
    time_forcing += now() - before;
    error = error == EFAULT ? 0 : error;
  }
  errno = error;
}

void checker_after_stub(void) {
  if (owes_collection && checker_may_hold_lock()) {
    owes_collection = false;
    checker_request_collection();
  }
}

void checker_minor_collection_ends(caml_domain_state *domain) {
  checker_epoch++;
  checker_after_minor_collection();
  uintptr_t size = closed_size;
  if (is_forcing || domain != closed_domain || size == 0)
    return;
  closed_size = 0;
  closing_count = 0;
  owes_collection = false;
  if (mprotect((void *)(closed_end - size), size, PROT_READ | PROT_WRITE) != 0)
    tool_give_up("the system will not open the minor heap again");
}
