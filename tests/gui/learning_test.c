/* Clicking, dragging, sliding and playing, in the real window. */
#include "engine/kernels/kernel.h"
#include "tests/gui/driver.h"
#include "tests/support/fixtures.h"

#include <math.h>

typedef struct {
  guint n_pictures, n_unfinished, n_boundaries;
  const SxPicture *picture;
  double fingerprint;
} Watch;

static void on_delivery(SxPlayer *player, Watch *watch) {
  const SxDelivery *delivery = sx_player_get_delivery(player);
  const SxResult *result = delivery->frame->result;
  if (delivery->picture == watch->picture || !result->scores)
    return;
  sx_shared_set(&watch->picture, delivery->picture);
  watch->n_pictures++;
  watch->n_unfinished += result->snapshot->status == SX_STATUS_RUNNING;
  double score = result->scores[0] + result->scores[result->data->n_rows / 2];
  watch->n_boundaries += score != watch->fingerprint;
  watch->fingerprint = score;
}

static void start_watching(const SxDriver *driver, Watch *watch) {
  *watch = (Watch){0};
  g_signal_connect(driver->player, "changed", G_CALLBACK(on_delivery), watch);
}

static void stop_watching(const SxDriver *driver, Watch *watch) {
  sx_driver_settle(driver);
  g_signal_handlers_disconnect_by_data(driver->player, watch);
  sx_shared_unref(watch->picture);
}

static const char *status_of(const SxDriver *driver) {
  sx_driver_settle(driver);
  return gtk_label_get_text(sx_find(driver->window, "status"));
}

/* Whether the picture on screen has ink within two pixels of a place. */
static gboolean is_inked(const SxDriver *driver, double x, double y) {
  const SxDelivery *delivery = sx_player_get_delivery(driver->player);
  const SxPicture *picture = delivery->picture;
  const guint32 *pixels = g_bytes_get_data(picture->pixels, NULL);
  long column = lround(sx_viewport_to_column(&delivery->frame->viewport, x));
  long line = lround(sx_viewport_to_line(&delivery->frame->viewport, y));
  for (long across = column - 2; across <= column + 2; across++)
    if ((pixels[line * picture->look->style.width + across] & 0x808080) == 0)
      return TRUE;
  return FALSE;
}

static void choose(const SxDriver *driver, const char *parameter, const char *title) {
  GtkWidget *menu = sx_find(sx_find(driver->window, parameter), "GtkDropDown");
  sx_click_widget(menu);
  sx_wait_until(sx_find(sx_find(menu, "GtkPopover"), title));
  sx_click_widget(sx_find(sx_find(menu, "GtkPopover"), title));
  sx_wait_until(!sx_find(menu, "GtkPopover"));
}

static void enter(const SxDriver *driver, const char *parameter, const char *text) {
  sx_click_widget(sx_find(sx_find(driver->window, parameter), "GtkEntry"));
  sx_enter(text);
}

static void test_the_first_start_plays_an_example(void) {
  g_application_activate(g_application_get_default());
  g_auto(SxDriver) driver = sx_driver_attach(sx_find_window(SX_TYPE_WINDOW, NULL));
  g_assert_true(sx_player_is_playing(driver.player));
  sx_xdotool("key End");
  g_assert_cmpuint(sx_driver_settle(&driver)->n_free, ==, 3);
  g_assert_false(sx_session_is_modified(driver.session));
}

static void test_clicks_and_drags_move_the_boundary(void) {
  g_auto(SxDriver) driver = sx_driver_open();
  g_assert_cmpstr(status_of(&driver), ==, "No points");
  choose(&driver, "kernel", "Linear");
  enter(&driver, "C", "100");
  sx_driver_click(&driver, -2, 0);
  g_assert_cmpstr(status_of(&driver), ==, "One class");
  sx_xdotool("key 2");
  sx_driver_click(&driver, 2, 0);
  g_assert_cmpstr(status_of(&driver), ==, "Converged");
  g_assert_true(is_inked(&driver, 0, 2) && !is_inked(&driver, 1, 2));

  Watch watch;
  start_watching(&driver, &watch);
  sx_driver_drag(&driver, 2, 0, 4, 0);
  stop_watching(&driver, &watch);
  g_assert_cmpuint(watch.n_pictures, >=, 3);
  g_assert_true(is_inked(&driver, 1, 2) && !is_inked(&driver, 0, 2));
  const SxResult *result = sx_driver_settle(&driver);
  g_assert_cmpfloat_with_epsilon(sx_numbers_get(&result->snapshot->scalars, SX_MARGIN_WIDTH), 6,
                                 0.1);

  sx_xdotool("key Delete");
  g_assert_cmpstr(status_of(&driver), ==, "One class");
  g_assert_false(is_inked(&driver, 1, 2));
  sx_xdotool("key ctrl+z key ctrl+z");
  sx_driver_settle(&driver);
  g_assert_true(is_inked(&driver, 0, 2));
  sx_xdotool("key ctrl+shift+z");
  sx_driver_settle(&driver);
  g_assert_true(is_inked(&driver, 1, 2));
}

