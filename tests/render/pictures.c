#include "tests/render/pictures.h"

#include "engine/pipeline/timeline.h"

SxScene *sx_test_scene(const SxDataset *data, const char *assignments) {
  SxParams params = sx_test_params(assignments);
  SxScene *scene = sx_scene_new(data, &params, TRUE);
  sx_shared_unref(data);
  return scene;
}

const SxResult *sx_test_result_at(const SxScene *scene, guint64 step) {
  if (step != SX_ALL_STEPS) {
    g_autoptr(SxTimeline) timeline = sx_timeline_new(scene->data, scene->runs[0], NULL);
    return sx_timeline_seek(timeline, step, SX_NO_DEADLINE);
  }
  g_autoptr(SxRun) run = sx_run_new(scene->data, scene->runs[0], SX_RUN_FASTEST, NULL, NULL);
  sx_run_finish(run, NULL, NULL);
  return sx_run_result(run);
}

static const guint32 *pixels_of(cairo_surface_t *image) {
  cairo_surface_flush(image);
  return (gconstpointer)cairo_image_surface_get_data(image);
}

SxColour sx_test_pixel(cairo_surface_t *image, double x, double y) {
  double scale;
  cairo_surface_get_device_scale(image, &scale, NULL);
  int width = cairo_image_surface_get_width(image);
  g_assert_true(x >= 0 && x * scale < width);
  g_assert_true(y >= 0 && y * scale < cairo_image_surface_get_height(image));
  return pixels_of(image)[(gsize)(y * scale) * width + (gsize)(x * scale)];
}

int sx_test_colour_distance(SxColour one, SxColour other) {
  int most = 0;
  for (int shift = 0; shift < 24; shift += 8)
    most = MAX(most, ABS((int)(one >> shift & 0xff) - (int)(other >> shift & 0xff)));
  return most;
}

gsize sx_test_count_differences(cairo_surface_t *one, cairo_surface_t *other, int tolerance) {
  int width = cairo_image_surface_get_width(one), height = cairo_image_surface_get_height(one);
  g_assert_cmpint(cairo_image_surface_get_width(other), ==, width);
  g_assert_cmpint(cairo_image_surface_get_height(other), ==, height);
  const guint32 *first = pixels_of(one), *second = pixels_of(other);
  gsize count = 0;
  for (gsize i = 0; i < (gsize)width * height; i++)
    count += first[i] != second[i] && sx_test_colour_distance(first[i], second[i]) > tolerance;
  return count;
}
