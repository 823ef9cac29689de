#include "ui/widgets/chart_view.h"

#include "engine/base/shared.h"

struct _SxChartView {
  GtkDrawingArea parent;
  const SxChart *const *charts;
  guint n_charts;
  SxPlayer *player;
  const SxChart *chart;
  SxChartSubject subject; /* owns its result and course */
};

G_DEFINE_FINAL_TYPE(SxChartView, sx_chart_view, GTK_TYPE_DRAWING_AREA)

static const SxChart *choose_chart(const SxChartView *self) {
  for (guint i = 0; i < self->n_charts && self->charts[i]; i++)
    if (self->charts[i]->applies(self->charts[i], &self->subject))
      return self->charts[i];
  return NULL;
}

static void on_player_changed(SxChartView *self) {
  const SxDelivery *delivery = sx_player_get_delivery(self->player);
  if (!delivery)
    return;
  GtkWidget *widget = GTK_WIDGET(self);
  SxChartSubject old = self->subject;
  sx_shared_set(&self->subject.result, delivery->frame->result);
  /* The next course is usually a few milliseconds away, so the old one fades rather than blinks. */
  if (delivery->course || !self->subject.result->model)
    sx_shared_set(&self->subject.course, delivery->course);
  self->subject.step = delivery->step;
  self->chart = choose_chart(self);
  gtk_widget_set_visible(widget, self->chart != NULL);
  if (!self->chart)
    return;
  gtk_drawing_area_set_content_height(GTK_DRAWING_AREA(self), self->chart->height);
  gtk_widget_set_name(widget, self->chart->id);
  gtk_widget_set_sensitive(widget, !self->chart->step_at || delivery->course);
  if (!self->chart->step_at || old.course != self->subject.course || old.step != self->subject.step)
    gtk_widget_queue_draw(widget);
}

static void on_probed(SxChartView *self, double x, double y) {
  self->subject.probe[0] = x;
  self->subject.probe[1] = y;
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void draw(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer unused) {
  const SxChartView *self = SX_CHART_VIEW(area);
  SxPlotStyle style = sx_widget_plot_style(GTK_WIDGET(area));
  if (self->chart)
    self->chart->draw(self->chart, cr, &self->subject, &style);
}

static void on_dragged(GtkGestureDrag *gesture, double unused_x, double unused_y,
                       SxChartView *self) {
  double start = 0, offset = 0;
  SxPlotStyle style = sx_widget_plot_style(GTK_WIDGET(self));
  gtk_gesture_drag_get_start_point(gesture, &start, NULL);
  gtk_gesture_drag_get_offset(gesture, &offset, NULL);
  if (self->chart && self->chart->step_at)
    sx_player_seek(self->player,
                   self->chart->step_at(self->subject.course, &style, start + offset));
}

static void sx_chart_view_finalize(GObject *object) {
  sx_shared_unref(SX_CHART_VIEW(object)->subject.result);
  sx_shared_unref(SX_CHART_VIEW(object)->subject.course);
  G_OBJECT_CLASS(sx_chart_view_parent_class)->finalize(object);
}

static void sx_chart_view_class_init(SxChartViewClass *class) {
  G_OBJECT_CLASS(class)->finalize = sx_chart_view_finalize;
}

static void sx_chart_view_init(SxChartView *self) {
  GtkWidget *widget = GTK_WIDGET(self);
  gtk_widget_add_css_class(widget, "chart");
  gtk_widget_set_visible(widget, FALSE);
  gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self), draw, NULL, NULL);
  sx_widget_follow_theme(widget);
  GtkGesture *drag = gtk_gesture_drag_new();
  g_signal_connect(drag, "drag-begin", G_CALLBACK(on_dragged), self);
  g_signal_connect(drag, "drag-update", G_CALLBACK(on_dragged), self);
  gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(drag));
}

GtkWidget *sx_chart_view_new(const SxChart *const *charts, guint count, SxPlayer *player,
                             SxEditor *editor) {
  SxChartView *self = g_object_new(SX_TYPE_CHART_VIEW, NULL);
  self->charts = charts;
  self->n_charts = count;
  self->player = player;
  g_signal_connect_object(player, "changed", G_CALLBACK(on_player_changed), self,
                          G_CONNECT_SWAPPED);
  if (editor)
    g_signal_connect_object(editor, "probed", G_CALLBACK(on_probed), self, G_CONNECT_SWAPPED);
  return GTK_WIDGET(self);
}
