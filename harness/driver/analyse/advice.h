/* What a profile suggests doing. The thresholds in advice.c are rules of thumb. */
#ifndef DRIVER_ANALYSE_ADVICE_H
#define DRIVER_ANALYSE_ADVICE_H

#include "driver/measure/measure.h"

struct step {
  const char *text;
  const struct journal_site **sites; /* those that it is about, if not about all */
  size_t site_count;
};

/* One step at least; the one that takes the least work comes first. */
struct advice {
  struct step *steps;
  size_t count;
};

struct advice advise(const struct root_profile *);

#endif
