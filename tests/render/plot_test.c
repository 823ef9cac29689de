#include "tests/render/pictures.h"
#include "ui/render/label.h"

#include <math.h>

/* A frame, painted in a style that a test may change before painting again. */
typedef struct {
  const SxResult *result;
  SxBounds bounds;
  SxPlotStyle style;
  double scale;
  SxViewport view;
  cairo_surface_t *image;
} Picture;

static void clear_picture(Picture *picture) {
  sx_shared_unref(picture->result);
  cairo_surface_destroy(picture->image);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Picture, clear_picture)

static const SxTheme *theme_of(const Picture *picture) {
  return sx_theme_get(picture->style.theme);
}

/* The image starts clear, which nothing painted is. */
static cairo_surface_t *render(Picture *picture, gboolean as_paths, SxPool *pool) {
  const SxPlotStyle *style = &picture->style;
  picture->view = sx_plot_viewport(style, picture->bounds, picture->result->settings->scaling);
  sx_autoshared const SxFrame *frame =
      sx_frame_compute(picture->result, &picture->view, pool, NULL);
  cairo_surface_t *image =
      cairo_image_surface_create(CAIRO_FORMAT_ARGB32, (int)(style->width * picture->scale),
                                 (int)(style->height * picture->scale));
  cairo_surface_set_device_scale(image, picture->scale, picture->scale);
  g_autoptr(cairo_t) cr = cairo_create(image);
  if (as_paths)
    sx_plot_draw(cr, frame, style);
  else
    sx_plot_paint(image, frame, style, pool);
  g_assert_cmpint(cairo_status(cr), ==, CAIRO_STATUS_SUCCESS);
  return image;
}

static void repaint(Picture *picture) {
  cairo_surface_destroy(picture->image);
  picture->image = render(picture, FALSE, NULL);
}

/* Takes over the reference to `data`. */
static Picture paint(const SxDataset *data, const char *settings, guint64 step) {
  sx_autoshared const SxScene *scene = sx_test_scene(data, settings);
  Picture picture = {sx_test_result_at(scene, step),
                     scene->view.bounds,
                     {640, 440, .show = SX_SHOW_DEFAULT, .interactive = TRUE},
                     1};
  repaint(&picture);
  return picture;
}

/* At a place in the user's units, moved by some pixels. */
static SxColour pixel_near(const Picture *picture, double x, double y, double right, double down) {
  return sx_test_pixel(picture->image, sx_viewport_to_column(&picture->view, x) + right,
                       sx_viewport_to_line(&picture->view, y) + down);
}

static gboolean shows(const Picture *picture, SxColour colour, double x, double y, double right,
                      double down) {
  return sx_test_colour_distance(pixel_near(picture, x, y, right, down), colour) < 40;
}

static gboolean is_dark(const Picture *picture, double x, double y, double right, double down) {
  return sx_test_colour_distance(pixel_near(picture, x, y, right, down), 0) < 175;
}

/* How much of a support vector's ring around the place is inked. */
static double ring_share(const Picture *picture, double x, double y) {
  guint inked = 0;
  for (guint i = 0; i < 90; i++)
    inked += is_dark(picture, x, y, 13 * cos(i * G_PI / 45), 13 * sin(i * G_PI / 45));
  return inked / 90.0;
}

static double column_share(const Picture *picture, double x) {
  guint inked = 0;
  for (guint down = 0; down < 120; down++)
    inked += is_dark(picture, x, picture->view.bounds.y_max, 0, down + 1);
  return inked / 120.0;
}

/* w = (0.5, 0) and b = −1. The last point lies far on the wrong side, with α = C. */
static Picture paint_stray_point(void) {
  return paint(
      SX_TEST_DATASET({0, 0, 0}, {0, 1, 0}, {4, 0, 1}, {4, 1, 1}, {-3, 0.5, 1}, {5, -1, 1}),
      "kernel=linear C=1 tol=1e-8", SX_ALL_STEPS);
}

static void test_lines_and_field(void) {
  g_auto(Picture) picture = paint_stray_point();
  picture.scale = 2;
  repaint(&picture);
  g_assert_cmpfloat(column_share(&picture, 2), ==, 1);
  g_assert_cmpfloat_with_epsilon(column_share(&picture, 0), 0.6, 0.12);
  g_assert_cmpfloat_with_epsilon(column_share(&picture, 4), 0.6, 0.12);
  g_assert_cmpfloat(column_share(&picture, 1), ==, 0);

  SxColour paper = theme_of(&picture)->paper;
  SxColour beyond = pixel_near(&picture, -1, 2, 0, 0), within = pixel_near(&picture, 1, 2, 0, 0);
  SxColour opposite = pixel_near(&picture, 5, 2, 0, 0);
  g_assert_cmpint(sx_test_colour_distance(beyond, paper) / 2, >,
                  sx_test_colour_distance(within, paper));
  g_assert_cmpuint(beyond & 0xff, >, beyond >> 16 & 0xff);     /* blue */
  g_assert_cmpuint(opposite & 0xff, <, opposite >> 16 & 0xff); /* orange */

  picture.style.show = 0;
  repaint(&picture);
  g_assert_cmphex(pixel_near(&picture, -1, 2, 0, 0), ==, paper);
  g_assert_cmpfloat(column_share(&picture, 0), ==, 0);
  g_assert_cmpfloat(column_share(&picture, 2), ==, 1);
}

