/* What every stage stands on, with the headers of libc that most files need. */
#ifndef DRIVER_BASE_BASE_H
#define DRIVER_BASE_BASE_H

#include <ctype.h>
#include <errno.h>
#include <jansson.h>
#include <limits.h>
#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/param.h>
#include <unistd.h>

#include "driver/base/digest.h"

/* ---- fail.c ----
   Messages for the user, on stderr. */

#define PRINTF_LIKE(position) __attribute__((format(printf, (position), (position) + 1)))

/* Exit statuses: something measured or compared was wrong; the command could not do its job. */
enum { EXIT_FOUND_FAULT = 1, EXIT_TROUBLE = 2 };

/* Prints "rootbench: <message>" and exits with EXIT_TROUBLE. */
_Noreturn void die(const char *message, ...) PRINTF_LIKE(1);

/* The same, followed by ": <what errno means>". */
_Noreturn void die_errno(const char *message, ...) PRINTF_LIKE(1);

/* Prints "rootbench: warning: <message>". */
void warning(const char *message, ...) PRINTF_LIKE(1);

/* ---- memory.c ----
   The driver's one rule for memory: nobody frees. What is allocated lives until the command ends,
   except inside a loop of very many turns, which puts each turn between memory_mark and
   memory_release. Allocation dies rather than fails. */

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Zeroed. */
void *allocate(size_t count, size_t size);
#define NEW(type) ((type *)allocate(1, sizeof(type)))

char *copy(const char *text);

/* What printf would print. */
char *format(const char *pattern, ...) PRINTF_LIKE(1);

/* Adds a zeroed item to an array, which may start as NULL, and gives its address. One more zeroed
   item follows it. The array may move. */
#define PUSH(array, count)                                                                         \
  ((array) = with_room((array), (count), sizeof(__typeof__(*(array)))), &(array)[(count)++])
void *with_room(void *array, size_t count, size_t size);

/* Frees all that was allocated since the mark. An array from before it may grow meanwhile. */
size_t memory_mark(void);
void memory_release(size_t mark);

/* For a library that frees its own blocks. */
void *malloc_or_die(size_t size);

/* Spares a block from every release, and returns it. */
void *keep(void *block);

/* ---- list.c ----
   A growing list of strings, which it does not copy. `struct list names = {0}` is empty. */

struct list {
  const char **items; /* ends with NULL once anything was added, so it serves as an argv */
  size_t count;
};

void list_add(struct list *, const char *text);
#define list_add_format(list, ...) list_add((list), format(__VA_ARGS__))
void list_add_new(struct list *, const char *text); /* unless it is there already */
void list_extend(struct list *, const struct list *more);

/* A list of the arguments. */
#define LIST(...) list_of((const char *const[]){__VA_ARGS__, NULL})
struct list list_of(const char *const *until_null);

/* The non-empty pieces of `text` between any of the characters of `separators`. */
struct list list_split(const char *text, const char *separators);

/* The strings that lie one after another in so many bytes, as `find -print0` writes them. */
struct list list_of_nul_ended(const char *bytes, size_t size);

/* The count if the text is not there. */
size_t list_index(const struct list *, const char *text);
bool list_has(const struct list *, const char *text);
void list_remove(struct list *, const char *text);
char *list_join(const struct list *, const char *separator);

struct pair {
  const char *key, *value;
};

/* NULL if no pair has the key. */
const char *pair_value(const struct pair *, size_t count, const char *key);

/* ---- map.c ----
   A hash table from strings, which it does not copy, to pointers. `struct map m = {0}` is empty. */

struct map {
  struct map_slot *slots;
  size_t count, room;
};

/* NULL if the key is not there. */
void *map_get(const struct map *, const char *key);
void map_set(struct map *, const char *key, const void *value);

/* ---- text.c ----
   Small jobs on strings. */

#define BLANKS " \t\r\n\f\v"
#define NO_BREAK_SPACE "\xC2\xA0"
#define DIGITS "0123456789"
#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

bool same(const char *a, const char *b);

