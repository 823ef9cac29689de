/* Opening, saving, exporting and recovering, in the real window. */
#include "engine/formats/document_file.h"
#include "tests/gui/driver.h"
#include "tests/support/fixtures.h"
#include "ui/shell/import_dialog.h"

#include <string.h>

static GFile *home_file(const char *name, const char *contents) {
  GFile *file = g_file_new_build_filename(g_get_home_dir(), name, NULL);
  if (contents)
    g_assert_true(g_file_set_contents(g_file_peek_path(file), contents, -1, NULL));
  return file;
}

static gpointer await_window(GType type) {
  sx_wait_until(sx_find_window(type, NULL));
  gpointer window = sx_find_window(type, NULL);
  sx_focus(window);
  return window;
}

static void press(GType dialog_type, const char *label) {
  sx_click_widget(sx_find(await_window(dialog_type), label));
  sx_wait_until(!sx_find_window(dialog_type, NULL));
}

/* In a chooser that proposes the home folder. */
static void name_the_file(const char *name) {
  GtkFileChooser *chooser = await_window(GTK_TYPE_FILE_CHOOSER_DIALOG);
  g_autofree char *path = g_build_filename(g_get_home_dir(), name, NULL);
  gtk_file_chooser_set_current_name(chooser, path);
  sx_xdotool("sleep 0.3 key Return");
  sx_wait_until(!sx_find_window(GTK_TYPE_FILE_CHOOSER_DIALOG, NULL));
}

static void test_a_named_file_is_learned_at_once(void) {
  g_autoptr(GFile) file =
      home_file("tiny.libsvm", "-1 1:-1 2:0.5\n+1 1:1\n-1 1:-2 2:1\n+1 1:2 2:-1\n");
  g_application_open(g_application_get_default(), &file, 1, "");
  g_auto(SxDriver) driver = sx_driver_attach(sx_find_window(SX_TYPE_WINDOW, NULL));
  g_assert_cmpuint(sx_driver_settle(&driver)->train_correct, ==, 4);
  g_assert_cmpstr(gtk_window_get_title(GTK_WINDOW(driver.window)), ==, "tiny — Separatrix");
}

static void choose_in_preview(gpointer dialog, const char *menu, guint position) {
  gtk_drop_down_set_selected(sx_find(dialog, menu), position);
  sx_wait_until(gtk_widget_get_sensitive(sx_find(dialog, "accept")));
}

static void test_the_preview_comes_before_any_change(void) {
  g_auto(SxDriver) driver = sx_driver_open();
  sx_driver_click(&driver, 1, 1);
  g_autoptr(GFile) file =
      home_file("wide.csv",
                "H\xf6he;b;c;kind\n1,5;2,5;30,5;x\n2,5;NA;10,5;y\n3,5;1,5;20,5;x\n0,5;0,5;5,5;y\n");
  sx_window_open(driver.window, file, TRUE);
  GtkWidget *dialog = await_window(SX_TYPE_IMPORT_DIALOG);
  sx_wait_until(sx_find(dialog, "problem"));
  g_assert_nonnull(strstr(gtk_label_get_text(sx_find(dialog, "problem")), "UTF-8"));
  sx_click_widget(sx_find(dialog, "Read as Windows-1252 (Western)"));
  sx_wait_until(sx_find(dialog, "3 points in 2 classes"));
  choose_in_preview(dialog, "y-menu", 2);
  g_assert_nonnull(sx_find(dialog, "4 points in 2 classes"));
  choose_in_preview(dialog, "scale-menu", SX_SCALE_MINMAX);
  g_assert_cmpuint(sx_driver_data(&driver)->n_rows, ==, 1);

  press(SX_TYPE_IMPORT_DIALOG, "accept");
  const SxResult *result = sx_driver_settle(&driver);
  g_assert_cmpstrv(result->data->feature_names, ((const char *[]){"Höhe", "c", NULL}));
  g_assert_cmpint(result->settings->scaling->method, ==, SX_SCALE_MINMAX);
  sx_session_undo(driver.session);
  g_assert_cmpuint(sx_driver_data(&driver)->n_rows, ==, 1);
}

