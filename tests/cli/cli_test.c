/* The real program, as a script would use it. */
#include "engine/formats/json.h"
#include "tests/formats/scratch.h"

#include <math.h>
#include <string.h>

#define XOR "x,y,class\n0,0,yes\n1,1,yes\n0,1,no\n1,0,no\n"
#define DOCUMENT SX_TEST_FOLDER "/version-1.separatrix"

typedef struct {
  char *out, *err;
} Output;

static void output_clear(Output *output) {
  g_free(output->out);
  g_free(output->err);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Output, output_clear)

static void put(const char *name, const char *text) {
  g_object_unref(sx_scratch_file(name, text));
}

static Output run(const char *line, int expected_status) {
  g_autofree char *program = g_shell_quote(SX_CLI);
  g_autofree char *command = g_strjoin(" ", program, line, NULL);
  g_auto(GStrv) arguments = NULL;
  g_assert_true(g_shell_parse_argv(command, NULL, &arguments, NULL));
  Output output = {0};
  int status = sx_run_program((const char *const *)arguments, &output.out, &output.err);
  if (status != expected_status)
    g_error("“%s” gave status %d, not %d: %s", line, status, expected_status, output.err);
  g_assert_null(strchr(output.err, '\r'));
  return output;
}

static void assert_prints(const char *line, const char *part) {
  g_auto(Output) output = run(line, 0);
  sx_assert_contains(output.out, part);
}

static void assert_complains(const char *line, int status, const char *part) {
  g_auto(Output) output = run(line, status);
  sx_assert_contains(output.err, part);
}

static json_t *train(const char *options, int status) {
  g_autofree char *line = g_strconcat("train --json ", options, NULL);
  g_auto(Output) output = run(line, status);
  json_t *report = json_loads(output.out, 0, NULL);
  g_assert_true(json_is_object(report));
  return report;
}

static double number(const json_t *report, const char *key) {
  g_assert_true(json_is_number(json_object_get(report, key)));
  return json_number_value(json_object_get(report, key));
}

static void assert_plane(const char *options, double w1, double w2, double b) {
  g_autoptr(SxJson) report = train(options, 0);
  const json_t *w = json_object_get(report, "w");
  g_assert_cmpfloat_with_epsilon(json_number_value(json_array_get(w, 0)), w1, 1e-3);
  g_assert_cmpfloat_with_epsilon(json_number_value(json_array_get(w, 1)), w2, 1e-3);
  g_assert_cmpfloat_with_epsilon(number(report, "b"), b, 1e-3);
}

static void assert_same_scores(const char *one, const char *other, double tolerance) {
  g_auto(GStrv) ones = g_strsplit_set(one, ",\n", -1);
  g_auto(GStrv) others = g_strsplit_set(other, ",\n", -1);
  g_assert_cmpuint(g_strv_length(ones), ==, g_strv_length(others));
  for (guint i = 0; ones[i]; i++) {
    if (i < 2 || i % 2 == 0)
      g_assert_cmpstr(ones[i], ==, others[i]);
    else
      g_assert_cmpfloat_with_epsilon(g_ascii_strtod(ones[i], NULL), g_ascii_strtod(others[i], NULL),
                                     tolerance);
  }
}

static void assert_scores(const char *expected) {
  g_autofree char *scores = sx_scratch_read("scores.csv");
  assert_same_scores(scores, expected, 1e-3);
}

static void test_help_and_lists(void) {
  assert_prints("--version", "separatrix-cli " SX_VERSION "\n");
  assert_prints("--help", "predict MODEL DATA");
  assert_prints("train --help", "--coef0");
  assert_prints("list", "* c-svm");
  assert_prints("list --json", "\"sigmoid\"");
}

static void test_bad_usage(void) {
  assert_complains("", 2, "Usage");
  assert_complains("fly", 2, "“fly”");
  assert_complains("train", 2, "train DATA");
  assert_complains("train a b", 2, "train DATA");
  assert_complains("train a --colour red", 2, "--colour");
  assert_complains("render a", 2, "-o");
}

