#include "ui/shell/reading.h"

#include "engine/base/shared.h"
#include "ui/text/number.h"

#include <glib/gi18n-lib.h>
#include <string.h>

static void clear_reading(gpointer block) {
  SxReading *reading = block;
  char *strings[] = {reading->text,  reading->fallback_class, reading->encoding,
                     reading->label, reading->axes[0],        reading->axes[1]};
  for (gsize i = 0; i < G_N_ELEMENTS(strings); i++)
    g_free(strings[i]);
  g_clear_object(&reading->file);
  sx_shared_unref(reading->training);
  sx_shared_unref(reading->import);
}

SxReading *sx_reading_new(GFile *file, const SxDataset *training, gpointer owner) {
  SxReading *reading = sx_shared_new(sizeof *reading, clear_reading);
  reading->owner = owner;
  reading->training = sx_shared_ref(training);
  g_set_object(&reading->file, file);
  return reading;
}

void sx_reading_choose(SxReading *reading, const char *encoding, const char *label, const char *x,
                       const char *y) {
  reading->encoding = g_strdup(encoding);
  reading->label = g_strdup(label);
  if (x && y) {
    reading->axes[0] = g_strdup(x);
    reading->axes[1] = g_strdup(y);
  }
}

static gboolean read_once(SxReading *reading, SxTask *task, GError **error) {
  SxImportOptions options = {reading->label,
                             reading->axes[0] ? (const char *const *)reading->axes : NULL,
                             reading->encoding, reading->fallback_class};
  sx_shared_take(&reading->import,
                 reading->text ? sx_import_text(reading->text, &options, task, error)
                 : reading->training
                     ? sx_import_test_rows(reading->file, reading->training, &options, task, error)
                     : sx_import_file(reading->file, &options, task, error));
  return reading->import != NULL;
}

gboolean sx_reading_run(gpointer data, SxTask *task, GError **error) {
  SxReading *reading = data;
  if (!read_once(reading, task, error))
    return FALSE;
  const SxDataset *wide = reading->import->data;
  if (!wide || wide->n_features <= 2)
    return TRUE;
  /* Read again, since a gap in a column that is not shown is no reason to lose a row. */
  reading->had_more_features = TRUE;
  reading->axes[0] = g_strdup(sx_reading_axis(reading, 0));
  reading->axes[1] = g_strdup(sx_reading_axis(reading, 1));
  if (!reading->label)
    reading->label = g_strdup(sx_reading_label(reading));
  return read_once(reading, task, error);
}

char *sx_reading_problem(const SxReading *reading) {
  const SxImport *import = reading->import;
  if (!import->data)
    return g_strdup(import->problem->message);
  if (import->data->n_features < 2)
    return g_strdup(
        _("The canvas needs two columns of numbers besides the label, and there is one."));
  return NULL;
}

char *sx_reading_summary(const SxReading *reading) {
  const SxDataset *data = reading->import->data;
  gsize n_rows = data->n_rows - (reading->training ? reading->training->n_rows : 0);
  g_autofree char *count = sx_text_count(n_rows);
  g_autofree char *points =
      g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%s point", "%s points", n_rows), count);
  if (reading->training)
    return g_steal_pointer(&points);
  return g_strdup_printf(
      g_dngettext(GETTEXT_PACKAGE, "%s in %u class", "%s in %u classes", data->n_classes), points,
      data->n_classes);
}

static const char *nth_with_role(const SxImport *import, SxColumnRole role, gsize nth) {
  for (gsize i = 0; import && i < import->n_columns; i++)
    if (import->columns[i].role == role && nth-- == 0)
      return import->columns[i].name;
  return NULL;
}

const char *sx_reading_label(const SxReading *reading) {
  return nth_with_role(reading->import, SX_COLUMN_LABEL, 0);
}

const char *sx_reading_axis(const SxReading *reading, gsize axis) {
  return reading->axes[axis] ? reading->axes[axis]
                             : nth_with_role(reading->import, SX_COLUMN_FEATURE, axis);
}

char *sx_file_title(GFile *file) {
  g_autofree char *name = g_file_get_basename(file);
  return g_filename_display_name(name);
}

char *sx_file_stem(GFile *file) {
  char *name = sx_file_title(file), *dot = strrchr(name, '.');
  if (dot && dot > name)
    *dot = '\0';
  return name;
}
