/* One step as a line of a table: its points, and what the model then was. Shared and immutable. */
#pragma once

#include "engine/model/event.h"
#include "engine/pipeline/setup.h"

typedef struct {
  guint64 step;
  SxEvent event;
  const SxDescriptor *stand_in;    /* the solver that took it, if not the one chosen */
  const char *negative, *positive; /* the classes of a scheme's machine, else NULL */

  /* The rest is of the machine that took the step. */
  gsize n_points, n_listed;
  const guint32 *points; /* rows of the data, from 1 */
  const double *alphas;  /* of those; NULL where the learner has none */
  gsize n_weights;       /* zero unless f is linear */
  const double *w;       /* in the user's units, as is b */
  double b;              /* NaN where f has none */
  SxNumbers figures;
} SxStepRow;

/* Lists at most `most_points` of the step's points. */
const SxStepRow *sx_step_row_new(const SxSetup *setup, const SxSnapshot *snapshot,
                                 const SxEvent *event, gsize most_points);

/* The name of the figure that the learner works on, or NULL. */
const char *sx_step_row_objective(const SxStepRow *row);
