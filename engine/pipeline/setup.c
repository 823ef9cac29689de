#include "engine/pipeline/setup.h"

#include "engine/base/shared.h"
#include "engine/data/twins.h"

static void clear_setup(gpointer block) {
  const SxSetup *setup = block;
  sx_shared_unref(setup->data);
  sx_shared_unref(setup->settings);
  sx_shared_unref(setup->rows);
  sx_shared_unref(setup->first_twin);
  sx_shared_unref(setup->problem);
}

static void sort_rows(SxSetup *setup) {
  const SxDataset *data = setup->data;
  setup->n_test = sx_dataset_count_test(data);
  setup->n_train = data->n_rows - setup->n_test;
  guint32 *rows = sx_shared_array(guint32, data->n_rows);
  gsize next[] = {0, setup->n_train};
  for (gsize row = 0; row < data->n_rows; row++)
    rows[next[data->is_test[row]]++] = row;
  setup->rows = rows;
}

static void find_classes(SxSetup *setup) {
  gboolean present[SX_MAX_CLASSES] = {0};
  for (gsize i = 0; i < setup->n_train; i++)
    present[setup->data->labels[setup->rows[i]]] = TRUE;
  for (guint label = 0; label < setup->data->n_classes; label++)
    if (present[label])
      setup->labels[setup->n_classes++] = label;
  if (setup->n_classes == 2 && sx_params_get(&setup->settings->params, &sx_swap_param) != 0) {
    guint8 earlier = setup->labels[0];
    setup->labels[0] = setup->labels[1];
    setup->labels[1] = earlier;
  }
}

static void drop_two_class_params(SxParams *params) {
  for (guint i = params->count; i-- > 0;)
    if (params->entries[i].spec->flags & SX_PARAM_NEEDS_TWO_CLASSES)
      sx_params_unset(params, params->entries[i].spec);
}

static const SxProblem *pose(const SxSetup *setup, const SxParams *params, SxPool *pool) {
  guint8 class_of_label[SX_MAX_CLASSES] = {0};
  for (guint index = 0; index < setup->n_classes; index++)
    class_of_label[setup->labels[index]] = index;
  guint8 *labels = sx_shared_array(guint8, setup->n_train);
  guint32 *ids = sx_shared_array(guint32, setup->n_train);
  for (gsize i = 0; i < setup->n_train; i++) {
    labels[i] = class_of_label[setup->data->labels[setup->rows[i]]];
    ids[i] = setup->data->ids[setup->rows[i]];
  }
  const SxPoints *points =
      sx_scaling_apply(setup->settings->scaling, setup->data, setup->rows, setup->n_train);
  return sx_problem_new(&(SxProblem){points, labels, ids, setup->n_classes, *params, pool});
}

const SxSetup *sx_setup_new(const SxDataset *data, const SxSettings *settings, gboolean watched,
                            SxPool *pool) {
  SxSetup *setup = sx_shared_new(sizeof *setup, clear_setup);
  setup->data = sx_shared_ref(data);
  setup->settings = sx_shared_ref(settings);
  setup->first_twin = sx_twins_find(data);
  setup->has_contradictions = sx_twins_disagree(data, setup->first_twin);
  sort_rows(setup);
  find_classes(setup);
  SxParams params = settings->params;
  if (setup->n_classes > 2)
    drop_two_class_params(&params);
  if (watched)
    setup->stand_in = sx_settings_bring_in_stand_in(&params);
  if (setup->n_classes >= 2)
    setup->problem = pose(setup, &params, pool);
  return setup;
}
