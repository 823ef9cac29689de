#include "ui/render/export.h"

#include "engine/base/error.h"
#include "tests/render/pictures.h"

#include <gif_lib.h>
#include <string.h>

typedef struct {
  const guint8 *at;
  gsize left;
} Reader;

static SxScene *textbook_perceptron(void) {
  return sx_test_scene(SX_TEST_DATASET({3, 3, 1}, {4, 3, 1}, {1, 1, 0}), "learner=perceptron");
}

static SxScene *moons(void) {
  return sx_test_scene(sx_generate(sx_generator_find("moons"), 40, 0.2, 1), "gamma=1 C=10");
}

static gsize take(Reader *reader, guint8 *bytes, gsize count) {
  count = MIN(count, reader->left);
  memcpy(bytes, reader->at, count);
  reader->at += count;
  reader->left -= count;
  return count;
}

static cairo_status_t read_for_cairo(void *reader, unsigned char *bytes, unsigned int count) {
  return take(reader, bytes, count) == count ? CAIRO_STATUS_SUCCESS : CAIRO_STATUS_READ_ERROR;
}

static int read_for_gif(GifFileType *file, GifByteType *bytes, int count) {
  return (int)take(file->UserData, bytes, count);
}

static Reader reader_of(GBytes *bytes) {
  return (Reader){g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)};
}

static guint count_text(GBytes *bytes, const char *text) {
  Reader reader = reader_of(bytes);
  guint count = 0;
  for (gsize i = 0, length = strlen(text); i + length <= reader.left; i++)
    count += reader.at[i] == (guint8)text[0] && memcmp(reader.at + i, text, length) == 0;
  return count;
}

/* What a viewer shows after each frame. */
static GPtrArray *play_gif(GBytes *bytes) {
  Reader reader = reader_of(bytes);
  GifFileType *file = DGifOpen(&reader, read_for_gif, NULL);
  g_assert_cmpint(DGifSlurp(file), ==, GIF_OK);
  gsize size = (gsize)file->SWidth * file->SHeight;
  g_autofree guint32 *screen = g_new0(guint32, size);
  GPtrArray *frames = g_ptr_array_new_with_free_func((GDestroyNotify)cairo_surface_destroy);
  for (int index = 0; index < file->ImageCount; index++) {
    const SavedImage *saved = &file->SavedImages[index];
    GraphicsControlBlock control;
    DGifSavedExtensionToGCB(file, index, &control);
    for (gsize i = 0; i < size; i++) {
      GifColorType colour = saved->ImageDesc.ColorMap->Colors[saved->RasterBits[i]];
      if (saved->RasterBits[i] != control.TransparentColor)
        screen[i] = colour.Red << 16 | colour.Green << 8 | colour.Blue;
    }
    cairo_surface_t *frame =
        cairo_image_surface_create(CAIRO_FORMAT_RGB24, file->SWidth, file->SHeight);
    memcpy(cairo_image_surface_get_data(frame), screen, size * sizeof *screen);
    cairo_surface_mark_dirty(frame);
    g_ptr_array_add(frames, frame);
  }
  DGifCloseFile(file, NULL);
  return frames;
}

static void assert_shows_step(cairo_surface_t *frame, const SxExport *export, const SxScene *scene,
                              guint64 step) {
  sx_autoshared const SxResult *result = sx_test_result_at(scene, step);
  g_autoptr(cairo_surface_t) still = sx_export_image(export, result, NULL, NULL, NULL);
  g_assert_cmpuint(sx_test_count_differences(frame, still, 40), ==, 0);
}

static void test_png(void) {
  sx_autoshared const SxScene *scene = moons();
  sx_autoshared const SxResult *result = sx_test_result_at(scene, SX_ALL_STEPS);
  SxExport export = sx_export_defaults(&scene->view, 401, 300);
  export.scale = 2;
  g_autoptr(GBytes) bytes = sx_export_still(&export, result, SX_EXPORT_PNG, NULL, NULL, NULL);
  Reader reader = reader_of(bytes);
  g_autoptr(cairo_surface_t) read =
      cairo_image_surface_create_from_png_stream(read_for_cairo, &reader);
  g_assert_cmpint(cairo_image_surface_get_width(read), ==, 802);
  g_autoptr(cairo_surface_t) image = sx_export_image(&export, result, NULL, NULL, NULL);
  g_assert_cmpuint(sx_test_count_differences(read, image, 0), ==, 0);
}

static void test_svg(void) {
  sx_autoshared SxScene *scene = moons();
  SxDataset parts = sx_dataset_parts(scene->data);
  sx_shared_take(&parts.class_names, sx_shared_strings((const char *[]){"<script>", "a & b"}, 2));
  sx_shared_take(&scene->data, sx_dataset_new(&parts));
  sx_autoshared const SxResult *result = sx_test_result_at(scene, SX_ALL_STEPS);
  SxExport export = sx_export_defaults(&scene->view, 600, 400);
  g_autoptr(GBytes) bytes = sx_export_still(&export, result, SX_EXPORT_SVG, NULL, NULL, NULL);

  Reader reader = reader_of(bytes);
  g_autoptr(GMarkupParseContext) parser =
      g_markup_parse_context_new(&(GMarkupParser){0}, 0, NULL, NULL);
  g_assert_true(g_markup_parse_context_parse(parser, (const char *)reader.at, reader.left, NULL));
  g_assert_true(g_markup_parse_context_end_parse(parser, NULL));
  g_assert_cmpuint(count_text(bytes, "<script"), ==, 0);
  g_assert_cmpuint(count_text(bytes, "<image"), ==, 1); /* the field's wash, and nothing else */
  g_assert_cmpuint(count_text(bytes, "stroke-dasharray"), >=, 2);

  export.style.show &= ~SX_SHOW_FIELD;
  g_autoptr(GBytes) bare = sx_export_still(&export, result, SX_EXPORT_SVG, NULL, NULL, NULL);
  g_assert_cmpuint(count_text(bare, "<image"), ==, 0);
}

