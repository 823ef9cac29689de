#include "engine/data/row_writer.h"

#include "engine/base/shared.h"

#include <string.h>

SxRowWriter sx_row_writer_new(const SxDataset *like, gsize n_rows) {
  SxRowWriter writer = {.parts = *like};
  writer.parts.n_rows = n_rows;
  writer.parts.values = writer.values = sx_shared_array(double, n_rows * like->n_features);
  writer.parts.labels = writer.labels = sx_shared_array(guint8, n_rows);
  writer.parts.is_test = writer.is_test = sx_shared_array(guint8, n_rows);
  writer.parts.ids = writer.ids = sx_shared_array(guint32, n_rows);
  sx_shared_ref(like->feature_names);
  sx_shared_ref(like->class_names);
  return writer;
}

void sx_row_writer_copy(SxRowWriter *writer, const SxDataset *from, gsize first, gsize count) {
  gsize row = writer->n_written;
  for (gsize feature = 0; feature < from->n_features; feature++)
    memcpy(writer->values + feature * writer->parts.n_rows + row,
           sx_dataset_feature(from, feature) + first, count * sizeof(double));
  memcpy(writer->labels + row, from->labels + first, count);
  memcpy(writer->is_test + row, from->is_test + first, count);
  memcpy(writer->ids + row, from->ids + first, count * sizeof(guint32));
  writer->n_written += count;
}
