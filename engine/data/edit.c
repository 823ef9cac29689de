#include "engine/data/edit.h"

#include "engine/base/error.h"
#include "engine/base/shared.h"
#include "engine/data/row_writer.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

static const SxDataset *with_class_names(const SxDataset *data, const char *const *names,
                                         guint count) {
  SxDataset parts = sx_dataset_parts(data);
  parts.n_classes = count;
  sx_shared_take(&parts.class_names, sx_shared_strings(names, count));
  return sx_dataset_new(&parts);
}

static const SxDataset *with_class(const SxDataset *data, guint label, const char *name) {
  const char *names[SX_MAX_CLASSES];
  memcpy(names, data->class_names, data->n_classes * sizeof *names);
  names[label] = name;
  return with_class_names(data, names, MAX(data->n_classes, label + 1));
}

static char *tidy_name(const char *name, GError **error) {
  g_autofree char *tidy = g_strstrip(g_utf8_normalize(name, -1, G_NORMALIZE_NFC));
  if (*tidy != '\0')
    return g_steal_pointer(&tidy);
  g_set_error_literal(error, SX_ERROR, SX_ERROR_DATA, _("A class needs a name"));
  return NULL;
}

const SxDataset *sx_dataset_ensure_class(const SxDataset *data, const char *name, guint *label,
                                         GError **error) {
  g_autofree char *tidy = tidy_name(name, error);
  if (!tidy)
    return NULL;
  int known = sx_dataset_find_class(data, tidy);
  if (known < 0 && data->n_classes == SX_MAX_CLASSES) {
    g_set_error(error, SX_ERROR, SX_ERROR_LIMIT, _("A data set holds at most %d classes"),
                SX_MAX_CLASSES);
    return NULL;
  }
  *label = known < 0 ? data->n_classes : (guint)known;
  return known < 0 ? with_class(data, *label, tidy) : sx_shared_ref(data);
}

const SxDataset *sx_dataset_append(const SxDataset *data, const SxDataset *more, GError **error) {
  if (data->n_rows + more->n_rows > SX_MAX_ROWS) {
    g_set_error(error, SX_ERROR, SX_ERROR_LIMIT, _("A data set holds at most %d points"),
                SX_MAX_ROWS);
    return NULL;
  }
  sx_autoshared const SxDataset *named = sx_shared_ref(data);
  guint labels[SX_MAX_CLASSES];
  for (guint label = 0; label < more->n_classes; label++) {
    sx_shared_take(&named,
                   sx_dataset_ensure_class(named, more->class_names[label], &labels[label], error));
    if (!named)
      return NULL;
  }

  SxRowWriter writer = sx_row_writer_new(named, data->n_rows + more->n_rows);
  sx_row_writer_copy(&writer, data, 0, data->n_rows);
  sx_row_writer_copy(&writer, more, 0, more->n_rows);
  guint32 id = data->n_rows > 0 ? data->ids[data->n_rows - 1] : 0;
  for (gsize row = data->n_rows; row < writer.n_written; row++) {
    writer.labels[row] = labels[writer.labels[row]];
    writer.ids[row] = ++id;
  }
  return sx_dataset_new(&writer.parts);
}

const SxDataset *sx_dataset_add_points(const SxDataset *data, const SxPlanePoint *points,
                                       gsize count, GError **error) {
  sx_autoshared const SxDataset *more =
      sx_dataset_from_plane(points, count, data->n_classes, data->class_names);
  return sx_dataset_append(data, more, error);
}

const SxDataset *sx_dataset_keep(const SxDataset *data, SxRows rows) {
  SxRowWriter writer = sx_row_writer_new(data, rows.count);
  for (gsize i = 0; i < rows.count; i++)
    sx_row_writer_copy(&writer, data, rows.indices[i], 1);
  return sx_dataset_new(&writer.parts);
}

const SxDataset *sx_dataset_remove(const SxDataset *data, SxRows rows) {
  SxRowWriter writer = sx_row_writer_new(data, data->n_rows - rows.count);
  gsize start = 0;
  for (gsize i = 0; i <= rows.count; i++) {
    gsize end = i < rows.count ? rows.indices[i] : data->n_rows;
    sx_row_writer_copy(&writer, data, start, end - start);
    start = end + 1;
  }
  return sx_dataset_new(&writer.parts);
}

