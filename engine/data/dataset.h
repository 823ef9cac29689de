/* The user's points in the user's units. Shared and immutable, as is each array in it: an edit
 * makes a new data set that shares what it left alone. */
#pragma once

#include <glib.h>

#define SX_MAX_ROWS 1000000
#define SX_MAX_FEATURES 20000
#define SX_MAX_CELLS 100000000
#define SX_MAX_CLASSES 64
/* Keeps squared distances and their sums finite. */
#define SX_MAX_MAGNITUDE 1e100

#define SX_NO_ROW G_MAXSIZE

typedef struct {
  gsize n_rows;
  gsize n_features;
  guint n_classes;       /* a class may have no points */
  const double *values;  /* values[feature * n_rows + row], all finite */
  const guint8 *labels;  /* indices into class_names */
  const guint8 *is_test; /* 0 or 1 */
  const guint32 *ids;    /* ascending, and kept through edits; users see row + 1 instead */
  const char *const *feature_names;
  const char *const *class_names; /* distinct; their order fixes colours and signs */
} SxDataset;

/* Takes over the references in `parts`. Without `ids` rows are numbered from 1, and without
 * `is_test` all are training rows. */
const SxDataset *sx_dataset_new(const SxDataset *parts);

/* The members of `data`, each with a new reference: replace some and call sx_dataset_new(). */
SxDataset sx_dataset_parts(const SxDataset *data);

const SxDataset *sx_dataset_select_features(const SxDataset *data, const gsize *features,
                                            gsize count);

static inline const double *sx_dataset_feature(const SxDataset *data, gsize feature) {
  return data->values + feature * data->n_rows;
}

/* The row with this id, or SX_NO_ROW. */
gsize sx_dataset_find(const SxDataset *data, guint32 id);

gsize sx_dataset_count_test(const SxDataset *data);

/* The index of the class with this name, or −1. Names that are equal as numbers match. */
int sx_dataset_find_class(const SxDataset *data, const char *name);

/* Whether a class name is a finite number, such as "+1" or "2.0". */
gboolean sx_class_name_as_number(const char *name, double *number);
