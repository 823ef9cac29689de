#include "tests/formats/scratch.h"

#include "engine/formats/export.h"
#include "engine/formats/writing.h"
#include "engine/pipeline/run.h"

#include <glib/gstdio.h>
#include <string.h>
#include <sys/wait.h>

static char *folder;

void sx_scratch_init(int *argc, char ***argv) {
  g_setenv("GIO_USE_VFS", "local", TRUE);
  g_test_init(argc, argv, NULL);
  folder = g_dir_make_tmp("separatrix-XXXXXX", NULL);
  g_assert_no_errno(g_chdir(folder));
}

int sx_scratch_run(void) {
  int status = g_test_run();
  sx_run_program((const char *[]){"rm", "-r", folder, NULL}, NULL, NULL);
  g_free(folder);
  return status;
}

GFile *sx_scratch_file(const char *name, const char *text) {
  if (text) {
    /* Replacing a file waits for the disk, and making a new one does not. */
    g_unlink(name);
    g_assert_true(g_file_set_contents(name, text, -1, NULL));
  }
  return g_file_new_for_path(name);
}

char *sx_scratch_read(const char *name) {
  char *text = NULL;
  g_autoptr(GError) error = NULL;
  g_file_get_contents(name, &text, NULL, &error);
  g_assert_no_error(error);
  return text;
}

char *sx_describe_data(const SxDataset *data) {
  g_autofree char *features = g_strjoinv(" ", (GStrv)data->feature_names);
  g_autofree char *classes = g_strjoinv(" ", (GStrv)data->class_names);
  GString *text = g_string_new(NULL);
  g_string_printf(text, "%s | %s |", features, classes);
  for (gsize row = 0; row < data->n_rows; row++) {
    g_string_append(text, row > 0 ? ";" : "");
    for (gsize feature = 0; feature < data->n_features; feature++)
      sx_append_number(g_string_append_c(text, ' '), sx_dataset_feature(data, feature)[row]);
    g_string_append_printf(text, " %s%s", data->class_names[data->labels[row]],
                           data->is_test[row] ? "*" : "");
  }
  return g_string_free(text, FALSE);
}

void sx_assert_same_points(const SxDataset *one, const SxDataset *other) {
  g_assert_cmpstrv(one->feature_names, other->feature_names);
  g_assert_cmpmem(one->values, one->n_rows * one->n_features * sizeof(double), other->values,
                  other->n_rows * other->n_features * sizeof(double));
  g_assert_cmpmem(one->is_test, one->n_rows, other->is_test, other->n_rows);
  for (gsize row = 0; row < one->n_rows; row++)
    g_assert_cmpstr(one->class_names[one->labels[row]], ==, other->class_names[other->labels[row]]);
}

void sx_assert_contains(const char *text, const char *part) {
  if (!strstr(text, part))
    g_error("“%s” is not in “%s”", part, text);
}

void sx_assert_import(const SxImport *import, const char *description, const char *note) {
  g_assert_nonnull(import);
  g_assert_no_error(import->problem);
  g_autofree char *found = sx_describe_data(import->data);
  g_assert_cmpstr(found, ==, description);
  g_autofree char *notes = g_strjoinv(" ", (GStrv)import->notes);
  if (note)
    sx_assert_contains(notes, note);
  else
    g_assert_cmpstr(notes, ==, "");
}

const SxResult *sx_train_text(const char *table, const char *assignments) {
  sx_autoshared const SxImport *import = sx_import_text(table, NULL, NULL, NULL);
  g_assert_no_error(import->problem);
  return sx_test_result(import->data, assignments);
}

void sx_export_to(const SxResult *result, const char *id, const char *name) {
  g_autoptr(GFile) file = sx_scratch_file(name, NULL);
  g_autoptr(GError) error = NULL;
  const SxExporter *exporter = sx_export_find(id);
  gboolean is_written =
      exporter->applies(result, &error) && exporter->write(result, file, NULL, &error);
  g_assert_no_error(error);
  g_assert_true(is_written);
}

int sx_run_program(const char *const *arguments, char **out, char **err) {
  g_autofree char *unwanted_out = NULL, *unwanted_err = NULL;
  int status = 0;
  if (!g_spawn_sync(NULL, (char **)arguments, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL,
                    out ? out : &unwanted_out, err ? err : &unwanted_err, &status, NULL))
    return -1;
  g_assert_true(WIFEXITED(status));
  return WEXITSTATUS(status);
}
