/* Runs the real windows in this process and drives them through the X server with xdotool, so input
 * takes the user's path while the tests can look at everything. Needs with_display.sh. */
#pragma once

#include "ui/shell/window.h"

typedef struct {
  SxWindow *window;
  SxCanvas *canvas;
  SxPlayer *player;
  SxEditor *editor;
  SxSession *session;
} SxDriver;

/* Calls `body`, or g_test_run(), inside the running application, which has no window yet. */
void sx_driver_run(GSourceFunc body, gpointer data);
int sx_driver_run_tests(void);

/* Waits for the window's first picture, and gives it the keyboard. */
SxDriver sx_driver_attach(SxWindow *window);
SxDriver sx_driver_open(void);

/* Discards every window, and checks that the driver's is freed. */
void sx_driver_close(SxDriver *driver);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SxDriver, sx_driver_close)

/* Runs the main loop for a moment. Fails the test once `deadline` has passed. */
void sx_driver_spin(gint64 deadline, const char *awaited);

#define sx_wait_until(condition)                                                                   \
  for (gint64 sx_deadline = g_get_monotonic_time() + 30 * G_TIME_SPAN_SECOND; !(condition);)       \
  sx_driver_spin(sx_deadline, #condition)

/* Until jobs and runs are over and the picture is current. Returns the result on screen. */
const SxResult *sx_driver_settle(const SxDriver *driver);

const SxDataset *sx_driver_data(const SxDriver *driver);
void sx_driver_load(const SxDriver *driver, const SxDataset *data, const char *assignments);

/* Runs xdotool with these words, and the main loop meanwhile. */
void sx_xdotool(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Types over what is in the focused entry, and presses Return. */
void sx_enter(const char *text);

void sx_focus(gpointer window);

/* An xdotool command that moves the pointer to a place in a widget. The caller frees it. */
char *sx_move_to(gpointer widget, double x, double y);
void sx_click_widget(gpointer widget);

/* In the data's units. */
void sx_driver_click(const SxDriver *driver, double x, double y);
void sx_driver_drag(const SxDriver *driver, double x, double y, double to_x, double to_y);

/* The first mapped descendant with this name, text or type name, or NULL. */
gpointer sx_find(gpointer root, const char *text);

/* The first mapped toplevel of this type other than `except`, or NULL. */
gpointer sx_find_window(GType type, gpointer except);
