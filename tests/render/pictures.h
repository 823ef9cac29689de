/* Results to draw, and ways to look at what was drawn. */
#pragma once

#include "tests/support/fixtures.h"
#include "ui/render/theme.h"

/* Takes over the reference to `data`. */
SxScene *sx_test_scene(const SxDataset *data, const char *assignments);

/* After `step` steps, or with SX_ALL_STEPS at the end. */
const SxResult *sx_test_result_at(const SxScene *scene, guint64 step);

/* At a place in logical pixels. */
SxColour sx_test_pixel(cairo_surface_t *image, double x, double y);

/* The largest difference in a channel. */
int sx_test_colour_distance(SxColour one, SxColour other);

/* Pixels of two images of one size that differ by more than `tolerance` in a channel. */
gsize sx_test_count_differences(cairo_surface_t *one, cairo_surface_t *other, int tolerance);
