/* The Examples menu: points, with settings that suit them. */
#pragma once

#include "engine/document/document.h"

typedef struct {
  const char *id;
  const char *title;
  const char *settings; /* "kernel=linear C=100" */
  gsize size;
  double noise;
  const SxDataset *(*fixed)(void); /* for the textbooks' points; otherwise `id` is a generator */
} SxExample;

/* Ends with a NULL id. */
extern const SxExample sx_examples[];

const SxExample *sx_example_find(const char *id);

/* Its usual size, noise and seed. */
SxRecipe sx_example_recipe(const SxExample *example);

const SxDataset *sx_recipe_generate(const SxRecipe *recipe);
SxScene *sx_example_scene(const SxRecipe *recipe);
