/* What a global root holds must not be followed without the lock either. Nothing else can collect
 * in a program with one thread of OCaml, so there the roots can simply be poisoned meanwhile. */
#ifndef CHECKER_RULES_HIDDEN_GLOBALS_H
#define CHECKER_RULES_HIDDEN_GLOBALS_H

#include "checker/base/findings.h"

/* Whenever a thread starts to run OCaml code. */
void checker_note_ocaml_thread(void);

/* Just before the lock is released. */
void checker_hide_global_root(value *slot, const struct place *);

/* Any thread, before anything may rightly read a root. */
void checker_reveal_global_roots(void);

#endif
