#include "engine/formats/output.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <stdio.h>
#include <unistd.h>

#define MAX_LINKS 40

struct SxOutput {
  char *name;
  char *target;
  char *temporary; /* NULL for a device or pipe, which cannot be replaced */
  FILE *stream;
  int failure; /* the first errno */
};

static gboolean refuse(const SxOutput *output, int code, GError **error) {
  g_set_error(error, G_IO_ERROR, g_io_error_from_errno(code), _("Could not write “%s”: %s"),
              output->name, g_strerror(code));
  return FALSE;
}

/* Saving through a link changes the file that it points to. */
static char *follow_links(const char *path) {
  char *target = g_strdup(path);
  for (guint depth = 0; depth < MAX_LINKS; depth++) {
    g_autofree char *link = g_file_read_link(target, NULL);
    if (!link)
      break;
    g_autofree char *folder = g_path_get_dirname(target);
    g_free(target);
    target = g_path_is_absolute(link) ? g_strdup(link) : g_build_filename(folder, link, NULL);
  }
  return target;
}

static gboolean is_standard_output(const GStatBuf *file) {
  struct stat output;
  return fstat(STDOUT_FILENO, &output) == 0 && output.st_dev == file->st_dev &&
         output.st_ino == file->st_ino;
}

/* Leaves the cause of a failure in errno. */
static FILE *open_stream(SxOutput *output, const char *path) {
  GStatBuf old;
  gboolean exists = g_stat(path, &old) == 0;
  /* Such as /dev/stdout under ">> log", which a rename would wipe out. */
  if (exists && is_standard_output(&old))
    return fdopen(dup(STDOUT_FILENO), "wb");
  if (exists && !S_ISREG(old.st_mode))
    return g_fopen(path, "wb");
  /* A rename would get past the file's own write protection. */
  if (exists ? faccessat(AT_FDCWD, path, W_OK, AT_EACCESS) != 0 : errno != ENOENT)
    return NULL;

  output->target = follow_links(path);
  g_autofree char *folder = g_path_get_dirname(output->target);
  g_autofree char *temporary = g_build_filename(folder, ".separatrix-XXXXXX", NULL);
  int descriptor = g_mkstemp_full(temporary, O_WRONLY | O_CLOEXEC, exists ? 0600 : 0666);
  if (descriptor < 0)
    return NULL;
  output->temporary = g_steal_pointer(&temporary);
  if (exists)
    g_chmod(output->temporary, old.st_mode & 0777);
  return fdopen(descriptor, "wb");
}

SxOutput *sx_output_open(GFile *file, GError **error) {
  g_autoptr(SxOutput) output = g_new0(SxOutput, 1);
  output->name = g_file_get_parse_name(file);
  const char *path = g_file_peek_path(file);
  output->stream = path ? open_stream(output, path) : NULL;
  if (!output->stream) {
    refuse(output, path ? errno : ENOTSUP, error);
    return NULL;
  }
  return g_steal_pointer(&output);
}

static void record(SxOutput *output, gboolean succeeded) {
  if (!succeeded && !output->failure)
    output->failure = errno ? errno : EIO;
}

void sx_output_write(SxOutput *output, gconstpointer bytes, gsize size) {
  if (!output->failure && size > 0)
    record(output, fwrite(bytes, 1, size, output->stream) == size);
}

gboolean sx_output_commit(SxOutput *output, GError **error) {
  record(output, fflush(output->stream) == 0);
  if (output->temporary)
    record(output, g_fsync(fileno(output->stream)) == 0 || errno == EINVAL);
  record(output, fclose(g_steal_pointer(&output->stream)) == 0);
  if (output->temporary && !output->failure)
    record(output, g_rename(output->temporary, output->target) == 0);
  if (output->failure)
    return refuse(output, output->failure, error);
  g_clear_pointer(&output->temporary, g_free);
  return TRUE;
}

void sx_output_free(SxOutput *output) {
  if (output->stream)
    fclose(output->stream);
  if (output->temporary)
    g_unlink(output->temporary);
  g_free(output->name);
  g_free(output->target);
  g_free(output->temporary);
  g_free(output);
}

gboolean sx_write_file(GFile *file, gconstpointer bytes, gsize size, GError **error) {
  g_autoptr(SxOutput) output = sx_output_open(file, error);
  if (!output)
    return FALSE;
  sx_output_write(output, bytes, size);
  return sx_output_commit(output, error);
}
