#include "engine/formats/sample.h"

#include "engine/formats/cell.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define MIN_ROWS 10
#define MAX_ROWS 300
#define ENOUGH_BYTES 500000

/* The earlier wins a tie: commas and spaces also occur inside cells. */
static const SxSample kinds[] = {
    {'\t', N_("Table with tabs")},  {';', N_("Table with semicolons")},
    {'|', N_("Table with bars")},   {',', N_("Table with commas")},
    {' ', N_("Table with spaces")},
};

gboolean sx_table_next_row(SxSplitter *splitter, char delimiter) {
  static const SxWordSyntax words = {.separators = " \t", .quotes = "\"", .escape = '\\'};
  return delimiter == ' ' ? sx_splitter_next_words(splitter, &words)
                          : sx_splitter_next_record(splitter, delimiter);
}

static void clear_row(gpointer row) {
  g_strfreev(((SxSampleRow *)row)->cells);
}

static SxSample *take_rows(SxSplitter *splitter, const SxSample *kind) {
  SxSample *sample = g_memdup2(kind, sizeof *kind);
  sample->rows = g_array_new(FALSE, FALSE, sizeof(SxSampleRow));
  g_array_set_clear_func(sample->rows, clear_row);
  SxPlace start = splitter->next;
  while (sample->rows->len < (splitter->next.at - start.at < ENOUGH_BYTES ? MAX_ROWS : MIN_ROWS) &&
         sx_table_next_row(splitter, kind->delimiter)) {
    SxSampleRow row = {splitter->current, splitter->next, splitter->n_cells,
                       .cells = g_new0(char *, splitter->n_cells + 1)};
    for (gsize i = 0; i < row.n_cells; i++) {
      row.cells[i] = g_strstrip(g_strdup(splitter->cells[i]));
      row.n_filled = *row.cells[i] ? i + 1 : row.n_filled;
    }
    g_array_append_val(sample->rows, row);
  }
  splitter->next = start;
  return sample;
}

/* The share of numbers in a row, and a little for being a row at all. */
static double merit(const SxSampleRow *row, char delimiter) {
  gsize n_numbers = 0, n_filled = 0;
  for (gsize i = 0; i < row->n_cells; i++) {
    n_filled += *row->cells[i] != '\0';
    /* The commas of "1,5 200,5" leave "5 200", which is not five thousand. */
    n_numbers +=
        sx_cell_is_number(row->cells[i]) && !(delimiter == ',' && strchr(row->cells[i], ' '));
  }
  double share = 0.01 + (double)n_numbers / MAX(n_filled, 1);
  return row->n_cells > 1 ? share : share / 1000;
}

/* Finds the usual length of a row, and returns the merit of the rows that have it. */
static double measure(SxSample *sample) {
  gsize longest = 0;
  for (guint i = 0; i < sample->rows->len; i++)
    longest = MAX(longest, sx_sample_row(sample, i)->n_cells);
  g_autofree double *merits = g_new0(double, longest + 1);
  for (guint i = 0; i < sample->rows->len; i++) {
    const SxSampleRow *row = sx_sample_row(sample, i);
    merits[row->n_cells] += merit(row, sample->delimiter);
    if (merits[row->n_cells] >= merits[sample->n_cells])
      sample->n_cells = row->n_cells;
  }
  for (guint i = 0; i < sample->rows->len; i++)
    if (sx_sample_row(sample, i)->n_cells == sample->n_cells)
      sample->width = MAX(sample->width, sx_sample_row(sample, i)->n_filled);
  return merits[sample->n_cells];
}

SxSample *sx_sample_new(SxSplitter *splitter) {
  SxSample *best = NULL;
  double best_merit = 0;
  for (guint i = 0; i < G_N_ELEMENTS(kinds); i++) {
    g_autoptr(SxSample) sample = take_rows(splitter, &kinds[i]);
    double sample_merit = measure(sample);
    if (best && sample_merit <= best_merit)
      continue;
    g_clear_pointer(&best, sx_sample_free);
    best = g_steal_pointer(&sample);
    best_merit = sample_merit;
  }
  return best;
}

void sx_sample_free(SxSample *sample) {
  g_array_unref(sample->rows);
  g_free(sample);
}
