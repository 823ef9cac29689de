/* A table's first rows, from which its delimiter and width are told. */
#pragma once

#include "engine/formats/splitter.h"

typedef struct {
  SxPlace start, end;
  gsize n_cells;
  gsize n_filled; /* without the empty cells at the end */
  char **cells;
} SxSampleRow;

typedef struct {
  char delimiter;     /* ' ' for runs of spaces and tabs */
  const char *format; /* marked with N_() */
  gsize n_cells;      /* in the usual row of data */
  gsize width;        /* without the columns at the end that those rows leave empty */
  GArray *rows;       /* of SxSampleRow */
} SxSample;

/* Cuts the rows at whichever delimiter gives rows of one length that are richest in numbers. */
SxSample *sx_sample_new(SxSplitter *splitter);
void sx_sample_free(SxSample *sample);

static inline const SxSampleRow *sx_sample_row(const SxSample *sample, guint index) {
  return &g_array_index(sample->rows, SxSampleRow, index);
}

static inline const char *sx_sample_cell(const SxSampleRow *row, gsize column) {
  return column < row->n_cells ? row->cells[column] : "";
}

gboolean sx_table_next_row(SxSplitter *splitter, char delimiter);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(SxSample, sx_sample_free)
