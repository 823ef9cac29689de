#include "engine/document/example.h"

#include "engine/base/shared.h"
#include "engine/data/generator.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* More points than this would begin to coincide if rounded. */
#define MOST_ROUNDED 1000

static const char *const signs[] = {"-1", "+1"};

/* Examples 2.1 and 7.1 of Li Hang's Statistical Learning Methods. */
static const SxDataset *three_points(void) {
  return sx_dataset_from_plane((SxPlanePoint[]){{3, 3, 1}, {4, 3, 1}, {1, 1, 0}}, 3, 2, signs);
}

static const SxDataset *four_point_xor(void) {
  return sx_dataset_from_plane((SxPlanePoint[]){{1, 1, 1}, {-1, -1, 1}, {1, -1, 0}, {-1, 1, 0}}, 4,
                               2, signs);
}

const SxExample sx_examples[] = {
    {"separable", N_("Separable"), "kernel=linear C=100", 40, 1},
    {"overlap", N_("Overlapping"), "kernel=linear C=1", 80, 0.7},
    {"outlier", N_("One outlier"), "kernel=linear C=0.3", 41, 0.8},
    {"xor", N_("XOR"), "C=10", 100, 0.6},
    {"circles", N_("Circles"), "kernel=poly degree=2 C=1", 120, 0.2},
    {"moons", N_("Moons"), "gamma=1 C=10", 120, 0.18},
    {"spirals", N_("Spirals"), "gamma=1 C=10", 240, 0.1},
    {"checkerboard", N_("Checkerboard"), "gamma=2 C=100", 500, 0.02},
    {"unbalanced", N_("Unbalanced"), "C=1", 150, 1},
    {"three-blobs", N_("Three blobs"), "kernel=linear C=1", 90, 0.8},
    {"five-blobs", N_("Five blobs"), "C=1", 150, 0.7},
    {"textbook-perceptron", N_("Three points, perceptron"), "learner=perceptron",
     .fixed = three_points},
    {"textbook-svm", N_("Three points, SVM"), "kernel=linear C=inf", .fixed = three_points},
    {"textbook-xor", N_("Four-point XOR"), "kernel=poly degree=2 gamma=1 coef0=1 C=inf",
     .fixed = four_point_xor},
    {NULL},
};

const SxExample *sx_example_find(const char *id) {
  for (const SxExample *example = sx_examples; example->id; example++)
    if (g_str_equal(example->id, id))
      return example;
  return NULL;
}

SxRecipe sx_example_recipe(const SxExample *example) {
  return (SxRecipe){example->id, example->size, example->noise, 1};
}

/* So that a step can be checked by hand from the digits on screen. */
static const SxDataset *with_short_coordinates(const SxDataset *data) {
  double *values = sx_shared_array(double, 2 * data->n_rows);
  for (gsize i = 0; i < 2 * data->n_rows; i++)
    values[i] = round(1000 * data->values[i]) / 1000 + 0.0;
  SxDataset parts = sx_dataset_parts(data);
  sx_shared_take(&parts.values, values);
  return sx_dataset_new(&parts);
}

const SxDataset *sx_recipe_generate(const SxRecipe *recipe) {
  const SxExample *example = sx_example_find(recipe->example);
  if (example->fixed)
    return example->fixed();
  sx_autoshared const SxDataset *exact =
      sx_generate(sx_generator_find(example->id), recipe->size, recipe->noise, recipe->seed);
  return recipe->size > MOST_ROUNDED ? sx_shared_ref(exact) : with_short_coordinates(exact);
}

SxScene *sx_example_scene(const SxRecipe *recipe) {
  const SxExample *example = sx_example_find(recipe->example);
  SxParams params = {0};
  g_auto(GStrv) words = g_strsplit_set(example->settings, " =", -1);
  for (char **word = words; word[0] && word[1]; word += 2) {
    g_autoptr(GError) error = NULL;
    if (!sx_settings_assign(&params, word[0], word[1], &error))
      g_error("example %s: %s", example->id, error->message);
  }

  sx_autoshared const SxDataset *data = sx_recipe_generate(recipe);
  SxScene *scene = sx_scene_new(data, &params, TRUE);
  scene->recipe = *recipe;
  sx_shared_take(&scene->title, sx_shared_string(_(example->title)));
  if (example->fixed) {
    /* Points that a class will read off and work through by hand. */
    scene->view.show |= SX_SHOW_NUMBERS | SX_SHOW_GRID;
    scene->view.bounds.x_min = MIN(scene->view.bounds.x_min, -0.75);
    scene->view.bounds.y_min = MIN(scene->view.bounds.y_min, -0.75);
  }
  return scene;
}
