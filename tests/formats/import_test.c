/* Options, second files, limits and the published tables. */
#include "engine/base/error.h"
#include "tests/formats/scratch.h"

#include <string.h>
#include <unistd.h>

#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

static void assert_refused(const char *text, const SxImportOptions *options, int code,
                           const char *part) {
  g_autoptr(GError) error = NULL;
  sx_autoshared const SxImport *import = sx_import_text(text, options, NULL, &error);
  const GError *problem = import ? import->problem : error;
  g_assert_error(problem, SX_ERROR, code);
  sx_assert_contains(problem->message, part);
}

static void test_chosen_columns(void) {
  const char *table = "u,v,w,kind\n1,2,0,a\n3,4,1,b\n";
  sx_autoshared const SxImport *by_name =
      sx_import_text(table, &(SxImportOptions){"W", NAMES("v", "u")}, NULL, NULL);
  sx_assert_import(by_name, "v u | 0 1 | 2 1 0; 4 3 1", NULL);
  sx_autoshared const SxImport *by_number =
      sx_import_text("a,1,2,3\nb,4,5,6\n", &(SxImportOptions){"1", NAMES("3", "4")}, NULL, NULL);
  sx_assert_import(by_number, "x₂ x₃ | a b | 2 3 a; 5 6 b", NULL);
  g_assert_cmpint(by_number->columns[1].role, ==, SX_COLUMN_NOT_CHOSEN);

  assert_refused(table, &(SxImportOptions){"z"}, SX_ERROR_PARAMETER, "“u”, “v”, “w”, “kind”");
  assert_refused(table, &(SxImportOptions){NULL, NAMES("kind")}, SX_ERROR_PARAMETER, "numbers");
  assert_refused(table, &(SxImportOptions){NULL, NAMES("u", "1")}, SX_ERROR_PARAMETER, "twice");
  assert_refused(table, &(SxImportOptions){"u", NAMES("u")}, SX_ERROR_PARAMETER, "both");
}

static void test_failed_guess_keeps_the_preview(void) {
  sx_autoshared const SxImport *import =
      sx_import_text("u,v,w\n.1,.2,.3\n.4,.5,.6\n.7,.8,.9\n", NULL, NULL, NULL);
  g_assert_error(import->problem, SX_ERROR, SX_ERROR_NO_LABEL);
  g_assert_null(import->data);
  g_assert_cmpuint(import->n_columns, ==, 3);
  g_assert_cmpuint(import->n_preview_rows, ==, 3);
  g_assert_true(import->columns[2].is_numeric);
}

static void test_nothing_to_read(void) {
  assert_refused(" \n\n", NULL, SX_ERROR_DATA, "no rows");
  assert_refused("x,y,class\n", NULL, SX_ERROR_DATA, "no rows");
  assert_refused("colour,class\nred,a\nblue,b\n", NULL, SX_ERROR_DATA, "no column of numbers");
  assert_refused("1，2，a\n3，4，b\n", NULL, SX_ERROR_DATA, "do not fall into columns");
  assert_refused("1 1:1,5 2:2\n", NULL, SX_ERROR_DATA, "Line 1: “1,5”");
  assert_refused("@relation r\n@attribute x real\n", NULL, SX_ERROR_DATA, "@data");
  assert_refused("1,2,a\n3,4,\xE9\n", NULL, SX_ERROR_ENCODING, "Line 2");
}

static void test_pasted_cells(void) {
  SxImportOptions options = {.fallback_class = "B"};
  sx_autoshared const SxImport *bare = sx_import_text("1,5\t0\n3\t1\n", &options, NULL, NULL);
  sx_assert_import(bare, "x₁ x₂ | B | 1.5 0 B; 3 1 B", NULL);
  sx_autoshared const SxImport *labelled = sx_import_text("1\t2\tA\n", &options, NULL, NULL);
  sx_assert_import(labelled, "x₁ x₂ | A | 1 2 A", NULL);
}

static const SxImport *join(const char *training, const char *tests) {
  sx_autoshared const SxImport *first = sx_import_text(training, NULL, NULL, NULL);
  g_autoptr(GFile) file = sx_scratch_file("tests", tests);
  return sx_import_test_rows(file, first->data, NULL, NULL, NULL);
}

