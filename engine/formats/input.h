/* Whole files as UTF-8 text. */
#pragma once

#include "engine/base/task.h"

#include <gio/gio.h>

#define SX_MAX_DATA_GIGABYTES 1

/* Without a byte-order mark, and with no NUL but the last. `encoding` is NULL for UTF-8.
 * The caller frees the text. */
char *sx_read_file(GFile *file, const char *encoding, guint max_gigabytes, SxTask *task,
                   GError **error);

/* Fails with SX_ERROR_ENCODING, and the line, unless `text` is UTF-8 without a NUL. */
gboolean sx_check_text(const char *text, gsize length, const char *encoding, GError **error);
