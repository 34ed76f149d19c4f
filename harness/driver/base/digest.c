#include "driver/base/base.h"

uint64_t digest(uint64_t so_far, const void *bytes, size_t size) {
  for (size_t i = 0; i < size; i++)
    so_far = (so_far ^ ((const unsigned char *)bytes)[i]) * UINT64_C(0x100000001b3);
  return so_far;
}

uint64_t text_digest(const char *text) { return digest(DIGEST_START, text, strlen(text)); }