static void test_rings_follow_alpha(void) {
  g_auto(Picture) picture = paint_stray_point();
  picture.style.show = SX_SHOW_SUPPORT;
  repaint(&picture);
  const SxDataset *data = picture.result->data;
  guint seen = 0;
  for (gsize row = 0; row < data->n_rows; row++) {
    double alpha = picture.result->alphas[row];
    double share =
        ring_share(&picture, sx_dataset_feature(data, 0)[row], sx_dataset_feature(data, 1)[row]);
    g_assert_cmpfloat_with_epsilon(share, alpha == 0 ? 0 : alpha < 1 ? 1 : 0.55, 0.2);
    seen |= alpha == 0 ? 1 : alpha < 1 ? 2 : 4;
  }
  g_assert_cmpuint(seen, ==, 7);
}

static void test_error_and_slack(void) {
  g_auto(Picture) picture = paint_stray_point();
  const SxTheme *theme = theme_of(&picture);
  g_assert_true(shows(&picture, theme->classes[1], -3, 0.5, 0, 0));
  g_assert_true(shows(&picture, theme->fault, -3, 0.5, 7, -7));
  g_assert_false(shows(&picture, theme->fault, 5, -1, 7, -7));
  g_assert_false(shows(&picture, theme->fault, 1, 0.5, 0, 0));

  picture.style.selected = &picture.result->data->ids[4];
  picture.style.n_selected = 1;
  picture.scale = 2;
  repaint(&picture);
  g_assert_true(shows(&picture, theme->accent, -3, 0.5, -17, 0));
  g_assert_true(shows(&picture, theme->fault, 1, 0.5, 0, 0));
  g_assert_true(shows(&picture, theme->fault, 4, 0.5, -4, 0));
  g_assert_false(shows(&picture, theme->fault, 4, 0.5, 4, 0));
}

static void test_lifted_and_lit(void) {
  g_auto(Picture) picture =
      paint(SX_TEST_DATASET({3, 3, 1}, {4, 3, 1}, {1, 1, 0}), "learner=perceptron", 2);
  const SxTheme *theme = theme_of(&picture);
  g_assert_true(shows(&picture, theme->spotlight, 1, 1, -13, 0));
  g_assert_false(shows(&picture, theme->spotlight, 3, 3, -13, 0));

  g_autoptr(cairo_surface_t) whole = render(&picture, FALSE, NULL);
  picture.style.lifted = picture.result->data->ids[1];
  repaint(&picture);
  g_assert_false(shows(&picture, theme->classes[1], 4, 3, 0, 0));
  sx_autoshared const SxFrame *frame = sx_frame_compute(picture.result, &picture.view, NULL, NULL);
  g_autoptr(cairo_t) cr = cairo_create(picture.image);
  sx_plot_draw_point(cr, frame, &picture.style, 1, sx_viewport_to_column(&picture.view, 4),
                     sx_viewport_to_line(&picture.view, 3));
  g_assert_cmpuint(sx_test_count_differences(whole, picture.image, 64), ==, 0);
}

static void test_hollow_and_coincident(void) {
  sx_autoshared const SxDataset *all =
      SX_TEST_DATASET({-2, 0, 0}, {2, 0, 1}, {-2, 1, 0}, {2, 1, 0}, {2, 1, 1});
  SxDataset parts = sx_dataset_parts(all);
  sx_shared_take(&parts.is_test, sx_shared_copy((const guint8[]){0, 0, 1, 0, 0}, 5));
  g_auto(Picture) picture = paint(sx_dataset_new(&parts), "kernel=linear", SX_ALL_STEPS);
  const SxTheme *theme = theme_of(&picture);
  g_assert_true(shows(&picture, theme->classes[0], -2, 0, 0, 0));
  g_assert_cmphex(pixel_near(&picture, -2, 1, 0, 0), ==, theme->paper);
  g_assert_true(shows(&picture, theme->classes[0], -2, 1, -6, 0));
  g_assert_true(shows(&picture, theme->classes[1], 2, 1, 0, 0));
  g_assert_true(shows(&picture, theme->classes[0], 2, 1, -4.5, -3));
}

