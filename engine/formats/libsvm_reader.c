/* LIBSVM and SVMlight: "label index:value index:value…", where an absent index means zero.
 * The features are the first columns, so that their numbers are their indices. */
#include "engine/formats/cell.h"
#include "engine/formats/reader.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define LINES_TO_RECOGNISE 100

static const SxWordSyntax syntax = {.separators = " \t", .quotes = "", .comment = '#'};

/* The value of "index:value", or NULL for another word. */
static char *read_pair(char *word, gsize *index) {
  char *at = word;
  for (*index = 0; g_ascii_isdigit(*at); at++)
    *index = MIN(*index * 10 + (*at - '0'), SX_MAX_COLUMNS);
  return at > word && *at == ':' ? at + 1 : NULL;
}

static gboolean is_query_id(const char *word) {
  return *word == 'q' && g_str_has_prefix(word, "qid:");
}

static gboolean recognises(SxSplitter *splitter) {
  gsize n_pairs = 0, n_others = 0, index = 0;
  for (guint line = 0; line < LINES_TO_RECOGNISE && sx_splitter_next_words(splitter, &syntax);
       line++) {
    /* Times of day in a table look like pairs too. */
    gboolean is_delimited = strpbrk(splitter->cells[0], ",;") != NULL;
    gboolean has_pair = FALSE, has_other = FALSE;
    for (gsize i = 0; i < splitter->n_cells; i++) {
      const char *value = read_pair(splitter->cells[i], &index);
      if (value && (sx_cell_is_number(value) || sx_cell_lacks_number(value)))
        has_pair = TRUE;
      else if (i > 0 && !is_query_id(splitter->cells[i]))
        has_other = TRUE;
    }
    n_pairs += has_pair && !has_other && !is_delimited;
    n_others += has_other || is_delimited;
  }
  return n_pairs > 0 && n_pairs >= n_others;
}

static gboolean open_libsvm(SxSource *source, SxNotes *notes, SxTask *task, GError **error) {
  SxSplitter *splitter = source->splitter;
  gsize lowest = 1, highest = 0, index = 0;
  for (gsize n_rows = 1; sx_splitter_next_words(splitter, &syntax); n_rows++) {
    for (gsize i = 0; i < splitter->n_cells; i++) {
      if (read_pair(splitter->cells[i], &index)) {
        lowest = MIN(lowest, index);
        highest = MAX(highest, index);
      }
    }
    if (!sx_check_size(n_rows, highest + 1 - lowest, error) || !sx_task_report(task, 0, error))
      return FALSE;
  }
  sx_source_rewind(source);

  for (index = lowest; index <= highest; index++) {
    g_autofree char *header = g_strdup_printf("%zu", index);
    sx_source_add_column(source, header, "0", TRUE);
  }
  source->label = source->columns->len;
  sx_source_add_column(source, "label", "", FALSE);
  source->format = "LIBSVM";
  source->is_indexed = TRUE;
  return TRUE;
}

static gboolean next_row(SxSource *source) {
  SxSplitter *splitter = source->splitter;
  if (!sx_splitter_next_words(splitter, &syntax))
    return FALSE;
  gsize lowest = sx_source_column(source, 0)->header[0] != '0', index = 0;
  sx_source_clear_row(source);
  for (gsize i = 0; i < splitter->n_cells; i++) {
    char *word = splitter->cells[i], *value = read_pair(word, &index);
    if (value) {
      value[-1] = '\0';
      sx_source_set_cell(source, index - lowest, word, value);
    } else if (i == 0) {
      source->row[source->label] = word;
    } else if (!is_query_id(word)) {
      sx_source_set_cell(source, SX_NO_COLUMN, word, NULL);
    }
  }
  return TRUE;
}

const SxReader sx_libsvm_reader = {recognises, open_libsvm, next_row};
