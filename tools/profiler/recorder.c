/* The events go through a window that is mapped on their file. So they take no memory, need no
 * descriptor, and are whole however the process ends. */
#include "profiler/recorder.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "journal/lock.h"
#include "journal/session.h"
#include "journal/table.h"

enum { WINDOW_BYTES = 1 << 20 };

/* It guards `state`. */
static atomic_bool locked;
static atomic_bool is_recording;
static bool is_asked;

static struct state {
  unsigned char *window;
  uint64_t written;
  uint32_t last_root;
  pthread_t caller;     /* of every call so far, once a number was given */
  struct table numbers; /* of the live roots, in each row's `count` */
  struct table pages;   /* of the roots that were the first to have their numbers */
  uint32_t numbers_given, *free_numbers;
  size_t free_count, free_room;
} state;

static void refuse(enum recording_fault fault) {
  tool_journal->recording.fault = fault;
  is_recording = false;
}

static int open_events(void) {
  char path[JOURNAL_PATH], *name = tool_journal->recording.file;
  if (*name != '\0')
    return open(tool_path(path, name), O_RDWR | O_CLOEXEC);
  int file = mkostemp(tool_path(path, "events-XXXXXX"), O_CLOEXEC);
  snprintf(name, JOURNAL_NAME, "%s", strrchr(path, '/') + 1);
  return file;
}

/* The room is taken first, or a full disk would end the program by a signal. */
static bool move_window(off_t start) {
  int saved_errno = errno, file = open_events();
  if (state.window != NULL)
    munmap(state.window, WINDOW_BYTES);
  state.window = MAP_FAILED;
  if (file >= 0 && posix_fallocate(file, start, WINDOW_BYTES) == 0)
    state.window = mmap(NULL, WINDOW_BYTES, PROT_READ | PROT_WRITE, MAP_SHARED, file, start);
  close(file);
  errno = saved_errno;
  return state.window != MAP_FAILED;
}

static void write_event(struct trace_event event) {
  unsigned char bytes[TRACE_LONGEST_EVENT];
  size_t size = trace_encode(event, &state.last_root, bytes);
  for (size_t i = 0; i < size; i++) {
    if (state.written % WINDOW_BYTES == 0 && !move_window((off_t)state.written)) {
      refuse(RECORDING_NO_ROOM);
      return;
    }
    state.window[state.written++ % WINDOW_BYTES] = bytes[i];
  }
  tool_journal->recording.bytes = state.written;
}

static void lock(void) { tool_lock(&locked); }
static void unlock(void) { tool_unlock(&locked); }

/* False, and not held, if nothing is recorded. */
static bool lock_for_event(void) {
  if (!is_recording)
    return false;
  lock();
  if (is_recording)
    return true;
  unlock();
  return false;
}

static bool lock_for_call(void) {
  if (!lock_for_event())
    return false;
  if (state.numbers_given == 0)
    state.caller = pthread_self();
  if (pthread_equal(state.caller, pthread_self()))
    return true;
  refuse(RECORDING_THREADS);
  unlock();
  return false;
}

static uint64_t key_of(enum root_kind kind, const void *root) {
  return (uint64_t)(uintptr_t)root << 2 | kind;
}

static enum trace_age age_of(value v) {
  if (v == 0 || Is_long(v))
    return TRACE_IMMEDIATE;
  if (rbx_is_young(v))
    return TRACE_YOUNG;
  return TRACE_OLD;
}

static uint32_t take_number(const void *root) {
  if (state.free_count > 0)
    return state.free_numbers[--state.free_count];
  uint32_t number = state.numbers_given++;
  tool_insert(&state.pages, (uintptr_t)root / TRACE_PAGE_BYTES);
  tool_journal->recording.spacing = state.pages.count * TRACE_PAGE_BYTES / state.numbers_given;
  return number;
}

void record_create(enum root_kind kind, const void *root, value v) {
  static const enum trace_kind kinds[] = {[PLAIN_ROOT] = TRACE_PLAIN,
                                          [GENERATIONAL_ROOT] = TRACE_GENERATIONAL,
                                          [BOXED_ROOT] = TRACE_BOXED};
  if (is_asked) /* even after a fault, since the driver chooses a process by this */
    tool_journal->recording.roots_made++;
  if (!lock_for_call())
    return;
  struct row *row = tool_insert(&state.numbers, key_of(kind, root));
  if (row != NULL) {
    row->count = take_number(root);
    write_event((struct trace_event){TRACE_CREATE, kinds[kind], age_of(v), row->count});
  }
  unlock();
}

void record_modify(enum root_kind kind, const void *root, const void *root_afterwards, value v) {
  if (!lock_for_call())
    return;
  struct row *row = tool_find(&state.numbers, key_of(kind, root));
  if (row != NULL) {
    uint32_t number = row->count;
    write_event((struct trace_event){.action = TRACE_MODIFY, .age = age_of(v), .root = number});
    tool_erase(&state.numbers, row);
    row = tool_insert(&state.numbers, key_of(kind, root_afterwards));
    if (row != NULL)
      row->count = number;
  }
  unlock();
}

void record_remove(enum root_kind kind, const void *root) {
  if (!lock_for_call())
    return;
  struct row *row = tool_find(&state.numbers, key_of(kind, root));
  if (row != NULL) {
    state.free_numbers = tool_with_room(state.free_numbers, &state.free_room, state.free_count,
                                        sizeof *state.free_numbers);
    state.free_numbers[state.free_count++] = row->count;
    write_event((struct trace_event){.action = TRACE_REMOVE, .root = row->count});
    tool_erase(&state.numbers, row);
  }
  unlock();
}

void record_collection(enum trace_action collection) {
  if (!lock_for_event())
    return;
  write_event((struct trace_event){.action = collection});
  unlock();
}

/* A child has a trace of its own, without the roots that it inherits. */
static void start_afresh(void) {
  state = (struct state){0};
  is_recording = is_asked && tool_journal->pid == getpid();
  unlock();
}

__attribute__((constructor(102))) static void start_recorder(void) {
  char path[JOURNAL_PATH];
  is_recording = is_asked = access(tool_path(path, RECORDING_REQUEST_FILE), F_OK) == 0;
  pthread_atfork(lock, unlock, start_afresh);
}
