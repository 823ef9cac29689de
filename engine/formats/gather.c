#include "engine/formats/gather.h"

#include "engine/base/error.h"
#include "engine/base/shared.h"
#include "engine/formats/cell.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

typedef struct {
  SxSource *source;
  const SxPlan *plan;
  SxClasses *classes; /* NULL where labels are not read */
  gsize capacity, n_rows;
  double *values; /* values[feature * capacity + row] */
  guint8 *labels, *is_test;
} Gathering;

static void fault_number(const Gathering *gathering, gsize column, gboolean is_too_large) {
  SxSource *source = gathering->source;
  const char *cell = source->row[column];
  g_autofree char *name = sx_cell_excerpt(gathering->plan->columns[column].name);
  g_autofree char *excerpt = sx_cell_excerpt(cell);
  if (sx_cell_lacks_label(cell))
    sx_source_fault(source, _("no value in column “%s”"), name);
  else if (is_too_large)
    sx_source_fault(source, _("“%s” in column “%s” is beyond the limit of 1e100"), excerpt, name);
  else if (sx_cell_is_number(cell))
    sx_source_fault(source, _("“%s” in column “%s” has the wrong decimal mark"), excerpt, name);
  else
    sx_source_fault(source, _("“%s” in column “%s” is not a number"), excerpt, name);
}

static double *slot_of(const Gathering *gathering, gsize feature) {
  return &gathering->values[feature * gathering->capacity + gathering->n_rows];
}

/* Zeros are not written, so a sparse file touches little of its memory. */
static void read_values(const Gathering *gathering) {
  const SxPlan *plan = gathering->plan;
  const SxSource *source = gathering->source;
  for (gsize feature = 0; feature < plan->features->len && !source->fault; feature++) {
    gsize column = sx_plan_feature(plan, feature);
    const char *cell = column == SX_NO_COLUMN ? "0" : source->row[column];
    if (cell[0] == '0' && !cell[1])
      continue;
    double value = 0;
    gboolean is_number = sx_cell_number(cell, plan->survey->columns[column].decimal, &value) &&
                         (source->delimiter || !strchr(cell, ','));
    if (!is_number || fabs(value) > SX_MAX_MAGNITUDE)
      fault_number(gathering, column, is_number);
    *slot_of(gathering, feature) = value;
  }
}

static gboolean read_label(const Gathering *gathering, GError **error) {
  const SxPlan *plan = gathering->plan;
  int label = sx_classes_add(gathering->classes, gathering->source->row[plan->label]);
  if (label == SX_TOO_MANY_CLASSES) {
    g_set_error(error, SX_ERROR, SX_ERROR_LIMIT,
                _("By line %zu, column “%s” has more than the limit of %d classes"),
                sx_source_line(gathering->source), plan->columns[plan->label].name, SX_MAX_CLASSES);
    return FALSE;
  }
  if (label == SX_NO_LABEL)
    sx_source_fault(gathering->source, "%s", _("no label"));
  else
    gathering->labels[gathering->n_rows] = label;
  return TRUE;
}

/* The survey has made sure that the other cells are "train" or gaps. */
static gboolean is_test_cell(const char *cell) {
  return g_ascii_strncasecmp(cell + strspn(cell, " "), "test", strlen("test")) == 0;
}

/* Keeps the row, or leaves no trace of it but the source's fault. */
static gboolean read_row(Gathering *gathering, GError **error) {
  const SxSource *source = gathering->source;
  read_values(gathering);
  if (!source->fault && gathering->classes && !read_label(gathering, error))
    return FALSE;
  gsize set = gathering->plan->set;
  if (!source->fault)
    gathering->is_test[gathering->n_rows++] = set != SX_NO_COLUMN && is_test_cell(source->row[set]);
  for (gsize feature = 0; source->fault && feature < gathering->plan->features->len; feature++)
    *slot_of(gathering, feature) = 0;
  return TRUE;
}

static gboolean read_rows(Gathering *gathering, SxNotes *notes, SxTask *task, GError **error) {
  SxSource *source = gathering->source;
  g_autofree char *first_fault = NULL;
  for (sx_source_rewind(source); sx_source_next(source);) {
    if (!source->fault && !read_row(gathering, error))
      return FALSE;
    if (source->fault)
      sx_notes_leave_out(notes, sx_source_line(source), source->fault);
    if (source->fault && !first_fault)
      first_fault = g_strdup_printf(_("No row can be used. Line %zu: %s"), sx_source_line(source),
                                    source->fault);
    if (!sx_source_report(source, task, SX_SURVEY_SHARE, 1, error))
      return FALSE;
  }
  if (gathering->n_rows == 0)
    g_set_error_literal(error, SX_ERROR, SX_ERROR_DATA,
                        first_fault ? first_fault : _("There are no rows of data"));
  return gathering->n_rows > 0;
}

static void close_gaps(const Gathering *gathering) {
  for (gsize i = 1; i < gathering->plan->features->len && gathering->n_rows < gathering->capacity;
       i++)
    memmove(gathering->values + i * gathering->n_rows, gathering->values + i * gathering->capacity,
            gathering->n_rows * sizeof(double));
}

const SxDataset *sx_gather(SxSource *source, const SxPlan *plan, const char *only_class,
                           SxNotes *notes, SxTask *task, GError **error) {
  gsize capacity = plan->survey->n_rows, n_features = plan->features->len;
  if (!sx_check_size(MIN(capacity, SX_MAX_ROWS), n_features, error))
    return NULL;
  sx_autoshared double *values = sx_shared_array(double, n_features *capacity);
  sx_autoshared guint8 *labels = sx_shared_array(guint8, capacity);
  sx_autoshared guint8 *is_test = sx_shared_array(guint8, capacity);
  g_autoptr(SxClasses) classes =
      only_class ? NULL
                 : sx_classes_new(source->delimiter != ',' &&
                                  plan->survey->columns[plan->label].decimal == ',');
  Gathering gathering = {source, plan, classes, capacity, 0, values, labels, is_test};
  if (!read_rows(&gathering, notes, task, error) ||
      !sx_check_size(gathering.n_rows, n_features, error))
    return NULL;
  close_gaps(&gathering);

  guint8 ranks[SX_MAX_CLASSES] = {0};
  const char *const *class_names =
      classes ? sx_classes_sort(classes, ranks) : sx_shared_strings(&only_class, 1);
  for (gsize row = 0; row < gathering.n_rows; row++)
    labels[row] = ranks[labels[row]];
  return sx_dataset_new(&(SxDataset){
      .n_rows = gathering.n_rows,
      .n_features = n_features,
      .n_classes = classes ? sx_classes_count(classes) : 1,
      .values = g_steal_pointer(&values),
      .labels = g_steal_pointer(&labels),
      .is_test = g_steal_pointer(&is_test),
      .feature_names =
          sx_shared_strings((const char *const *)plan->feature_names->pdata, n_features),
      .class_names = class_names,
  });
}
