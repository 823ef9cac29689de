/* One state of a run, told in terms of the data set's rows. Shared and immutable. */
#pragma once

#include "engine/model/event.h"
#include "engine/model/snapshot.h"
#include "engine/pipeline/model.h"

typedef enum {
  SX_OUTCOME_MODEL,
  SX_OUTCOME_NO_POINTS, /* no training points */
  SX_OUTCOME_ONE_CLASS,
  SX_OUTCOME_FAILED,
} SxOutcome;

typedef struct {
  const SxDataset *data;
  const SxSettings *settings;
  gsize n_train, n_test;
  const guint32 *first_twin; /* for each row, the first row at the same place: often itself */
  SxNotices notices;
  SxOutcome outcome;
  const char *failure; /* why, translated */

  /* The rest is set only for SX_OUTCOME_MODEL. Arrays have a value for each row. */
  const SxModel *model;
  const SxSnapshot *snapshot;
  const SxDescriptor *stand_in; /* the solver whose steps these are, if not the one chosen */
  SxEvent event;                /* the step that led here, where it was asked for */
  double seconds;               /* spent training */
  const guint8 *predicted;
  const double *scores;            /* NULL with more than two classes */
  const double *alphas;            /* NULL where the learner has none */
  const guint8 *support;           /* SxSupport; likewise */
  const double *sizes, *opacities; /* of training rows' marks, where the snapshot varies them */
  gsize train_correct, test_correct;
  gsize n_free, n_bounded;
} SxResult;

/* +1 or −1 for the two classes of a two-class model; otherwise 0. */
int sx_result_sign(const SxResult *result, guint label);

/* How far a training row falls short of its margin; 0 where there is no margin. Only a
 * least-squares residual can be negative. */
double sx_result_slack(const SxResult *result, gsize row);

/* ‖w‖ in the space that the learner sees, or 0 where it is not known. */
double sx_result_norm(const SxResult *result);
