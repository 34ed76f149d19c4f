#include "driver/analyse/comparison.h"

/* P(|T| < sqrt(degrees) tan(angle)), a finite series for whole degrees of freedom. */
static double student_within(double angle, size_t degrees) {
  size_t odd = degrees % 2;
  double cosine = cos(angle), term = odd ? cosine : 1, sum = 0;
  for (size_t power = odd; power + 2 <= degrees; power += 2) {
    sum += term;
    term *= cosine * cosine * (double)(power + 1) / (double)(power + 2);
  }
  return odd ? (angle + sin(angle) * sum) / M_PI_2 : sin(angle) * sum;
}

double student_critical_value(double chance, size_t degrees_of_freedom) {
  double low = 0, high = M_PI_2;
  for (int step = 0; step < 50; step++) {
    double middle = (low + high) / 2;
    if (1 - student_within(middle, degrees_of_freedom) > chance)
      low = middle;
    else
      high = middle;
  }
  return sqrt((double)degrees_of_freedom) * tan(high);
}

struct log_mean {
  double mean, variance, degrees; /* the variance is that of the mean */
};

static struct log_mean log_mean_of(const double *values, size_t count) {
  double n = (double)count, mean = 0, squares = 0;
  for (size_t i = 0; i < count; i++)
    mean += log(values[i]) / n;
  for (size_t i = 0; i < count; i++)
    squares += pow(log(values[i]) - mean, 2);
  return (struct log_mean){mean, count > 1 ? squares / (n - 1) / n : NAN, n - 1};
}

struct estimate time_estimate(double *values, size_t count, double risk) {
  struct estimate median = median_estimate(values, count, risk);
  if (has_interval(median) || count < ROUNDS_FOR_INTERVAL || values[0] <= 0)
    return median;
  struct log_mean logs = log_mean_of(values, count);
  double margin = student_critical_value(risk, count - 1) * sqrt(logs.variance);
  median.low = fmin(exp(logs.mean - margin), median.value);
  median.high = fmax(exp(logs.mean + margin), median.value);
  return median;
}

struct estimate change_estimate(const double *before, size_t before_count, const double *after,
                                size_t after_count, size_t comparisons) {
  size_t n = before_count < after_count ? before_count : after_count;
  if (n == 0)
    return NO_ESTIMATE;
  struct log_mean a = log_mean_of(before, before_count), b = log_mean_of(after, after_count);
  double shift = b.mean - a.mean, variance = a.variance + b.variance;
  double margin = sqrt(variance);
  if (variance > 0) {
    double degrees =
        pow(variance, 2) / (pow(a.variance, 2) / a.degrees + pow(b.variance, 2) / b.degrees);
    margin *= student_critical_value(0.05 / (double)comparisons, (size_t)fmax(1, degrees + 1e-9));
  }
  return (struct estimate){n, exp(shift), exp(shift - margin), exp(shift + margin)};
}
