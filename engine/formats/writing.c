#include "engine/formats/writing.h"

#include "engine/formats/cell.h"
#include "engine/formats/output.h"

#include <string.h>

void sx_append_number(GString *text, double value) {
  static const char *const formats[] = {"%.15g", "%.16g", "%.17g"};
  char digits[G_ASCII_DTOSTR_BUF_SIZE];
  double back = 0;
  for (gsize i = 0; i < G_N_ELEMENTS(formats); i++) {
    g_ascii_formatd(digits, sizeof digits, formats[i], value);
    if (i + 1 < G_N_ELEMENTS(formats) && sx_cell_number(digits, '.', &back) && back == value)
      break;
  }
  g_string_append(text, digits);
}

void sx_append_cell(GString *text, const char *name) {
  g_autofree char *guarded = sx_cell_guard(name);
  g_autoptr(GString) cell = g_string_new(guarded);
  /* Some spreadsheets cut at semicolons whatever the delimiter. */
  const char *quote = strpbrk(guarded, ",;|\t\"\r\n") ? "\"" : "";
  g_string_replace(cell, "\"", "\"\"", 0);
  g_string_append_printf(text, "%s%s%s", quote, cell->str, quote);
}

gboolean sx_write_lines(const SxLines *lines, GFile *file, SxTask *task, GError **error) {
  g_autoptr(SxOutput) output = sx_output_open(file, error);
  if (!output)
    return FALSE;
  sx_output_write(output, lines->head, strlen(lines->head));
  g_autoptr(GString) text = g_string_new(NULL);
  for (gsize index = 0; index < lines->count; index++) {
    if (!sx_task_report(task, (double)index / lines->count, error))
      return FALSE;
    lines->append(g_string_truncate(text, 0), index, lines->data);
    sx_output_write(output, text->str, text->len);
  }
  if (lines->tail)
    sx_output_write(output, lines->tail, strlen(lines->tail));
  return sx_output_commit(output, error);
}

GFile *sx_file_beside(GFile *file, const char *suffix) {
  g_autofree char *name = g_file_get_basename(file);
  g_autofree char *longer = g_strconcat("../", name, suffix, NULL);
  return g_file_resolve_relative_path(file, longer);
}
