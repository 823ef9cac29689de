#include "tests/gui/driver.h"

#include "tests/support/fixtures.h"

#include <gdk/x11/gdkx.h>
#include <math.h>

#define DRAG_MOVES 12

typedef struct {
  GSourceFunc body;
  gpointer data;
} Script;

static void on_activate(GApplication *application, const Script *script) {
  g_signal_handlers_disconnect_by_data(application, (gpointer)script);
  g_signal_stop_emission_by_name(application, "activate");
  script->body(script->data);
}

void sx_driver_run(GSourceFunc body, gpointer data) {
  g_autoptr(SxApplication) application = sx_application_new();
  g_signal_connect(application, "activate", G_CALLBACK(on_activate), (&(Script){body, data}));
  g_application_run(G_APPLICATION(application), 0, NULL);
}

static gboolean run_tests(gpointer status) {
  *(int *)status = g_test_run();
  return G_SOURCE_REMOVE;
}

int sx_driver_run_tests(void) {
  int status = EXIT_FAILURE;
  sx_driver_run(run_tests, &status);
  return status;
}

static gboolean wake(gpointer unused) {
  return G_SOURCE_CONTINUE;
}

void sx_driver_spin(gint64 deadline, const char *awaited) {
  if (g_get_monotonic_time() > deadline)
    g_error("still waiting for %s", awaited);
  guint alarm = g_timeout_add(10, wake, NULL);
  g_main_context_iteration(NULL, TRUE);
  g_source_remove(alarm);
}

static void on_exit_status(GObject *child, GAsyncResult *result, gpointer finished) {
  g_assert_true(g_subprocess_wait_check_finish(G_SUBPROCESS(child), result, NULL));
  *(gboolean *)finished = TRUE;
}

static void run(const char *const *words) {
  g_autoptr(GError) error = NULL;
  g_autoptr(GSubprocess) child = g_subprocess_newv(words, G_SUBPROCESS_FLAGS_NONE, &error);
  g_assert_no_error(error);
  gboolean finished = FALSE;
  g_subprocess_wait_check_async(child, NULL, on_exit_status, &finished);
  sx_wait_until(finished);
  /* Pointer motion is held back until the next frame. */
  gdk_display_sync(gdk_display_get_default());
  gint64 later = g_get_monotonic_time() + 25 * G_TIME_SPAN_MILLISECOND;
  sx_wait_until(g_get_monotonic_time() > later);
  for (guint turn = 0; turn < 100 && g_main_context_iteration(NULL, FALSE); turn++)
    continue;
}

void sx_xdotool(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *line = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  g_autofree char *command = g_strconcat("xdotool ", line, NULL);
  g_auto(GStrv) words = g_strsplit(command, " ", -1);
  run((const char *const *)words);
}

void sx_enter(const char *text) {
  sx_xdotool("key ctrl+a");
  run((const char *[]){"xdotool", "type", "--delay", "4", "--", text, NULL});
  sx_xdotool("key Return");
}

static gulong window_id(gpointer widget) {
  return gdk_x11_surface_get_xid(gtk_native_get_surface(gtk_widget_get_native(widget)));
}

void sx_focus(gpointer window) {
  sx_wait_until(gtk_widget_get_width(window) > 0 &&
                gdk_surface_get_mapped(gtk_native_get_surface(window)));
  sx_xdotool("windowfocus --sync %lu", window_id(window));
  sx_wait_until(gtk_window_is_active(window));
}

char *sx_move_to(gpointer widget, double x, double y) {
  GtkNative *native = gtk_widget_get_native(widget);
  double left = 0, top = 0;
  gtk_native_get_surface_transform(native, &left, &top);
  g_assert_true(gtk_widget_translate_coordinates(widget, GTK_WIDGET(native), x, y, &x, &y));
  return g_strdup_printf("mousemove --window %lu %ld %ld", window_id(widget), lround(left + x),
                         lround(top + y));
}

void sx_click_widget(gpointer widget) {
  g_assert_nonnull(widget);
  /* Two frames on, whatever the last action changed has been laid out. */
  GdkFrameClock *clock = gtk_widget_get_frame_clock(widget);
  for (guint frame = 0; frame < 2; frame++) {
    gint64 counter = gdk_frame_clock_get_frame_counter(clock);
    gdk_frame_clock_request_phase(clock, GDK_FRAME_CLOCK_PHASE_LAYOUT);
    sx_wait_until(gdk_frame_clock_get_frame_counter(clock) > counter);
  }
  g_autofree char *move =
      sx_move_to(widget, gtk_widget_get_width(widget) / 2.0, gtk_widget_get_height(widget) / 2.0);
  /* GTK drops a click from a pointer that jumps to where a menu has just been. */
  sx_xdotool("%s sleep 0.05 mousemove_relative 1 0 sleep 0.05 click 1", move);
}

