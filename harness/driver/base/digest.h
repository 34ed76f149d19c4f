/* A 64-bit digest (FNV-1a): it tells changes apart, not forgeries. */
#ifndef DRIVER_BASE_DIGEST_H
#define DRIVER_BASE_DIGEST_H

#include <stddef.h>
#include <stdint.h>

#define DIGEST_START UINT64_C(0xcbf29ce484222325)

/* Chain calls through `so_far`. */
uint64_t digest(uint64_t so_far, const void *bytes, size_t size);
uint64_t text_digest(const char *text);

#endif
