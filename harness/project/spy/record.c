/* Before a C compiler starts, writes down all that is needed to run it again. */
#include "spy.h"

#include <ctype.h>
#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <limits.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/sendfile.h>
#include <time.h>
#include <unistd.h>

#define COMPILER "?(*-)@(cc|c++|gcc|g++|clang|clang++)?(-[0-9]*)"
#define LINKER "-Wl,"

enum { DEEPEST_RESPONSE_FILE = 8 };

static FILE *record;
static bool incomplete;
static char **words;
static size_t count;

static void put(enum tag tag, const char *text) { fprintf(record, "%c%s%c", tag, text, '\0'); }

static bool matches(const char *pattern, const char *text) {
  return fnmatch(pattern, text, FNM_EXTMATCH) == 0;
}

static void add_word(const char *prefix, const char *word, int depth);

/* As gcc reads it: blanks end a word, unless they are in quotes or after a backslash. */
static void add_words_of(const char *prefix, FILE *file, int depth) {
  char word[2 * PATH_MAX], *end = word;
  for (int c = 0, quote = 0; c != EOF;) {
    c = getc(file);
    if (c == EOF || (!quote && isspace(c))) {
      *end = '\0';
      if (end > word)
        add_word(prefix, word, depth);
      end = word;
    } else if (c == quote || (!quote && (c == '"' || c == '\''))) {
      quote = quote ? 0 : c;
    } else if (!(incomplete |= end == word + sizeof word - 1)) {
      *end++ = (char)(c == '\\' ? getc(file) : c);
    }
  }
  fclose(file);
}

/* The prefix is "" for a word of the compiler's, and LINKER for one of the linker's. */
static void add_word(const char *prefix, const char *word, int depth) {
  FILE *file = *word == '@' && depth < DEEPEST_RESPONSE_FILE ? fopen(word + 1, "re") : NULL;
  if (file) {
    add_words_of(prefix, file, depth + 1);
  } else if (count > 0 && strcmp(words[count - 1], "-Xlinker") == 0 && !strchr(word, ',')) {
    count--;
    add_word(LINKER, word, depth);
  } else if (strncmp(word, LINKER, strlen(LINKER)) == 0) {
    for (char *rest = strdupa(word + strlen(LINKER)); rest;)
      add_word(LINKER, strsep(&rest, ","), depth);
  } else if (!(words = realloc(words, (count + 1) * sizeof *words)) ||
             asprintf(&words[count++], "%s%s", prefix, word) < 0) {
    err(EXIT_FAILURE, "rootbench");
  }
}

/* Of the commands that share an input, the first copies it. */
static bool copy_once(const char *path, off_t size, const char *copy) {
  mkdir(strndupa(copy, basename(copy) - copy), 0700);
  int to = open(copy, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
  if (to < 0)
    return errno == EEXIST;
  int from = open(path, O_RDONLY | O_CLOEXEC);
  for (ssize_t sent; size > 0 && (sent = sendfile(to, from, NULL, size)) > 0;)
    size -= sent;
  close(from);
  return close(to) == 0 && size == 0;
}

/* A shared library has to stay where it is, since the program will load it. */
static bool keep(const char *prefix, const char *path) {
  struct stat status;
  char identity[IDENTITY_SIZE], real[PATH_MAX], copy[PATH_MAX];
  if (true_status(AT_FDCWD, path, &status) != 0 || !S_ISREG(status.st_mode) ||
      matches("*.so?(.[0-9]*)", path) || !realpath(path, real))
    return false;
  snprintf(copy, sizeof copy, "%s/kept/%s/%s", spy_folder(), identity_of(&status, identity),
           basename(path));
  incomplete |= !copy_once(path, status.st_size, copy);
  put(TAG_PREFIX, prefix);
  put(TAG_PATH, real);
  put(TAG_COPY, copy);
  return true;
}

/* The compiler's own folders come after those of -L, and hold nothing temporary. */
static void keep_library(const char *name) {
  for (size_t i = 0; i < count; i++)
    if (strncmp(words[i], "-L", 2) == 0) {
      char path[PATH_MAX];
      snprintf(path, sizeof path, *name == ':' ? "%s/%s" : "%s/lib%s.a",
               words[i][2] || i + 1 == count ? words[i] + 2 : words[i + 1], name + (*name == ':'));
      if (keep("", path))
        return;
    }
}

/* A file may also end a word, as in -Wl,--version-script=FILE. */
static void keep_input(const char *word) {
  const char *path = matches("?(" LINKER ")-*=*", word) ? strchr(word, '=') + 1
                     : matches(LINKER "*", word)        ? word + strlen(LINKER)
                                                        : word;
  if (strncmp(word, "-l", 2) == 0)
    keep_library(word + 2);
  else
    keep(strndupa(word, path - word), path);
}

static void write_record(const char *compiler, char **arguments) {
  char path[PATH_MAX];
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  snprintf(path, sizeof path, "%s/commands/%012ld.%09ld-%ld", spy_folder(), (long)now.tv_sec,
           now.tv_nsec, (long)getpid());
  if (!(record = fopen(path, "we")))
    return;
  put(TAG_FOLDER, getcwd(path, sizeof path) ? path : "");
  put(TAG_COMPILER, compiler);
  for (char **variable = environ; *variable; variable++)
    put(TAG_VARIABLE, *variable);
  for (; *arguments; arguments++)
    add_word("", *arguments, 0);
  for (size_t i = 0; i < count; i++) {
    put(TAG_WORD, words[i]);
    if (i == 0 || strcmp(words[i - 1], "-o") != 0)
      keep_input(words[i]);
    else if (is_hidden(AT_FDCWD, words[i]))
      unlink(words[i]); /* as GNU ld does; mold would write into the file, and so into its spare */
  }
  if (!incomplete && fflush(record) == 0 && !ferror(record))
    put(TAG_END, "");
  fclose(record);
}

/* dune would take what is missing from its cache, and an option counts for more than a variable. */
static void turn_off_dunes_cache(char **argv) {
  setenv("DUNE_CACHE", "disabled", 1);
  for (; *argv && strcmp(*argv, "--") != 0; argv++)
    if (matches("--cache=*", *argv))
      *argv = "--cache=disabled";
    else if (strcmp(*argv, "--cache") == 0 && argv[1])
      *++argv = "disabled";
}

/* glibc gives a constructor the arguments of main. A script that wraps a compiler has the name of
 * its interpreter there, so it is passed over for the compiler that it runs. A warm cache runs
 * none, so it is not. */
__attribute__((constructor(102))) static void before_main(int argc, char **argv) {
  int earlier = errno;
  if (argc > 1 && matches(COMPILER, basename(argv[0])) && strncmp(argv[1], "-cc1", 4) != 0)
    write_record((const char *)getauxval(AT_EXECFN), argv + 1);
  else if (argc > 2 && matches("?(s)ccache", basename(argv[0])) &&
           matches(COMPILER, basename(argv[1])))
    write_record(argv[1], argv + 2);
  else if (argc > 0 && matches("dune", basename(argv[0])))
    turn_off_dunes_cache(argv);
  errno = earlier;
}