/* What follows `prefix` in `text`, or NULL if `text` does not start with it. */
const char *after(const char *text, const char *prefix);

/* Whether `text` is not empty and has only these characters. */
bool made_of(const char *text, const char *characters);
bool is_utf8(const char *text);
const char *as_utf8(const char *text); /* if it is not, with '?' for all but ASCII */

/* How many characters UTF-8 text has. */
int text_width(const char *text);

/* Cuts blanks off both ends, in place, and returns the new start. */
char *trim(char *text);

/* A copy with each byte passed through `change`, such as tolower. */
char *recased(const char *text, int (*change)(int));

/* Lower-case letters, digits, '_', '.' and '-' only, and short: safe in a file name or a URL. */
const char *slug(const char *text);

/* Control characters become spaces. */
const char *one_line(const char *text);

/* Valid UTF-8 on one line, with nothing that XML forbids or that a terminal obeys. */
const char *printable(const char *text);

/* With an ellipsis, if it has more characters. */
const char *shortened(const char *text, int most_characters);

/* Adds the paragraph as lines of at most this many characters. */
void wrap(struct list *lines, const char *paragraph, int columns);

/* The items of a list as users type it, and the reverse. Commas and blanks separate them, unless
   after a backslash. */
struct list words_of(const char *text);
char *words_text(const struct list *words);

/* A command line that a shell reads back as these very words. */
char *shell_line(const struct list *words);

/* A word for bash that an INI file or a report keeps as it is: on one line, and without a no-break
   space. */
const char *bash_word(const char *word);

/* ---- names.c ----
   What to say about a name that is not among the valid ones. */

/* The choice that the fewest edits lead to, ignoring case; NULL if there are no choices. */
const char *nearest_name(const char *name, const struct list *choices);

/* Unless `name` is among the choices, dies with
   "<where>: unknown <kind> '<name>'; did you mean '<nearest>'? Choose from: <choices>".
   `where` may be NULL. Returns the name's place among the choices. */
size_t require_known(const char *where, const char *kind, const char *name,
                     const struct list *choices);

/* The names in a list that commas or blanks separate. Dies unless each is among the choices. */
struct list known_names(const char *where, const char *kind, const char *text,
                        const struct list *choices);

/* ---- values.c ----
   Reads what stands to the right of `=` in an experiment: numbers, words, lists and ranges. */

enum { MAX_VALUES = 10000 };

/* Numbers stay below this in size, so that 15 digits print every whole one exactly. */
#define NUMBER_LIMIT 1e15

/* Whether all of `text` is one number within the limit, such as 12, -0.5, 10_000 or 1e6. */
bool read_number(const char *text, double *number);

/* Adds each distinct value of a comma-separated list of words, numbers and ranges (a..b,
   a..b+step, a..b*factor) to `values`, numbers as C and OCaml read them. Returns NULL, or what is
   wrong. */
const char *read_values(const char *text, struct list *values);

/* The first part of such a list that reads as well as one number with thousands separators, such
   as "32,768"; or NULL. */
const char *grouped_number(const char *text);

/* The whole number in `text`; dies, naming `where` and `what`, unless it is in the range. */
long long require_integer(const char *where, const char *what, const char *text, long long least,
                          long long most);

/* The same for any number above zero. */
double require_positive(const char *where, const char *what, const char *text);

/* A percentage such as "2.5" or "5%", as a share. NULL and "" give 5%. */
double threshold_of(const char *text);

/* ---- files.c ----
   Files and folders. Each function dies with the path and the reason if the system refuses. */

bool file_exists(const char *path);
bool folder_has(const char *folder, const char *name);

/* The sorted names in a folder that end in `suffix`, without it. A missing folder has none. */
struct list names_in(const char *folder, const char *suffix);

/* Like mkdir -p, and rm -rf. */
void make_directories(const char *path);
void remove_tree(const char *path);

/* `path` from the root, which need not exist. */
char *absolute_path(const char *path);

/* The same without links, and with a leading ~/ as a shell reads it; NULL if it does not exist. */
char *real_path(const char *path);

