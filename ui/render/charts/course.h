/* Charts of a run's figures along its steps. */
#pragma once

#include "ui/render/charts/sheet.h"

typedef struct {
  SxChart chart;
  const char *title;
  SxSheetScale scale;
  struct {
    const char *figure;
    const char *name; /* in the key, where there are two */
  } series[2];        /* the second, which may be absent, is cut off where it dwarfs the first */
} SxCourseChart;

extern const SxCourseChart sx_dual_chart, sx_objectives_chart, sx_gap_chart, sx_thresholds_chart,
    sx_loss_chart, sx_errors_chart;
