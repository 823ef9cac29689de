/* The tools, the selection, the clipboard and the table, in the real window. */
#include "tests/gui/driver.h"
#include "tests/support/fixtures.h"

static double coordinate(const SxDriver *driver, gsize row, gsize feature) {
  return sx_dataset_feature(sx_driver_data(driver), feature)[row];
}

static SxDriver open_square(void) {
  SxDriver driver = sx_driver_open();
  sx_autoshared const SxDataset *data =
      SX_TEST_DATASET({-2, -2, 0}, {-2, 2, 0}, {2, -2, 1}, {2, 2, 1});
  sx_driver_load(&driver, data, "");
  return driver;
}

static void test_spray_and_erase(void) {
  g_auto(SxDriver) driver = sx_driver_open();
  sx_xdotool("key s");
  sx_driver_drag(&driver, -3, -3, -3, 3);
  gsize n_first = sx_driver_data(&driver)->n_rows;
  sx_xdotool("key 3");
  sx_driver_drag(&driver, 3, -3, 3, 3);
  gsize n_both = sx_driver_data(&driver)->n_rows;
  g_assert_cmpuint(n_first, >, 10);
  g_assert_cmpuint(n_both, >, n_first + 10);
  for (gsize row = 0; row < n_both; row++) {
    g_assert_cmpfloat_with_epsilon(coordinate(&driver, row, 0), row < n_first ? -3 : 3, 1);
    g_assert_cmpuint(sx_driver_data(&driver)->labels[row], ==, row < n_first ? 0 : 2);
  }

  sx_xdotool("key e");
  sx_driver_drag(&driver, 3, -4, 3, 4);
  g_assert_cmpuint(sx_driver_data(&driver)->n_rows, <, n_both);
  g_assert_cmpuint(sx_driver_data(&driver)->n_rows, >=, n_first);
  sx_xdotool("key ctrl+z");
  g_assert_cmpuint(sx_driver_data(&driver)->n_rows, ==, n_both);
  sx_xdotool("key ctrl+z");
  g_assert_cmpuint(sx_driver_data(&driver)->n_rows, ==, n_first);
}

static void test_a_box_selects_points_to_move_and_relabel(void) {
  g_auto(SxDriver) driver = open_square();
  sx_xdotool("key b key g");
  sx_driver_drag(&driver, 3, 3, -3, 1);
  sx_driver_drag(&driver, 2, 2, 2.52, 1.03);
  g_assert_cmpmem(sx_driver_data(&driver)->values, 8 * sizeof(double),
                  ((double[]){-2, -1.5, 2, 2.5, -2, 1, -2, 1}), 8 * sizeof(double));
  sx_xdotool("key 3 key r key t");
  g_assert_cmpmem(sx_driver_data(&driver)->labels, 4, ((guint8[]){0, 2, 1, 2}), 4);
  g_assert_cmpuint(sx_driver_settle(&driver)->n_test, ==, 2);
  g_assert_nonnull(sx_find(driver.window, "Test accuracy"));
}

static void test_keys_alone_place_a_point(void) {
  g_auto(SxDriver) driver = sx_driver_open();
  sx_xdotool("key g key 2 key Return key shift+Right key shift+Right key shift+Down");
  g_assert_cmpuint(sx_driver_data(&driver)->labels[0], ==, 1);
  g_assert_cmpfloat(coordinate(&driver, 0, 0), >, 0);
  g_assert_cmpfloat(coordinate(&driver, 0, 0), ==, -2 * coordinate(&driver, 0, 1));
}

