/* The files that can be made of a result, other than pictures. Any thread. */
#pragma once

#include "engine/base/task.h"
#include "engine/pipeline/result.h"

#include <gio/gio.h>

typedef struct {
  const char *id;
  const char *title;     /* marked with N_() */
  const char *extension; /* without the dot */
  /* Fails with the reason where the export does not apply. `error` may be NULL. */
  gboolean (*applies)(const SxResult *result, GError **error);
  /* Only where it applies. On failure or cancellation the old file stays whole. */
  gboolean (*write)(const SxResult *result, GFile *file, SxTask *task, GError **error);
  /* What `write` may add to the file's name for files beside it; NULL-terminated, or NULL. */
  const char *const *companions;
} SxExporter;

/* The registry, NULL-terminated. */
extern const SxExporter *const sx_exports[];

/* One of csv, libsvm-data, scores, model, libsvm-model and scikit-learn; otherwise NULL. */
const SxExporter *sx_export_find(const char *id);

/* Tab-separated cells under a header, for the clipboard: the given rows, or with NULL `rows` the
 * first `count`. sx_import_text() reads them back. The caller frees the text. */
char *sx_export_cells(const SxDataset *data, const guint32 *rows, gsize count);

/* Predictions as "label,score" lines under a header: of the test rows, or of all where there are
 * none. `scores` may be NULL. Fails where a score has overflowed. The caller frees the text. */
char *sx_export_scores(const SxDataset *data, const char *const *class_names,
                       const guint8 *predicted, const double *scores, GError **error);

/* For exporters. */
gboolean sx_export_needs_points(const SxResult *result, GError **error);
gboolean sx_export_needs_model(const SxResult *result, GError **error);
