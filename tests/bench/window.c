/* Drags a support vector in the real window at 1920×1080, with real pointer events. */
#include "tests/bench/groups.h"
#include "tests/gui/driver.h"
#include "tests/support/fixtures.h"

#include <math.h>

#define MOVES 300

typedef struct {
  GArray *frame_times; /* on the main thread, from a frame's first event to its last pixel */
  GArray *delays;      /* from an edit to the frame that shows it */
  GHashTable *edit_times;
  gint64 frame_start;
  guint64 generation;
} Drag;

typedef struct {
  double frame, delay, picture_interval;
} Timing;

static void add_seconds_since(GArray *times, gint64 start) {
  g_array_append_vals(times, &(double){(double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC},
                      1);
}

static void on_frame_start(Drag *drag) {
  drag->frame_start = g_get_monotonic_time();
}

static void on_frame_end(Drag *drag) {
  if (drag->frame_start > 0 && g_hash_table_size(drag->edit_times) > 0)
    add_seconds_since(drag->frame_times, drag->frame_start);
}

static void on_edit(Drag *drag, SxChange change, SxSession *session) {
  g_hash_table_insert(drag->edit_times, (gpointer)sx_session_get_scene(session)->data,
                      g_memdup2(&(gint64){g_get_monotonic_time()}, sizeof(gint64)));
}

static void on_delivery(Drag *drag, SxPlayer *player) {
  const SxDelivery *delivery = sx_player_get_delivery(player);
  const gint64 *edited = g_hash_table_lookup(drag->edit_times, delivery->frame->result->data);
  if (edited && delivery->generation != drag->generation)
    add_seconds_since(drag->delays, *edited);
  drag->generation = delivery->generation;
}

static int compare_times(gconstpointer one, gconstpointer other) {
  return (*(const double *)one > *(const double *)other) -
         (*(const double *)one < *(const double *)other);
}

static double median(GArray *times) {
  g_array_sort(times, compare_times);
  return g_array_index(times, double, times->len / 2);
}

static gsize pick_support_vector(const SxResult *result) {
  gsize row = 0;
  while (row + 1 < result->data->n_rows && result->support[row] != SX_SUPPORT_FREE)
    row++;
  return row;
}

/* To and fro through the middle of the canvas, where the boundary is. */
static char *write_script(const SxDriver *driver, SxPixel start) {
  SxPixel middle = sx_canvas_get_centre(driver->canvas);
  GString *script = g_string_new(NULL);
  for (guint i = 0; i <= MOVES; i++) {
    double share = MIN(i / 30.0, 1);
    g_autofree char *move = sx_move_to(
        driver->canvas, start.column + share * (middle.column + 250 * sin(i / 23.0) - start.column),
        start.line + share * (middle.line + 200 * sin(i / 17.0) - start.line));
    g_string_append_printf(script, "%s %ssleep 0.008 ", move, i == 0 ? "mousedown 1 " : "");
  }
  return g_string_free(g_string_append(script, "mouseup 1"), FALSE);
}

static Timing time_drag(const SxDriver *driver, const SxDataset *data) {
  sx_driver_load(driver, data, "gamma=1");
  const SxResult *result = sx_driver_settle(driver);
  g_autofree char *script =
      write_script(driver, sx_place_of_row(sx_player_get_viewport(driver->player), data,
                                           pick_support_vector(result)));

  g_autoptr(GArray) frame_times = g_array_new(FALSE, FALSE, sizeof(double));
  g_autoptr(GArray) delays = g_array_new(FALSE, FALSE, sizeof(double));
  g_autoptr(GHashTable) edit_times = g_hash_table_new_full(NULL, NULL, NULL, g_free);
  Drag drag = {frame_times, delays, edit_times};
  GdkFrameClock *clock = gtk_widget_get_frame_clock(GTK_WIDGET(driver->window));
  g_signal_connect_swapped(clock, "flush-events", G_CALLBACK(on_frame_start), &drag);
  g_signal_connect_swapped(clock, "after-paint", G_CALLBACK(on_frame_end), &drag);
  g_signal_connect_swapped(driver->session, "changed", G_CALLBACK(on_edit), &drag);
  g_signal_connect_swapped(driver->player, "changed", G_CALLBACK(on_delivery), &drag);
  gint64 start = g_get_monotonic_time();
  sx_xdotool("%s", script);
  double seconds = (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
  g_signal_handlers_disconnect_by_data(clock, &drag);
  g_signal_handlers_disconnect_by_data(driver->session, &drag);
  g_signal_handlers_disconnect_by_data(driver->player, &drag);
  g_assert_cmpuint(delays->len, >, 0);
  return (Timing){median(frame_times), median(delays), seconds / delays->len};
}

static gboolean run(gpointer data) {
  static const struct {
    gsize count;
    double at_most;
  } sizes[] = {{2000, 1.5}, {100000, 2}};
  SxBench *bench = data;
  g_auto(SxDriver) driver = sx_driver_open();
  gtk_window_set_default_size(GTK_WINDOW(driver.window), 1920, 1080);
  sx_wait_until(gtk_widget_get_width(GTK_WIDGET(driver.window)) > 1900);

  sx_autoshared const SxDataset *pair = SX_TEST_DATASET({-1, 0.5, 0}, {1, -0.5, 1});
  Timing baseline = time_drag(&driver, pair);
  for (gsize i = 0; i < G_N_ELEMENTS(sizes); i++) {
    sx_autoshared const SxDataset *moons = sx_generate(sx_generator_find("moons"), sizes[i].count,
                                                       0.25, sx_random_bits(&bench->random));
    Timing timing = time_drag(&driver, moons);
    g_autofree char *name =
        g_strdup_printf("drag, moons %u: a frame, against 2 points", (guint)sizes[i].count);
    sx_bench_print(bench,
                   (SxBenchRow){name, timing.frame, baseline.frame, .at_most = sizes[i].at_most});
    sx_bench_print(bench, (SxBenchRow){"  time between new boundaries", timing.picture_interval,
                                       baseline.picture_interval});
    sx_bench_print(bench,
                   (SxBenchRow){"  from an edit to its boundary", timing.delay, baseline.delay});
  }
  return G_SOURCE_REMOVE;
}

void sx_bench_window(SxBench *bench) {
  sx_driver_run(run, bench);
}
