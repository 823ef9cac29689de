/* A data set put into the learner's terms, and the way back. Private to the pipeline. */
#pragma once

#include "engine/pipeline/result.h"

/* Shared and immutable. */
typedef struct {
  const SxDataset *data;
  const SxSettings *settings;
  gsize n_train, n_test;
  const guint32 *rows; /* the training rows, which are the problem's points, then the test rows */
  const guint32 *first_twin;
  gboolean has_contradictions;
  guint n_classes; /* with training rows */
  guint8 labels[SX_MAX_CLASSES];
  const SxDescriptor *stand_in;
  const SxProblem *problem; /* NULL with fewer than two classes */
} SxSetup;

const SxSetup *sx_setup_new(const SxDataset *data, const SxSettings *settings, gboolean watched,
                            SxPool *pool);

/* Without a snapshot the result is an obstacle: `failure` if there is one, else the data's. */
SxResult *sx_result_new(const SxSetup *setup, const SxSnapshot *snapshot, const char *failure);
