/* Walks through text line by line, and cuts lines into cells. */
#pragma once

#include "engine/data/dataset.h"

/* Leaves room for labels, ids and text beside the features. */
#define SX_MAX_COLUMNS (SX_MAX_FEATURES + 100)

typedef struct {
  const char *at;
  gsize line; /* from 1 */
} SxPlace;

/* How a line falls into words, where runs of separators count as one. */
typedef struct {
  const char *separators;
  const char *quotes;
  char escape;  /* inside quotes, or 0 */
  char comment; /* where a word would start, or 0 */
} SxWordSyntax;

typedef struct {
  SxPlace next;    /* assign to it to go back */
  SxPlace current; /* where the cells came from */
  gsize n_cells;   /* at most SX_MAX_COLUMNS + 1: the rest are dropped */
  char **cells;    /* good until the next row */
  gboolean has_open_quote;
} SxSplitter;

/* The number of the first line of more than `limit` bytes, or 0. */
gsize sx_find_long_line(const char *text, gsize limit);

SxSplitter *sx_splitter_new(const char *text);
void sx_splitter_free(SxSplitter *splitter);

/* All return FALSE at the end of the text. The last two pass over lines with nothing in them. */
gboolean sx_splitter_next_line(SxSplitter *splitter, const SxWordSyntax *syntax);
gboolean sx_splitter_next_words(SxSplitter *splitter, const SxWordSyntax *syntax);
gboolean sx_splitter_next_record(SxSplitter *splitter, char delimiter);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(SxSplitter, sx_splitter_free)
