#pragma once

#include "engine/solvers/dual.h"

/* Fills `indices` with at most `size` points worth optimising together, and returns their count:
 * the free points if they fit, then in equal numbers those most inclined to rise and to fall. */
gsize sx_working_set_choose(const SxDual *dual, const double *coefficients, const double *residuals,
                            const SxDualFigures *figures, gsize size, guint32 *indices);