/* The whole file and a final NUL; `size` may be NULL. Refuses one of more than `limit` bytes. */
char *read_file(const char *path, size_t limit, size_t *size);

/* Each changes when the file does. The first costs nothing, and is "" if there is no file. */
const char *file_identity(const char *path);
unsigned long long file_digest(const char *path);

/* These replace the file in one step, at the end: whatever happens, it holds the old text or the
   new. */
FILE *output_open(const char *path);
void output_close(FILE *, const char *path);
void write_file(const char *path, const char *text);

/* ---- home.c ----
   The source tree that the driver builds from. */

/* $ROOTBENCH_HOME, or else the checkout or installation that holds the driver. Without one, the
   first gives NULL and the second dies. */
const char *home_if_any(void);
const char *home_directory(void);

/* Whether it is an installation's, whose user types `rootbench` rather than `make`. */
bool home_is_installed(void);

/* ---- random.c ----
   Seeded random numbers (SplitMix64), the same on every machine. */

struct random {
  uint64_t state; /* any seed */
};

uint64_t random_next(struct random *);
uint64_t random_below(struct random *, uint64_t bound); /* bound > 0 */
double random_unit(struct random *);                    /* in [0, 1) */

/* Fills `order` with a random permutation of 0 .. count - 1. */
void random_permutation(struct random *, size_t *order, size_t count);

/* ---- ini.c ----
   An INI file as sections of entries, each of which knows its file and line. docs/benchmarking.md
   has the syntax. */

enum { MAX_FILE_BYTES = 1 << 20, MAX_SECTIONS = 1000, MAX_ENTRIES = 64 };

struct entry {
  const char *key;   /* in lower case */
  const char *value; /* without its comment, and with its continuation lines */
  const char *where; /* "file:line", or the option that gave it */
};

struct section {
  const char *name, *where;
  struct entry *entries;
  size_t count;
};

struct sections {
  struct section *items;
  size_t count;
};

/* Dies with the file and line of the first fault. */
struct sections read_sections(const char *path);

/* NULL if the section has no such key. */
struct entry *section_entry(const struct section *, const char *key);

/* Adds the entry, or replaces the one with that key. */
void section_set(struct section *, const char *key, const char *value, const char *where);

/* For [kind NAME], with the kind in any case, gives NAME; for any other section, NULL. */
const char *section_subject(const struct section *, const char *kind);

/* ---- record.c ----
   A record is a struct with a table of its fields. That one table reads it from an INI section, and
   carries it to and from JSON, so that the rest of the driver sees only types. */

enum field_type {
  FIELD_TEXT,    /* const char *; "" if absent */
  FIELD_NAME,    /* the same, but JSON must have it */
  FIELD_WORDS,   /* struct list */
  FIELD_INTEGER, /* long long */
  FIELD_NUMBER,  /* double */
  FIELD_FLAG,    /* bool */
  FIELD_PAIRS,   /* struct pair *, and a count */
  FIELD_RECORDS, /* an array of records, and a count */
};

struct field {
  const char *key;
  enum field_type type;
  size_t offset, count_offset;
  const struct shape *item; /* of FIELD_RECORDS */
};

struct shape {
  size_t size;
  const struct field *fields; /* up to one without a key */
  /* For members that no field can describe; each may be NULL. */
  void (*write_rest)(const void *record, json_t *);
  void (*read_rest)(void *record, const json_t *, const char *where);
};