static void test_snapshots_arrive_on_the_way(void) {
  g_auto(SxDriver) driver = sx_driver_open();
  sx_autoshared const SxDataset *data = sx_test_generate("moons", 80, 0.2);
  sx_driver_load(&driver, data, "gamma=1 C=10");
  Watch watch;
  start_watching(&driver, &watch);
  sx_xdotool("key space");
  sx_wait_until(watch.n_unfinished >= 4);
  sx_xdotool("key End");
  stop_watching(&driver, &watch);
  g_assert_cmpuint(watch.n_boundaries, >=, 4);
  g_assert_cmpstr(status_of(&driver), ==, "Converged");

  /* A fit that outlasts a frame streams, can be paused, and gives way to the next edit. */
  start_watching(&driver, &watch);
  sx_autoshared const SxSettings *endless =
      sx_test_settings(data, "learner=kernel-perceptron kernel=sigmoid gamma=1e-9 max-steps=1e15");
  sx_session_edit_settings(driver.session, endless, NULL);
  sx_wait_until(watch.n_unfinished >= 3);
  sx_xdotool("key space");
  g_assert_cmpstr(status_of(&driver), ==, "Paused");
  sx_xdotool("key space key ctrl+z");
  stop_watching(&driver, &watch);
  g_assert_cmpstr(status_of(&driver), ==, "Converged");
}

static void assert_equation(const SxDriver *driver, const char *expected) {
  sx_driver_settle(driver);
  g_autoptr(GString) text = g_string_new(gtk_label_get_text(sx_find(driver->window, "equation")));
  g_string_replace(text, "\u00a0", " ", 0);
  g_assert_cmpstr(text->str, ==, expected);
}

static void test_the_textbook_perceptron_steps_both_ways(void) {
  g_auto(SxDriver) driver = sx_driver_open();
  sx_click_widget(sx_find(driver.window, "Examples"));
  sx_wait_until(sx_find(driver.window, "textbook-perceptron"));
  sx_click_widget(sx_find(driver.window, "textbook-perceptron"));
  assert_equation(&driver, "f(x) = x₁ + x₂ − 3");
  g_assert_null(sx_find(driver.window, "kernel"));
  sx_xdotool("key Home key Right");
  assert_equation(&driver, "f(x) = 3 x₁ + 3 x₂ + 1");
  sx_xdotool("key Right key Right key Right");
  assert_equation(&driver, "f(x) = −2");
  sx_xdotool("key Left");
  assert_equation(&driver, "f(x) = x₁ + x₂ − 1");

  sx_click_widget(sx_find(driver.window, "Steps"));
  sx_wait_until(sx_find(driver.window, "(0, 0)"));
  sx_click_widget(sx_find(driver.window, "(0, 0)"));
  g_assert_cmpuint(sx_driver_settle(&driver)->snapshot->steps, ==, 4);
  GtkColumnView *table = sx_find(driver.window, "steps");
  sx_player_step(driver.player, 1);
  g_assert_true(gtk_selection_model_is_selected(gtk_column_view_get_model(table), 4));
  sx_click_widget(sx_find(driver.window, "copy-steps"));
  sx_wait_until(sx_find(driver.window, "Copied steps 1 to 7"));
}

