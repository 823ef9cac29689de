#include "ui/widgets/pointer.h"

#include "engine/base/shared.h"

#include <math.h>

/* In pixels. */
#define REACH 10
#define DRAG_THRESHOLD 4
#define SPRAY_RADIUS 36
#define ERASER_RADIUS 22

#define SPRAYED_PER_SECOND 25
#define SPRAYED_PER_PIXEL 0.08
#define MOST_SPRAYED_AT_ONCE 64
#define ZOOM_PER_NOTCH 1.2
#define PIXELS_PER_NOTCH 25

typedef enum {
  IDLE,
  ON_SPACE, /* a click adds a point, and a drag pans */
  ON_POINT, /* a click selects, and a drag moves */
  PANNING,
  MOVING,
  BOXING,
  SPRAYING,
  ERASING,
} Activity;

struct SxPointer {
  SxCanvas *canvas;
  SxEditor *editor;
  void (*on_lift)(SxCanvas *canvas);

  gboolean is_over;
  SxPixel at, start;
  Activity activity;
  gboolean with_shift;
  SxViewport start_viewport;
  guint32 held; /* the id of the point under the press */
  SxPixel grip; /* from the pointer to that point */
  guint32 lifted;

  guint spray_tick;
  gint64 last_spray_time;
  SxPixel last_spray;
  double spray_owed;
  SxRandom random;
};

static const SxViewport *viewport_of(const SxPointer *self) {
  return sx_player_get_viewport(sx_canvas_get_player(self->canvas));
}

static gsize row_under(const SxPointer *self, SxPixel pixel) {
  if (!sx_place_is_inside(viewport_of(self), pixel))
    return SX_NO_ROW;
  return sx_place_find_row(viewport_of(self), sx_editor_get_data(self->editor), pixel, REACH);
}

static double distance(SxPixel one, SxPixel other) {
  return hypot(one.column - other.column, one.line - other.line);
}

static SxPixel between(SxPixel from, SxPixel to, double share) {
  return (SxPixel){from.column + share * (to.column - from.column),
                   from.line + share * (to.line - from.line)};
}

static void probe(SxPointer *self, gsize row) {
  SxPlanePoint point = sx_canvas_point_at(self->canvas, self->at);
  if (row != SX_NO_ROW)
    sx_editor_probe_row(self->editor, row);
  else if (sx_place_is_inside(viewport_of(self), self->at))
    sx_editor_probe(self->editor, point.x, point.y);
}

static void follow_pointer(SxPointer *self) {
  gsize row = self->activity == MOVING
                  ? sx_dataset_find(sx_editor_get_data(self->editor), self->held)
              : self->activity == IDLE ? row_under(self, self->at)
                                       : SX_NO_ROW;
  probe(self, row);
  SxTool tool = sx_editor_get_tool(self->editor);
  const char *name = tool == SX_TOOL_SELECT ? "default" : "crosshair";
  if (self->activity == PANNING || self->activity == MOVING)
    name = "grabbing";
  else if (!sx_place_is_inside(viewport_of(self), self->at))
    name = "default";
  else if (row != SX_NO_ROW && (tool == SX_TOOL_POINT || tool == SX_TOOL_SELECT))
    name = "grab";
  GdkCursor *cursor = gtk_widget_get_cursor(GTK_WIDGET(self->canvas));
  if (!cursor || g_strcmp0(gdk_cursor_get_name(cursor), name) != 0)
    gtk_widget_set_cursor_from_name(GTK_WIDGET(self->canvas), name);
}

static void lift(SxPointer *self, guint32 id) {
  if (self->lifted == id)
    return;
  self->lifted = id;
  self->on_lift(self->canvas);
}

static SxPlanePoint point_in_hand(const SxPointer *self, SxPixel pixel) {
  SxPlanePoint point = sx_canvas_point_at(self->canvas, pixel);
  if (self->with_shift) {
    sx_autoshared const SxDataset *named = sx_editor_dup_named_data(self->editor);
    point.label = (point.label + 1) % named->n_classes;
  }
  return point;
}

