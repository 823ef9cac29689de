/* Builds a data set from runs of other data sets' rows. Fill every row, then pass `parts` to
 * sx_dataset_new(). */
#pragma once

#include "engine/data/dataset.h"

typedef struct {
  SxDataset parts;
  gsize n_written;
  double *values;
  guint8 *labels;
  guint8 *is_test;
  guint32 *ids;
} SxRowWriter;

/* With the features and classes of `like`. */
SxRowWriter sx_row_writer_new(const SxDataset *like, gsize n_rows);

void sx_row_writer_copy(SxRowWriter *writer, const SxDataset *from, gsize first, gsize count);
