#include "engine/data/patch.h"

#include "engine/base/shared.h"
#include "engine/data/edit.h"
#include "engine/data/row_writer.h"

#include <math.h>

/* Consecutive rows of the target, found in the base or else in the patch's own rows. */
typedef struct {
  gboolean in_base;
  guint32 first, count;
} Stretch;

struct SxPatch {
  const SxDataset *own; /* NULL where the target is the base itself */
  gsize n_rows;
  GArray *stretches;
};

static gboolean rows_match(const SxDataset *base, gsize base_row, const SxDataset *target,
                           gsize row) {
  if (base->n_features != target->n_features || base->ids[base_row] != target->ids[row] ||
      base->labels[base_row] != target->labels[row] ||
      base->is_test[base_row] != target->is_test[row])
    return FALSE;
  for (gsize feature = 0; feature < base->n_features; feature++) {
    double old = sx_dataset_feature(base, feature)[base_row];
    double new = sx_dataset_feature(target, feature)[row];
    if (old != new || signbit(old) != signbit(new))
      return FALSE;
  }
  return TRUE;
}

static void extend(GArray *stretches, gboolean in_base, guint32 row) {
  Stretch *last =
      stretches->len > 0 ? &g_array_index(stretches, Stretch, stretches->len - 1) : NULL;
  if (last && last->in_base == in_base && last->first + last->count == row)
    last->count++;
  else
    g_array_append_vals(stretches, &(Stretch){in_base, row, 1}, 1);
}

static void clear_patch(gpointer block) {
  SxPatch *patch = block;
  sx_shared_unref(patch->own);
  g_array_unref(patch->stretches);
}

const SxPatch *sx_patch_new(const SxDataset *base, const SxDataset *target) {
  SxPatch *patch = sx_shared_new(sizeof *patch, clear_patch);
  patch->stretches = g_array_new(FALSE, FALSE, sizeof(Stretch));
  patch->n_rows = target->n_rows;
  if (base == target)
    return patch;

  g_autofree guint32 *own_rows = g_new(guint32, target->n_rows);
  gsize n_own = 0, base_row = 0;
  for (gsize row = 0; row < target->n_rows; row++) {
    while (base_row < base->n_rows && base->ids[base_row] < target->ids[row])
      base_row++;
    gboolean in_base = base_row < base->n_rows && rows_match(base, base_row, target, row);
    extend(patch->stretches, in_base, in_base ? base_row : n_own);
    if (!in_base)
      own_rows[n_own++] = row;
  }
  patch->own = sx_dataset_keep(target, (SxRows){own_rows, n_own});
  return patch;
}

const SxDataset *sx_patch_apply(const SxPatch *patch, const SxDataset *base) {
  if (!patch->own)
    return sx_shared_ref(base);
  SxRowWriter writer = sx_row_writer_new(patch->own, patch->n_rows);
  for (guint i = 0; i < patch->stretches->len; i++) {
    const Stretch *stretch = &g_array_index(patch->stretches, Stretch, i);
    sx_row_writer_copy(&writer, stretch->in_base ? base : patch->own, stretch->first,
                       stretch->count);
  }
  return sx_dataset_new(&writer.parts);
}