static void test_bad_input(void) {
  put("xor.csv", XOR);
  put("one.csv", "1,2,a\n3,4,a\n");
  put("latin.csv", "1,2,\xE9\n3,4,a\n");
  assert_complains("train absent.csv", 1, "absent.csv");
  assert_complains("train one.csv", 1, "one class");
  assert_complains("train latin.csv", 1, "--encoding");
  assert_prints("train latin.csv --encoding Windows-1252", "é");
  assert_complains("train xor.csv --kernel cubic", 1, "linear, poly, rbf, sigmoid");
  assert_complains("train xor.csv -C -1", 1, "C must be");
  assert_complains("train xor.csv --degree 2", 1,
                   "--degree does not apply to --learner c-svm --kernel rbf");
  assert_complains("train xor.csv --seed 2", 0, "--seed has no effect");
  assert_complains("train xor.csv --positive maybe", 1, "“no” or “yes”");
  assert_complains("train xor.csv --scores ./xor.csv", 1, "is an input");
  assert_complains("train xor.csv --model nowhere/model", 1, "Could not write");
  assert_complains("train xor.csv --learner perceptron --libsvm-model out", 1, "“perceptron”");
  assert_complains("predict xor.csv xor.csv", 1, "not a Separatrix model");
}

static void test_textbook_three_points(void) {
  put("three.csv", "3,3,1\n4,3,1\n1,1,-1\n");
  g_autoptr(SxJson) report = train("-C 100 three.csv --kernel linear --tol 1e-9", 0);
  g_assert_cmpstr(json_string_value(json_object_get(report, "status")), ==, "converged");
  g_assert_cmpfloat(number(report, "points"), ==, 3);
  g_assert_cmpfloat(number(report, "features"), ==, 2);
  g_assert_cmpfloat(number(report, "train_accuracy"), ==, 1);
  g_assert_cmpfloat(number(report, "support_vectors"), ==, 2);
  g_assert_cmpfloat_with_epsilon(number(report, "dual_objective"), 0.25, 1e-9);
  g_assert_cmpfloat_with_epsilon(number(report, "margin_width"), 2 * sqrt(2), 1e-6);
  g_assert_null(json_object_get(report, "test_accuracy"));
  assert_plane("three.csv --kernel linear -C 100", 0.5, 0.5, -2);
  assert_plane("three.csv --learner perceptron", 1, 1, -3);
  assert_prints("train three.csv --test three.csv", "(3 of 3, from three.csv)");
}

static void test_options_in_any_order(void) {
  put("xor.csv", XOR);
  g_autoptr(SxJson) report =
      train("--degree 2 --coef0 -0 xor.csv --kernel poly --learner c-svm", 0);
  g_assert_cmpfloat(number(json_object_get(report, "parameters"), "degree"), ==, 2);
}

static void test_not_converging(void) {
  put("xor.csv", XOR);
  g_autoptr(SxJson) report = train("xor.csv --max-steps 40 --learner perceptron --model model", 3);
  g_assert_cmpstr(json_string_value(json_object_get(report, "status")), !=, "converged");
  g_assert_cmpuint(json_array_size(json_object_get(report, "warnings")), >, 0);
  assert_complains("predict model xor.csv", 0, "not converged");
}

static void test_sign_ignores_row_order(void) {
  put("rows.csv", "-1,0,0\n1,0,1\n");
  put("swapped.csv", "1,0,1\n-1,0,0\n");
  assert_plane("rows.csv --kernel linear", 1, 0, 0);
  assert_plane("swapped.csv --kernel linear", 1, 0, 0);
  assert_plane("swapped.csv --kernel linear --positive 0 --libsvm-model svm", -1, 0, 0);
  g_autofree char *model = sx_scratch_read("svm");
  sx_assert_contains(model, "\nlabel 1 0\n");
}

static void test_default_gamma_suits_any_units(void) {
  put("far.csv", "0,0,1\n0,1000,1\n1000,0,-1\n1000,1000,-1\n");
  put("queries.csv", "100,500,1\n900,500,-1\n");
  json_decref(train("far.csv --test queries.csv --scores scores.csv", 0));
  assert_scores("label,score\n1,0.949\n-1,-0.949\n");
}

/* The second feature is constant but for rounding, and the test file has no range of its own. */
static void test_scaling_comes_from_training_rows(void) {
  put("train", "-1 1:0 2:0.1\n-1 1:0 2:0.1\n1 1:4 2:0.1\n");
  put("test", "1 1:5 2:7\n");
  json_decref(
      train("train --test test --kernel linear -C 100 --scale standard --scores scores.csv", 0));
  assert_scores("label,score\n1,1.5\n");
}

static void test_predictions_use_the_users_labels(void) {
  put("train", "1.2 1:1\n1.7 1:2\n2.5 1:3\n");
  json_decref(train("train -C 100 --scores scores.csv", 0));
  assert_scores("label,score\n1.2,\n1.7,\n2.5,\n");
}