static void test_a_second_file_gives_test_points(void) {
  g_auto(SxDriver) driver = sx_driver_open();
  sx_autoshared const SxDataset *data = SX_TEST_DATASET({-1, 0, 0}, {1, 0, 1});
  sx_driver_load(&driver, data, "kernel=linear");
  g_autoptr(GFile) file = home_file("more.txt", "-3 1 A\n4 1 B\n5 2 A\n");
  g_action_group_activate_action(G_ACTION_GROUP(driver.window), "open-test", NULL);
  await_window(GTK_TYPE_FILE_CHOOSER_DIALOG);
  sx_xdotool("key ctrl+l sleep 0.3 type %s", g_file_peek_path(file));
  sx_xdotool("sleep 0.5 key shift+End Delete Return");
  GtkWidget *dialog = await_window(SX_TYPE_IMPORT_DIALOG);
  sx_wait_until(sx_find(dialog, "3 points"));
  sx_xdotool("key Return");
  const SxResult *result = sx_driver_settle(&driver);
  g_assert_cmpuint(result->n_test, ==, 3);
  g_assert_cmpuint(result->test_correct, ==, 2);
}

static void test_saving_closing_and_opening_again(void) {
  g_auto(SxDriver) driver = sx_driver_open();
  sx_driver_click(&driver, 1, 1);
  sx_xdotool("key ctrl+w");
  press(ADW_TYPE_MESSAGE_DIALOG, "Cancel");
  sx_focus(driver.window);
  sx_xdotool("key ctrl+s");
  name_the_file("lesson");
  sx_wait_until(!sx_session_is_modified(driver.session));
  g_autoptr(GFile) file = home_file("lesson.separatrix", NULL);
  sx_autoshared const SxDocument *saved = sx_document_load(file, NULL, NULL);
  sx_assert_same_data(sx_document_scene(saved)->data, sx_driver_data(&driver));

  /* Another document leaves this one in its own window. */
  g_autoptr(GFile) copy = home_file("copy.separatrix", NULL);
  g_assert_true(g_file_copy(file, copy, G_FILE_COPY_NONE, NULL, NULL, NULL, NULL));
  sx_window_open(driver.window, copy, TRUE);
  sx_wait_until(sx_find_window(SX_TYPE_WINDOW, driver.window));
  SxDriver second = sx_driver_attach(sx_find_window(SX_TYPE_WINDOW, driver.window));
  sx_assert_same_data(sx_driver_data(&second), sx_driver_data(&driver));
}

static void test_a_failed_save_keeps_the_work(void) {
  g_auto(SxDriver) driver = sx_driver_open();
  g_autoptr(GFile) nowhere = home_file("no/such/folder.separatrix", NULL);
  sx_session_mark_saved(driver.session, sx_session_get_serial(driver.session), nowhere);
  sx_driver_click(&driver, 1, 1);
  sx_xdotool("key ctrl+w");
  sx_click_widget(sx_find(await_window(ADW_TYPE_MESSAGE_DIALOG), "Save"));
  sx_wait_until(sx_find(sx_find_window(ADW_TYPE_MESSAGE_DIALOG, NULL), "Cannot Save"));
  press(ADW_TYPE_MESSAGE_DIALOG, "Close");
  g_assert_true(gtk_widget_get_mapped(GTK_WIDGET(driver.window)));
  g_assert_true(sx_session_is_modified(driver.session));
}

