#include "engine/formats/input.h"

#include "engine/base/error.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define GIGABYTE ((guint64)1000 * 1000 * 1000)
#define CHUNK ((gsize)1 << 16)
#define BYTE_ORDER_MARK "\uFEFF"

static gboolean check_size(guint64 size, guint max_gigabytes, GError **error) {
  if (size > max_gigabytes * GIGABYTE)
    g_set_error(error, SX_ERROR, SX_ERROR_LIMIT, _("The file is larger than the limit of %u GB"),
                max_gigabytes);
  return size <= max_gigabytes * GIGABYTE;
}

static GString *read_bytes(GFile *file, guint max_gigabytes, SxTask *task, GError **error) {
  g_autoptr(GFileInputStream) stream = g_file_read(file, NULL, error);
  if (!stream)
    return NULL;
  /* A pipe has no size to ask for, so the limit is watched while reading too. */
  g_autoptr(GFileInfo) info =
      g_file_input_stream_query_info(stream, G_FILE_ATTRIBUTE_STANDARD_SIZE, NULL, NULL);
  if (info && !check_size(g_file_info_get_size(info), max_gigabytes, error))
    return NULL;

  g_autoptr(GString) bytes = g_string_sized_new(CHUNK + (info ? g_file_info_get_size(info) : 0));
  for (gssize count = 1; count > 0;) {
    gsize length = bytes->len;
    g_string_set_size(bytes, length + CHUNK);
    count = g_input_stream_read(G_INPUT_STREAM(stream), bytes->str + length, CHUNK, NULL, error);
    if (count < 0 || !check_size(length + count, max_gigabytes, error) ||
        !sx_task_report(task, 0, error))
      return NULL;
    g_string_set_size(bytes, length + count);
  }
  return g_steal_pointer(&bytes);
}

gboolean sx_check_text(const char *text, gsize length, const char *encoding, GError **error) {
  const char *fault = NULL;
  if (g_utf8_validate_len(text, length, &fault))
    return TRUE;
  gsize line = 1;
  for (const char *at = text; at < fault; at++)
    line += *at == '\n';
  g_set_error(error, SX_ERROR, SX_ERROR_ENCODING,
              _("Line %zu is not %s text: the file has another encoding, or is not plain text"),
              line, encoding);
  return FALSE;
}

char *sx_read_file(GFile *file, const char *encoding, guint max_gigabytes, SxTask *task,
                   GError **error) {
  GString *bytes = read_bytes(file, max_gigabytes, task, error);
  if (!bytes)
    return NULL;
  gsize length = bytes->len;
  g_autofree char *text = g_string_free(bytes, FALSE);

  if (encoding) {
    g_autoptr(GError) cause = NULL;
    g_autofree char *raw = text;
    text = g_convert(raw, (gssize)length, "UTF-8", encoding, NULL, &length, &cause);
    if (!text) {
      g_set_error(error, SX_ERROR, SX_ERROR_ENCODING,
                  cause->code == G_CONVERT_ERROR_NO_CONVERSION ? _("There is no encoding “%s”")
                                                               : _("The file is not %s text"),
                  encoding);
      return NULL;
    }
  }
  if (!sx_check_text(text, length, encoding ? encoding : "UTF-8", error))
    return NULL;
  if (g_str_has_prefix(text, BYTE_ORDER_MARK))
    memmove(text, text + strlen(BYTE_ORDER_MARK), length + 1 - strlen(BYTE_ORDER_MARK));
  return g_steal_pointer(&text);
}
