/* Cold fits. */
#include "engine/data/generator.h"
#include "engine/formats/import.h"
#include "tests/bench/contest.h"
#include "tests/bench/groups.h"
#include "tests/support/machines.h"

#include <math.h>

typedef struct {
  const char *shape;
  gsize count;
  double noise;
  const char *assignments;
} Case;

static SxBenchRow run_case(SxBench *bench, Case item, double at_least) {
  sx_autoshared const SxDataset *data =
      sx_test_shape(item.shape, item.count, item.noise, &bench->random);
  return sx_bench_contest(bench, item.shape, data, item.assignments, at_least);
}

void sx_bench_cold(SxBench *bench) {
  static const Case cases[] = {
      {"moons", 200, 0.25, "C=1 gamma=1"},
      {"moons", 2000, 0.25, "C=1 gamma=1"},
      {"moons", 20000, 0.25, "C=1 gamma=1"},
      {"overlap", 2000, 1, "C=1 gamma=1"},
      {"overlap", 20000, 1, "C=1 gamma=1"},
      {"checkerboard", 2000, 0.05, "C=100 gamma=4"},
      {"checkerboard", 20000, 0.05, "C=100 gamma=4"},
      {"moons", 2000, 0.25, "C=1e4 gamma=1"},
      {"overlap", 2000, 1, "kernel=linear C=1000"},
      {"moons", 2000, 0.25, "kernel=poly C=100 gamma=1"},
  };
  SxBenchRow mean = {"geometric mean", 1, 1, .at_least = 30};
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    SxBenchRow row = run_case(bench, cases[i], 5);
    mean.ours *= pow(row.ours, 1.0 / G_N_ELEMENTS(cases));
    mean.baseline *= pow(row.baseline, 1.0 / G_N_ELEMENTS(cases));
  }
  sx_bench_print(bench, mean);
}

static double time_cost(SxBench *bench, const SxDataset *data, Case item, const char *cost,
                        double *gap) {
  g_autofree char *assignments = g_strconcat(item.assignments, " C=", cost, NULL);
  sx_autoshared const SxProblem *problem = sx_test_problem(data, assignments, bench->pool);
  sx_autoshared const SxSnapshot *snapshot = NULL;
  double seconds = sx_bench_fit(problem, &snapshot);
  *gap = sx_numbers_get(&snapshot->scalars, SX_DUALITY_GAP);
  return seconds;
}

/* The baseline is the engine's own fit at C = 1e4. */
void sx_bench_large_cost(SxBench *bench) {
  static const Case cases[] = {
      {"moons", 200, 0.25, "gamma=1"},          {"moons", 2000, 0.25, "gamma=1"},
      {"moons", 20000, 0.25, "gamma=1"},        {"overlap", 2000, 1, "gamma=1"},
      {"overlap", 20000, 1, "gamma=1"},         {"checkerboard", 2000, 0.05, "gamma=4"},
      {"checkerboard", 20000, 0.05, "gamma=4"}, {"overlap", 2000, 1, "kernel=linear"},
      {"moons", 2000, 0.25, "kernel=poly"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    Case item = cases[i];
    sx_autoshared const SxDataset *data =
        sx_test_shape(item.shape, item.count, item.noise, &bench->random);
    g_autofree char *name = g_strdup_printf("%s %" G_GSIZE_FORMAT " %s, C=1e10 : 1e4", item.shape,
                                            item.count, item.assignments);
    SxBenchRow row = {name, .at_most = 10, .has_gaps = TRUE, .ignores_gaps = TRUE};
    row.ours = time_cost(bench, data, item, "1e10", &row.gap);
    row.baseline = time_cost(bench, data, item, "1e4", &row.baseline_gap);
    sx_bench_print(bench, row);
  }
}

/* Clusters of 100 points on a spiral, each touching its neighbours. */
static const SxDataset *make_clusters(guint n_classes, SxRandom *random) {
  gsize count = (gsize)100 * n_classes;
  g_autofree SxPlanePoint *points = g_new(SxPlanePoint, count);
  g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
  for (guint label = 0; label < n_classes; label++)
    g_ptr_array_add(names, g_strdup_printf("%u", label));
  for (gsize i = 0; i < count; i++) {
    guint label = i % n_classes;
    double radius = 2.2 * sqrt(label + 0.5), angle = 2.4 * label;
    points[i] = (SxPlanePoint){radius * cos(angle) + 0.75 * sx_random_normal(random),
                               radius * sin(angle) + 0.75 * sx_random_normal(random), label};
  }
  return sx_dataset_from_plane(points, count, n_classes, (const char *const *)names->pdata);
}

void sx_bench_wide(SxBench *bench) {
  static const struct {
    gsize dimensions;
    const char *assignments;
  } cases[] = {{4, "gamma=0.25"},
               {10, "gamma=0.1"},
               {30, "gamma=0.033"},
               {100, "gamma=0.01"},
               {30, "kernel=linear"}};
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    sx_autoshared const SxDataset *data =
        sx_test_clouds(3000, cases[i].dimensions, 2, &bench->random);
    g_autofree char *name = g_strdup_printf("%" G_GSIZE_FORMAT " features,", cases[i].dimensions);
    sx_bench_contest(bench, name, data, cases[i].assignments, 3);
  }
  sx_autoshared const SxDataset *clusters = make_clusters(31, &bench->random);
  sx_bench_contest(bench, "31 classes,", clusters, "gamma=0.014", 5);
  sx_bench_contest(bench, "31 classes,", clusters, "gamma=1", 5);
}

