/* Edits of a data set. Each returns a new one that shares the arrays it left alone. */
#pragma once

#include "engine/data/generator.h"

/* Row indices, ascending. */
typedef struct {
  const guint32 *indices;
  gsize count;
} SxRows;

/* Adds the rows of `more`, which has the same features, matching classes by name. Fails past the
 * limits on rows and classes. */
const SxDataset *sx_dataset_append(const SxDataset *data, const SxDataset *more, GError **error);

/* Likewise for training points in the plane, whose labels are `data`'s. */
const SxDataset *sx_dataset_add_points(const SxDataset *data, const SxPlanePoint *points,
                                       gsize count, GError **error);

const SxDataset *sx_dataset_keep(const SxDataset *data, SxRows rows);
const SxDataset *sx_dataset_remove(const SxDataset *data, SxRows rows);

/* Moves rows in the plane together, so that row `anchor` lands exactly on (x, y). */
const SxDataset *sx_dataset_move(const SxDataset *data, SxRows rows, gsize anchor, double x,
                                 double y);

const SxDataset *sx_dataset_relabel(const SxDataset *data, SxRows rows, guint label);
const SxDataset *sx_dataset_set_test(const SxDataset *data, SxRows rows, gboolean is_test);

/* Makes this fraction of each class test rows, by lot. Every class keeps a training row. */
const SxDataset *sx_dataset_split(const SxDataset *data, double test_fraction, guint64 seed);

/* Adds unused names, from A, B, C…, until there are `n_classes`. */
const SxDataset *sx_dataset_grow_classes(const SxDataset *data, guint n_classes);

/* Finds the class of this name, or adds it. Fails where the name is blank or there is no room. */
const SxDataset *sx_dataset_ensure_class(const SxDataset *data, const char *name, guint *label,
                                         GError **error);

/* Fails where the name is blank or another class's. */
const SxDataset *sx_dataset_rename_class(const SxDataset *data, guint label, const char *name,
                                         GError **error);
