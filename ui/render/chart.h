/* The course of a run as a small line chart. */
#pragma once

#include "engine/pipeline/timeline.h"
#include "ui/render/plot.h"

/* What the chart of this course shows, translated: "Dual objective", "Training errors". NULL where
 * it has nothing to show. `course` may be NULL. */
const char *sx_chart_title(const SxCourse *course);

/* Draws the title, the figure against the step, and a mark at `step` (past the end: at the end),
 * on whatever is behind. Uses the style's size, magnification, theme and font. */
void sx_chart_draw(cairo_t *cr, const SxCourse *course, guint64 step, const SxPlotStyle *style);
