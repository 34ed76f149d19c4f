/* An exception ends a stub's frames at once, so the stub must first free the C memory that only
 * they lead to. A block is *abandoned* if the stub got it from malloc during this call, and nothing
 * outside those frames points into it when the stub raises. */
#ifndef CHECKER_RULES_ABANDONED_H
#define CHECKER_RULES_ABANDONED_H

/* Needs the lock. Just before the running stub ends by an exception. */
void checker_note_abandoned(void);

/* As the program exits. An address may be kept in a form that cannot be seen, so this reports only
 * the blocks that were never freed. */
void checker_report_abandoned(void);

#endif
