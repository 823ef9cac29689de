/* The one way to write a file: beside its target, which it replaces only when complete and on the
 * disk. GIO's own writer falls back to overwriting in place. Messages name the file. */
#pragma once

#include <gio/gio.h>

typedef struct SxOutput SxOutput;

SxOutput *sx_output_open(GFile *file, GError **error);

/* A failure is kept for sx_output_commit() to report. */
void sx_output_write(SxOutput *output, gconstpointer bytes, gsize size);

gboolean sx_output_commit(SxOutput *output, GError **error);

/* Without a commit, this leaves the target as it was. */
void sx_output_free(SxOutput *output);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(SxOutput, sx_output_free)

/* All of the above. */
gboolean sx_write_file(GFile *file, gconstpointer bytes, gsize size, GError **error);
