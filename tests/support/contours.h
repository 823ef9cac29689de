/* How far drawn curves lie from where a predictor, asked point by point, puts them. */
#pragma once

#include "engine/model/curves.h"
#include "engine/model/predictor.h"
#include "engine/model/viewport.h"

/* What lies on either side of the curves: classes, or with scores whether f ≥ level. */
typedef struct {
  const SxPredictor *predictor;
  const SxViewport *viewport;
  const SxScaling *scaling;
  double level;
} SxTestTruth;

/* Both in pixels. */
typedef struct {
  double stray;   /* of the drawn curves from the true ones; infinite beyond four pixels */
  double missed;  /* of the true curves from the drawn ones */
  guint n_probed; /* places on the true curves */
} SxTestCurveError;

/* Looks for the true curves between probes `spacing` pixels apart. Specks, sharp tips and
 * junctions within a circle of `finest` pixels need not have been drawn. */
SxTestCurveError sx_test_curve_error(const SxTestTruth *truth, const SxCurves *curves,
                                     double spacing, double finest);

/* The caller frees the sides. */
guint8 *sx_test_sides(const SxTestTruth *truth, const SxVertex *places, gsize count);
