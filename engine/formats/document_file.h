/* Documents as versioned JSON, exact to the bit. Any thread; `task` may be NULL. Messages about
 * a file's contents leave its name to the caller. */
#pragma once

#include "engine/base/task.h"
#include "engine/document/document.h"

#include <gio/gio.h>

#define SX_DOCUMENT_EXTENSION "separatrix"

/* By its extension or its first bytes. */
gboolean sx_file_is_document(GFile *file);

const SxDocument *sx_document_load(GFile *file, SxTask *task, GError **error);

/* On failure or cancellation the old file stays whole. */
gboolean sx_document_save(const SxDocument *document, GFile *file, SxTask *task, GError **error);