static void test_plane_is_in_the_users_units(void) {
  put("offset.csv", "100,0,-1\n102,0,1\n");
  assert_plane("offset.csv --kernel linear -C 100 --scale standard", 1, 0, -101);
}

static void test_saved_model_predicts_the_same(void) {
  put("xor.csv", XOR);
  put("test.csv", "class,y,x\nyes,0.1,0.2\nno,0.9,0.3\n");
  put("bare.csv", "0.2 0.1\n0.3 0.9\n");
  json_decref(train(
      "xor.csv --test test.csv --gamma 2 -C 10 --scale standard --model model --scores scores.csv",
      0));
  g_autofree char *scores = sx_scratch_read("scores.csv");
  sx_assert_contains(scores, "label,score\nyes,0.");
  g_auto(Output) labelled = run("predict model test.csv", 0);
  g_auto(Output) bare = run("predict model bare.csv", 0);
  assert_same_scores(labelled.out, scores, 1e-12);
  assert_same_scores(bare.out, scores, 1e-12);
}

static void test_scores_to_a_log(void) {
  put("xor.csv", XOR);
  put("log", "earlier\n");
  const char *script = "cat xor.csv | \"$0\" train /dev/stdin --scores /dev/stdout >> log";
  g_assert_cmpint(sx_run_program((const char *[]){"sh", "-c", script, SX_CLI, NULL}, NULL, NULL),
                  ==, 0);
  g_autofree char *log = sx_scratch_read("log");
  sx_assert_contains(log, "earlier\nlabel,score\nyes,");
  sx_assert_contains(log, "Converged");
}

static void test_documents(void) {
  g_autofree char *text = sx_scratch_read(DOCUMENT);
  put("saved", text);
  assert_plane("saved --model model", 1, 0, -101);
  assert_plane("saved -C 0.25", 0.5, 0, -50.5);
  assert_prints("train saved --columns age", "1: age");
  g_auto(Output) output = run("predict model saved", 0);
  assert_same_scores(output.out, "label,score\nno,-1\n是,1\n是,2\n", 1e-6);
}

static void test_pictures(void) {
  static const char *const kinds[][2] = {
      {"png", "\x89PNG"}, {"svg", "<?xml"}, {"pdf", "%PDF"}, {"gif", "GIF89a"}};
  put("xor.csv", XOR);
  for (gsize i = 0; i < G_N_ELEMENTS(kinds); i++) {
    g_autofree char *name = g_strconcat("out.", kinds[i][0], NULL);
    g_autofree char *line = g_strconcat("render xor.csv --size 320x240 -o ", name, NULL);
    g_auto(Output) output = run(line, 0);
    g_autofree char *bytes = sx_scratch_read(name);
    g_assert_true(g_str_has_prefix(bytes, kinds[i][1]));
  }
  g_autofree char *result = sx_scratch_read("out.svg");
  sx_assert_contains(result, "viewBox=\"0 0 320 240\"");
  g_auto(Output) output = run("render xor.csv --size 320x240 -o out.svg --step 1 --view canvas", 0);
  g_autofree char *step = sx_scratch_read("out.svg");
  g_assert_cmpstr(step, !=, result);

  put("wide.csv", "u,v,w,class\n1,2,3,a\n4,6,5,b\n");
  assert_complains("render wide.csv -o out.svg", 0, "“u” and “v”, the first two of 3");
  assert_complains("render xor.csv -o out.bmp", 1, "png");
  assert_complains("render xor.csv -o out.png --size 5x5", 1, "--size");
}

/* Objectives and counts are LIBSVM's; the svmguide counts are also in Hsu, Chang and Lin's guide.
 */
