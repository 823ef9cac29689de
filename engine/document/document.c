#include "engine/document/document.h"

#include "engine/base/shared.h"

#include <glib/gi18n-lib.h>

const SxDescriptor sx_show_marks[] = {
    {"field", N_("Shading")},
    {"margins", N_("Margins")},
    {"support", N_("Support vectors")},
    {"errors", N_("Errors")},
    {"slack", N_("Slack of every point")},
    {"normal", N_("Weight vector w")},
    {"numbers", N_("Point numbers")},
    {"grid", N_("Grid")},
    {"legend", N_("Legend")},
    {NULL},
};

static void clear_scene(gpointer block) {
  const SxScene *scene = block;
  sx_shared_unref(scene->title);
  sx_shared_unref(scene->note);
  sx_shared_unref(scene->data);
  for (guint i = 0; i < scene->n_runs; i++)
    sx_shared_unref(scene->runs[i]);
}

SxScene *sx_scene_new(const SxDataset *data, const SxParams *params, gboolean drawn) {
  SxScene *scene = sx_shared_new(sizeof *scene, clear_scene);
  *scene = (SxScene){
      .title = sx_shared_string(""),
      .note = sx_shared_string(""),
      .data = sx_shared_ref(data),
      .drawn = drawn,
      .seed = 1,
      .n_runs = 1,
      .runs = {sx_settings_resolve(params, data, drawn)},
      .view = {sx_bounds_around(data), SX_SHOW_DEFAULT},
  };
  return scene;
}

SxScene *sx_scene_copy(const SxScene *scene) {
  SxScene *copy = sx_shared_new(sizeof *copy, clear_scene);
  *copy = *scene;
  sx_shared_ref(copy->title);
  sx_shared_ref(copy->note);
  sx_shared_ref(copy->data);
  for (guint i = 0; i < copy->n_runs; i++)
    sx_shared_ref(copy->runs[i]);
  return copy;
}

static void clear_document(gpointer block) {
  const SxDocument *document = block;
  for (guint i = 0; i < document->n_scenes; i++)
    sx_shared_unref(document->scenes[i]);
}

static SxDocument *gather(const SxScene *const *scenes, guint n_scenes, guint current) {
  SxDocument *document =
      sx_shared_new(sizeof *document + n_scenes * sizeof(SxScene *), clear_document);
  document->n_scenes = n_scenes;
  document->current = current;
  for (guint i = 0; i < n_scenes; i++)
    document->scenes[i] = sx_shared_ref(scenes[i]);
  return document;
}

const SxDocument *sx_document_new(const SxScene *const *scenes, guint n_scenes, guint current) {
  return gather(scenes, n_scenes, current);
}

const SxDocument *sx_document_with_scene(const SxDocument *document, const SxScene *scene) {
  SxDocument *copy = gather(document->scenes, document->n_scenes, document->current);
  sx_shared_set(&copy->scenes[copy->current], scene);
  return copy;
}
