#include "engine/data/generator.h"

#include "engine/base/shared.h"

#include <math.h>

static SxPlanePoint scatter(double x, double y, guint label, double noise, SxRandom *random) {
  x += noise * sx_random_normal(random);
  y += noise * sx_random_normal(random);
  return (SxPlanePoint){x, y, label};
}

static SxPlanePoint scatter_polar(double radius, double angle, guint label, double noise,
                                  SxRandom *random) {
  return scatter(radius * cos(angle), radius * sin(angle), label, noise, random);
}

/* Two clouds. Points that stray into the lane between them are drawn again. */
static SxPlanePoint separable(gsize index, gsize count, double noise, SxRandom *random) {
  double side = index % 2 ? 1 : -1;
  for (;;) {
    SxPlanePoint point = scatter(2 * side, 1.5 * side, index % 2, noise, random);
    if (side * (0.8 * point.x + 0.6 * point.y) > 0.8)
      return point;
  }
}

static SxPlanePoint overlap(gsize index, gsize count, double noise, SxRandom *random) {
  double centre = index % 2 ? 0.6 : -0.6;
  return scatter(centre, centre, index % 2, noise, random);
}

/* The last point sits at the edge of the other class, and squeezes a hard margin. */
static SxPlanePoint outlier(gsize index, gsize count, double noise, SxRandom *random) {
  if (index + 1 == count)
    return (SxPlanePoint){-1.3, 1.05, 1};
  return separable(index, count, noise, random);
}

static SxPlanePoint exclusive_or(gsize index, gsize count, double noise, SxRandom *random) {
  return scatter_polar(1.5 * G_SQRT2, G_PI / 4 + G_PI / 2 * (index % 4), (index + 1) % 2, noise,
                       random);
}

static SxPlanePoint circles(gsize index, gsize count, double noise, SxRandom *random) {
  double angle = sx_random_uniform(random, 0, 2 * G_PI);
  return scatter_polar(index % 2 ? 0.9 : 2.2, angle, index % 2, noise, random);
}

static SxPlanePoint moons(gsize index, gsize count, double noise, SxRandom *random) {
  double angle = sx_random_uniform(random, 0, G_PI);
  if (index % 2)
    return scatter(1 - cos(angle), 0.5 - sin(angle), 1, noise, random);
  return scatter_polar(1, angle, 0, noise, random);
}

static SxPlanePoint spirals(gsize index, gsize count, double noise, SxRandom *random) {
  /* The square root spaces the points evenly along the arm. */
  double along = sqrt((index + 1.0) / count);
  return scatter_polar(4 * along, 3.5 * G_PI * along + G_PI * (index % 2), index % 2, noise,
                       random);
}

static SxPlanePoint checkerboard(gsize index, gsize count, double noise, SxRandom *random) {
  double x = sx_random_uniform(random, 0, 4), y = sx_random_uniform(random, 0, 4);
  return scatter(x - 2, y - 2, ((guint)x + (guint)y) % 2, noise, random);
}

static SxPlanePoint unbalanced(gsize index, gsize count, double noise, SxRandom *random) {
  if (index % 10 == 1)
    return scatter(1.6, 1.1, 1, 0.6 * noise, random);
  return scatter(-0.4, -0.3, 0, noise, random);
}

static SxPlanePoint three_blobs(gsize index, gsize count, double noise, SxRandom *random) {
  return scatter_polar(2, G_PI / 2 + 2 * G_PI / 3 * (index % 3), index % 3, noise, random);
}

static SxPlanePoint five_blobs(gsize index, gsize count, double noise, SxRandom *random) {
  return scatter_polar(2.8, G_PI / 2 + 2 * G_PI / 5 * (index % 5), index % 5, noise, random);
}

static const SxGenerator generators[] = {
    {"separable", 2, separable},   {"overlap", 2, overlap},
    {"outlier", 2, outlier},       {"xor", 2, exclusive_or},
    {"circles", 2, circles},       {"moons", 2, moons},
    {"spirals", 2, spirals},       {"checkerboard", 2, checkerboard},
    {"unbalanced", 2, unbalanced}, {"three-blobs", 3, three_blobs},
    {"five-blobs", 5, five_blobs},
};

const SxGenerator *sx_generator_find(const char *id) {
  for (gsize i = 0; i < G_N_ELEMENTS(generators); i++)
    if (g_str_equal(generators[i].id, id))
      return &generators[i];
  return NULL;
}

const SxDataset *sx_generate(const SxGenerator *generator, gsize count, double noise,
                             guint64 seed) {
  SxRandom random = {seed};
  g_autofree SxPlanePoint *points = g_new(SxPlanePoint, count);
  for (gsize index = 0; index < count; index++)
    points[index] = generator->draw(index, count, noise, &random);
  return sx_dataset_from_plane(points, count, generator->n_classes, NULL);
}

const SxDataset *sx_dataset_from_plane(const SxPlanePoint *points, gsize count, guint n_classes,
                                       const char *const *class_names) {
  static const char *const letters[] = {"A", "B", "C", "D", "E", "F", "G", "H"};
  g_assert(class_names || n_classes <= G_N_ELEMENTS(letters));
  double *values = sx_shared_array(double, 2 * count);
  guint8 *labels = sx_shared_array(guint8, count);
  for (gsize row = 0; row < count; row++) {
    values[row] = points[row].x;
    values[count + row] = points[row].y;
    labels[row] = points[row].label;
  }
  return sx_dataset_new(&(SxDataset){
      .n_rows = count,
      .n_features = 2,
      .n_classes = n_classes,
      .values = values,
      .labels = labels,
      .feature_names = sx_shared_strings((const char *[]){"x₁", "x₂"}, 2),
      .class_names = sx_shared_strings(class_names ? class_names : letters, n_classes),
  });
}