static void spray(SxPointer *self) {
  SxPlanePoint points[MOST_SPRAYED_AT_ONCE];
  gsize count = 0, owed = MIN((gsize)self->spray_owed, MOST_SPRAYED_AT_ONCE);
  for (gsize i = 0; i < owed; i++) {
    SxPixel pixel = between(self->last_spray, self->at, (i + 1.0) / owed);
    double radius = SPRAY_RADIUS * pow(sx_random_uniform(&self->random, 0, 1), 0.65);
    double angle = sx_random_uniform(&self->random, 0, 2 * G_PI);
    pixel.column += radius * cos(angle);
    pixel.line += radius * sin(angle);
    if (sx_place_is_inside(viewport_of(self), pixel))
      points[count++] = point_in_hand(self, pixel);
  }
  self->spray_owed -= floor(self->spray_owed);
  self->last_spray = self->at;
  if (count > 0 && !sx_editor_add(self->editor, points, count, self))
    self->activity = IDLE;
}

static gboolean on_spray_tick(GtkWidget *widget, GdkFrameClock *clock, gpointer data) {
  SxPointer *self = data;
  gint64 now = g_get_monotonic_time();
  self->spray_owed += SPRAYED_PER_SECOND * (double)(now - self->last_spray_time) / G_USEC_PER_SEC +
                      SPRAYED_PER_PIXEL * distance(self->last_spray, self->at);
  self->last_spray_time = now;
  if (self->activity == SPRAYING)
    spray(self);
  return G_SOURCE_CONTINUE;
}

static void start_spraying(SxPointer *self) {
  self->last_spray_time = g_get_monotonic_time();
  self->last_spray = self->at;
  self->spray_owed = 3;
  self->spray_tick =
      gtk_widget_add_tick_callback(GTK_WIDGET(self->canvas), on_spray_tick, self, NULL);
  spray(self);
}

/* Along the whole way from `from`, so that a quick stroke leaves no gaps. */
static void erase(SxPointer *self, SxPixel from) {
  const SxDataset *data = sx_editor_get_data(self->editor);
  const SxViewport *viewport = viewport_of(self);
  double across = self->at.column - from.column, down = self->at.line - from.line;
  double squared_length = MAX(across * across + down * down, 1e-9);
  g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(guint32));
  for (guint32 row = 0; row < data->n_rows; row++) {
    SxPixel pixel = sx_place_of_row(viewport, data, row);
    double share =
        ((pixel.column - from.column) * across + (pixel.line - from.line) * down) / squared_length;
    if (sx_place_is_inside(viewport, pixel) &&
        distance(pixel, between(from, self->at, CLAMP(share, 0, 1))) <= ERASER_RADIUS)
      g_array_append_val(rows, row);
  }
  if (rows->len > 0)
    sx_editor_apply(self->editor,
                    sx_dataset_remove(data, (SxRows){(gpointer)rows->data, rows->len}), NULL, self);
}

static gboolean is_in_box(const SxPointer *self, SxPixel pixel) {
  return (pixel.column - self->start.column) * (pixel.column - self->at.column) <= 0 &&
         (pixel.line - self->start.line) * (pixel.line - self->at.line) <= 0;
}

/* Selects what is in the box if there is one, and with Shift keeps what was selected. */
static void select_rows(SxPointer *self, gsize toggled) {
  const SxDataset *data = sx_editor_get_data(self->editor);
  g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(guint32));
  for (guint32 row = 0; row < data->n_rows; row++) {
    gboolean was_selected = self->with_shift && sx_editor_is_selected(self->editor, row);
    if (was_selected != (row == toggled) ||
        (self->activity == BOXING &&
         is_in_box(self, sx_place_of_row(viewport_of(self), data, row))))
      g_array_append_val(rows, row);
  }
  sx_editor_select(self->editor, (SxRows){(gpointer)rows->data, rows->len});
}

static void move_selection(SxPointer *self) {
  const SxDataset *data = sx_editor_get_data(self->editor);
  const SxViewport *viewport = viewport_of(self);
  gsize row = sx_dataset_find(data, self->held);
  if (row == SX_NO_ROW)
    return;
  if (!sx_editor_is_selected(self->editor, row))
    sx_editor_select_range(self->editor, row, 1);
  SxPixel pixel = {
      CLAMP(self->at.column + self->grip.column, viewport->left, viewport->left + viewport->width),
      CLAMP(self->at.line + self->grip.line, viewport->top, viewport->top + viewport->height)};
  SxPlanePoint point = sx_canvas_point_at(self->canvas, pixel);
  if (point.x == sx_dataset_feature(data, 0)[row] && point.y == sx_dataset_feature(data, 1)[row])
    return;
  SxRows selection = sx_editor_get_selection(self->editor);
  sx_editor_apply(self->editor, sx_dataset_move(data, selection, row, point.x, point.y), NULL,
                  self);
  lift(self, selection.count == 1 ? self->held : 0);
}

