/* Delimited and aligned tables. The work is to tell titles, the header and units from the data. */
#include "engine/base/error.h"
#include "engine/formats/cell.h"
#include "engine/formats/reader.h"
#include "engine/formats/sample.h"

#include <glib/gi18n-lib.h>
#include <string.h>

/* From this many on, cells that count up from 0 or 1 are no coincidence. */
#define LONG_COUNT 8
#define FOOT_BYTES 1000

typedef struct {
  const SxSample *sample;
  gboolean *is_numeric; /* for each column */
} Layout;

/* What a row has in the columns of numbers. */
typedef struct {
  gsize n_numbers, n_texts;
  gboolean has_fraction;
  gboolean counts_up;
} Contents;

static gboolean *find_numeric_columns(const SxSample *sample) {
  gboolean *is_numeric = g_new0(gboolean, sample->width);
  for (gsize column = 0; column < sample->width; column++) {
    /* A tiny table may have more lines above the data than in it, so later rows count for more. */
    gssize balance = 0;
    for (guint i = 0; i < sample->rows->len; i++) {
      const SxSampleRow *row = sx_sample_row(sample, i);
      const char *cell = sx_sample_cell(row, column);
      if (row->n_cells == sample->n_cells && !sx_cell_lacks_number(cell))
        balance += sx_cell_is_number(cell) ? i + 1 : -(gssize)i;
    }
    is_numeric[column] = balance > 0;
  }
  return is_numeric;
}

static Contents look_at(const Layout *layout, const SxSampleRow *row) {
  Contents contents = {.counts_up = TRUE};
  double previous = 0, value = 0;
  for (gsize column = 0; column < layout->sample->width; column++) {
    const char *cell = sx_sample_cell(row, column);
    if (!layout->is_numeric[column] || sx_cell_lacks_number(cell))
      continue;
    if (!sx_cell_number(cell, '.', &value) && !sx_cell_number(cell, ',', &value)) {
      contents.n_texts++;
      continue;
    }
    contents.has_fraction |= strpbrk(cell, ".,") != NULL;
    contents.counts_up &= value == previous + 1 || (contents.n_numbers == 0 && value == 0);
    contents.n_numbers++;
    previous = value;
  }
  return contents;
}

static gboolean recurs(const SxSample *sample, const SxSampleRow *row, gsize column) {
  for (guint i = 0; i < sample->rows->len; i++) {
    const SxSampleRow *other = sx_sample_row(sample, i);
    if (other != row && g_str_equal(sx_sample_cell(other, column), sx_sample_cell(row, column)))
      return TRUE;
  }
  return FALSE;
}

static gboolean others_have_fractions(const Layout *layout) {
  guint count = 0, n_rows = layout->sample->rows->len;
  for (guint i = 0; i < n_rows; i++)
    count += look_at(layout, sx_sample_row(layout->sample, i)).has_fraction;
  return count >= LONG_COUNT && 2 * count > n_rows;
}

/* Headers may be numbers too: "2019,2020,class", or the "0,1,2" of a frame that had no names. */
static gboolean is_header_of_numbers(const Layout *layout, const SxSampleRow *row,
                                     Contents contents) {
  const SxSample *sample = layout->sample;
  for (gsize column = 0; column < sample->width; column++) {
    const char *cell = sx_sample_cell(row, column);
    gboolean is_out_of_place = layout->is_numeric[column] && !contents.has_fraction &&
                               g_unichar_isalpha(g_utf8_get_char(cell)) &&
                               !sx_cell_lacks_number(cell);
    if ((is_out_of_place || sx_name_suggests_label(cell)) && !recurs(sample, row, column))
      return TRUE;
  }
  if (!contents.counts_up || contents.has_fraction || contents.n_numbers < 2)
    return FALSE;
  return contents.n_numbers >= LONG_COUNT ||
         ((contents.n_numbers > 3 || !recurs(sample, row, sample->width - 1)) &&
          others_have_fractions(layout));
}

static gboolean is_data(const Layout *layout, const SxSampleRow *row) {
  Contents contents = look_at(layout, row);
  return row->n_cells >= layout->sample->width && contents.n_numbers > 0 &&
         contents.n_numbers >= contents.n_texts && !is_header_of_numbers(layout, row, contents);
}

static guint find_first_data(const Layout *layout) {
  const SxSample *sample = layout->sample;
  for (guint i = 0; i < sample->rows->len; i++)
    if (is_data(layout, sx_sample_row(sample, i)))
      return i;
  return 1;
}

/* By how many columns a header's cells stand too far left: NumPy starts it with a "#", and R has
 * no name for its row names. */
