/* Shows a chart of the run on the canvas, and hides while none applies. On a chart along the steps,
 * the pointer scrubs the timeline. */
#pragma once

#include "ui/render/charts/chart.h"
#include "ui/widgets/editor.h"
#include "ui/widgets/player.h"

#define SX_TYPE_CHART_VIEW (sx_chart_view_get_type())
G_DECLARE_FINAL_TYPE(SxChartView, sx_chart_view, SX, CHART_VIEW, GtkDrawingArea)

/* Of the first `count` charts, or those before a NULL, it shows the first that applies. The player
 * is borrowed. With an `editor`, the view follows that one's probe. */
GtkWidget *sx_chart_view_new(const SxChart *const *charts, guint count, SxPlayer *player,
                             SxEditor *editor);