static Activity choose_activity(SxPointer *self, guint button, gsize row) {
  SxTool tool = sx_editor_get_tool(self->editor);
  if (button == GDK_BUTTON_MIDDLE)
    return PANNING;
  if (button != GDK_BUTTON_PRIMARY || !sx_place_is_inside(viewport_of(self), self->at))
    return IDLE;
  if (tool == SX_TOOL_SPRAY || tool == SX_TOOL_ERASE)
    return tool == SX_TOOL_SPRAY ? SPRAYING : ERASING;
  /* Shift+click adds even on top of a point: that is how a contradiction is drawn. */
  if (row != SX_NO_ROW && !(tool == SX_TOOL_POINT && self->with_shift))
    return ON_POINT;
  return tool == SX_TOOL_SELECT ? BOXING : ON_SPACE;
}

static void on_press(GtkGestureDrag *gesture, double column, double line, SxPointer *self) {
  guint button = gtk_gesture_single_get_current_button(GTK_GESTURE_SINGLE(gesture));
  gtk_widget_grab_focus(GTK_WIDGET(self->canvas));
  sx_session_end_gesture(sx_editor_get_session(self->editor));
  self->start = self->at = (SxPixel){column, line};
  self->start_viewport = *viewport_of(self);
  self->with_shift = (gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(gesture)) &
                      GDK_SHIFT_MASK) != 0;
  gsize row = row_under(self, self->at);
  self->activity = choose_activity(self, button, row);

  if (button == GDK_BUTTON_SECONDARY) {
    if (row != SX_NO_ROW && !sx_editor_is_selected(self->editor, row))
      sx_editor_select_range(self->editor, row, 1);
    gtk_gesture_set_state(GTK_GESTURE(gesture), GTK_EVENT_SEQUENCE_DENIED);
    sx_canvas_open_menu(self->canvas, self->at);
  } else if (self->activity == ON_POINT) {
    const SxDataset *data = sx_editor_get_data(self->editor);
    SxPixel place = sx_place_of_row(viewport_of(self), data, row);
    self->held = data->ids[row];
    self->grip = (SxPixel){place.column - column, place.line - line};
  } else if (self->activity == SPRAYING) {
    start_spraying(self);
  } else if (self->activity == ERASING) {
    erase(self, self->at);
  }
}

static void on_drag(GtkGestureDrag *gesture, double columns, double lines, SxPointer *self) {
  SxPixel from = self->at;
  self->at = (SxPixel){self->start.column + columns, self->start.line + lines};
  if (hypot(columns, lines) > DRAG_THRESHOLD && self->activity == ON_SPACE)
    self->activity = PANNING;
  if (hypot(columns, lines) > DRAG_THRESHOLD && self->activity == ON_POINT)
    self->activity = MOVING;

  if (self->activity == PANNING)
    sx_session_set_bounds(sx_editor_get_session(self->editor),
                          sx_place_pan(&self->start_viewport, columns, lines));
  else if (self->activity == MOVING)
    move_selection(self);
  else if (self->activity == ERASING)
    erase(self, from);
  follow_pointer(self);
  gtk_widget_queue_draw(GTK_WIDGET(self->canvas));
}

static void stop(SxPointer *self) {
  if (self->spray_tick)
    gtk_widget_remove_tick_callback(GTK_WIDGET(self->canvas), self->spray_tick);
  self->spray_tick = 0;
  self->activity = IDLE;
}

static void add_point(SxPointer *self) {
  SxPlanePoint point = point_in_hand(self, self->start);
  gsize row = row_under(self, self->start);
  if (row != SX_NO_ROW && !sx_editor_get_snap(self->editor)) {
    point.x = sx_dataset_feature(sx_editor_get_data(self->editor), 0)[row];
    point.y = sx_dataset_feature(sx_editor_get_data(self->editor), 1)[row];
  }
  sx_editor_select_range(self->editor, 0, 0);
  sx_editor_add(self->editor, &point, 1, NULL);
}