/* The table of a struct: define RECORD as its type, and list its fields in SHAPE. */
#define SHAPE(...) .size = sizeof(RECORD), .fields = ((const struct field[]){__VA_ARGS__, {0}})
#define FIELD(type, member) FIELD_AS(#member, type, member)
#define FIELD_AS(key, type, member)                                                                \
  { key, FIELD_##type, offsetof(RECORD, member), 0, NULL }
#define ARRAY(key, member, count, item)                                                            \
  { key, FIELD_RECORDS, offsetof(RECORD, member), offsetof(RECORD, count), item }
#define PAIRS(key, member, count)                                                                  \
  { key, FIELD_PAIRS, offsetof(RECORD, member), offsetof(RECORD, count), NULL }

/* Each fills a zeroed record, and dies, saying where, at a value of the wrong type. In JSON,
   unknown members are those of a later release, and are ignored; in a section they are refused. The
   record's name, if it has one, is not a key of its section. */
void record_from_json(const struct shape *, void *record, const json_t *, const char *where);
void record_from_section(const struct shape *, void *record, const struct section *);

/* A new reference. */
json_t *record_to_json(const struct shape *, const void *record);

/* As a FIELD_FLAG is read. Dies unless the value is one of the two. */
bool require_yes_or_no(const struct entry *);

/* The first key, other than the blank-separated `ignored`, at which two records differ; or NULL. */
const char *record_difference(const struct shape *, const void *, const void *,
                              const char *ignored);

/* "" for a member that is absent or of another type. */
const char *text_at(const json_t *object, const char *key);

/* ---- process.c ----
   Runs a program, so that neither it nor anything it starts outlives the driver. */

struct process {
  struct list argv;                  /* argv[0] is looked up in PATH; no shell is involved */
  struct list environment;           /* changes to ours: NAME=value sets, NAME unsets */
  bool own_environment;              /* they are changes to an empty one instead */
  const char *directory;             /* NULL: ours */
  const char *input;                 /* the text of its stdin; NULL: none */
  bool show_output;                  /* its stdout and stderr go to our stderr and are not kept */
  bool show_errors;                  /* the same for its stderr alone */
  bool own_streams;                  /* it gets our stdin, stdout and stderr as they are */
  bool spares_daemons;               /* what it leaves running stays, if it ends with status 0 */
  double timeout;                    /* seconds; 0: none */
  void (*meanwhile)(void *context);  /* called a few times a second while it runs; may be NULL */
  void (*beforehand)(void *context); /* called before each start; may be NULL */
  void *context;
};

struct outcome {
  enum { PROCESS_EXITED, PROCESS_SIGNALLED, PROCESS_TIMED_OUT } end;
  int code;              /* exit status (127 if it could not start) or signal */
  char *output, *errors; /* its stdout and stderr; past 16 MiB of them it ends as by SIGXFSZ */
  size_t output_size;    /* for an output that holds NULs */
  bool was_paused;       /* by Ctrl-Z, which stops it together with the driver */
};

/* Returns once the program and all its descendants are gone. */
struct outcome process_run(struct process);

bool outcome_ok(const struct outcome *);

/* How it ended and the last lines of its stderr, on one line. */
char *outcome_text(const struct outcome *);

/* From now on SIGINT, SIGTERM and SIGHUP end the running programs, wait for them and print
   `message` before they end the driver. */
void process_on_interrupt(const char *message);

/* On a clock that never goes back. */
double seconds_now(void);

/* ---- supervisor.c ----
   Between the driver and its programs stands a supervisor, a fork of the driver. It has a session
   of its own, so no signal to the driver's group reaches it; the kernel sends it SIGTERM when the
   driver dies, even of SIGKILL; and it is a subreaper, so a descendant whose parent has gone
   becomes its child. It kills its children until it has none, and only then exits. Each child leads
   a process group in that session. Should the supervisor itself be killed, the kernel therefore
   hangs up on every group that has a stopped member. */

struct child {
  struct process process;
  int streams[3];
  pid_t pid; /* also of its group; 0 until it starts */
  bool ended;
  struct outcome outcome;
};

/* In the driver, before and after the supervisor. */
struct child child_prepare(struct process);
struct outcome child_outcome(struct child *);

/* Has a supervisor do `work`, and keeps what that changes in the `size` bytes of `state`. Of
   `about`, it takes a name for messages and what to do meanwhile. */
void supervise(void (*work)(void *state), void *state, size_t size, const struct process *about);

/* In the supervisor. The wait says whether the child ended within the seconds. */
void child_start(struct child *);
bool child_wait(struct child *, double seconds);
void child_time_out(struct child *);
double unpaused_seconds(void); /* as seconds_now, but it stands still while Ctrl-Z pauses us */

#endif
