#include "engine/formats/document_file.h"

#include "engine/base/error.h"
#include "engine/base/shared.h"
#include "engine/document/example.h"
#include "engine/formats/dataset_json.h"
#include "engine/formats/settings_json.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define MAX_NOISE 1e6

static const SxJsonFormat format = {"separatrix-document", 1,
                                    N_("The file is not a Separatrix document")};

gboolean sx_file_is_document(GFile *file) {
  g_autofree char *name = g_file_get_basename(file);
  return (name && g_str_has_suffix(name, "." SX_DOCUMENT_EXTENSION)) ||
         sx_json_starts_as(&format, file);
}

static json_t *from_view(const SxView *view) {
  json_t *marks = json_array();
  for (guint bit = 0; sx_show_marks[bit].id; bit++)
    if (view->show & 1U << bit)
      json_array_append_new(marks, json_string(sx_show_marks[bit].id));
  return json_pack("{sf sf sf sf so}", "x_min", view->bounds.x_min, "x_max", view->bounds.x_max,
                   "y_min", view->bounds.y_min, "y_max", view->bounds.y_max, "show", marks);
}

static json_t *from_recipe(const SxRecipe *recipe) {
  return json_pack("{ss sI sf sI}", "example", recipe->example, "size", (json_int_t)recipe->size,
                   "noise", recipe->noise, "seed", (json_int_t)recipe->seed);
}

static json_t *from_scene(const SxScene *scene, SxArrayStore *store) {
  json_t *runs = json_array();
  for (guint i = 0; i < scene->n_runs; i++)
    json_array_append_new(runs, sx_json_from_settings(scene->runs[i]));
  return json_pack("{ss ss ss so sb so* sI so so}", "title", scene->title, "note", scene->note,
                   "page", "train", "data", sx_json_from_dataset(scene->data, store), "drawn",
                   scene->drawn, "recipe",
                   scene->recipe.example ? from_recipe(&scene->recipe) : NULL, "seed",
                   (json_int_t)scene->seed, "runs", runs, "view", from_view(&scene->view));
}

gboolean sx_document_save(const SxDocument *document, GFile *file, SxTask *task, GError **error) {
  g_autoptr(SxJson) root = sx_json_new(&format);
  json_t *scenes = json_array(), *arrays = json_array();
  json_object_set_new(root, "current", json_integer(document->current));
  json_object_set_new(root, "scenes", scenes);
  json_object_set_new(root, "arrays", arrays);
  g_auto(SxArrayStore) store = sx_array_store_for_saving(arrays);
  for (guint i = 0; i < document->n_scenes; i++) {
    if (!sx_task_report(task, 0.5 * i / document->n_scenes, error))
      return FALSE;
    /* Jansson refuses NaN and broken text; a file without the scene would be lost work. */
    if (json_array_append_new(scenes, from_scene(document->scenes[i], &store)) != 0) {
      g_set_error(error, SX_ERROR, SX_ERROR_DATA, _("Scene %u cannot be saved"), i + 1);
      return FALSE;
    }
  }
  return sx_json_save(root, file, task, error);
}

/* Marks that a later version may have added change no result, and are passed over. */
static SxView to_view(const json_t *object, GError **fault) {
  SxView view = {0};
  view.bounds.x_min = sx_json_get_real(object, "x_min", -G_MAXDOUBLE, G_MAXDOUBLE, fault);
  view.bounds.x_max = sx_json_get_real(object, "x_max", -G_MAXDOUBLE, G_MAXDOUBLE, fault);
  view.bounds.y_min = sx_json_get_real(object, "y_min", -G_MAXDOUBLE, G_MAXDOUBLE, fault);
  view.bounds.y_max = sx_json_get_real(object, "y_max", -G_MAXDOUBLE, G_MAXDOUBLE, fault);
  sx_json_require(sx_bounds_are_usable(view.bounds), "view", fault);
  json_t *marks = NULL;
  gsize count = sx_json_get_list(object, "show", 0, G_MAXSIZE, &marks, fault);
  for (gsize i = 0; i < count; i++)
    for (guint bit = 0; sx_show_marks[bit].id; bit++)
      if (g_strcmp0(json_string_value(json_array_get(marks, i)), sx_show_marks[bit].id) == 0)
        view.show |= 1U << bit;
  return view;
}

/* The points of an unknown example are still good, as the user's own. */
static SxRecipe to_recipe(const json_t *object, GError **fault) {
  const SxExample *example =
      object ? sx_example_find(sx_json_get_string(object, "example", fault)) : NULL;
  SxRecipe recipe = {0};
  if (example) {
    recipe.example = example->id;
    recipe.size = sx_json_get_count(object, "size", 0, SX_MAX_ROWS, fault);
    recipe.noise = sx_json_get_real(object, "noise", 0, MAX_NOISE, fault);
    recipe.seed = sx_json_get_count(object, "seed", 0, G_MAXUINT32, fault);
  }
  return recipe;
}

static const char *get_shared_string(const json_t *object, const char *key, GError **fault) {
  const char *string = sx_json_get_string(object, key, fault);
  return sx_shared_copy(string, strlen(string) + 1);
}

static const SxScene *to_scene(const json_t *object, SxArrayStore *store, GError **fault) {
  sx_autoshared const SxDataset *data =
      sx_json_to_dataset(json_object_get(object, "data"), store, fault);
  if (!data)
    return NULL;
  SxScene parts = {.data = data};
  sx_autoshared const char *title = parts.title = get_shared_string(object, "title", fault);
  sx_autoshared const char *note = parts.note = get_shared_string(object, "note", fault);
  sx_json_require(json_is_boolean(json_object_get(object, "drawn")), "drawn", fault);
  parts.drawn = json_is_true(json_object_get(object, "drawn"));
  parts.recipe = to_recipe(json_object_get(object, "recipe"), fault);
  parts.seed = sx_json_get_count(object, "seed", 0, G_MAXUINT32, fault);
  parts.view = to_view(json_object_get(object, "view"), fault);

  SxScene *scene = sx_scene_copy(&parts);
  json_t *runs = NULL;
  scene->n_runs = sx_json_get_list(object, "runs", 1, SX_MAX_RUNS, &runs, fault);
  for (guint i = 0; i < scene->n_runs; i++)
    scene->runs[i] = sx_json_to_settings(json_array_get(runs, i), data->n_features, fault);
  return scene;
}

const SxDocument *sx_document_load(GFile *file, SxTask *task, GError **error) {
  g_autoptr(SxJson) root = sx_json_load(&format, file, task, error);
  if (!root)
    return NULL;
  GError *fault = NULL;
  json_t *list = NULL;
  gsize count = sx_json_get_list(root, "scenes", 1, G_MAXINT, &list, &fault);
  gsize current = sx_json_get_count(root, "current", 0, count - 1, &fault);
  g_auto(SxArrayStore) store = sx_array_store_for_loading(json_object_get(root, "arrays"));
  g_autoptr(GPtrArray) scenes = g_ptr_array_new_with_free_func((GDestroyNotify)sx_shared_unref);
  for (guint i = 0; i < count && !fault && sx_task_report(task, 1, &fault); i++) {
    g_ptr_array_add(scenes, (gpointer)to_scene(json_array_get(list, i), &store, &fault));
    if (count > 1)
      g_prefix_error(&fault, _("Scene %u: "), i + 1);
  }
  if (fault) {
    g_propagate_error(error, fault);
    return NULL;
  }
  return sx_document_new((const SxScene *const *)scenes->pdata, count, current);
}