static void test_no_boundary(void) {
  g_auto(Picture) picture = paint(SX_TEST_DATASET({0, 0, 1}, {1, 1, 1}, {0, 1, 0}, {1, 0, 0}),
                                  "kernel=linear", SX_ALL_STEPS);
  SxColour flat = pixel_near(&picture, 0.5, 0.5, 0, 0);
  for (int i = -140; i <= 140; i++) {
    g_assert_cmphex(pixel_near(&picture, 0.5, 0.5, i, 0), ==, flat);
    g_assert_cmphex(pixel_near(&picture, 0.5, 0.5, 0, i), ==, flat);
  }
  g_assert_true(shows(&picture, theme_of(&picture)->note, picture.view.bounds.x_min,
                      picture.view.bounds.y_max, 12, 20));
}

static void test_colour_follows_label(void) {
  g_auto(Picture) picture =
      paint(SX_TEST_DATASET({0, 0, 1}, {4, 0, 3}, {2, 4, 4}), "kernel=linear", SX_ALL_STEPS);
  const SxTheme *theme = theme_of(&picture);
  const SxDataset *data = picture.result->data;
  for (gsize row = 0; row < 3; row++) {
    double x = sx_dataset_feature(data, 0)[row], y = sx_dataset_feature(data, 1)[row];
    SxColour colour = theme->classes[data->labels[row]];
    g_assert_cmphex(pixel_near(&picture, x, y, 0, 0), ==, colour);
    g_assert_cmpint(sx_test_colour_distance(pixel_near(&picture, x, y, 25, 0),
                                            sx_colour_mix(theme->paper, colour, 0.16)),
                    <=, 2);
  }
}

static void test_classes_differ(void) {
  cairo_surface_t *marks[SX_MAX_CLASSES];
  for (guint label = 0; label < SX_MAX_CLASSES; label++) {
    marks[label] = cairo_image_surface_create(CAIRO_FORMAT_RGB24, 24, 24);
    g_autoptr(cairo_t) cr = cairo_create(marks[label]);
    sx_plot_draw_class(cr, 0, label, 12, 12, 7);
    for (guint other = 0; other < label; other++)
      g_assert_cmpuint(sx_test_count_differences(marks[label], marks[other], 40), >, 25);
  }
  for (guint label = 0; label < SX_MAX_CLASSES; label++)
    cairo_surface_destroy(marks[label]);
}

static void assert_opaque(cairo_surface_t *image) {
  const guint32 *pixels = (gconstpointer)cairo_image_surface_get_data(image);
  guint32 common = G_MAXUINT32;
  for (int i = 0; i < cairo_image_surface_get_width(image) * cairo_image_surface_get_height(image);
       i++)
    common &= pixels[i];
  g_assert_cmphex(common >> 24, ==, 0xff);
}

static void test_pixels_match_paths(void) {
  static const struct {
    const char *shape, *settings;
    gsize count;
    double scale;
  } cases[] = {{"moons", "gamma=1", 60, 1},
               {"overlap", "kernel=linear", 40, 2},
               {"five-blobs", "", 50, 1.5},
               {"moons", "gamma=1", 900, 1}};
  g_autoptr(SxPool) pool = sx_pool_new(3);
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_auto(Picture) picture =
        paint(sx_generate(sx_generator_find(cases[i].shape), cases[i].count, 0.3, i),
              cases[i].settings, SX_ALL_STEPS);
    picture.scale = cases[i].scale;
    picture.style.theme = i;
    picture.style.show |= SX_SHOW_SLACK;
    repaint(&picture);
    assert_opaque(picture.image);
    g_autoptr(cairo_surface_t) shared = render(&picture, FALSE, pool);
    g_assert_cmpuint(sx_test_count_differences(picture.image, shared, 0), ==, 0);
    g_autoptr(cairo_surface_t) paths = render(&picture, TRUE, NULL);
    g_assert_cmpuint(sx_test_count_differences(picture.image, paths, 100), <, 20);
  }
}

static void test_any_size(void) {
  static const int sizes[][2] = {{1, 1}, {60, 400}, {70, 70}, {420, 90}, {421, 333}};
  for (guint n_points = 0; n_points <= 6; n_points += n_points < 2 ? 1 : 4) {
    g_auto(Picture) picture =
        paint(sx_generate(sx_generator_find("three-blobs"), n_points, 1, 1), "", SX_ALL_STEPS);
    picture.style.show = 2 * SX_SHOW_LEGEND - 1;
    for (guint i = 0; i < G_N_ELEMENTS(sizes); i++) {
      picture.style.width = sizes[i][0];
      picture.style.height = sizes[i][1];
      repaint(&picture);
      assert_opaque(picture.image);
    }
  }
}

