/* Small files as people and programs write them, each with the one right reading. */
#include "engine/base/error.h"
#include "engine/formats/cell.h"
#include "tests/formats/scratch.h"

#include <math.h>

typedef struct {
  const char *name, *text, *reading;
  const char *note; /* part of one, or NULL for none */
} Case;

#define PLAIN "x y | a b | 1.5 2 a; 3 -4 b"
#define BARE "x₁ x₂ | a b | 1.5 2 a; 3 -4 b"

static const Case cases[] = {
    {"commas", "x,y,class\n1.5,2,a\n3,-4,b\n", PLAIN},
    {"crlf", "x,y,kind\r\n1.5,2,a\r\n\r\n3,-4,b", PLAIN},
    {"cr", "x,y,kind\r1.5,2,a\r3,-4,b\r", PLAIN},
    {"tabs", "x\ty\tkind\n1.5\t2\ta\n3\t-4\tb\n", PLAIN},
    {"aligned", "   x    y  kind\n 1.5 \t 2  a\n   3   -4  b \n", PLAIN},
    {"padded", "x, y, kind,\n1.5, 2, a,\n3, -4, b,\n,,,\n", PLAIN},
    {"offset", ",x,y,kind\n,1.5,2,a\n,3,-4,b\n", PLAIN},
    {"all-quoted", "\"x\",\"y\",\"kind\"\n\"1.5\",\"2\",\"a\"\n\"3\",\"-4\",\"b\"\n", PLAIN},
    {"no-header", "1.5,2,a\n3,-4,b\n", BARE},
    {"spaces-decimal-comma", "1,5 2,0 a\n3,0 -4,0 b\n", BARE},
    {"quoted-decimal-comma", "\"1,5\",2,a\n3,\"-4,0\",b\n", BARE},
    {"numpy", "# x y kind\n1.5e+00 2.0e+00 a\n3.0e+00 -4.0e+00 b\n", PLAIN},
    {"r-table", "\"x\" \"y\" \"kind\"\n\"1\" 1.5 2 \"a\"\n\"2\" 3 -4 \"b\"\n", PLAIN, "ids"},
    {"label-first", "a,1.5,2\nb,3,-4\n", BARE},
    {"label-between", "x,kind,y\n1.5,a,2\n3,b,-4\n", PLAIN},
    {"label-named", "x,label,y\n1,0,1\n2,1,0\n", "x y | 0 1 | 1 1 0; 2 0 1"},
    {"label-y", "y,u,v\n0,1,1\n1,2,0\n", "u v | 0 1 | 1 1 0; 2 0 1"},
    {"label-number-first", "2,.5,.1\n1,.6,.2\n2,.7,.3\n",
     "x₁ x₂ | 1 2 | 0.5 0.1 2; 0.6 0.2 1; 0.7 0.3 2"},
    {"label-signs", "1,2,+\n3,4,-\n5,6,-\n", "x₁ x₂ | + - | 1 2 +; 3 4 -; 5 6 -"},
    {"xor", "0,0,0\n0,1,1\n1,0,1\n1,1,0\n", "x₁ x₂ | 0 1 | 0 0 0; 0 1 1; 1 0 1; 1 1 0"},
    {"one-class", "1,5,a\n1,6,a\n2,7,a\n2,8,a\n", "x₁ x₂ | a | 1 5 a; 1 6 a; 2 7 a; 2 8 a"},
    {"title", "Survey, 2nd year\n\nx,y,kind\n1.5,2,a\n3,-4,b\n", PLAIN, "Line 1 was left out"},
    {"padded-title", "Survey,,\nx,y,kind\n1.5,2,a\n3,-4,b\n", PLAIN, "Line 1 was left out"},
    {"units", "x;y;kind\ncm;kg;text\n1,5;2;a\n3;-4;b\n", PLAIN, "Line 2 was left out"},
    {"years", "2019,2020,class\n1.5,2,a\n3,-4,b\n", "2019 2020 | a b | 1.5 2 a; 3 -4 b",
     "column names"},
    {"repeated-header", "x,y,kind\n1.5,2,a\nx,y,kind\n3,-4,b\n", PLAIN, "Line 3 was left out"},
    {"repeated-name", "x,x,kind\n1.5,2,a\n3,-4,b\n", "x x (2) | a b | 1.5 2 a; 3 -4 b"},
    {"total", "kind,x,y\na,1.5,2\nb,3,-4\nTotal,4.5,-2\n", PLAIN, "Line 4 was left out: a total"},
    {"class-called-average", "Average,1,2\nb,3,4\nAverage,5,6\n",
     "x₁ x₂ | Average b | 1 2 Average; 3 4 b; 5 6 Average"},
    {"remarks", "x,y,kind,notes\n1.5,2,a,\"two\nlines\"\n3,-4,b,fine\n", PLAIN,
     "“notes” was left out"},
    {"open-quote", "x,y,kind\n1.5,2,a\n0,0,\"a\n3,-4,\"b\"\n", PLAIN,
     "Line 3 was left out: a quotation"},
    {"long-row", "x,y,kind\n1.5,2,a\n1,5,2,a\n3,-4,b\n", PLAIN,
     "Line 3 was left out: 4 cells in place of 3"},
    {"word", "1.5,2,a\n3,-4,b\n5,six,b\n", BARE,
     "Line 3 was left out: “six” in column “2” is not a number"},
    {"huge", "1.5,2,a\n3,-4,b\n5,1e200,b\n", BARE, "beyond the limit"},
    {"mixed-marks", "1.5;2;a\n3.0;-4;b\n2,5;1;a\n", BARE, "wrong decimal mark"},
    {"mostly-empty", "x,y,z,kind\n1.5,2,,a\n3,-4,,b\n", PLAIN, "“z” was left out: empty"},
    {"thousands", "\"1,250\",0.5,a\n\"12,000\",1,b\n", "x₁ x₂ | a b | 1250 0.5 a; 12000 1 b",
     "thousands"},
    {"thousands-points", "1.250;0,5;a\n12.000;1;b\n", "x₁ x₂ | a b | 1250 0.5 a; 12000 1 b",
     "thousands"},
    {"unsure-mark", "1.250;5;a\n12.000;1;b\n", "x₁ x₂ | a b | 1.25 5 a; 12 1 b",
     "read as a decimal mark"},
    {"times", "2024-01-05 12:30,1.5,2,a\n2024-01-05 12:45,3,-4,b\n", BARE, "text"},

    {"id-named", "User ID,x,y,kind\n70,1.5,2,a\n31,3,-4,b\n", PLAIN, "“User ID” was left out"},
    {"id-counting", "1,1.5,2,a\n2,3,-4,b\n", BARE, "ids"},
    {"id-before-label", "70,a,1.5,2\n31,b,3,-4\n", BARE, "ids"},
    {"id-needed", "id,y,kind\n1,2,a\n2,4,b\n", "id y | a b | 1 2 a; 2 4 b", "used as a feature"},
    {"id-repeats", "id,x,y,kind\n1,1,2,a\n1,3,4,b\n", "id x y | a b | 1 1 2 a; 1 3 4 b",
     "used as a feature"},
    {"id-other-name", "acid,x,y,kind\n1,1,2,a\n2,3,4,b\n", "acid x y | a b | 1 1 2 a; 2 3 4 b"},
    {"id-not-counting", "70,1,2,a\n31,3,4,b\n", "x₁ x₂ x₃ | a b | 70 1 2 a; 31 3 4 b"},
    {"set", "x,y,kind,set\n1.5,2,a,train\n3,-4,b,Test\n", PLAIN "*"},

    {"classes-by-number", "0,0,10\n.5,1,9\n1,1,-1\n", "x₁ x₂ | -1 9 10 | 0 0 10; 0.5 1 9; 1 1 -1"},
    {"classes-one-number", "+1 1:1\n1 1:2\n1.000000 1:3\n−1 1:4\n",
     "x₁ | -1 1 | 1 1; 2 1; 3 1; 4 -1"},
    {"classes-fractions", "1.2 1:1\n1.7 1:2\n2.5 1:3\n", "x₁ | 1.2 1.7 2.5 | 1 1.2; 2 1.7; 3 2.5"},
    {"classes-spacing", "1,1,fire\n2,2,\"fire \"\n3,3,no\u00A0 fire\n",
     "x₁ x₂ | fire no fire | 1 1 fire; 2 2 fire; 3 3 no fire"},
    {"classes-unicode", "1,1,e\u0301\n2,2,\u00E9\n3,3,Ａ\n4,4,A\n",
     "x₁ x₂ | A é | 1 1 é; 2 2 é; 3 3 A; 4 4 A"},
    {"classes-case", "1,1,Yes\n2,2,yes\n", "x₁ x₂ | Yes yes | 1 1 Yes; 2 2 yes",
     "“Yes” and “yes” look alike"},

    {"libsvm", "a 1:1.5 2:2\nb 1:3 2:-4\n\n", BARE},
    {"libsvm-absent", "1 3:5\n-1\n", "x₁ x₂ x₃ | -1 1 | 0 0 5 1; 0 0 0 -1"},
    {"libsvm-from-zero", "1 0:1 1:2\n2 1:3\n", "x₀ x₁ | 1 2 | 1 2 1; 0 3 2"},
    {"libsvm-after-fault", "a 1:7 2:x\na 2:2\nb 1:3\n", "x₁ x₂ | a b | 0 2 a; 3 0 b", "Line 1"},
    {"libsvm-unsorted", "a 2:2 1:1.5\nb 1:3 2:-4\n", BARE},
    {"libsvm-mark", "\uFEFFa 1:1.5 2:2\nb 1:3 2:-4\n", BARE},
    {"libsvm-svmlight", "# by hand\na qid:1 1:1.5 2:2 # first\nb qid:1 1:3 2:-4\n", BARE},
    {"libsvm-nan", "a 1:1.5 2:2\na 1:1 2:nan\nb 1:3 2:-4\n", BARE, "Line 2 was left out: no value"},
    {"libsvm-comma", "a 1:1,5 2:2\na 1:1.5 2:2\nb 1:3 2:-4\n", BARE, "Line 1 was left out: “1,5”"},
    {"libsvm-comma-3", "a 1:1,500 2:2\na 1:1.5 2:2\nb 1:3 2:-4\n", BARE,
     "Line 1 was left out: “1,500”"},
    {"libsvm-twice", "a 1:1.5 2:2\nb 1:3 2:-4\nb 1:3 1:4\n", BARE,
     "Line 3 was left out: index 1 comes twice"},
    {"libsvm-stray", "a 1:1.5 2:2\nb 1:3 2:-4\nb 1:3 4\n", BARE, "Line 3 was left out: “4” is not"},

    {"arff",
     "% note\n@RELATION r\n@ATTRIBUTE x REAL\n@attribute 'y' numeric\n@attribute k "
     "{b,a,c}\n@DATA\n1.5, 2, 'a' % one\n%\n3,-4,b\n?,1,a\n",
     PLAIN, "Line 10 was left out"},
    {"arff-quotes",
     "@relation r\n@attribute 'x 1' real\n@attribute k{'it\\'s','a, b'}\n@data\n1,'it\\'s'\n2,\"a, "
     "b\"\n",
     "x 1 | a, b it's | 1 it's; 2 a, b"},
    {"arff-sparse",
     "@relation r\n@attribute x real\n@attribute y real\n@attribute k {a,b}\n@data\n{1 2}\n{0 3, 2 "
     "b}\n{}\n{7 1}\n",
     "x y | a b | 0 2 a; 3 0 b; 0 0 a", "Line 9 was left out"},
    {"keel",
     "@relation r\n@attribute k integer [0, 1]\n@attribute x real[0,3]\n@attribute y "
     "{1,2}\n@inputs x, y\n@outputs k\n@data\n0, 1.5, 2\n1, 3, 1\n",
     "x y | 0 1 | 1.5 2 0; 3 1 1"},
};

