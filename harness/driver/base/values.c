#include "driver/base/base.h"

enum { NUMBER_SIZE = 32 };

/* Ranges are worked out with more digits than are printed, so that 0..1+0.1 prints as it reads. */
struct range {
  long double first, last, step;
  bool multiplies;
};

struct collector {
  struct list *values;
  struct map seen;
  size_t offered; /* counts repeats too, so that it bounds the work */
};

static bool is_digit(char c) { return isdigit((unsigned char)c); }

static const char *skip_sign(const char *text) {
  return *text == '-' || *text == '+' ? text + 1 : text;
}

static const char *skip_digits(const char *text) {
  while (is_digit(*text) || (*text == '_' && is_digit(text[1])))
    text++;
  return text;
}

/* Returns what follows the number at the start of `text` and its blanks, or NULL if none is there.
   A point needs a digit after it, which keeps 1..5 a range. */
static const char *scan_number(const char *text, long double *number) {
  text += strspn(text, BLANKS);
  const char *end = skip_sign(text);
  const char *first_digit = *end == '.' ? end + 1 : end;
  if (!is_digit(*first_digit))
    return NULL;
  end = skip_digits(end);
  if (*end == '.' && is_digit(end[1]))
    end = skip_digits(end + 1);
  if (*end == 'e' || *end == 'E') {
    const char *exponent = skip_sign(end + 1);
    if (is_digit(*exponent))
      end = skip_digits(exponent);
  }
  char *plain = allocate(end - text + 1, 1);
  for (char *next = plain; text < end; text++)
    if (*text != '_')
      *next++ = *text;
  *number = strtold(plain, NULL);
  return end + strspn(end, BLANKS);
}

static bool within_limit(long double number) { return fabsl(roundl(number)) < NUMBER_LIMIT; }

bool read_number(const char *text, double *number) {
  long double exact = 0;
  const char *rest = scan_number(text, &exact);
  *number = (double)exact;
  return rest && !*rest && within_limit(exact);
}

/* A lone number is the range from itself to itself. */
static bool scan_range(const char *text, struct range *range) {
  *range = (struct range){.step = 1};
  text = scan_number(text, &range->first);
  range->last = range->first;
  if (text && after(text, "..") && text[2] != '.') {
    text = scan_number(text + 2, &range->last);
    if (text && (*text == '+' || *text == '*')) {
      range->multiplies = *text == '*';
      text = scan_number(text + 1, &range->step);
    }
  }
  return text && !*text;
}

static const char *fault_of(const struct range *range) {
  if (!within_limit(range->first) || !within_limit(range->last) || !within_limit(range->step))
    return "is too large: numbers stay below 1e15";
  if (range->last < range->first)
    return "runs backwards: write the smaller end first";
  if (range->multiplies && (range->step <= 1 || range->first <= 0))
    return "never ends: it must start above 0 and have a factor above 1";
  return range->step <= 0 ? "never ends: its step must be above 0" : NULL;
}

static void collect(struct collector *collector, const char *value) {
  collector->offered++;
  if (map_get(&collector->seen, value))
    return;
  map_set(&collector->seen, value, value);
  list_add(collector->values, value);
}

/* Returns the number as printed. */
static long double print_number(long double number, char text[static NUMBER_SIZE]) {
  snprintf(text, NUMBER_SIZE, "%.15Lg", number == 0 ? 0 : number);
  return strtold(text, NULL);
}

static long double range_value(const struct range *range, int index) {
  if (range->multiplies)
    return range->first * powl(range->step, index);
  long double value = range->first + index * range->step;
  /* All that cancels leaves only rounding error. */
  return fabsl(value) < fabsl(range->first) / NUMBER_LIMIT ? 0 : value;
}

static void collect_range(struct collector *collector, const struct range *range) {
  char text[NUMBER_SIZE];
  long double last = print_number(range->last, text);
  for (int i = 0; collector->offered <= MAX_VALUES; i++) {
    if (print_number(range_value(range, i), text) > last)
      break;
    collect(collector, copy(text));
  }
}

/* Returns NULL, or what is wrong with the item. */
static const char *collect_item(struct collector *collector, const char *item) {
  struct range range;
  if (!scan_range(item, &range)) {
    if (strstr(item, "..") && !strchr(item, '/'))
      return "is not a range: write a..b, a..b+step or a..b*factor";
    collect(collector, item);
    return NULL;
  }
  if (item[0] == '0' && is_digit(item[1]))
    return "starts with 0: a comma separates values, so write 1000 or 1_000, not 1,000";
  const char *fault = fault_of(&range);
  if (!fault)
    collect_range(collector, &range);
  return fault;
}

const char *read_values(const char *text, struct list *values) {
  struct collector collector = {.values = values};
  for (char *rest = copy(text); rest;) {
    const char *item = trim(strsep(&rest, ","));
    const char *fault = *item ? collect_item(&collector, item) : NULL;
    if (fault)
      return format("'%.60s' %s", item, fault);
    if (collector.offered > MAX_VALUES)
      return format("more values than the limit of %d", MAX_VALUES);
  }
  return collector.offered ? NULL : "the value is missing";
}

const char *grouped_number(const char *text) {
  for (const char *start = text; *start; start++) {
    size_t first = strspn(start, DIGITS);
    bool begins = start == text || strchr(BLANKS "*+-", start[-1]) ||
                  (start > text + 1 && after(start - 2, ".."));
    if (!begins || first < 1 || first > 3 || *start == '0')
      continue;
    const char *end = start + first;
    while (*end == ',' && strspn(end + 1, DIGITS) == 3)
      end += strlen(",000");
    bool has_groups = end > start + first;
    bool goes_on = *end == '_' || (*end == ',' && is_digit(end[1]));
    if (has_groups && !goes_on)
      return format("%.*s", (int)(end - start), start);
  }
  return NULL;
}

long long require_integer(const char *where, const char *what, const char *text, long long least,
                          long long most) {
  double number;
  if (!read_number(text, &number) || number != floor(number) || number < (double)least ||
      number > (double)most)
    die("%s: %s must be a whole number from %lld to %lld, not '%.60s'", where, what, least, most,
        text);
  return (long long)number;
}

double require_positive(const char *where, const char *what, const char *text) {
  double number;
  if (!read_number(text, &number) || number <= 0)
    die("%s: %s must be a number above 0, not '%.60s'", where, what, text);
  return number;
}

double threshold_of(const char *text) {
  if (!text || !*text)
    return 0.05;
  char *end;
  double number = strtod(text, &end);
  if (end == text || (*end && !same(end, "%")) || !(number >= 0 && number <= 1e6))
    die("--threshold takes a percentage from 0 up, such as 5 or 2.5%%, not '%s'", text);
  return number / 100;
}
