/* Seeded shapes of points in the plane. */
#pragma once

#include "engine/base/random.h"
#include "engine/data/dataset.h"

typedef struct {
  double x, y;
  guint8 label;
} SxPlanePoint;

typedef struct {
  const char *id;
  guint n_classes;
  SxPlanePoint (*draw)(gsize index, gsize count, double noise, SxRandom *random);
} SxGenerator;

/* One of separable, overlap, outlier, xor, circles, moons, spirals, checkerboard, unbalanced,
 * three-blobs and five-blobs; otherwise NULL. */
const SxGenerator *sx_generator_find(const char *id);

/* `noise` is the deviation of the Gaussian scatter about the shape. */
const SxDataset *sx_generate(const SxGenerator *generator, gsize count, double noise, guint64 seed);

/* With NULL `class_names` the classes are A, B, C… */
const SxDataset *sx_dataset_from_plane(const SxPlanePoint *points, gsize count, guint n_classes,
                                       const char *const *class_names);
