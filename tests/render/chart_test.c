#include "tests/render/pictures.h"
#include "tests/support/fixtures.h"
#include "ui/render/charts/course.h"

static const SxPlotStyle style = {320, 260};

static cairo_surface_t *draw_chart(const SxChart *chart, const SxChartSubject *subject) {
  cairo_surface_t *image =
      cairo_image_surface_create(CAIRO_FORMAT_ARGB32, style.width, style.height);
  g_autoptr(cairo_t) cr = cairo_create(image);
  g_assert_true(chart->applies(chart, subject));
  chart->draw(chart, cr, subject, &style);
  g_assert_cmpint(cairo_status(cr), ==, CAIRO_STATUS_SUCCESS);
  return image;
}

/* The box around the pixels of one colour, below the title. */
static cairo_rectangle_int_t find_colour(const SxChart *chart, const SxChartSubject *subject,
                                         SxColour colour) {
  g_autoptr(cairo_surface_t) image = draw_chart(chart, subject);
  int left = style.width, right = -1, top = style.height, bottom = -1;
  for (int y = 20; y < style.height; y++) {
    for (int x = 0; x < style.width; x++) {
      if (sx_test_pixel(image, x, y) != colour)
        continue;
      left = MIN(left, x);
      right = MAX(right, x);
      top = MIN(top, y);
      bottom = y;
    }
  }
  return (cairo_rectangle_int_t){left, top, MAX(right - left + 1, 0), MAX(bottom - top + 1, 0)};
}

static void test_the_marker_follows_the_step(void) {
  sx_autoshared SxCourse *course = sx_shared_array(SxCourse, 1);
  const SxChart *chart = &sx_errors_chart.chart;
  g_assert_false(chart->applies(chart, &(SxChartSubject){.course = course}));
  *course = (SxCourse){40, TRUE, 2, {{0}, {40}}};
  sx_numbers_set(&course->samples[0].figures, SX_ERRORS, 8);
  sx_numbers_set(&course->samples[1].figures, SX_ERRORS, 0);
  SxColour ink = sx_theme_get(0)->ink;
  cairo_rectangle_int_t start = find_colour(chart, &(SxChartSubject){NULL, course, 0}, ink);
  cairo_rectangle_int_t early = find_colour(chart, &(SxChartSubject){NULL, course, 10}, ink);
  cairo_rectangle_int_t end =
      find_colour(chart, &(SxChartSubject){NULL, course, SX_ALL_STEPS}, ink);
  g_assert_cmpint(end.x - start.x, >, 250);
  g_assert_cmpint(end.y - start.y, >, 190);
  g_assert_cmpfloat_with_epsilon(early.x, 0.75 * start.x + 0.25 * end.x, 1.5);
  g_assert_cmpfloat_with_epsilon(early.y, 0.75 * start.y + 0.25 * end.y, 1.5);
  g_assert_cmpuint(chart->step_at(course, &style, early.x + early.width / 2.0), ==, 10);

  /* The end of a run that was only partly explored is not the result. */
  course->is_complete = FALSE;
  g_assert_cmpint(find_colour(chart, &(SxChartSubject){NULL, course, SX_ALL_STEPS}, ink).width, ==,
                  0);
}

static void test_bars_are_as_tall_as_their_alphas(void) {
  /* α = ½ for the negative point, and ¼ for each positive one. */
  sx_autoshared const SxDataset *data = SX_TEST_DATASET({-1, 0, 0}, {1, 1, 1}, {1, -1, 1});
  sx_autoshared const SxResult *result = sx_test_result(data, "kernel=linear C=10");
  const SxChart *const *chart = sx_step_charts;
  while (!g_str_equal((*chart)->id, "alphas"))
    chart++;
  const SxTheme *theme = sx_theme_get(0);
  int tall = find_colour(*chart, &(SxChartSubject){result}, sx_theme_class(theme, 0)).height;
  int low = find_colour(*chart, &(SxChartSubject){result}, sx_theme_class(theme, 1)).height;
  g_assert_cmpint(tall, >, 150);
  g_assert_cmpfloat_with_epsilon(tall, 2 * low, 3);
}

static void test_only_a_clipped_step_is_cut_off(void) {
  sx_autoshared const SxDataset *data = SX_TEST_DATASET({0, 0, 0}, {1, 0, 1});
  const SxChart *const *chart = sx_step_charts;
  while (!g_str_equal((*chart)->id, "pair"))
    chart++;
  /* The unclipped step is to α = 2. */
  for (guint is_clipped = 0; is_clipped < 2; is_clipped++) {
    sx_autoshared const SxSettings *settings =
        sx_test_settings(data, is_clipped ? "kernel=linear C=1" : "kernel=linear C=3");
    g_autoptr(SxTimeline) timeline = sx_timeline_new(data, settings, NULL);
    sx_autoshared const SxResult *result = sx_timeline_seek(timeline, 1, SX_NO_DEADLINE);
    g_assert_cmpint(find_colour(*chart, &(SxChartSubject){result}, sx_theme_get(0)->fault).width >
                        0,
                    ==, is_clipped);
  }
}

static void test_the_network_ends_in_the_predicted_class(void) {
  static const char *const learners[] = {"learner=perceptron", "kernel=linear", "kernel=rbf"};
  sx_autoshared const SxDataset *data = sx_test_generate("separable", 30, 1);
  for (gsize i = 0; i < G_N_ELEMENTS(learners); i++) {
    sx_autoshared const SxResult *result = sx_test_result(data, learners[i]);
    for (guint label = 0; label < 2; label++) {
      double side = label ? 2 : -2;
      g_autoptr(cairo_surface_t) image =
          draw_chart(sx_diagrams[0], &(SxChartSubject){result, .probe = {side, side}});
      const SxTheme *theme = sx_theme_get(0);
      g_assert_cmphex(sx_test_pixel(image, style.width - 43, 204), ==,
                      sx_colour_mix(theme->paper, sx_theme_class(theme, label), 0.12));
    }
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/chart/marker", test_the_marker_follows_the_step);
  g_test_add_func("/chart/alphas", test_bars_are_as_tall_as_their_alphas);
  g_test_add_func("/chart/pair", test_only_a_clipped_step_is_cut_off);
  g_test_add_func("/chart/network", test_the_network_ends_in_the_predicted_class);
  return g_test_run();
}
