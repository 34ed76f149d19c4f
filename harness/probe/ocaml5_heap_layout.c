#include "heap_layout.h"

#include <assert.h> /* 5.5's sizeclasses.h needs these two first */
#include <limits.h>

#include <caml/sizeclasses.h>
#include <caml/version.h>

#if OCAML_VERSION < 50600
#define sizeclass_whsize sizeclass_wsize
#define whsize_sizeclass wsize_sizeclass
#define padding_sizeclass wastage_sizeclass
#endif

double heap_words_per_block(long fields) {
  enum { LARGE_HEADER_WORDS = 2 }; /* the runtime's links in front of a block from malloc */
  long words = fields + 1;
  if (words > SIZECLASS_MAX)
    return (double)(words + LARGE_HEADER_WORDS);
  int size_class = sizeclass_whsize[words];
  long usable = POOL_WSIZE - POOL_HEADER_WSIZE - padding_sizeclass[size_class];
  long blocks = usable / (long)whsize_sizeclass[size_class];
  return (double)POOL_WSIZE / (double)blocks;
}