static void test_second_file(void) {
#define NAMED "x,y,kind\n1,2,a\n3,4,b\n"
#define BOTH "x y | a b | 1 2 a; 3 4 b; "
#define SPARSE "+1 1:1 2:2\n-1 1:3 2:4\n"
#define SPARSE_BOTH "x₁ x₂ | -1 +1 | 1 2 +1; 3 4 -1; "
  static const char *const cases[][4] = {
      {NAMED, "kind,y,x\nb,6,5\n", BOTH "5 6 b*"},
      {NAMED, "y,z,x,kind\n6,0,5,b\n", BOTH "5 6 b*", "“z” was left out"},
      {NAMED, "5 6 b\n", BOTH "5 6 b*"},
      {NAMED, "3,5,6,b\n4,7,8,a\n", BOTH "5 6 b*; 7 8 a*", "ids"},
      {NAMED, "u,v,kind\n5,6,b\n", BOTH "5 6 b*", "taken in order"},
      {NAMED, "b 1:5\n", BOTH "5 0 b*"},
      {NAMED, "5,6,c\n", "x y | a b c | 1 2 a; 3 4 b; 5 6 c*", "Class “c” is not in the training"},
      {SPARSE, "1.0 1:5\n", SPARSE_BOTH "5 0 +1*"},
      {SPARSE, "-1 2:6 3:7\n", SPARSE_BOTH "0 6 -1*", "“3” was left out"},
      {SPARSE, "-1,5,6\n", SPARSE_BOTH "5 6 -1*"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_test_message("%s", cases[i][1]);
    sx_autoshared const SxImport *import = join(cases[i][0], cases[i][1]);
    sx_assert_import(import, cases[i][2], cases[i][3]);
  }
  for (const char *const *misfit = NAMES("y,z,kind\n5,6,b\n", "5,b\n"); *misfit; misfit++) {
    sx_autoshared const SxImport *import = join(NAMED, *misfit);
    g_assert_error(import->problem, SX_ERROR, SX_ERROR_DATA);
    sx_assert_contains(import->problem->message, "“x”, “y”");
  }
}

static void test_queries(void) {
  sx_autoshared const SxResult *result = sx_train_text("x,y,kind\n1,2,0\n3,4,1\n", "");
  for (const char *const *text =
           NAMES("5,1\n", "5,1,0\n", "0,5,1\n", "y,x,class\n1,5,\n", "1:5 2:1\n");
       *text; text++) {
    g_test_message("%s", *text);
    g_autoptr(GFile) file = sx_scratch_file("queries", *text);
    SxImportOptions options = {.label = **text == '0' ? "1" : NULL};
    sx_autoshared const SxImport *import =
        sx_import_queries(file, result->model, &options, NULL, NULL);
    g_assert_no_error(import->problem);
    g_assert_cmpmem(import->data->values, import->data->n_rows * 2 * sizeof(double),
                    ((double[]){5, 1}), 2 * sizeof(double));
  }
}

static char *repeat(const char *piece, gsize count, const char *end) {
  GString *text = g_string_new(NULL);
  for (gsize i = 0; i < count; i++)
    g_string_append(text, piece);
  return g_string_free(g_string_append(text, end), FALSE);
}

static void test_limits(void) {
  g_autofree char *widest = repeat("5,", SX_MAX_FEATURES, "a\n");
  sx_autoshared const SxImport *import = sx_import_text(widest, NULL, NULL, NULL);
  g_assert_cmpuint(import->data->n_features, ==, SX_MAX_FEATURES);
  g_autofree char *wider = g_strconcat("5,", widest, NULL), *far_wider = repeat("5,", 50000, "a\n");
  assert_refused(wider, NULL, SX_ERROR_LIMIT, "20,000");
  assert_refused(far_wider, NULL, SX_ERROR_LIMIT, "20,000");
  assert_refused("1 99999999999999999999:1\n", NULL, SX_ERROR_LIMIT, "20,000");
  g_autofree char *cells = repeat("1 20000:1\n", 5001, ""),
                  *rows = repeat("1 1:1\n", SX_MAX_ROWS + 1, "");
  assert_refused(cells, NULL, SX_ERROR_LIMIT, "100,000,000");
  assert_refused(rows, NULL, SX_ERROR_LIMIT, "1,000,000");

  g_autofree char *endless = g_strnfill(5000000, '7');
  assert_refused(endless, NULL, SX_ERROR_LIMIT, "Line 1 is longer");

  g_autoptr(GString) classes = g_string_new(NULL);
  for (guint i = 0; i <= SX_MAX_CLASSES; i++)
    g_string_append_printf(classes, "%u 1:1\n", i);
  assert_refused(classes->str, NULL, SX_ERROR_LIMIT, "By line 65");

  g_autoptr(GFile) file = sx_scratch_file("hollow", "");
  g_assert_no_errno(truncate("hollow", 1000000001));
  g_autoptr(GError) error = NULL;
  g_assert_null(sx_import_file(file, NULL, NULL, &error));
  g_assert_error(error, SX_ERROR, SX_ERROR_LIMIT);
}

static void test_many_faults_make_few_notes(void) {
  g_autoptr(GString) text = g_string_new("x,y,class\n");
  for (guint i = 0; i < 5000; i++)
    g_string_append_printf(text, "1,2,a\n3,4,b\n5,6,\nw%u,6,a\n", i);
  sx_autoshared const SxImport *import = sx_import_text(text->str, NULL, NULL, NULL);
  g_assert_cmpuint(import->data->n_rows, ==, 10000);
  g_assert_cmpuint(g_strv_length((GStrv)import->notes), <, 40);
  sx_assert_contains(import->notes[0], "5000 lines were left out (4, 8, 12, ");
}

static void test_progress_and_cancelling(void) {
  SxTask task = {0};
  sx_shared_unref(sx_import_text("1,2,a\n3,4,b\n", NULL, &task, NULL));
  g_assert_cmpfloat(task.fraction, ==, 1);
  sx_task_cancel(&task);
  g_autoptr(GError) error = NULL;
  g_assert_null(sx_import_text("1,2,a\n3,4,b\n", NULL, &task, &error));
  g_assert_error(error, SX_ERROR, SX_ERROR_CANCELLED);
}

static void test_published_tables(void) {
  static const struct {
    const char *name;
    gsize n_rows, n_features, n_classes;
  } tables[] = {
      {"plane/fourclass_scale", 862, 2, 2},
      {"plane/banana.dat", 5300, 2, 2},
      {"plane/synth.tr", 250, 2, 2},
      {"plane/synth.te", 1000, 2, 2},
      {"plane/ex2data2.txt", 118, 2, 2},
      {"plane/mlia_ch06_testSet.txt", 100, 2, 2},
      {"plane/Social_Network_Ads.csv", 400, 2, 2},
      {"plane/西瓜数据集3.0α.csv", 17, 2, 2},
      {"plane/3-spiral.arff", 312, 2, 3},
      {"plane/flame.arff", 240, 2, 2},
      {"plane/R15.arff", 600, 2, 15},
      {"plane/D31.arff", 3100, 2, 31},
      {"wide/iris.arff", 150, 4, 3},
      {"wide/iris.data", 150, 4, 3},
      {"wide/iris_R_write.csv", 150, 4, 3},
      {"wide/penguins.csv", 342, 5, 3},
      {"wide/wdbc.data", 569, 30, 2},
      {"wide/heart_scale", 270, 13, 2},
      {"wide/svmguide1", 3089, 4, 2},
      {"wide/svmguide1.t", 4000, 4, 2},
      {"wide/svmguide3", 1243, 22, 2},
      {"wide/svmguide3.t", 41, 22, 1},
      {"untidy/iris_label_first.csv", 150, 4, 3},
      {"untidy/iris_pandas_index.csv", 150, 4, 3},
      {"untidy/iris_training_space_decimal_comma.txt", 120, 4, 3},
      {"untidy/iris_two_header_rows_semicolon.csv", 150, 4, 3},
      {"untidy/watermelon3_bom_crlf.csv", 17, 2, 2},
      {"untidy/watermelon3_gbk.csv", 17, 2, 2},
      {"untidy/watermelon_tabs_named_csv.csv", 17, 2, 2},
      {"untidy/transfusion_title_line.txt", 748, 4, 2},
      {"untidy/QM_semicolon_decimal_comma.csv", 6, 2, 2},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(tables); i++) {
    g_autofree char *path = sx_test_sample(tables[i].name);
    if (!path)
      return;
    g_test_message("%s", tables[i].name);
    g_autoptr(GFile) file = g_file_new_for_path(path);
    SxImportOptions options = {.encoding = strstr(tables[i].name, "gbk") ? "GB18030" : NULL};
    sx_autoshared const SxImport *import = sx_import_file(file, &options, NULL, NULL);
    g_assert_no_error(import->problem);
    g_assert_cmpuint(import->data->n_rows, ==, tables[i].n_rows);
    g_assert_cmpuint(import->data->n_features, ==, tables[i].n_features);
    g_assert_cmpuint(import->data->n_classes, ==, tables[i].n_classes);
  }
}

int main(int argc, char **argv) {
  sx_scratch_init(&argc, &argv);
  g_test_add_func("/import/chosen-columns", test_chosen_columns);
  g_test_add_func("/import/failed-guess-keeps-the-preview", test_failed_guess_keeps_the_preview);
  g_test_add_func("/import/nothing-to-read", test_nothing_to_read);
  g_test_add_func("/import/pasted-cells", test_pasted_cells);
  g_test_add_func("/import/second-file", test_second_file);
  g_test_add_func("/import/queries", test_queries);
  g_test_add_func("/import/limits", test_limits);
  g_test_add_func("/import/many-faults-make-few-notes", test_many_faults_make_few_notes);
  g_test_add_func("/import/progress-and-cancelling", test_progress_and_cancelling);
  g_test_add_func("/import/published-tables", test_published_tables);
  return sx_scratch_run();
}