const SxResult *sx_driver_settle(const SxDriver *driver) {
  sx_wait_until(!sx_window_is_busy(driver->window) && sx_player_is_settled(driver->player));
  return sx_player_get_result(driver->player);
}

SxDriver sx_driver_attach(SxWindow *window) {
  SxCanvas *canvas = sx_window_get_canvas(window);
  SxEditor *editor = sx_canvas_get_editor(canvas);
  SxDriver driver = {window, canvas, sx_canvas_get_player(canvas), editor,
                     sx_editor_get_session(editor)};
  sx_wait_until(sx_player_get_delivery(driver.player));
  sx_focus(window);
  return driver;
}

SxDriver sx_driver_open(void) {
  return sx_driver_attach(sx_window_new(SX_APPLICATION(g_application_get_default())));
}

void sx_driver_close(SxDriver *driver) {
  g_object_add_weak_pointer(G_OBJECT(driver->session), (gpointer *)&driver->session);
  for (SxWindow *window; (window = sx_find_window(SX_TYPE_WINDOW, NULL));) {
    SxSession *session = sx_editor_get_session(sx_canvas_get_editor(sx_window_get_canvas(window)));
    sx_session_mark_saved(session, sx_session_get_serial(session), NULL);
    gtk_window_destroy(GTK_WINDOW(window));
  }
  sx_wait_until(driver->session == NULL);
}

const SxDataset *sx_driver_data(const SxDriver *driver) {
  return sx_editor_get_data(driver->editor);
}

void sx_driver_load(const SxDriver *driver, const SxDataset *data, const char *assignments) {
  SxParams params = sx_test_params(assignments);
  sx_autoshared const SxScene *scene = sx_scene_new(data, &params, TRUE);
  sx_session_replace(driver->session, scene, NULL);
  /* Past the way there, to the answer. */
  sx_wait_until(sx_player_get_result(driver->player)->data == data);
  sx_player_seek(driver->player, 0);
  sx_driver_settle(driver);
  sx_player_seek(driver->player, SX_LIVE);
  sx_driver_settle(driver);
}

static char *move_to_point(const SxDriver *driver, double x, double y) {
  const SxViewport *viewport = sx_player_get_viewport(driver->player);
  return sx_move_to(driver->canvas, sx_viewport_to_column(viewport, x),
                    sx_viewport_to_line(viewport, y));
}

void sx_driver_click(const SxDriver *driver, double x, double y) {
  g_autofree char *move = move_to_point(driver, x, y);
  sx_xdotool("%s click 1", move);
}

void sx_driver_drag(const SxDriver *driver, double x, double y, double to_x, double to_y) {
  g_autoptr(GString) script = g_string_new(NULL);
  for (guint i = 0; i <= DRAG_MOVES; i++) {
    g_autofree char *move =
        move_to_point(driver, x + (to_x - x) * i / DRAG_MOVES, y + (to_y - y) * i / DRAG_MOVES);
    g_string_append_printf(script, "%s %ssleep 0.03 ", move, i == 0 ? "mousedown 1 " : "");
  }
  sx_xdotool("%smouseup 1", script->str);
}

gpointer sx_find(gpointer root, const char *text) {
  if (!root || !gtk_widget_get_mapped(root))
    return NULL;
  if (g_str_equal(gtk_widget_get_name(root), text) || g_str_equal(G_OBJECT_TYPE_NAME(root), text) ||
      (GTK_IS_TEXT(root) && g_str_equal(gtk_editable_get_text(root), text)) ||
      (GTK_IS_INSCRIPTION(root) && g_strcmp0(gtk_inscription_get_text(root), text) == 0) ||
      (GTK_IS_LABEL(root) && g_str_equal(gtk_label_get_text(root), text)))
    return root;
  gpointer found = NULL;
  for (GtkWidget *child = gtk_widget_get_first_child(root); child && !found;
       child = gtk_widget_get_next_sibling(child))
    found = sx_find(child, text);
  return found;
}

gpointer sx_find_window(GType type, gpointer except) {
  g_autoptr(GList) windows = gtk_window_list_toplevels();
  for (const GList *item = windows; item; item = item->next)
    if (item->data != except && g_type_is_a(G_OBJECT_TYPE(item->data), type) &&
        gtk_widget_get_mapped(item->data))
      return item->data;
  return NULL;
}
