/* What documents and models have in common: a format name, a version, arrays in base64, and
 * reading that trusts nothing. */
#pragma once

#include "engine/base/task.h"

#include <gio/gio.h>
#include <jansson.h>

typedef json_t SxJson;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SxJson, json_decref)

typedef struct {
  const char *id;
  int version;
  const char *stranger; /* what to say of any other file; marked with N_() */
} SxJsonFormat;

/* An object that holds the format's id and version. */
json_t *sx_json_new(const SxJsonFormat *format);

gboolean sx_json_save(const json_t *root, GFile *file, SxTask *task, GError **error);

/* Refuses other formats and later versions. */
json_t *sx_json_load(const SxJsonFormat *format, GFile *file, SxTask *task, GError **error);

/* Whether a regular file's first bytes name the format. */
gboolean sx_json_starts_as(const SxJsonFormat *format, GFile *file);

json_t *sx_json_from_bytes(gconstpointer bytes, gsize size);
json_t *sx_json_from_strings(const char *const *strings);

/* The readers below keep the first fault in `fault`, and then return harmless values: check it
 * before using what was read. `object` may be NULL. */

void sx_json_require(gboolean holds, const char *key, GError **fault);
double sx_json_get_real(const json_t *object, const char *key, double low, double high,
                        GError **fault);
gsize sx_json_get_count(const json_t *object, const char *key, gsize low, gsize high,
                        GError **fault);
const char *sx_json_get_string(const json_t *object, const char *key, GError **fault);

/* Returns its length. */
gsize sx_json_get_list(const json_t *object, const char *key, gsize low, gsize high, json_t **list,
                       GError **fault);

/* These return shared blocks, or NULL after a fault. */

const char *const *sx_json_get_strings(const json_t *object, const char *key, gsize most,
                                       gsize *count, GError **fault);
gpointer sx_json_decode(const json_t *text, gsize size, const char *key, GError **fault);
double *sx_json_get_reals(const json_t *object, const char *key, gsize count, GError **fault);

/* Whether none is NaN or larger than `limit` in size. */
gboolean sx_reals_are_within(const double *values, gsize count, double limit);