static void test_published_results(void) {
  static const struct {
    const char *data, *test, *options;
    double objective, n_correct;
  } rows[] = {
      {"plane/fourclass_scale", NULL, "--scale none -C 10 --gamma 4", 207.1352, 862},
      {"plane/synth.tr", "plane/synth.te", "--scale none --gamma 2", 87.5192, 908},
      {"plane/synth.tr", "plane/synth.te", "--scale none --kernel linear -C 10", 901.9073, 896},
      {"plane/banana.dat", NULL, "--scale none -C 10 --gamma 1", 11488.51, 4808},
      {"wide/heart_scale", NULL, "--scale none --gamma 0.07692307692307693", 100.8773, 234},
      {"wide/svmguide1", "wide/svmguide1.t", "--scale none --gamma 0.25", 1061.529, 2677},
      {"wide/svmguide1", "wide/svmguide1.t", "--scale minmax -C 2 --gamma 2", 595.596, 3875},
      {"wide/svmguide3", "wide/svmguide3.t", "--scale minmax -C 128 --gamma 0.125", 36408.8, 36},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(rows); i++) {
    g_autofree char *data = sx_test_sample(rows[i].data);
    g_autofree char *test = data && rows[i].test ? sx_test_sample(rows[i].test) : NULL;
    if (!data || (rows[i].test && !test))
      return;
    g_autofree char *options =
        g_strdup_printf("'%s' --tol 1e-6 %s %s%s%s", data, rows[i].options, test ? "--test '" : "",
                        test ? test : "", test ? "'" : "");
    g_autoptr(SxJson) report = train(options, 0);
    g_assert_cmpfloat_with_epsilon(number(report, "dual_objective") / rows[i].objective, 1, 1e-5);
    double n_correct = test ? number(report, "test_accuracy") * number(report, "test_points")
                            : number(report, "train_accuracy") * number(report, "points");
    g_assert_cmpfloat(fabs(round(n_correct) - rows[i].n_correct), <=, 1);
  }
}

static void test_trace(void) {
  put("three.csv", "x,y,class\n3,3,yes\n4,3,yes\n1,1,no\n");
  assert_prints("train three.csv --learner perceptron --trace steps.jsonl", "7 steps");
  g_autofree char *text = sx_scratch_read("steps.jsonl");
  g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
  g_assert_cmpuint(g_strv_length(lines), ==, 8);
  sx_assert_contains(lines[3], "{\"step\":4,\"points\":[3],\"w\":[0,0],\"b\":-2,");

  put("many.csv", "x,y,class\n0,0,a\n2,0,\"b\"\"\"\n0,2,c\n");
  assert_complains("train many.csv --kernel linear --trace steps.jsonl", 0, "--solver smo");
  g_autofree char *pairs = sx_scratch_read("steps.jsonl");
  g_autoptr(SxJson) first = json_loads(pairs, JSON_DISABLE_EOF_CHECK, NULL);
  g_assert_cmpstr(json_string_value(json_array_get(json_object_get(first, "classes"), 1)), ==,
                  "b\"");
  g_assert_cmpfloat(number(first, "dual_objective"), ==, 0.5);
  g_assert_cmpfloat(number(json_object_get(first, "numbers"), "curvature"), ==, 4);
  assert_complains("train three.csv --trace three.csv", 1, "three.csv");
}

static void test_solvers(void) {
  put("xor.csv", XOR);
  g_autoptr(SxJson) report = train("xor.csv --solver keerthi", 0);
  g_assert_cmpfloat(number(report, "kernel_evaluations"), ==, 2 * 4 * number(report, "steps"));
  assert_complains("train xor.csv --solver incremental --batch 2", 0, "approximate");
  g_autoptr(SxJson) squared = train("xor.csv --solver direct", 0);
  g_assert_null(json_object_get(squared, "duality_gap"));
  assert_complains("train xor.csv --solver direct --kernel sigmoid", 1, "“direct” cannot");
}

int main(int argc, char **argv) {
  sx_scratch_init(&argc, &argv);
  g_test_add_func("/cli/help-and-lists", test_help_and_lists);
  g_test_add_func("/cli/bad-usage", test_bad_usage);
  g_test_add_func("/cli/bad-input", test_bad_input);
  g_test_add_func("/cli/textbook-three-points", test_textbook_three_points);
  g_test_add_func("/cli/options-in-any-order", test_options_in_any_order);
  g_test_add_func("/cli/not-converging", test_not_converging);
  g_test_add_func("/cli/sign-ignores-row-order", test_sign_ignores_row_order);
  g_test_add_func("/cli/default-gamma-suits-any-units", test_default_gamma_suits_any_units);
  g_test_add_func("/cli/scaling-comes-from-training-rows", test_scaling_comes_from_training_rows);
  g_test_add_func("/cli/predictions-use-the-users-labels", test_predictions_use_the_users_labels);
  g_test_add_func("/cli/plane-is-in-the-users-units", test_plane_is_in_the_users_units);
  g_test_add_func("/cli/saved-model-predicts-the-same", test_saved_model_predicts_the_same);
  g_test_add_func("/cli/scores-to-a-log", test_scores_to_a_log);
  g_test_add_func("/cli/trace", test_trace);
  g_test_add_func("/cli/solvers", test_solvers);
  g_test_add_func("/cli/documents", test_documents);
  g_test_add_func("/cli/pictures", test_pictures);
  g_test_add_func("/cli/published-results", test_published_results);
  return sx_scratch_run();
}