static void test_exports_reach_their_files(void) {
  static const char *const cases[][4] = {
      {"export-picture", "svg", "out.svg", "<?xml"},
      {"export-run", "gif", "out.gif", "GIF89a"},
      {"export-data", "libsvm-model", "out.model", "svm_type c_svc"}};
  g_auto(SxDriver) driver = sx_driver_open();
  sx_autoshared const SxDataset *data = SX_TEST_DATASET({3, 3, 1}, {4, 3, 1}, {1, 1, 0});
  sx_driver_load(&driver, data, "kernel=linear");
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_action_group_activate_action(G_ACTION_GROUP(driver.window), cases[i][0],
                                   g_variant_new_string(cases[i][1]));
    name_the_file(cases[i][2]);
    sx_driver_settle(&driver);
    g_autoptr(GFile) file = home_file(cases[i][2], NULL);
    g_autofree char *bytes = NULL;
    g_assert_true(g_file_load_contents(file, NULL, &bytes, NULL, NULL, NULL));
    g_assert_true(g_str_has_prefix(bytes, cases[i][3]));
  }
}

static gsize count_drafted_rows(void) {
  g_autofree char *folder = sx_application_dup_drafts_folder();
  g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
  for (const char *name; listing && (name = g_dir_read_name(listing));) {
    g_autoptr(GFile) file = g_file_new_build_filename(folder, name, NULL);
    sx_autoshared const SxDocument *draft =
        g_str_has_suffix(name, SX_DOCUMENT_EXTENSION) ? sx_document_load(file, NULL, NULL) : NULL;
    if (draft)
      return sx_document_scene(draft)->data->n_rows;
  }
  return 0;
}

static void test_work_comes_back_after_a_kill(void) {
  g_autoptr(GSubprocess) victim = g_subprocess_new(G_SUBPROCESS_FLAGS_NONE, NULL, SX_PROGRAM, NULL);
  sx_xdotool(
      "search --sync --onlyvisible --name Untitled sleep 1 mousemove --window %%1 500 300 click 1 "
      "sleep 0.1 mousemove --window %%1 700 400 click 1 sleep 0.1 mousedown 1 "
      "sleep 0.1 mousemove --window %%1 750 450");
  sx_wait_until(count_drafted_rows() == 2);
  g_subprocess_force_exit(victim);
  g_assert_true(g_subprocess_wait(victim, NULL, NULL));
  sx_xdotool("mouseup 1");

  g_application_activate(g_application_get_default());
  g_auto(SxDriver) driver = sx_driver_attach(sx_find_window(SX_TYPE_WINDOW, NULL));
  const SxDataset *data = sx_driver_settle(&driver)->data;
  g_assert_cmpuint(data->n_rows, ==, 2);
  g_assert_true(data->values[0] < 0 && data->values[1] > 0);
  g_assert_true(sx_session_is_modified(driver.session));
}

static void test_a_damaged_draft_is_kept_aside(void) {
  g_autofree char *folder = sx_application_dup_drafts_folder();
  g_autofree char *path = g_build_filename(folder, "torn.separatrix", NULL);
  g_autofree char *aside = g_strconcat(path, ".damaged", NULL);
  g_assert_cmpint(g_mkdir_with_parents(folder, 0700), ==, 0);
  g_assert_true(g_file_set_contents(path, "{\"format\": \"separ", -1, NULL));
  g_application_activate(g_application_get_default());
  press(ADW_TYPE_MESSAGE_DIALOG, "Close");
  g_auto(SxDriver) driver = sx_driver_attach(sx_find_window(SX_TYPE_WINDOW, NULL));
  g_assert_true(g_file_test(aside, G_FILE_TEST_EXISTS));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/files/a-named-file-is-learned-at-once", test_a_named_file_is_learned_at_once);
  g_test_add_func("/files/the-preview-comes-before-any-change",
                  test_the_preview_comes_before_any_change);
  g_test_add_func("/files/a-second-file-gives-test-points", test_a_second_file_gives_test_points);
  g_test_add_func("/files/saving-closing-and-opening-again", test_saving_closing_and_opening_again);
  g_test_add_func("/files/a-failed-save-keeps-the-work", test_a_failed_save_keeps_the_work);
  g_test_add_func("/files/exports-reach-their-files", test_exports_reach_their_files);
  g_test_add_func("/files/work-comes-back-after-a-kill", test_work_comes_back_after_a_kill);
  g_test_add_func("/files/a-damaged-draft-is-kept-aside", test_a_damaged_draft_is_kept_aside);
  return sx_driver_run_tests();
}
