/* What the text exports share. */
#pragma once

#include "engine/base/task.h"

#include <gio/gio.h>

/* The fewest digits that read back as the same number, with a point in every locale. */
void sx_append_number(GString *text, double value);

/* A name as one cell of a table: guarded against spreadsheets, and quoted where need be. */
void sx_append_cell(GString *text, const char *name);

/* A text made of a head and then `count` parts, each appended in turn. */
typedef struct {
  const char *head;
  gsize count;
  void (*append)(GString *text, gsize index, gconstpointer data);
  gconstpointer data;
  const char *tail; /* may be NULL */
} SxLines;

/* Streams them, so that memory does not grow with the file. */
gboolean sx_write_lines(const SxLines *lines, GFile *file, SxTask *task, GError **error);

/* The file of the same name with `suffix` added. */
GFile *sx_file_beside(GFile *file, const char *suffix);
