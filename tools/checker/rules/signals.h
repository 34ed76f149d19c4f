/* A signal may come at any instruction. So its handler must not use the runtime, and on OCaml 5,
 * whose stacks have no room for it, it must ask for another stack. */
#ifndef CHECKER_RULES_SIGNALS_H
#define CHECKER_RULES_SIGNALS_H

#include "checker/base/findings.h"

/* Around a call of a stub. They ask the kernel, so it does not matter how a handler was set. */
void checker_note_signal_handlers(void);
void checker_check_signal_handlers(void);

/* For a collection point. True if it is reported. */
bool checker_refuse_in_signal_handler(const struct place *);

#endif
