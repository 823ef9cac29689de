/* A reader presents one format as named columns and rows of text. What the columns mean is
 * decided elsewhere, once for all formats. */
#pragma once

#include "engine/base/task.h"
#include "engine/formats/notes.h"
#include "engine/formats/splitter.h"

#define SX_NO_COLUMN G_MAXSIZE

typedef struct SxSource SxSource;

typedef struct {
  /* Looks at the first lines only. */
  gboolean (*recognises)(SxSplitter *splitter);
  /* Adds the columns, and leaves the splitter at the first row. */
  gboolean (*open)(SxSource *source, SxNotes *notes, SxTask *task, GError **error);
  /* Fills `row` or calls sx_source_fault(). Returns FALSE at the end. */
  gboolean (*next)(SxSource *source);
} SxReader;

typedef struct {
  char *header;         /* empty where there is none */
  char *absent;         /* what a sparse row means by leaving the column out */
  gboolean is_declared; /* to hold numbers */
} SxSourceColumn;

struct SxSource {
  const SxReader *reader;
  SxSplitter *splitter;
  SxPlace body;
  gsize body_length;

  /* Set by the reader's `open`. */
  const char *format; /* translated */
  GArray *columns;    /* of SxSourceColumn */
  gsize label;        /* where the format fixes it, else SX_NO_COLUMN */
  char delimiter;     /* of a table; 0 in a format that knows decimal points only */
  gboolean has_header;
  gboolean is_indexed; /* headers are feature numbers, and any other feature is zero */

  const char **row;
  char *fault; /* why the row cannot be used, or NULL */
};

/* `text` must outlive the source. */
SxSource *sx_source_open(const char *text, SxNotes *notes, SxTask *task, GError **error);
void sx_source_free(SxSource *source);

void sx_source_rewind(SxSource *source);
gboolean sx_source_next(SxSource *source);

/* Reports how far reading has come, as a share of the progress from `from` to `to`. */
gboolean sx_source_report(const SxSource *source, SxTask *task, double from, double to,
                          GError **error);

static inline SxSourceColumn *sx_source_column(const SxSource *source, gsize column) {
  return &g_array_index(source->columns, SxSourceColumn, column);
}

static inline gsize sx_source_line(const SxSource *source) {
  return source->splitter->current.line;
}

/* Fails with SX_ERROR_LIMIT where a data set of this size would be too large. */
gboolean sx_check_size(gsize n_rows, gsize n_features, GError **error);

/* For readers. */

void sx_source_add_column(SxSource *source, const char *header, const char *absent,
                          gboolean is_declared);
void sx_source_fault(SxSource *source, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* The splitter's cells as the row. With `pads`, empty cells at the end may be lacking or spare. */
void sx_source_take_cells(SxSource *source, gboolean pads);

/* Starts a row in which each column is absent, and sets one; a bad `column` is a fault. */
void sx_source_clear_row(SxSource *source);
void sx_source_set_cell(SxSource *source, gsize column, const char *index, const char *cell);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(SxSource, sx_source_free)
