/* One attempt to read a data file or pasted text for the canvas, which takes two features.
 * A shared block, filled in by a job. */
#pragma once

#include "engine/formats/import.h"

typedef struct {
  gpointer owner;
  GFile *file;
  char *text, *fallback_class; /* in place of a file */
  const SxDataset *training;   /* where the rows are to be test rows */
  char *encoding, *label, *axes[3];
  const SxImport *import;
  gboolean had_more_features; /* and the first two were taken */
} SxReading;

/* `file` and `training` may be NULL. */
SxReading *sx_reading_new(GFile *file, const SxDataset *training, gpointer owner);

/* What is NULL is guessed. */
void sx_reading_choose(SxReading *reading, const char *encoding, const char *label, const char *x,
                       const char *y);

/* An SxJobWork. */
gboolean sx_reading_run(gpointer data, SxTask *task, GError **error);

/* After a successful run: why the import's data cannot be used, or NULL. The caller frees it. */
char *sx_reading_problem(const SxReading *reading);

/* "862 points in 2 classes" */
char *sx_reading_summary(const SxReading *reading);

/* The names of the columns in use, or NULL. */
const char *sx_reading_label(const SxReading *reading);
const char *sx_reading_axis(const SxReading *reading, gsize axis);

/* A file's name, fit for display: whole, or without its extension. Callers free them. */
char *sx_file_title(GFile *file);
char *sx_file_stem(GFile *file);