void sx_bench_shapes(SxBench *bench) {
  static const Case cases[] = {
      {"moons", 20, 0.25, "C=1"},
      {"spirals", 2000, 0.15, "gamma=2 C=100"},
      {"unbalanced", 5000, 1, "C=10"},
      {"unbalanced", 2000, 2, "kernel=linear"},
      {"separable", 20000, 0.6, "kernel=linear"},
      {"circles", 2000, 0.2, "C=1000"},
      {"moons", 2000, 0.25, "C=1e-3"},
      {"moons", 2000, 0.25, "gamma=1e-4"},
      {"moons", 5000, 0.25, "gamma=100 C=100"},
      {"moons", 2000, 0.25, "gamma=1000"},
      {"moons", 2000, 0.25, "gamma=1e6"},
      {"moons", 2000, 0.25, "kernel=sigmoid"},
      {"moons", 2000, 0.25, "kernel=poly degree=5"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
    run_case(bench, cases[i], 1);
  sx_autoshared const SxDataset *wide = sx_test_clouds(3000, 10, 2, &bench->random);
  sx_bench_contest(bench, "10 features,", wide, "gamma=0.1 C=100", 1);
}

void sx_bench_huge(SxBench *bench) {
  run_case(bench, (Case){"moons", 100000, 0.25, "C=1 gamma=1"}, 1);
}

void sx_bench_files(SxBench *bench) {
  static const struct {
    const char *name, *assignments;
  } cases[] = {
      {"plane/fourclass_scale", "C=10 gamma=4"},
      {"plane/synth.tr", "C=1 gamma=2"},
      {"plane/synth.tr", "kernel=linear C=10"},
      {"plane/banana.dat", "C=10 gamma=1"},
      {"plane/ex2data2.txt", "gamma=2"},
      {"plane/mlia_ch06_testSet.txt", "kernel=linear"},
      {"plane/Social_Network_Ads.csv", "gamma=1e-9"},
      {"plane/3-spiral.arff", "gamma=0.01"},
      {"plane/flame.arff", "gamma=0.05"},
      {"plane/R15.arff", "gamma=0.05"},
      {"plane/D31.arff", "gamma=0.01"},
      {"wide/wdbc.data", "gamma=2e-6"},
      {"wide/heart_scale", "gamma=0.077"},
      {"wide/svmguide1", "gamma=0.25"},
      {"wide/svmguide1", "gamma=1e-4"},
      {"wide/svmguide3", "C=128 gamma=0.125"},
      {"untidy/transfusion_title_line.txt", "gamma=5e-7"},
  };
  const char *folder = g_getenv("SEPARATRIX_SAMPLES");
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(GFile) file = folder ? g_file_new_build_filename(folder, cases[i].name, NULL) : NULL;
    sx_autoshared const SxImport *import = file ? sx_import_file(file, NULL, NULL, NULL) : NULL;
    if (import && import->data)
      sx_bench_contest(bench, strchr(cases[i].name, '/') + 1, import->data, cases[i].assignments,
                       1);
    else
      g_print("%s is not under $SEPARATRIX_SAMPLES\n", cases[i].name);
  }
}
