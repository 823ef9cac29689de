#include "engine/base/error.h"
#include "engine/formats/export.h"
#include "engine/formats/output.h"
#include "tests/formats/scratch.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

#define NOBODY 65534

static guint count_files(const char *path) {
  g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
  guint count = 0;
  while (g_dir_read_name(folder))
    count++;
  return count;
}

static GFile *old_file_in(const char *folder) {
  g_assert_no_errno(g_mkdir(folder, 0777));
  g_autofree char *path = g_build_filename(folder, "file", NULL);
  return sx_scratch_file(path, "old");
}

static void assert_untouched(GFile *file, const char *folder) {
  g_autofree char *text = sx_scratch_read(g_file_peek_path(file));
  g_assert_cmpstr(text, ==, "old");
  g_assert_cmpuint(count_files(folder), ==, 1);
}

static void test_full_disk(void) {
  static const char zeros[100000];
  g_autoptr(GFile) file = old_file_in("full");
  struct rlimit usual;
  g_assert_no_errno(getrlimit(RLIMIT_FSIZE, &usual));
  signal(SIGXFSZ, SIG_IGN);
  /* The small write fails only when it is flushed. */
  for (gsize size = 100; size <= sizeof zeros; size *= 1000) {
    g_autoptr(GError) error = NULL;
    g_assert_no_errno(setrlimit(RLIMIT_FSIZE, &(struct rlimit){50, usual.rlim_max}));
    gboolean is_written = sx_write_file(file, zeros, size, &error);
    g_assert_no_errno(setrlimit(RLIMIT_FSIZE, &usual));
    g_assert_false(is_written);
    sx_assert_contains(error->message, "full/file”: File too large");
    assert_untouched(file, "full");
  }
}

static void assert_forbidden(const char *folder, int folder_mode, int file_mode) {
  g_autoptr(GFile) file = old_file_in(folder);
  g_assert_no_errno(g_chmod(g_file_peek_path(file), file_mode));
  g_assert_no_errno(g_chmod(folder, folder_mode));
  g_assert_no_errno(g_chmod(".", 0755));
  /* Modes do not bind root. */
  uid_t user = geteuid();
  if (user == 0 && seteuid(NOBODY) != 0) {
    g_test_skip("cannot act as an ordinary user");
    return;
  }
  g_autoptr(GError) error = NULL;
  gboolean is_written = sx_write_file(file, "new", 3, &error);
  assert_untouched(file, folder);
  g_assert_no_errno(seteuid(user));
  g_assert_no_errno(g_chmod(folder, 0755));
  g_assert_false(is_written);
  g_assert_error(error, G_IO_ERROR, G_IO_ERROR_PERMISSION_DENIED);
}

static void test_read_only_folder(void) {
  assert_forbidden("locked", 0555, 0666);
}

static void test_read_only_file(void) {
  assert_forbidden("open", 0777, 0444);
}

static void test_link_and_mode_survive(void) {
  g_autoptr(GFile) file = old_file_in("linked");
  g_assert_no_errno(g_chmod("linked/file", 0640));
  g_assert_no_errno(symlink("file", "linked/link"));
  g_autoptr(GFile) link = sx_scratch_file("linked/link", NULL);
  g_assert_true(sx_write_file(link, "new", 3, NULL));

  g_autofree char *text = sx_scratch_read("linked/file");
  g_assert_cmpstr(text, ==, "new");
  g_assert_true(g_file_test("linked/link", G_FILE_TEST_IS_SYMLINK));
  GStatBuf status;
  g_assert_no_errno(g_stat("linked/file", &status));
  g_assert_cmpuint(status.st_mode & 0777, ==, 0640);
}

static void test_cancelled_exports(void) {
  g_autoptr(GFile) file = old_file_in("cancelled");
  sx_autoshared const SxResult *result = sx_train_text("1,2,a\n3,4,b\n", "");
  SxTask task = {.cancelled = TRUE};
  for (const SxExporter *const *exporter = sx_exports; *exporter; exporter++) {
    g_autoptr(GError) error = NULL;
    g_assert_false((*exporter)->write(result, file, &task, &error));
    g_assert_error(error, SX_ERROR, SX_ERROR_CANCELLED);
    assert_untouched(file, "cancelled");
  }
}

int main(int argc, char **argv) {
  sx_scratch_init(&argc, &argv);
  g_test_add_func("/output/full-disk", test_full_disk);
  g_test_add_func("/output/read-only-folder", test_read_only_folder);
  g_test_add_func("/output/read-only-file", test_read_only_file);
  g_test_add_func("/output/link-and-mode-survive", test_link_and_mode_survive);
  g_test_add_func("/output/cancelled-exports", test_cancelled_exports);
  return sx_scratch_run();
}
