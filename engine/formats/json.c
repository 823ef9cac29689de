#include "engine/formats/json.h"

#include "engine/base/error.h"
#include "engine/base/shared.h"
#include "engine/formats/input.h"
#include "engine/formats/output.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

/* Arrays go into files as they lie in memory. */
G_STATIC_ASSERT(G_BYTE_ORDER == G_LITTLE_ENDIAN);

/* Room for several data sets at the limit, in base64. */
#define MAX_GIGABYTES 8
#define HEAD_SIZE 200

json_t *sx_json_new(const SxJsonFormat *format) {
  return json_pack("{ss si ss}", "format", format->id, "version", format->version, "written_by",
                   "Separatrix " SX_VERSION);
}

typedef struct {
  SxOutput *output;
  SxTask *task;
} Sink;

static int write_piece(const char *bytes, size_t size, void *data) {
  const Sink *sink = data;
  sx_output_write(sink->output, bytes, size);
  return sx_task_is_cancelled(sink->task) ? -1 : 0;
}

gboolean sx_json_save(const json_t *root, GFile *file, SxTask *task, GError **error) {
  g_autoptr(SxOutput) output = sx_output_open(file, error);
  if (!output)
    return FALSE;
  gboolean is_whole =
      json_dump_callback(root, write_piece, &(Sink){output, task}, JSON_INDENT(1)) == 0;
  if (!sx_task_report(task, 1, error))
    return FALSE;
  if (!is_whole) {
    g_set_error_literal(error, SX_ERROR, SX_ERROR_LIMIT, _("There is not enough memory to save"));
    return FALSE;
  }
  sx_output_write(output, "\n", 1);
  return sx_output_commit(output, error);
}

static gboolean starts_as(const SxJsonFormat *format, const char *text) {
  g_autofree char *quoted = g_strdup_printf("\"%s\"", format->id);
  const char *id = g_strstr_len(text, HEAD_SIZE, quoted);
  return id && memchr(text, '{', id - text);
}

gboolean sx_json_starts_as(const SxJsonFormat *format, GFile *file) {
  /* Looking into a pipe would use up its bytes. */
  if (g_file_query_file_type(file, G_FILE_QUERY_INFO_NONE, NULL) != G_FILE_TYPE_REGULAR)
    return FALSE;
  char head[HEAD_SIZE + 1] = {0};
  g_autoptr(GFileInputStream) stream = g_file_read(file, NULL, NULL);
  return stream &&
         g_input_stream_read_all(G_INPUT_STREAM(stream), head, HEAD_SIZE, NULL, NULL, NULL) &&
         starts_as(format, head);
}

typedef struct {
  const char *text;
  gsize length, position;
  SxTask *task;
} Tap;

static size_t read_piece(void *buffer, size_t size, void *data) {
  Tap *tap = data;
  size = MIN(size, tap->length - tap->position);
  memcpy(buffer, tap->text + tap->position, size);
  tap->position += size;
  return sx_task_report(tap->task, (double)tap->position / MAX(tap->length, 1), NULL) ? size : 0;
}

static gboolean check_version(const SxJsonFormat *format, const json_t *root, GError **error) {
  g_autoptr(GError) fault = NULL;
  gsize version = sx_json_get_count(root, "version", 1, G_MAXINT, &fault);
  if (fault)
    g_propagate_error(error, g_steal_pointer(&fault));
  else if (version > (gsize)format->version)
    g_set_error(error, SX_ERROR, SX_ERROR_UNSUPPORTED,
                _("The file is of format version %zu, from a newer Separatrix. Separatrix %s reads "
                  "up to version %d"),
                version, SX_VERSION, format->version);
  else
    return TRUE;
  return FALSE;
}