static int header_shift(const SxSample *sample, const SxSampleRow *row, const SxSampleRow *data) {
  if (row->n_filled == sample->width + 1 && g_str_equal(row->cells[0], "#"))
    return -1;
  return data && row->n_cells + 1 == sample->width &&
         (g_str_equal(data->cells[0], "1") || data->start.at[0] == '"');
}

/* Zero for a row that cannot be the header. */
static gsize header_merit(const Layout *layout, const SxSampleRow *row, const SxSampleRow *data) {
  const SxSample *sample = layout->sample;
  gsize width = row->n_filled + header_shift(sample, row, data), n_names = 0, n_wanted = 0;
  gboolean names_label = FALSE;
  for (gsize column = 0; column < sample->width; column++) {
    const char *cell = sx_sample_cell(row, column);
    n_names += !sx_cell_lacks_number(cell);
    n_wanted += !data || *sx_sample_cell(data, column);
    names_label |= sx_name_suggests_label(cell);
  }
  Contents contents = look_at(layout, row);
  if (2 * n_names <= n_wanted || (sample->delimiter == ' ' && width != sample->width) ||
      (contents.n_numbers > 0 && contents.has_fraction && contents.n_texts == 0 && !names_label))
    return 0;
  return 4 * n_names + 2 * (gsize)(width == sample->width) + names_label;
}

/* Of equals, the first after the last blank line: titles stand apart, and units follow names. */
static const SxSampleRow *find_header(const Layout *layout, guint n_above,
                                      const SxSampleRow *data) {
  const SxSampleRow *header = NULL;
  gsize best = 0;
  for (guint i = 0; i < n_above; i++) {
    const SxSampleRow *row = sx_sample_row(layout->sample, i);
    gsize merit = header_merit(layout, row, data);
    gboolean after_gap = i > 0 && row[-1].end.line < row->start.line;
    if (merit > best || (merit == best && merit > 0 && after_gap)) {
      header = row;
      best = merit;
    }
  }
  return header;
}

static void add_columns(SxSource *source, const SxSample *sample, const SxSampleRow *header,
                        const SxSampleRow *data) {
  int shift = header ? header_shift(sample, header, data) : 0;
  gsize width = MAX(sample->width, header ? header->n_filled + shift : 0);
  for (gsize column = 0; column < width; column++) {
    const char *name = header ? sx_sample_cell(header, column - shift) : "";
    name += column == 0 && g_str_has_prefix(name, "# ");
    sx_source_add_column(source, name, NULL, FALSE);
  }
}

static gboolean open_table(SxSource *source, SxNotes *notes, SxTask *task, GError **error) {
  g_autoptr(SxSample) sample = sx_sample_new(source->splitter);
  if (sample->width == 0) {
    g_set_error_literal(error, SX_ERROR, SX_ERROR_DATA, _("There are no rows of data"));
    return FALSE;
  }
  g_autofree gboolean *is_numeric = find_numeric_columns(sample);
  Layout layout = {sample, is_numeric};
  guint n_above = find_first_data(&layout);
  const SxSampleRow *data = n_above < sample->rows->len ? sx_sample_row(sample, n_above) : NULL;
  const SxSampleRow *header = find_header(&layout, n_above, data);

  for (guint i = 0; i < n_above; i++) {
    const SxSampleRow *row = sx_sample_row(sample, i);
    if (!header || row != header)
      sx_notes_leave_out(notes, row->start.line, _("neither column names nor a row of data"));
    else if (look_at(&layout, row).n_numbers > 0)
      sx_notes_add(notes, _("Line %zu was read as column names, although it holds numbers."),
                   row->start.line);
    source->splitter->next = row->end;
  }
  add_columns(source, sample, header, data);
  source->format = _(sample->format);
  source->delimiter = sample->delimiter;
  source->has_header = header != NULL;
  return TRUE;
}

/* "Average" at the foot of a table sums it up, unless it is a class that has been met before. */
static gboolean is_summary(const SxSource *source) {
  const SxSplitter *splitter = source->splitter;
  gsize n_before = splitter->current.at - source->body.at;
  if (source->body_length - (splitter->next.at - source->body.at) > FOOT_BYTES)
    return FALSE;
  gsize first = 0;
  while (first + 1 < splitter->n_cells && !*splitter->cells[first])
    first++;
  const char *word = splitter->n_cells > 0 ? splitter->cells[first] : "";
  return sx_cell_suggests_summary(word) && !strstr(splitter->next.at, word) &&
         !g_strstr_len(source->body.at, (gssize)n_before, word);
}

static gboolean next_row(SxSource *source) {
  if (!sx_table_next_row(source->splitter, source->delimiter))
    return FALSE;
  if (is_summary(source))
    sx_source_fault(source, "%s", _("a total or an average, not a point"));
  sx_source_take_cells(source, source->delimiter != ' ');
  return TRUE;
}

const SxReader sx_table_reader = {.open = open_table, .next = next_row};
