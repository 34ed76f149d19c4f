#include "heap_layout.h"

/* The allocator cuts blocks to size: there are no classes. */
double heap_words_per_block(long fields) { return (double)fields + 1; }
