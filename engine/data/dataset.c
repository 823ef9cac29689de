#include "engine/data/dataset.h"

#include "engine/base/shared.h"

#include <math.h>
#include <string.h>

static void clear_dataset(gpointer block) {
  const SxDataset *data = block;
  sx_shared_unref(data->values);
  sx_shared_unref(data->labels);
  sx_shared_unref(data->is_test);
  sx_shared_unref(data->ids);
  sx_shared_unref(data->feature_names);
  sx_shared_unref(data->class_names);
}

const SxDataset *sx_dataset_new(const SxDataset *parts) {
  SxDataset *data = sx_shared_new(sizeof *data, clear_dataset);
  *data = *parts;
  if (!data->is_test)
    data->is_test = sx_shared_array(guint8, data->n_rows);
  if (!data->ids) {
    guint32 *ids = sx_shared_array(guint32, data->n_rows);
    for (gsize row = 0; row < data->n_rows; row++)
      ids[row] = row + 1;
    data->ids = ids;
  }
  return data;
}

SxDataset sx_dataset_parts(const SxDataset *data) {
  sx_shared_ref(data->values);
  sx_shared_ref(data->labels);
  sx_shared_ref(data->is_test);
  sx_shared_ref(data->ids);
  sx_shared_ref(data->feature_names);
  sx_shared_ref(data->class_names);
  return *data;
}

const SxDataset *sx_dataset_select_features(const SxDataset *data, const gsize *features,
                                            gsize count) {
  double *values = sx_shared_array(double, count * data->n_rows);
  g_autofree const char **names = g_new(const char *, count);
  for (gsize i = 0; i < count; i++) {
    memcpy(values + i * data->n_rows, sx_dataset_feature(data, features[i]),
           data->n_rows * sizeof(double));
    names[i] = data->feature_names[features[i]];
  }
  SxDataset parts = sx_dataset_parts(data);
  parts.n_features = count;
  sx_shared_take(&parts.values, values);
  sx_shared_take(&parts.feature_names, sx_shared_strings(names, count));
  return sx_dataset_new(&parts);
}

gsize sx_dataset_find(const SxDataset *data, guint32 id) {
  gsize low = 0, high = data->n_rows;
  while (low < high) {
    gsize middle = (low + high) / 2;
    if (data->ids[middle] < id)
      low = middle + 1;
    else
      high = middle;
  }
  return low < data->n_rows && data->ids[low] == id ? low : SX_NO_ROW;
}

gsize sx_dataset_count_test(const SxDataset *data) {
  gsize count = 0;
  for (gsize row = 0; row < data->n_rows; row++)
    count += data->is_test[row];
  return count;
}

gboolean sx_class_name_as_number(const char *name, double *number) {
  char *end = NULL;
  *number = g_ascii_strtod(name, &end);
  return end != name && *end == '\0' && isfinite(*number) && !strpbrk(name, "xX");
}

int sx_dataset_find_class(const SxDataset *data, const char *name) {
  double wanted = 0, number = 0;
  gboolean is_number = sx_class_name_as_number(name, &wanted);
  for (guint label = 0; label < data->n_classes; label++) {
    const char *known = data->class_names[label];
    if (g_str_equal(known, name) ||
        (is_number && sx_class_name_as_number(known, &number) && number == wanted))
      return (int)label;
  }
  return -1;
}
