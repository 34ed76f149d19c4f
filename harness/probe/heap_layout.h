/* How the runtime in use lays out its major heap. */
#ifndef PROBE_HEAP_LAYOUT_H
#define PROBE_HEAP_LAYOUT_H

/* The words of heap that one of many blocks of that size takes, its header included. */
double heap_words_per_block(long fields);

#endif