static void test_points_pass_through_the_clipboard(void) {
  g_auto(SxDriver) driver = open_square();
  sx_driver_click(&driver, 2, -2);
  sx_xdotool("key ctrl+x");
  g_assert_cmpuint(sx_driver_data(&driver)->n_rows, ==, 3);
  sx_xdotool("key ctrl+v");
  sx_wait_until(sx_driver_data(&driver)->n_rows == 4);
  g_assert_true(coordinate(&driver, 3, 0) == 2 && coordinate(&driver, 3, 1) == -2);
  g_assert_cmpuint(sx_driver_data(&driver)->labels[3], ==, 1);

  GdkClipboard *clipboard = gtk_widget_get_clipboard(GTK_WIDGET(driver.window));
  gdk_clipboard_set_text(clipboard, "0,5\t1,25\r\n7\t8\r\n");
  sx_xdotool("key 2 key ctrl+v");
  sx_wait_until(sx_driver_data(&driver)->n_rows == 6);
  g_assert_true(coordinate(&driver, 4, 0) == 0.5 && coordinate(&driver, 5, 1) == 8);
  g_assert_cmpuint(sx_driver_data(&driver)->labels[5], ==, 1);

  gdk_clipboard_set_text(clipboard, "<b>no numbers & no table");
  sx_xdotool("key ctrl+v");
  sx_wait_until(sx_find(driver.window, "toast"));
  g_assert_cmpuint(sx_driver_data(&driver)->n_rows, ==, 6);

  sx_xdotool("key ctrl+shift+c");
  sx_wait_until(
      gdk_content_formats_contain_gtype(gdk_clipboard_get_formats(clipboard), GDK_TYPE_TEXTURE));
}

static void test_the_table_takes_exact_coordinates(void) {
  g_auto(SxDriver) driver = open_square();
  sx_click_widget(sx_find(driver.window, "Table"));
  sx_click_widget(sx_find(driver.window, "new-x"));
  sx_enter("0.123456789");
  sx_enter("-1/4");
  g_assert_true(coordinate(&driver, 4, 0) == 0.123456789 && coordinate(&driver, 4, 1) == -0.25);

  sx_wait_until(sx_find(driver.window, "−0.25"));
  sx_click_widget(sx_find(driver.window, "−0.25"));
  sx_enter("1e-3");
  g_assert_true(coordinate(&driver, 4, 0) == 0.123456789 && coordinate(&driver, 4, 1) == 1e-3);
}

static void test_a_class_name_stays_text(void) {
  g_auto(SxDriver) driver = open_square();
  GtkWidget *bar = sx_find(driver.window, "SxClassBar");
  sx_click_widget(sx_find(bar, "GtkMenuButton"));
  sx_wait_until(sx_find(bar, "GtkEntry"));
  sx_click_widget(sx_find(bar, "GtkEntry"));
  sx_enter("<i>R&D_1");
  sx_xdotool("key Escape");
  g_assert_cmpstr(sx_driver_settle(&driver)->model->class_names[0], ==, "<i>R&D_1");
}

static void test_a_split_sets_test_points_aside(void) {
  g_auto(SxDriver) driver = sx_driver_open();
  sx_autoshared const SxDataset *data = sx_test_generate("moons", 100, 0.2);
  sx_driver_load(&driver, data, "");
  sx_click_widget(sx_find(driver.window, "Data"));
  sx_wait_until(sx_find(driver.window, "Split"));
  sx_click_widget(sx_find(driver.window, "Split"));
  g_assert_cmpuint(sx_driver_settle(&driver)->n_test, ==, 30);
  sx_xdotool("key ctrl+z");
  g_assert_cmpuint(sx_driver_settle(&driver)->n_test, ==, 0);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/editing/spray-and-erase", test_spray_and_erase);
  g_test_add_func("/editing/a-box-selects-points-to-move-and-relabel",
                  test_a_box_selects_points_to_move_and_relabel);
  g_test_add_func("/editing/keys-alone-place-a-point", test_keys_alone_place_a_point);
  g_test_add_func("/editing/points-pass-through-the-clipboard",
                  test_points_pass_through_the_clipboard);
  g_test_add_func("/editing/the-table-takes-exact-coordinates",
                  test_the_table_takes_exact_coordinates);
  g_test_add_func("/editing/a-class-name-stays-text", test_a_class_name_stays_text);
  g_test_add_func("/editing/a-split-sets-test-points-aside", test_a_split_sets_test_points_aside);
  return sx_driver_run_tests();
}
