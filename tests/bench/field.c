/* The field with its contours against LIBSVM asked at every pixel, and whole frames. */
#include "tests/bench/groups.h"

#include "engine/pipeline/run.h"
#include "tests/support/contours.h"
#include "tests/support/fixtures.h"
#include "tests/support/oracle.h"
#include "ui/render/theme.h"

#define WIDTH 1920
#define HEIGHT 1080
/* LIBSVM's time is the same at every pixel, so it is measured on one in this many. */
#define PIXEL_SAMPLING 101

typedef struct {
  const SxResult *result;
  SxViewport viewport;
  SxPool *pool;
  SxPlotStyle style;
  cairo_surface_t *image;
  const SxOracle *oracle;
} Job;

static const SxResult *train(SxBench *bench, const char *shape, gsize count, double noise,
                             const char *assignments) {
  sx_autoshared const SxDataset *data =
      sx_generate(sx_generator_find(shape), count, noise, sx_random_bits(&bench->random));
  SxParams params = sx_test_params(assignments);
  sx_autoshared const SxSettings *settings = sx_settings_resolve(&params, data, TRUE);
  g_autoptr(SxRun) run = sx_run_new(data, settings, SX_RUN_FASTEST, NULL, bench->pool);
  sx_run_finish(run, NULL, NULL);
  return sx_run_result(run);
}

static const SxFrame *compute(const Job *job) {
  return sx_frame_compute(job->result, &job->viewport, job->pool, NULL);
}

static void compute_only(gpointer job) {
  sx_shared_unref(compute(job));
}

static void compute_and_paint(gpointer data) {
  const Job *job = data;
  sx_autoshared const SxFrame *frame = compute(job);
  sx_plot_paint(job->image, frame, &job->style, job->pool);
}

static void ask_libsvm(gpointer data) {
  const Job *job = data;
  for (guint pixel = 0; pixel < WIDTH * HEIGHT; pixel += PIXEL_SAMPLING) {
    guint line = pixel / WIDTH;
    sx_oracle_score(job->oracle, (const double[]){sx_viewport_to_x(&job->viewport, pixel % WIDTH),
                                                  sx_viewport_to_y(&job->viewport, line)});
  }
}

/* The greatest distance either way between the drawn contours and the exact ones. */
static double contour_error(const Job *job) {
  sx_autoshared const SxFrame *frame = compute(job);
  const SxField *field = frame->field;
  double worst = 0;
  for (int level = -1; level <= 1; level++) {
    SxTestCurveError error = sx_test_curve_error(
        &(SxTestTruth){job->result->model->predictor, &job->viewport, NULL, level},
        level == 0 ? field->boundary : field->margins[level > 0], 6, 0);
    worst = MAX(worst, MAX(error.stray, error.missed));
  }
  return worst;
}

static void measure_field(SxBench *bench, const SxResult *result) {
  g_autoptr(SxOracle) oracle = sx_oracle_new(result->snapshot->problem, (SxOracleOptions){0});
  Job job = {result, sx_viewport_fit(sx_bounds_around(result->data), NULL, 0, 0, WIDTH, HEIGHT),
             bench->pool, .oracle = oracle};
  sx_bench_print(bench, (SxBenchRow){"field and contours, moons 2000",
                                     sx_bench_time(compute_only, &job, 20, 1),
                                     PIXEL_SAMPLING * sx_bench_time(ask_libsvm, &job, 3, 1),
                                     .at_least = 2000});
  sx_bench_print(bench,
                 (SxBenchRow){"contour error", contour_error(&job), 0.5, "px", .at_most = 1});
}

/* Against the time that a 60 Hz screen gives a frame. */
static void measure_frame(SxBench *bench, const char *name, const SxResult *result) {
  g_autoptr(cairo_surface_t) image = cairo_image_surface_create(CAIRO_FORMAT_RGB24, WIDTH, HEIGHT);
  Job job = {result, .pool = bench->pool, .image = image,
             .style = {WIDTH, HEIGHT, .show = SX_SHOW_DEFAULT, .interactive = TRUE}};
  job.viewport = sx_plot_viewport(&job.style, sx_bounds_around(result->data), NULL);
  g_autofree char *title =
      g_strdup_printf("compute, paint: %s, %zu SVs", name, result->n_free + result->n_bounded);
  sx_bench_print(bench, (SxBenchRow){title, sx_bench_time(compute_and_paint, &job, 30, 1), 1.0 / 60,
                                     .at_most = 1});
}

void sx_bench_field(SxBench *bench) {
  sx_autoshared const SxResult *moons = train(bench, "moons", 2000, 0.25, "C=1 gamma=1");
  measure_field(bench, moons);
  measure_frame(bench, "moons 2000", moons);
  sx_autoshared const SxResult *blobs = train(bench, "five-blobs", 2000, 0.9, "C=1");
  measure_frame(bench, "five blobs 2000", blobs);
  sx_autoshared const SxResult *crowd = train(bench, "moons", 100000, 0.35, "C=1 gamma=1");
  measure_frame(bench, "moons 100000", crowd);
}
