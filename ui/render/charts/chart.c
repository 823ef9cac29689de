#include "ui/render/charts/chart.h"

#include "ui/render/charts/course.h"

extern const SxChart sx_alphas_chart, sx_candidates_chart, sx_pair_chart, sx_network_diagram;

const SxChart *const sx_headline_charts[] = {&sx_dual_chart.chart, &sx_errors_chart.chart, NULL};

const SxChart *const sx_step_charts[] = {
    &sx_loss_chart.chart,
    &sx_errors_chart.chart,
    &sx_objectives_chart.chart,
    &sx_alphas_chart,
    &sx_pair_chart,
    &sx_candidates_chart,
    &sx_gap_chart.chart,
    &sx_thresholds_chart.chart,
    NULL,
};

const SxChart *const sx_diagrams[] = {&sx_network_diagram, NULL};
