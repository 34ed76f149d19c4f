/* A 64-bit digest (FNV-1a): it tells changes apart, not forgeries. Stored traces have it, and the
   workload that replays them includes this file alone. */
#ifndef DRIVER_DIGEST_H
#define DRIVER_DIGEST_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define DIGEST_START UINT64_C(0xcbf29ce484222325)

/* Chain calls through `so_far`. */
static inline uint64_t digest(uint64_t so_far, const void *bytes, size_t size) {
  for (size_t i = 0; i < size; i++)
    so_far = (so_far ^ ((const unsigned char *)bytes)[i]) * UINT64_C(0x100000001b3);
  return so_far;
}

static inline uint64_t text_digest(const char *text) {
  return digest(DIGEST_START, text, strlen(text));
}

#endif
