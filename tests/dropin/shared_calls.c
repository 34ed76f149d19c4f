#include "shared_calls.h"

void call_from_shared_object(enum call call, value *slot, value v) {
  call_from_here(call, slot, v);
}