json_t *sx_json_load(const SxJsonFormat *format, GFile *file, SxTask *task, GError **error) {
  g_autoptr(GError) cause = NULL;
  g_autofree char *text = sx_read_file(file, NULL, MAX_GIGABYTES, task, &cause);
  if (!text && !g_error_matches(cause, SX_ERROR, SX_ERROR_ENCODING)) {
    g_propagate_error(error, g_steal_pointer(&cause));
    return NULL;
  }
  json_error_t syntax = {0};
  g_autoptr(SxJson) root = text
                               ? json_load_callback(read_piece, &(Tap){text, strlen(text), 0, task},
                                                    JSON_REJECT_DUPLICATES, &syntax)
                               : NULL;
  if (!sx_task_report(task, 1, error))
    return NULL;
  if (g_strcmp0(json_string_value(json_object_get(root, "format")), format->id) == 0)
    return check_version(format, root, error) ? g_steal_pointer(&root) : NULL;

  if (text && !root && starts_as(format, text))
    g_set_error(error, SX_ERROR, SX_ERROR_DATA, _("The file is damaged or cut short at line %d"),
                syntax.line);
  else if (!text && sx_json_starts_as(format, file))
    g_set_error_literal(error, SX_ERROR, SX_ERROR_DATA,
                        _("The file is damaged: some of it is not text"));
  else
    g_set_error_literal(error, SX_ERROR, SX_ERROR_DATA, _(format->stranger));
  return NULL;
}

json_t *sx_json_from_bytes(gconstpointer bytes, gsize size) {
  g_autofree char *text = g_base64_encode(bytes, size);
  return json_string_nocheck(text);
}

json_t *sx_json_from_strings(const char *const *strings) {
  json_t *list = json_array();
  for (; *strings; strings++)
    json_array_append_new(list, json_string(*strings));
  return list;
}

void sx_json_require(gboolean holds, const char *key, GError **fault) {
  if (!holds && !*fault)
    g_set_error(fault, SX_ERROR, SX_ERROR_DATA,
                _("The file is damaged: “%s” is missing or not valid"), key);
}

double sx_json_get_real(const json_t *object, const char *key, double low, double high,
                        GError **fault) {
  const json_t *member = json_object_get(object, key);
  double value = json_number_value(member);
  sx_json_require(json_is_number(member) && value >= low && value <= high, key, fault);
  return *fault ? low : value;
}

gsize sx_json_get_count(const json_t *object, const char *key, gsize low, gsize high,
                        GError **fault) {
  sx_json_require(json_is_integer(json_object_get(object, key)), key, fault);
  return (gsize)sx_json_get_real(object, key, low, high, fault);
}

const char *sx_json_get_string(const json_t *object, const char *key, GError **fault) {
  const char *string = json_string_value(json_object_get(object, key));
  sx_json_require(string != NULL, key, fault);
  return string ? string : "";
}

gsize sx_json_get_list(const json_t *object, const char *key, gsize low, gsize high, json_t **list,
                       GError **fault) {
  *list = json_object_get(object, key);
  gsize length = json_array_size(*list);
  sx_json_require(json_is_array(*list) && length >= low && length <= high, key, fault);
  return *fault ? 0 : length;
}

const char *const *sx_json_get_strings(const json_t *object, const char *key, gsize most,
                                       gsize *count, GError **fault) {
  json_t *list = NULL;
  *count = sx_json_get_list(object, key, 1, most, &list, fault);
  g_autofree const char **strings = g_new(const char *, *count);

  for (gsize i = 0; i < *count; i++) {
    strings[i] = json_string_value(json_array_get(list, i));
    sx_json_require(strings[i] != NULL, key, fault);
  }
  return *fault ? NULL : sx_shared_strings(strings, *count);
}

gpointer sx_json_decode(const json_t *text, gsize size, const char *key, GError **fault) {
  gsize length = json_string_length(text);
  sx_json_require(json_is_string(text) && length == (size + 2) / 3 * 4, key, fault);
  if (*fault)
    return NULL;
  sx_autoshared guchar *bytes = sx_shared_array(guchar, length / 4 * 3 + 3);
  int state = 0;
  guint carry = 0;
  sx_json_require(g_base64_decode_step(json_string_value(text), length, bytes, &state, &carry) ==
                      size,
                  key, fault);
  return *fault ? NULL : g_steal_pointer(&bytes);
}

gboolean sx_reals_are_within(const double *values, gsize count, double limit) {
  for (gsize i = 0; i < count; i++)
    if (!(fabs(values[i]) <= limit))
      return FALSE;
  return TRUE;
}

double *sx_json_get_reals(const json_t *object, const char *key, gsize count, GError **fault) {
  sx_autoshared double *values =
      sx_json_decode(json_object_get(object, key), count * sizeof(double), key, fault);
  sx_json_require(values && sx_reals_are_within(values, count, G_MAXDOUBLE), key, fault);
  return *fault ? NULL : g_steal_pointer(&values);
}