static const SxImport *import_bytes(const char *text, const SxImportOptions *options,
                                    GError **error) {
  g_autoptr(GFile) file = sx_scratch_file("data", text);
  return sx_import_file(file, options, NULL, error);
}

static void test_case(gconstpointer data) {
  const Case *self = data;
  sx_autoshared const SxImport *import = import_bytes(self->text, NULL, NULL);
  sx_assert_import(import, self->reading, self->note);
}

static void test_spreadsheet_with_gaps(void) {
  sx_autoshared const SxImport *import =
      import_bytes("\uFEFFx;y;class\n1,5;2,5;a\n3,5;0,5;b\nNA;1,0;a\n2,0;2,0;\n", NULL, NULL);
  sx_assert_import(import, "x y | a b | 1.5 2.5 a; 3.5 0.5 b",
                   "Line 4 was left out: no value in column “x”. Line 5 was left out: no label.");
  g_assert_cmpstr(import->format, ==, "Table with semicolons");
  g_assert_cmpuint(import->n_preview_rows, ==, 4);
  g_assert_cmpstr(import->preview[1 * import->n_columns + 1], ==, "0,5");
  g_assert_cmpint(import->columns[2].role, ==, SX_COLUMN_LABEL);
}

static void test_encodings(void) {
  const char *text = "密度,含糖率,好瓜\n1,2,是\n3,4,否\n";
  for (const char *const *name = (const char *[]){"GB18030", "UTF-16", NULL}; *name; name++) {
    gsize size = 0;
    g_autofree char *bytes = g_convert(text, -1, *name, "UTF-8", NULL, &size, NULL);
    g_assert_true(g_file_set_contents("data", bytes, (gssize)size, NULL));
    g_autoptr(GError) error = NULL;
    g_assert_null(import_bytes(NULL, NULL, &error));
    g_assert_error(error, SX_ERROR, SX_ERROR_ENCODING);
    sx_autoshared const SxImport *import =
        import_bytes(NULL, &(SxImportOptions){.encoding = *name}, NULL);
    sx_assert_import(import, "密度 含糖率 | 否 是 | 1 2 是; 3 4 否", NULL);
  }
}

