#include "heap_layout.h"

#include <caml/sizeclasses.h>

double heap_words_per_block(long fields) {
  enum { LARGE_HEADER_WORDS = 2 }; /* the runtime's links in front of a block from malloc */
  long words = fields + 1;
  if (words > SIZECLASS_MAX)
    return (double)(words + LARGE_HEADER_WORDS);
  int size_class = sizeclass_wsize[words];
  long usable = POOL_WSIZE - POOL_HEADER_WSIZE - wastage_sizeclass[size_class];
  long blocks = usable / wsize_sizeclass[size_class];
  return (double)POOL_WSIZE / (double)blocks;
}
