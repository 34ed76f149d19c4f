#include "driver/analyse/analysis.h"

static int by_value(const void *a, const void *b) {
  double x = *(const double *)a, y = *(const double *)b;
  return (x > y) - (x < y);
}

void sort_numbers(double *values, size_t count) {
  if (count > 1)
    qsort(values, count, sizeof *values, by_value);
}

static double chance_of_heads(double heads, double tosses) {
  return exp(lgamma(tosses + 1) - lgamma(heads + 1) - lgamma(tosses - heads + 1) - tosses * M_LN2);
}

struct estimate median_estimate(double *values, size_t count, double risk) {
  if (count == 0)
    return NO_ESTIMATE;
  sort_numbers(values, count);
  struct estimate median = {count, (values[(count - 1) / 2] + values[count / 2]) / 2, NAN, NAN};

  /* The k-th values from each end miss the median when fewer than k fall on one side of it. Find
   * the last k that covers enough. */
  size_t k = 0;
  double n = (double)count, coverage = 1, next = 1 - 2 * chance_of_heads(0, n);
  while (next >= 1 - risk) {
    coverage = next;
    k++;
    next -= 2 * chance_of_heads((double)k, n);
  }
  if (k == 0)
    return median;

  /* Hettmansperger and Sheather's interpolation towards the next pair spends the rest. */
  double spare = (coverage - (1 - risk)) / (coverage - next), rank = (double)k;
  double weight = (n - rank) * spare / (rank + (n - 2 * rank) * spare);
  median.low = values[k - 1] + weight * (values[k] - values[k - 1]);
  median.high = values[count - k] - weight * (values[count - k] - values[count - k - 1]);
  return median;
}

double risk_of_look(size_t rounds, size_t planned) {
  /* Six rounds can give no less than 1/32. Each later look takes half of what is left. */
  const double first = 0.032;
  double risk = rounds <= planned ? first : USUAL_RISK - first;
  for (size_t look = planned ? planned : 1; look < rounds; look *= 2)
    risk /= 2;
  return risk;
}