static void test_spellings_of_numbers(void) {
  static const struct {
    const char *text;
    char decimal;
    double value; /* NaN for no number */
  } spellings[] = {
      {"+.5", '.', 0.5},        {"5.", '.', 5},           {"−1,5E-2", ',', -0.015},
      {"1,234.5", '.', 1234.5}, {"1 234,5", ',', 1234.5}, {"$ 12", '.', 12},
      {"12 €", '.', 12},        {"45%", '.', 0.45},       {"(1.25) ", '.', -1.25},
      {"５．１", '.', 5.1},     {"1,5", '.', NAN},        {"0,125", '.', NAN},
      {"1.5", ',', NAN},        {"1.2.3", '.', NAN},      {"0x10", '.', NAN},
      {"1e", '.', NAN},         {"(1", '.', NAN},         {"(3,4)", ',', NAN},
      {"-", '.', NAN},          {"2024-01", '.', NAN},    {"inf", '.', NAN},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(spellings); i++) {
    double value = NAN;
    g_test_message("%s", spellings[i].text);
    g_assert_cmpint(sx_cell_number(spellings[i].text, spellings[i].decimal, &value), ==,
                    !isnan(spellings[i].value));
    g_assert_true(isnan(value) || value == spellings[i].value);
  }
}

static void test_numbers_round_as_the_c_library(void) {
  SxRandom random = {1};
  for (guint i = 0; i < 50000; i++) {
    double size = sx_random_normal(&random) * pow(10, sx_random_uniform(&random, -30, 30));
    int digits = (int)sx_random_below(&random, 25);
    g_autofree char *text =
        i % 2 ? g_strdup_printf("%.*g", digits, size) : g_strdup_printf("%.*f", digits * 3, size);
    double value = 0, expected = g_ascii_strtod(text, NULL);
    g_assert_true(sx_cell_number(text, '.', &value));
    g_assert_cmpmem(&value, sizeof value, &expected, sizeof expected);
  }
}