const SxDataset *sx_dataset_move(const SxDataset *data, SxRows rows, gsize anchor, double x,
                                 double y) {
  double *values = sx_shared_copy(data->values, data->n_rows * data->n_features * sizeof *values);
  const double targets[] = {x, y};
  for (gsize feature = 0; feature < G_N_ELEMENTS(targets); feature++) {
    double *column = values + feature * data->n_rows, origin = column[anchor];
    for (gsize i = 0; i < rows.count && targets[feature] != origin; i++) {
      double moved = targets[feature] + (column[rows.indices[i]] - origin);
      column[rows.indices[i]] = CLAMP(moved, -SX_MAX_MAGNITUDE, SX_MAX_MAGNITUDE);
    }
  }
  SxDataset parts = sx_dataset_parts(data);
  sx_shared_take(&parts.values, values);
  return sx_dataset_new(&parts);
}

static void set_bytes(const guint8 **bytes, gsize length, SxRows rows, guint8 value) {
  guint8 *changed = sx_shared_copy(*bytes, length);
  for (gsize i = 0; i < rows.count; i++)
    changed[rows.indices[i]] = value;
  sx_shared_take(bytes, changed);
}

const SxDataset *sx_dataset_relabel(const SxDataset *data, SxRows rows, guint label) {
  SxDataset parts = sx_dataset_parts(data);
  set_bytes(&parts.labels, data->n_rows, rows, label);
  return sx_dataset_new(&parts);
}

const SxDataset *sx_dataset_set_test(const SxDataset *data, SxRows rows, gboolean is_test) {
  SxDataset parts = sx_dataset_parts(data);
  set_bytes(&parts.is_test, data->n_rows, rows, is_test != FALSE);
  return sx_dataset_new(&parts);
}

const SxDataset *sx_dataset_split(const SxDataset *data, double test_fraction, guint64 seed) {
  gsize wanted[SX_MAX_CLASSES] = {0};
  g_autofree guint32 *order = g_new(guint32, data->n_rows);
  for (gsize row = 0; row < data->n_rows; row++) {
    order[row] = row;
    wanted[data->labels[row]]++;
  }
  for (guint label = 0; label < data->n_classes; label++)
    if (wanted[label] > 0)
      wanted[label] = MIN((gsize)round(test_fraction * wanted[label]), wanted[label] - 1);

  sx_random_shuffle(&(SxRandom){seed}, order, data->n_rows);
  guint8 *is_test = sx_shared_array(guint8, data->n_rows);
  for (gsize i = 0; i < data->n_rows; i++) {
    gsize *left = &wanted[data->labels[order[i]]];
    is_test[order[i]] = *left > 0;
    *left -= is_test[order[i]];
  }
  SxDataset parts = sx_dataset_parts(data);
  sx_shared_take(&parts.is_test, is_test);
  return sx_dataset_new(&parts);
}

const SxDataset *sx_dataset_grow_classes(const SxDataset *data, guint n_classes) {
  const guint n_letters = 26;
  const SxDataset *grown = sx_shared_ref(data);
  for (guint index = data->n_classes; grown->n_classes < MIN(n_classes, SX_MAX_CLASSES); index++) {
    char name[] = {(char)('A' + index / n_letters - 1), (char)('A' + index % n_letters), '\0'};
    const char *letters = index < n_letters ? name + 1 : name;
    if (sx_dataset_find_class(grown, letters) < 0)
      sx_shared_take(&grown, with_class(grown, grown->n_classes, letters));
  }
  return grown;
}

const SxDataset *sx_dataset_rename_class(const SxDataset *data, guint label, const char *name,
                                         GError **error) {
  g_autofree char *tidy = tidy_name(name, error);
  if (!tidy)
    return NULL;
  int holder = sx_dataset_find_class(data, tidy);
  if (holder >= 0 && (guint)holder != label) {
    g_set_error(error, SX_ERROR, SX_ERROR_DATA, _("Another class is already called “%s”"), tidy);
    return NULL;
  }
  return with_class(data, label, tidy);
}