static void on_release(GtkGestureDrag *gesture, double columns, double lines, SxPointer *self) {
  if (self->activity == ON_SPACE)
    add_point(self);
  else if (self->activity == ON_POINT)
    select_rows(self, sx_dataset_find(sx_editor_get_data(self->editor), self->held));
  else if (self->activity == BOXING)
    select_rows(self, SX_NO_ROW);
  stop(self);
  lift(self, 0);
  sx_session_end_gesture(sx_editor_get_session(self->editor));
  follow_pointer(self);
  gtk_widget_queue_draw(GTK_WIDGET(self->canvas));
}

static void on_hover(SxPointer *self, double column, double line) {
  self->is_over = TRUE;
  if (self->activity != IDLE)
    return;
  self->at = (SxPixel){column, line};
  follow_pointer(self);
  SxTool tool = sx_editor_get_tool(self->editor);
  if (tool == SX_TOOL_SPRAY || tool == SX_TOOL_ERASE)
    gtk_widget_queue_draw(GTK_WIDGET(self->canvas));
}

static void on_leave(SxPointer *self) {
  self->is_over = FALSE;
  gtk_widget_queue_draw(GTK_WIDGET(self->canvas));
}

static gboolean on_scroll(GtkEventControllerScroll *controller, double dx, double dy,
                          SxPointer *self) {
  if (gtk_event_controller_scroll_get_unit(controller) == GDK_SCROLL_UNIT_SURFACE)
    dy /= PIXELS_PER_NOTCH;
  if (self->activity == IDLE)
    sx_session_set_bounds(sx_editor_get_session(self->editor),
                          sx_place_zoom(viewport_of(self), pow(ZOOM_PER_NOTCH, -dy), self->at));
  return GDK_EVENT_STOP;
}

static void on_pinch_begin(SxPointer *self) {
  stop(self);
  self->start_viewport = *viewport_of(self);
}

static void on_pinch(SxPointer *self, double factor) {
  sx_session_set_bounds(sx_editor_get_session(self->editor),
                        sx_place_zoom(&self->start_viewport, factor, self->at));
}

SxPointer *sx_pointer_new(SxCanvas *canvas, SxEditor *editor, void (*on_lift)(SxCanvas *canvas)) {
  SxPointer *self = g_new(SxPointer, 1);
  *self = (SxPointer){canvas, editor, on_lift, .random = {g_get_real_time()}};
  GtkWidget *widget = GTK_WIDGET(canvas);

  GtkGesture *drag = gtk_gesture_drag_new();
  gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(drag), 0);
  g_signal_connect(drag, "drag-begin", G_CALLBACK(on_press), self);
  g_signal_connect(drag, "drag-update", G_CALLBACK(on_drag), self);
  g_signal_connect(drag, "drag-end", G_CALLBACK(on_release), self);
  g_signal_connect_swapped(drag, "cancel", G_CALLBACK(stop), self);
  gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(drag));

  GtkEventController *motion = gtk_event_controller_motion_new();
  g_signal_connect_swapped(motion, "enter", G_CALLBACK(on_hover), self);
  g_signal_connect_swapped(motion, "motion", G_CALLBACK(on_hover), self);
  g_signal_connect_swapped(motion, "leave", G_CALLBACK(on_leave), self);
  gtk_widget_add_controller(widget, motion);

  GtkEventController *scroll =
      gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_VERTICAL);
  g_signal_connect(scroll, "scroll", G_CALLBACK(on_scroll), self);
  gtk_widget_add_controller(widget, scroll);

  GtkGesture *pinch = gtk_gesture_zoom_new();
  g_signal_connect_swapped(pinch, "begin", G_CALLBACK(on_pinch_begin), self);
  g_signal_connect_swapped(pinch, "scale-changed", G_CALLBACK(on_pinch), self);
  gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(pinch));
  return self;
}

SxPointerMarks sx_pointer_get_marks(const SxPointer *pointer) {
  SxPointerMarks marks = {pointer->lifted, pointer->activity == BOXING, pointer->start,
                          pointer->at};
  SxTool tool = sx_editor_get_tool(pointer->editor);
  if (pointer->is_over && (tool == SX_TOOL_SPRAY || tool == SX_TOOL_ERASE))
    marks.brush_radius = tool == SX_TOOL_SPRAY ? SPRAY_RADIUS : ERASER_RADIUS;
  return marks;
}
