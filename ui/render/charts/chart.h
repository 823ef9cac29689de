/* Small pictures beside the canvas. Each is drawn on whatever is behind, in the style's size,
 * magnification, theme and font. */
#pragma once

#include "engine/pipeline/timeline.h"
#include "ui/render/plot.h"

typedef struct {
  const SxResult *result;
  const SxCourse *course; /* may be NULL */
  guint64 step;           /* of the course; past its end for the result itself */
  double probe[2];        /* a place in the user's units, for which diagrams show values */
} SxChartSubject;

typedef struct SxChart {
  const char *id;
  int height; /* that suits it */
  gboolean (*applies)(const struct SxChart *chart, const SxChartSubject *subject);
  void (*draw)(const struct SxChart *chart, cairo_t *cr, const SxChartSubject *subject,
               const SxPlotStyle *style);
  /* For a chart along the steps, the step at a pixel column; otherwise NULL. */
  guint64 (*step_at)(const SxCourse *course, const SxPlotStyle *style, double column);
} SxChart;

/* The registries, NULL-terminated. Of the headlines, the first that applies sums a run up. */
extern const SxChart *const sx_headline_charts[];
extern const SxChart *const sx_step_charts[];
extern const SxChart *const sx_diagrams[];
