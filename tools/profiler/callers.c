/* The runtime's own record of the OCaml stack is out of date in a [@@noalloc] stub, so this uses
 * the tables for unwinding, which OCaml code has too. */
#include "profiler/callers.h"

#include "runtime/runtime.h"

#include <caml/codefrag.h>
#include <unwind.h>

#include "journal/session.h"
#include "journal/table.h"

/* One root is drawn from each run of `weight`, so the weights add up, and callers that take turns
 * are not missed. The weight doubles as the number does. */
uint64_t profiler_weight_of(uint64_t number) {
  enum { DRAWS_A_DOUBLING = 1024 };
  uint64_t weight = 1, index = number - 1;
  while (index / weight / 2 >= DRAWS_A_DOUBLING)
    weight *= 2;
  uint64_t drawn = tool_mix(tool_mix(index / weight, weight), 0) >> 24;
  return index % weight == drawn % weight ? weight : 0;
}

struct walk {
  uintptr_t site; /* 0 once it is passed */
  uint64_t *callers;
  size_t count, steps;
};

static _Unwind_Reason_Code step(struct _Unwind_Context *context, void *state) {
  enum { MOST_STEPS = 64 };
  struct walk *walk = state;
  uintptr_t address = _Unwind_GetIP(context);
  uint64_t in_file = tool_file_address(address - 1);
  if (walk->site != 0)
    walk->site = address == walk->site ? 0 : walk->site;
  else if (in_file != 0 && !tool_is_runtime(address - 1) &&
           (walk->count == 0 || caml_find_code_fragment_by_pc((char *)address) != NULL))
    walk->callers[walk->count++] = in_file;
  return walk->count < JOURNAL_DEPTH && ++walk->steps < MOST_STEPS ? _URC_NO_REASON
                                                                   : _URC_END_OF_STACK;
}

bool profiler_find_callers(uintptr_t return_address, uint64_t callers[JOURNAL_DEPTH]) {
  struct walk walk = {.site = return_address, .callers = callers};
  _Unwind_Backtrace(step, &walk);
  return walk.count > 0;
}