static void test_caveat(void) {
  sx_autoshared const SxScene *scene = textbook_perceptron();
  SxExport export = sx_export_defaults(&scene->view, 600, 440);
  for (guint64 step = 6; step <= 7; step++) {
    sx_autoshared const SxResult *result = sx_test_result_at(scene, step);
    g_autoptr(cairo_surface_t) image = sx_export_image(&export, result, NULL, NULL, NULL);
    guint noted = 0;
    for (int y = 0; y < 440; y++)
      for (int x = 0; x < 600; x++)
        noted += sx_test_colour_distance(sx_test_pixel(image, x, y), sx_theme_get(0)->note) < 4;
    g_assert_cmpint(noted > 1000, ==, step < 7);
  }
}

static void test_short_run(void) {
  sx_autoshared const SxScene *scene = textbook_perceptron();
  SxExport export = sx_export_defaults(&scene->view, 400, 300);
  g_autoptr(GBytes) gif = sx_export_run(&export, scene, SX_EXPORT_GIF, NULL, NULL, NULL);
  g_autoptr(GPtrArray) frames = play_gif(gif);
  g_assert_cmpuint(frames->len, ==, 8);
  for (guint step = 1; step < frames->len; step++)
    assert_shows_step(frames->pdata[step], &export, scene, step);

  g_autoptr(GBytes) pdf = sx_export_run(&export, scene, SX_EXPORT_PDF, NULL, NULL, NULL);
  g_assert_cmpuint(count_text(pdf, "%PDF-"), ==, 1);
  g_assert_cmpuint(count_text(pdf, "%%EOF"), ==, 1);
}

/* These four points take 277 steps. */
static void test_long_run(void) {
  sx_autoshared const SxScene *scene = sx_test_scene(
      SX_TEST_DATASET({10, 0, 0}, {11, 0, 0}, {12, 0, 1}, {13, 0, 1}), "learner=perceptron");
  SxExport export = sx_export_defaults(&scene->view, 200, 200);
  SxTask task = {0};
  g_autoptr(GBytes) gif = sx_export_run(&export, scene, SX_EXPORT_GIF, NULL, &task, NULL);
  g_autoptr(GPtrArray) frames = play_gif(gif);
  g_assert_cmpuint(frames->len, ==, 100);
  assert_shows_step(frames->pdata[10], &export, scene, 10);
  assert_shows_step(frames->pdata[99], &export, scene, 277);
  g_assert_cmpfloat(task.fraction, >, 0.95);
}

static void assert_refused(GBytes *bytes, GError **error, SxError code) {
  g_assert_null(bytes);
  g_assert_error(*error, SX_ERROR, (int)code);
  g_clear_error(error);
}

static void test_refusals(void) {
  sx_autoshared const SxScene *scene = textbook_perceptron();
  sx_autoshared const SxResult *result = sx_test_result_at(scene, SX_ALL_STEPS);
  SxExport export = sx_export_defaults(&scene->view, 400, 300);
  GError *error = NULL;
  SxTask task = {0};
  sx_task_cancel(&task);
  assert_refused(sx_export_still(&export, result, SX_EXPORT_PDF, NULL, &task, &error), &error,
                 SX_ERROR_CANCELLED);
  assert_refused(sx_export_run(&export, scene, SX_EXPORT_GIF, NULL, &task, &error), &error,
                 SX_ERROR_CANCELLED);
  assert_refused(sx_export_run(&export, scene, SX_EXPORT_SVG, NULL, NULL, &error), &error,
                 SX_ERROR_UNSUPPORTED);

  sx_autoshared const SxScene *wide = sx_test_scene(
      sx_dataset_select_features(scene->data, (const gsize[]){0, 1, 0}, 3), "learner=perceptron");
  assert_refused(sx_export_run(&export, wide, SX_EXPORT_PDF, NULL, NULL, &error), &error,
                 SX_ERROR_UNSUPPORTED);

  export.style.width = SX_EXPORT_MAX_SIDE + 1;
  assert_refused(sx_export_still(&export, result, SX_EXPORT_PNG, NULL, NULL, &error), &error,
                 SX_ERROR_LIMIT);

  SxExportFormat format;
  g_assert_true(sx_export_format_for_name("a.png/Figure.SVG", &format, NULL));
  g_assert_cmpint(format, ==, SX_EXPORT_SVG);
  g_assert_false(sx_export_format_for_name("figure.jpg", &format, NULL));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/export/png", test_png);
  g_test_add_func("/export/svg", test_svg);
  g_test_add_func("/export/caveat", test_caveat);
  g_test_add_func("/export/short-run", test_short_run);
  g_test_add_func("/export/long-run", test_long_run);
  g_test_add_func("/export/refusals", test_refusals);
  return g_test_run();
}
