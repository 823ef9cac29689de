#include "engine/session/history.h"

#include "engine/base/shared.h"
#include "engine/data/patch.h"

typedef struct {
  SxState state;
  const SxPatch *patch; /* from the next entry's points to this one's, which are then left out */
} Entry;

struct SxHistory {
  GArray *entries;
};

static void clear_entry(gpointer entry) {
  sx_shared_unref(((Entry *)entry)->state.document);
  sx_shared_unref(((Entry *)entry)->patch);
}

SxHistory *sx_history_new(void) {
  SxHistory *history = g_new(SxHistory, 1);
  history->entries = g_array_new(FALSE, FALSE, sizeof(Entry));
  g_array_set_clear_func(history->entries, clear_entry);
  return history;
}

void sx_history_free(SxHistory *history) {
  g_array_unref(history->entries);
  g_free(history);
}

void sx_history_clear(SxHistory *history) {
  g_array_set_size(history->entries, 0);
}

gboolean sx_history_is_empty(const SxHistory *history) {
  return history->entries->len == 0;
}

static Entry *top(const SxHistory *history) {
  GArray *entries = history->entries;
  return entries->len > 0 ? &g_array_index(entries, Entry, entries->len - 1) : NULL;
}

static const SxDataset *points_of(const SxState *state) {
  return sx_document_scene(state->document)->data;
}

static void replace_points(SxState *state, const SxDataset *owned) {
  sx_autoshared SxScene *scene = sx_scene_copy(sx_document_scene(state->document));
  sx_shared_take(&scene->data, owned);
  sx_shared_take(&state->document, sx_document_with_scene(state->document, scene));
}

void sx_history_push(SxHistory *history, SxState state) {
  Entry *below = top(history);
  if (below) {
    below->patch = sx_patch_new(points_of(&state), points_of(&below->state));
    replace_points(&below->state, NULL);
  }
  g_array_append_vals(history->entries, &(Entry){state}, 1);
}

SxState sx_history_pop(SxHistory *history) {
  SxState state = top(history)->state;
  sx_shared_ref(state.document);
  g_array_set_size(history->entries, history->entries->len - 1);
  Entry *below = top(history);
  if (below) {
    replace_points(&below->state, sx_patch_apply(below->patch, points_of(&state)));
    sx_shared_take(&below->patch, NULL);
  }
  return state;
}