static void test_a_slide_is_live_and_one_undo_step(void) {
  g_auto(SxDriver) driver = sx_driver_open();
  sx_autoshared const SxDataset *data = sx_test_generate("moons", 60, 0.2);
  sx_driver_load(&driver, data, "gamma=1");
  GtkWidget *slider = sx_find(sx_find(driver.window, "gamma"), "GtkScale");
  double width = gtk_widget_get_width(slider), middle = gtk_widget_get_height(slider) / 2.0;
  Watch watch;
  start_watching(&driver, &watch);
  for (guint i = 0; i <= 4; i++) {
    g_autofree char *move = sx_move_to(slider, width * (0.5 + 0.05 * i), middle);
    sx_xdotool("%s%s", move, i == 0 ? " mousedown 1" : "");
    sx_driver_settle(&driver);
  }
  sx_xdotool("mouseup 1");
  stop_watching(&driver, &watch);
  g_assert_cmpuint(watch.n_boundaries, >=, 4);
  g_assert_cmpfloat(sx_kernel_from_params(&sx_driver_settle(&driver)->settings->params).gamma, >,
                    5);
  sx_xdotool("key ctrl+z");
  g_assert_cmpfloat(sx_kernel_from_params(&sx_driver_settle(&driver)->settings->params).gamma, ==,
                    1);

  enter(&driver, "gamma", "-3");
  g_assert_true(
      gtk_widget_has_css_class(sx_find(sx_find(driver.window, "gamma"), "GtkEntry"), "error"));
  enter(&driver, "gamma", "1/8");
  g_assert_cmpfloat(sx_kernel_from_params(&sx_driver_settle(&driver)->settings->params).gamma, ==,
                    0.125);
}

static void test_panning_and_zooming_never_retrain(void) {
  g_auto(SxDriver) driver = sx_driver_open();
  sx_autoshared const SxDataset *data = SX_TEST_DATASET({-4, -4, 0}, {4, 4, 1}, {-4, 4, 2});
  sx_driver_load(&driver, data, "");
  const SxResult *result = sx_driver_settle(&driver);
  const SxBounds *bounds = &sx_player_get_viewport(driver.player)->bounds;
  SxBounds start = *bounds;
  sx_driver_drag(&driver, 0, 0, 2, 0);
  g_assert_cmpfloat_with_epsilon(bounds->x_min, start.x_min - 2, 0.1);
  sx_xdotool("click 4 sleep 0.05 click 4");
  g_assert_cmpfloat(bounds->y_max - bounds->y_min, <, 0.9 * (start.y_max - start.y_min));
  sx_xdotool("key f");
  g_assert_cmpfloat(bounds->x_min, ==, start.x_min);
  g_assert_true(sx_driver_settle(&driver) == result);
  g_assert_false(sx_session_is_modified(driver.session));
}

static void test_the_ghost_is_the_fit_without_the_point(void) {
  g_auto(SxDriver) driver = sx_driver_open();
  sx_autoshared const SxDataset *data = SX_TEST_DATASET({-2, 0, 0}, {0, 0, 1}, {4, 0, 1});
  sx_driver_load(&driver, data, "kernel=linear C=100");
  sx_driver_click(&driver, 0, 0);
  sx_driver_settle(&driver);
  sx_click_widget(sx_find(driver.window, "Boundary without it"));
  sx_wait_until(sx_player_get_style(driver.player)->ghost.frame);
  double w[2], b = 0;
  sx_model_get_plane(sx_player_get_style(driver.player)->ghost.frame->result->model, w, &b);
  g_assert_cmpfloat_with_epsilon(-b / w[0], 1, 1e-6);

  sx_click_widget(sx_find(driver.window, "Inside"));
  sx_click_widget(sx_find(driver.window, "objectives"));
  sx_driver_settle(&driver);
  g_assert_cmpuint(sx_player_get_delivery(driver.player)->step, !=, SX_LIVE);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/learning/the-first-start-plays-an-example",
                  test_the_first_start_plays_an_example);
  g_test_add_func("/learning/clicks-and-drags-move-the-boundary",
                  test_clicks_and_drags_move_the_boundary);
  g_test_add_func("/learning/snapshots-arrive-on-the-way", test_snapshots_arrive_on_the_way);
  g_test_add_func("/learning/the-textbook-perceptron-steps-both-ways",
                  test_the_textbook_perceptron_steps_both_ways);
  g_test_add_func("/learning/a-slide-is-live-and-one-undo-step",
                  test_a_slide_is_live_and_one_undo_step);
  g_test_add_func("/learning/panning-and-zooming-never-retrain",
                  test_panning_and_zooming_never_retrain);
  g_test_add_func("/learning/the-ghost-is-the-fit-without-the-point",
                  test_the_ghost_is_the_fit_without_the_point);
  return sx_driver_run_tests();
}
