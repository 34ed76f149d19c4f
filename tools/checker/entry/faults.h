/* The handler of SIGSEGV, which asks each rule whether the page is one of its own. */
#ifndef CHECKER_ENTRY_FAULTS_H
#define CHECKER_ENTRY_FAULTS_H

/* Puts it before any handler that the program has set since. */
void checker_catch_faults(void);

#endif
