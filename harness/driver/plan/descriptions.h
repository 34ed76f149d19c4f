/* What a workload's workload.ini and a strategy's strategy.ini say. A run stores them, so that its
   report needs no sources. A text that is not given is "". */
#ifndef DRIVER_PLAN_DESCRIPTIONS_H
#define DRIVER_PLAN_DESCRIPTIONS_H

#include "driver/base/record.h"
#include "driver/plan/project.h"

struct strategy {
  const char *name, *about, *family;
  const char *colour, *marker; /* such as "#0072b2" and "filled_circle" */
  long long rank;              /* its place in figures and tables, from 1; 0: after the others */
  bool registers_nothing;      /* it is there to compare with, and wins nothing */
  bool yardstick;              /* it is repeated in the panel of every family */
  bool only_if_listed;         /* it runs only in the groups that name it */
};

struct metric_description {
  const char *name, *label, *unit;
  const char *better; /* "lower" or "higher" */
};

struct workload {
  const char *name, *about;
  const char *baseline; /* of the groups that name none */
  struct list figures;  /* the tags that it adds to those which a group's `figure` may have */
  struct list headline; /* the metrics by which a case that is not timed is judged, best first */
  struct list domains;  /* the settings that add up to its number of domains */
  bool interleave;      /* whether it may be stopped and continued, whatever it is seen to do */
  struct metric_description *metrics;
  size_t metric_count;

  const char *folder;            /* not stored */
  bool is_outside;               /* of the source tree */
  const struct project *project; /* NULL unless it has a build of its own; not stored */
};

extern const struct shape strategy_shape, workload_shape;

/* Each gives a blank description if there is no file, and dies at a fault in one. The folder may
   be NULL, for the source tree's. */
struct strategy strategy_read(const char *name);
struct workload workload_read(const char *name, const char *folder);

#endif
