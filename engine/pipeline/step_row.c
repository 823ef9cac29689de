#include "engine/pipeline/step_row.h"

#include "engine/base/shared.h"
#include "engine/model/expansion.h"

#include <math.h>
#include <stdlib.h>

static void clear_row(gpointer block) {
  const SxStepRow *row = block;
  sx_shared_unref(row->negative);
  sx_shared_unref(row->positive);
  sx_shared_unref(row->points);
  sx_shared_unref(row->alphas);
  sx_shared_unref(row->w);
}

static const char *name_class(const SxSetup *setup, const SxEvent *event, const char *side) {
  if (!sx_numbers_has(&event->numbers, side))
    return NULL;
  guint index = (guint)sx_numbers_get(&event->numbers, side);
  return sx_shared_string(setup->data->class_names[setup->labels[index]]);
}

static int compare_ids(const void *one, const void *other) {
  guint32 first = *(const guint32 *)one, second = *(const guint32 *)other;
  return (first > second) - (first < second);
}

/* As indices into the machine's problem. */
static GArray *find_points(const SxEvent *event, const SxSnapshot *machine) {
  const SxProblem *problem = machine->problem;
  const double *working = sx_snapshot_array(machine, SX_WORKING);
  GArray *indices = g_array_new(FALSE, FALSE, sizeof(gsize));
  for (gsize i = 0; working && i < problem->points->count; i++)
    if (working[i] != 0)
      g_array_append_val(indices, i);
  for (guint k = 0; !working && k < event->n_points; k++) {
    const guint32 *id = bsearch(&event->points[k], problem->ids, problem->points->count,
                                sizeof *problem->ids, compare_ids);
    g_array_append_vals(indices, &(gsize){id - problem->ids}, 1);
  }
  return indices;
}

static void list_points(SxStepRow *row, const SxDataset *data, const SxSnapshot *machine,
                        gsize most) {
  g_autoptr(GArray) indices = find_points(&row->event, machine);
  row->n_points = indices->len;
  row->n_listed = MIN(row->n_points, most);
  const double *all = sx_snapshot_array(machine, SX_ALPHAS);
  guint32 *points = sx_shared_array(guint32, row->n_listed);
  double *alphas = all ? sx_shared_array(double, row->n_listed) : NULL;
  for (gsize k = 0; k < row->n_listed; k++) {
    gsize index = g_array_index(indices, gsize, k);
    points[k] = sx_dataset_find(data, machine->problem->ids[index]) + 1;
    if (alphas)
      alphas[k] = all[index];
  }
  row->points = points;
  row->alphas = alphas;
}

static void find_plane(SxStepRow *row, const SxSetup *setup, const SxPredictor *predictor) {
  SxModel model = {setup->settings, predictor, setup->data->n_features};
  const SxExpansion *expansion = sx_expansion_of(predictor);
  double *w = sx_shared_array(double, model.n_features);
  row->w = w;
  row->b = expansion ? expansion->bias : NAN;
  if (sx_model_get_plane(&model, w, &row->b))
    row->n_weights = model.n_features;
}

const SxStepRow *sx_step_row_new(const SxSetup *setup, const SxSnapshot *snapshot,
                                 const SxEvent *event, gsize most_points) {
  const SxSnapshot *machine = sx_event_machine(event, snapshot);
  SxStepRow *row = sx_shared_new(sizeof *row, clear_row);
  *row = (SxStepRow){snapshot->steps,
                     *event,
                     setup->stand_in,
                     name_class(setup, event, "negative"),
                     name_class(setup, event, "positive"),
                     .figures = machine->scalars};
  list_points(row, setup->data, machine, most_points);
  find_plane(row, setup, machine->predictor);
  return row;
}

const char *sx_step_row_objective(const SxStepRow *row) {
  static const char *const names[] = {SX_DUAL_OBJECTIVE, SX_LOSS, SX_ERRORS};
  for (gsize i = 0; i < G_N_ELEMENTS(names); i++)
    if (sx_numbers_has(&row->figures, names[i]))
      return names[i];
  return NULL;
}