/* Whatever is done to a file, the answer is valid data or a message. */
static void test_mangled_files(void) {
  static const char debris[] = ",;\t \n\r\"'{}:@#%-.e019a";
  SxRandom random = {2};
  for (guint round = 0; round < 2000; round++) {
    g_autoptr(GString) text = g_string_new(cases[round % G_N_ELEMENTS(cases)].text);
    for (gsize edits = 1 + sx_random_below(&random, 4); edits > 0 && text->len > 0; edits--) {
      gsize at = sx_random_below(&random, text->len);
      g_string_erase(text, (gssize)at,
                     (gssize)sx_random_below(&random, MIN(text->len - at, 8) + 1));
      g_string_insert_c(text, (gssize)at, debris[sx_random_below(&random, sizeof debris - 1)]);
    }
    g_autoptr(GError) error = NULL;
    sx_autoshared const SxImport *import = sx_import_text(text->str, NULL, NULL, &error);
    g_assert_true(import ? !import->data != !import->problem : error != NULL);
    const SxDataset *data = import ? import->data : NULL;
    for (gsize row = 0; data && row < data->n_rows; row++) {
      g_assert_cmpuint(data->labels[row], <, data->n_classes);
      g_assert_true(isfinite(data->values[row]));
    }
  }
}

int main(int argc, char **argv) {
  sx_scratch_init(&argc, &argv);
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *path = g_strconcat("/reading/", cases[i].name, NULL);
    g_test_add_data_func(path, &cases[i], test_case);
  }
  g_test_add_func("/reading/spreadsheet-with-gaps", test_spreadsheet_with_gaps);
  g_test_add_func("/reading/encodings", test_encodings);
  g_test_add_func("/reading/spellings-of-numbers", test_spellings_of_numbers);
  g_test_add_func("/reading/numbers-round-as-the-c-library", test_numbers_round_as_the_c_library);
  g_test_add_func("/reading/mangled-files", test_mangled_files);
  return sx_scratch_run();
}