static void test_text_is_not_markup(void) {
  SxExtent bare = sx_label_measure(&(SxLabel){"x", "", 14});
  g_assert_cmpfloat(sx_label_measure(&(SxLabel){"<b>x</b>", "", 14}).width, >, 5 * bare.width);
  g_assert_cmpfloat(sx_label_measure(&(SxLabel){"&amp;", "", 14}).width, >, 3 * bare.width);
  g_assert_cmpfloat(sx_label_measure(&(SxLabel){"x\ny\xff", "", 14}).height, ==, bare.height);
}

/* However long and many the names, they stay out of the plot and off the canvas's edge. */
static void test_names_stay_in_their_strips(void) {
  SxPlanePoint points[31];
  g_auto(GStrv) names = g_new0(char *, 32);
  for (guint i = 0; i < 31; i++) {
    points[i] = (SxPlanePoint){cos(i) * i, sin(i) * i, i};
    names[i] = g_strdup_printf("<i>很长的类别名称 & a long name, number %u", i);
  }
  g_auto(Picture) picture = paint(sx_dataset_from_plane(points, 31, 31, (const char *const *)names),
                                  "kernel=linear", SX_ALL_STEPS);
  picture.style.width = 420;
  repaint(&picture);
  SxColour paper = theme_of(&picture)->paper;
  guint inked = 0;
  for (int y = 0; y < picture.view.top - 3; y++) {
    g_assert_cmphex(sx_test_pixel(picture.image, 419, y), ==, paper);
    for (int x = 0; x < 420; x++)
      inked += sx_test_pixel(picture.image, x, y) != paper;
  }
  g_assert_cmpuint(inked, >, 1000);
  for (int x = (int)picture.view.left; x < 420; x++) {
    g_assert_cmphex(sx_test_pixel(picture.image, x, 0), ==, paper);
    g_assert_cmphex(sx_test_pixel(picture.image, x, picture.view.top - 2), ==, paper);
  }
}

static void test_overlays_follow_the_scaling(void) {
  g_auto(Picture) means = paint(SX_TEST_DATASET({0, 0, 0}, {2, 200, 0}, {4, 1000, 1}, {6, 800, 1}),
                                "learner=nearest-mean scale=standard", SX_ALL_STEPS);
  g_assert_true(shows(&means, sx_theme_class(theme_of(&means), 0), 1, 100, 3, 3));
  g_assert_true(shows(&means, sx_theme_class(theme_of(&means), 1), 5, 900, 3, 3));

  g_auto(Picture) fan = paint(SX_TEST_DATASET({0, 0, 0}, {0, 500, 0}, {2, 100, 1}, {5, 500, 1}),
                              "learner=perceptron many-solutions=true scale=minmax", SX_ALL_STEPS);
  g_assert_true(shows(&fan, theme_of(&fan)->rival, 1, 400, 0, 0));
  fan.bounds = (SxBounds){1 - 1e-5, 1 + 1e-5, 400 - 1e-3, 400 + 1e-3};
  repaint(&fan);
  g_assert_true(shows(&fan, theme_of(&fan)->rival, 1, 400, 0, 0));
}

static void test_size_follows_alpha(void) {
  g_auto(Picture) picture = paint(SX_TEST_DATASET({3, 3, 1}, {4, 3, 1}, {1, 1, 0}),
                                  "learner=kernel-perceptron kernel=linear", SX_ALL_STEPS);
  g_assert_true(shows(&picture, sx_theme_class(theme_of(&picture), 0), 1, 1, -11, 0));
  g_assert_true(shows(&picture, sx_theme_class(theme_of(&picture), 1), 3, 3, 0, -8));
  g_assert_false(shows(&picture, sx_theme_class(theme_of(&picture), 1), 4, 3, 0, -8));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/plot/lines-and-field", test_lines_and_field);
  g_test_add_func("/plot/rings-follow-alpha", test_rings_follow_alpha);
  g_test_add_func("/plot/error-and-slack", test_error_and_slack);
  g_test_add_func("/plot/lifted-and-lit", test_lifted_and_lit);
  g_test_add_func("/plot/hollow-and-coincident", test_hollow_and_coincident);
  g_test_add_func("/plot/no-boundary", test_no_boundary);
  g_test_add_func("/plot/colour-follows-label", test_colour_follows_label);
  g_test_add_func("/plot/classes-differ", test_classes_differ);
  g_test_add_func("/plot/pixels-match-paths", test_pixels_match_paths);
  g_test_add_func("/plot/overlays-follow-the-scaling", test_overlays_follow_the_scaling);
  g_test_add_func("/plot/size-follows-alpha", test_size_follows_alpha);
  g_test_add_func("/plot/any-size", test_any_size);
  g_test_add_func("/plot/text-is-not-markup", test_text_is_not_markup);
  g_test_add_func("/plot/names-stay-in-their-strips", test_names_stay_in_their_strips);
  return g_test_run();
}
