#include "engine/data/twins.h"

#include "engine/base/random.h"
#include "engine/base/shared.h"

#include <string.h>

static gboolean coincide(const SxDataset *data, gsize row, gsize other) {
  for (gsize feature = 0; feature < data->n_features; feature++) {
    const double *values = sx_dataset_feature(data, feature);
    if (values[row] != values[other])
      return FALSE;
  }
  return TRUE;
}

static guint64 *hash_rows(const SxDataset *data) {
  guint64 *hashes = g_new0(guint64, data->n_rows);
  for (gsize feature = 0; feature < data->n_features; feature++) {
    const double *values = sx_dataset_feature(data, feature);
    for (gsize row = 0; row < data->n_rows; row++) {
      double value = values[row] + 0.0; /* −0 becomes 0 */
      guint64 bits = 0;
      memcpy(&bits, &value, sizeof bits);
      hashes[row] = sx_random_bits(&(SxRandom){hashes[row] ^ bits});
    }
  }
  return hashes;
}

/* This runs on every frame of a drag, where a GHashTable would cost more than the refit. */
const guint32 *sx_twins_find(const SxDataset *data) {
  guint32 *first_twin = sx_shared_array(guint32, data->n_rows);
  g_autofree guint64 *hashes = hash_rows(data);
  gsize mask = ((gsize)2 << g_bit_storage(data->n_rows)) - 1;
  g_autofree guint32 *slots = g_new0(guint32, mask + 1); /* row + 1 */
  for (gsize row = 0; row < data->n_rows; row++) {
    gsize slot = hashes[row] & mask;
    while (slots[slot] &&
           !(hashes[slots[slot] - 1] == hashes[row] && coincide(data, row, slots[slot] - 1)))
      slot = (slot + 1) & mask;
    if (!slots[slot])
      slots[slot] = row + 1;
    first_twin[row] = slots[slot] - 1;
  }
  return first_twin;
}

gboolean sx_twins_disagree(const SxDataset *data, const guint32 *first_twin) {
  g_autofree guint8 *seen = g_new0(guint8, data->n_rows); /* label + 1 */
  for (gsize row = 0; row < data->n_rows; row++) {
    if (data->is_test[row])
      continue;
    guint8 *place = &seen[first_twin[row]];
    if (*place && *place != data->labels[row] + 1)
      return TRUE;
    *place = data->labels[row] + 1;
  }
  return FALSE;
}
