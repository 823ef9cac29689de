#include "app/cli/files.h"

#include "engine/base/error.h"
#include "engine/base/shared.h"
#include "engine/formats/document_file.h"
#include "engine/formats/output.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

const SxDocument *sx_read_document(const char *path, GError **error) {
  g_autoptr(GFile) file = g_file_new_for_path(path);
  g_autoptr(SxProgress) progress = sx_progress_new(_("Reading"));
  const SxDocument *document = sx_document_load(file, sx_progress_task(progress), error);
  sx_name_file_in_error(path, error);
  return document;
}

void sx_name_file_in_error(const char *path, GError **error) {
  /* The system's own errors have the name already. */
  if (*error && (*error)->domain == SX_ERROR)
    g_prefix_error(error, "%s: ", path);
}

static void add_hint(const SxRequest *request, GError *error) {
  const char *hint = NULL;
  if (g_error_matches(error, SX_ERROR, SX_ERROR_ENCODING) && !request->encoding)
    hint = _("Use --encoding GB18030, UTF-16 or Windows-1252, say, or save it as CSV in UTF-8.");
  else if (g_error_matches(error, SX_ERROR, SX_ERROR_NO_LABEL))
    hint = _("Use --label with its name or number.");
  if (hint) {
    g_autofree char *message = error->message;
    error->message = g_strdup_printf("%s. %s", message, hint);
  }
}

static const SxImport *import(SxRequest *request, const char *path, const SxDataset *training,
                              const SxModel *model, GError **error) {
  g_autoptr(GFile) file = g_file_new_for_path(path);
  g_auto(GStrv) columns = request->columns ? g_strsplit(request->columns, ",", -1) : NULL;
  SxImportOptions options = {request->label, (const char *const *)columns, request->encoding};
  SxProgress *progress = sx_progress_new(_("Reading"));
  SxTask *task = sx_progress_task(progress);
  sx_autoshared const SxImport *result =
      training ? sx_import_test_rows(file, training, &options, task, error)
      : model  ? sx_import_queries(file, model, &options, task, error)
               : sx_import_file(file, &options, task, error);
  sx_progress_free(progress);

  for (gsize i = 0; result && result->notes[i]; i++)
    sx_request_warn(request, "%s: %s", path, result->notes[i]);
  if (result && result->data)
    return g_steal_pointer(&result);
  if (result)
    g_propagate_error(error, g_error_copy(result->problem));
  add_hint(request, *error);
  sx_name_file_in_error(path, error);
  return NULL;
}

const SxImport *sx_read_table(SxRequest *request, const char *path, GError **error) {
  return import(request, path, NULL, NULL, error);
}

const SxImport *sx_read_test_rows(SxRequest *request, const SxDataset *data, GError **error) {
  return import(request, request->test, data, NULL, error);
}

const SxImport *sx_read_queries(SxRequest *request, const char *path, const SxModel *model,
                                GError **error) {
  return import(request, path, NULL, model, error);
}

static gboolean is_same_file(const GStatBuf *output, const char *path) {
  GStatBuf input;
  return path && g_stat(path, &input) == 0 && input.st_dev == output->st_dev &&
         input.st_ino == output->st_ino;
}

gboolean sx_check_output(const SxRequest *request, const char *path, GError **error) {
  GStatBuf old;
  gboolean exists = g_stat(path, &old) == 0;
  /* Opening a pipe and closing it again would end it. */
  if (exists && !S_ISREG(old.st_mode) && !S_ISDIR(old.st_mode))
    return TRUE;
  if (exists && (is_same_file(&old, request->operands[0]) || is_same_file(&old, request->test))) {
    g_set_error(error, SX_ERROR, SX_ERROR_PARAMETER, _("“%s” is an input, and is not overwritten"),
                path);
    return FALSE;
  }
  g_autoptr(GFile) file = g_file_new_for_path(path);
  g_autoptr(SxOutput) trial = sx_output_open(file, error);
  return trial != NULL;
}
