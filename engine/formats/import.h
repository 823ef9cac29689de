/* Reads tables, LIBSVM and ARFF files into data sets, on any thread. */
#pragma once

#include "engine/base/task.h"
#include "engine/pipeline/model.h"

#include <gio/gio.h>

/* Zeroed, everything is guessed. A column is given by its SxColumn name, or its number from 1. */
typedef struct {
  const char *label;
  const char *const *features; /* NULL-terminated, in the order wanted */
  const char *encoding;        /* an iconv name; NULL for UTF-8 */
  const char *fallback_class;  /* of every row, where there is no label column; NULL demands one */
} SxImportOptions;

typedef enum {
  SX_COLUMN_FEATURE,
  SX_COLUMN_LABEL,
  SX_COLUMN_SET, /* "train" or "test" */
  /* The rest are left out. */
  SX_COLUMN_ID,
  SX_COLUMN_TEXT,
  SX_COLUMN_EMPTY, /* in most rows */
  SX_COLUMN_NOT_CHOSEN,
} SxColumnRole;

typedef struct {
  const char *name; /* distinct; the column's number where it has no header */
  gboolean is_numeric;
  SxColumnRole role;
} SxColumn;

#define SX_PREVIEW_ROWS 8

/* Shared and immutable. Its text is translated and plain, never markup. */
typedef struct {
  const SxDataset *data; /* NULL where the columns, as guessed or chosen, make no data set */
  const GError *problem; /* why not: another choice of columns may cure it */
  const char *format;    /* "Table with semicolons" */
  gsize n_columns;
  const SxColumn *columns;
  gsize n_preview_rows;
  const char *const *preview; /* preview[row * n_columns + column], as written in the file */
  const char *const *notes;   /* NULL-terminated: what was left out or is doubtful; a few dozen */
} SxImport;

/* "Feature", "Label", "Left out: text" */
const char *sx_column_role_title(SxColumnRole role);

/* These return NULL where there are not even columns to show; bytes that are not text in the
 * encoding give SX_ERROR_ENCODING. Messages name lines and columns, and leave the file's name to
 * the caller. `options` and `task` may be NULL. */

const SxImport *sx_import_file(GFile *file, const SxImportOptions *options, SxTask *task,
                               GError **error);

/* `text` is UTF-8, such as cells from the clipboard. */
const SxImport *sx_import_text(const char *text, const SxImportOptions *options, SxTask *task,
                               GError **error);

/* The result's data are all of `data`, then the file's rows as test rows. Features are matched by
 * name, or else by position; classes that `data` lacks come after its own. */
const SxImport *sx_import_test_rows(GFile *file, const SxDataset *data,
                                    const SxImportOptions *options, SxTask *task, GError **error);

/* Points to classify, with the model's features, matched likewise. Labels are not
 * needed and not read: all rows are of one class. */
const SxImport *sx_import_queries(GFile *file, const SxModel *model, const SxImportOptions *options,
                                  SxTask *task, GError **error);
