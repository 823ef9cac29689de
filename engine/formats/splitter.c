#include "engine/formats/splitter.h"

#include <csv.h>
#include <string.h>

/* A quotation mark still open after so many lines was never meant to span them. */
#define MAX_RECORD_LINES 50
#define LENIENT (CSV_REPALL_NL | CSV_APPEND_NULL)

typedef struct {
  SxSplitter splitter;
  GString *buffer; /* the cells, each with its NUL */
  gsize *starts;
  gboolean has_content;
  gboolean record_ended;
  struct csv_parser parser;
} Private;

SxSplitter *sx_splitter_new(const char *text) {
  Private *self = g_new0(Private, 1);
  self->splitter.next = (SxPlace){text, 1};
  self->splitter.cells = g_new(char *, SX_MAX_COLUMNS + 1);
  self->starts = g_new(gsize, SX_MAX_COLUMNS + 1);
  self->buffer = g_string_new(NULL);
  csv_init(&self->parser, LENIENT);
  csv_set_blk_size(&self->parser, 1 << 16);
  return &self->splitter;
}

void sx_splitter_free(SxSplitter *splitter) {
  Private *self = (Private *)splitter;
  csv_free(&self->parser);
  g_string_free(self->buffer, TRUE);
  g_free(self->starts);
  g_free(splitter->cells);
  g_free(self);
}

/* Moves `place` to the next line, and returns the length of the one it leaves. */
static gsize pass_line(SxPlace *place) {
  gsize length = strcspn(place->at, "\r\n");
  place->at += length;
  place->at += *place->at == '\r';
  place->at += *place->at == '\n';
  place->line++;
  return length;
}

gsize sx_find_long_line(const char *text, gsize limit) {
  for (SxPlace place = {text, 1}; *place.at;)
    if (pass_line(&place) > limit)
      return place.line - 1;
  return 0;
}

static void begin_row(Private *self) {
  self->splitter.current = self->splitter.next;
  self->splitter.n_cells = 0;
  self->splitter.has_open_quote = self->has_content = self->record_ended = FALSE;
  g_string_truncate(self->buffer, 0);
}

/* Ends the word that starts at `at`, and returns where the next may start. */
static char *close_word(Private *self, char *at, const SxWordSyntax *syntax) {
  char *to = at;
  if (strchr(syntax->quotes, *at)) {
    char quote = *at++;
    for (; *at && *at != quote; *to++ = *at++)
      at += *at == syntax->escape && at[1];
    self->splitter.has_open_quote |= !*at;
    at += *at != '\0';
  }
  gsize rest = strcspn(at, syntax->separators);
  if (to != at)
    memmove(to, at, rest);
  to += rest;
  at += rest;
  at += *at != '\0';
  *to = '\0';
  return at;
}

gboolean sx_splitter_next_line(SxSplitter *splitter, const SxWordSyntax *syntax) {
  Private *self = (Private *)splitter;
  if (!*splitter->next.at)
    return FALSE;
  begin_row(self);
  g_string_append_len(self->buffer, splitter->current.at, (gssize)pass_line(&splitter->next));
  for (char *at = self->buffer->str; splitter->n_cells <= SX_MAX_COLUMNS;) {
    at += strspn(at, syntax->separators);
    if (!*at || *at == syntax->comment)
      break;
    splitter->cells[splitter->n_cells++] = at;
    at = close_word(self, at, syntax);
  }
  return TRUE;
}

gboolean sx_splitter_next_words(SxSplitter *splitter, const SxWordSyntax *syntax) {
  while (sx_splitter_next_line(splitter, syntax))
    if (splitter->n_cells > 0)
      return TRUE;
  return FALSE;
}

static void on_field(void *bytes, size_t length, void *data) {
  Private *self = data;
  if (self->splitter.n_cells > SX_MAX_COLUMNS)
    return;
  gsize start = self->starts[self->splitter.n_cells++] = self->buffer->len;
  memcpy(g_string_set_size(self->buffer, start + length + 1)->str + start, bytes, length + 1);
  self->has_content |= length > 0;
}

static void on_record(int terminator, void *data) {
  ((Private *)data)->record_ended = TRUE;
}

static gboolean feed_line(Private *self, SxPlace *place) {
  const char *start = place->at;
  gsize length = pass_line(place);
  return csv_parse(&self->parser, start, length, on_field, on_record, self) == length &&
         csv_parse(&self->parser, "\n", 1, on_field, on_record, self) == 1;
}

/* Later lines join the record only if they close its quotation properly. */
static void continue_record(Private *self) {
  SxPlace place = self->splitter.next;
  csv_set_opts(&self->parser, LENIENT | CSV_STRICT);
  for (guint count = 1; !self->record_ended && *place.at && count < MAX_RECORD_LINES; count++)
    if (!feed_line(self, &place))
      break;
  csv_set_opts(&self->parser, LENIENT);
  if (self->record_ended) {
    self->splitter.next = place;
  } else {
    csv_fini(&self->parser, NULL, NULL, NULL);
    self->splitter.has_open_quote = TRUE;
  }
}

gboolean sx_splitter_next_record(SxSplitter *splitter, char delimiter) {
  Private *self = (Private *)splitter;
  csv_set_delim(&self->parser, delimiter);
  while (*splitter->next.at) {
    begin_row(self);
    feed_line(self, &splitter->next);
    if (!self->record_ended)
      continue_record(self);
    for (gsize i = 0; i < splitter->n_cells; i++)
      splitter->cells[i] = self->buffer->str + self->starts[i];
    if (self->has_content || splitter->has_open_quote)
      return TRUE;
  }
  return FALSE;
}
