#include "checker/base/frame.h"

#include <pthread.h>

#include "checker/base/runtime.h"

_Thread_local struct frame checker_frame;

void checker_examine(void) {
  static _Atomic uint64_t examinations;
  if (checker_frame.examination == 0)
    checker_frame.examination = ++examinations;
}

value *checker_end_of_stack_arguments(void) {
  uintptr_t end = checker_end_of_arguments(checker_frame.stack);
  uintptr_t furthest = checker_frame.stack + MOST_ARGUMENTS * sizeof(value);
  return (value *)(end < furthest ? end : furthest);
}

/* Without a limit on the stack, its range would reach down to the heap. */
bool checker_is_on_stack(uintptr_t address) {
  enum { LARGEST = 1 << 30 };
  static _Thread_local uintptr_t top;
  static _Thread_local size_t size;
  pthread_attr_t attributes;
  if (top == 0 && pthread_getattr_np(pthread_self(), &attributes) == 0) {
    void *lowest;
    pthread_attr_getstack(&attributes, &lowest, &size);
    pthread_attr_destroy(&attributes);
    top = (uintptr_t)lowest + size;
    if (size > LARGEST)
      size = LARGEST;
  }
  return top - 1 - address < size;
}
