#include "ui/widgets/transport.h"

#include "engine/learners/learner.h"
#include "ui/text/number.h"
#include "ui/text/summary.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define WIDTH_FOR_TWO_LINES 500

struct _SxTransport {
  GtkBox parent;
  GtkInscription *sentence, *counter;
  GtkButton *play;
  GtkRange *slider;
  GtkDropDown *speed;
  SxPlayer *player;
};

G_DEFINE_FINAL_TYPE(SxTransport, sx_transport, GTK_TYPE_BOX)

static char *describe(SxPlayer *player, const SxDelivery *delivery) {
  const SxResult *result = delivery->frame->result;
  if (!result->model)
    return g_strdup("");
  if (!sx_learner_takes_steps(&result->settings->params))
    return g_strdup(_("This learner has no steps to watch."));
  if (delivery->step == 0 && result->stand_in)
    return g_strdup_printf(_("Step 0: nothing is learned yet. These are the steps of %s."),
                           _(result->stand_in->title));
  if (delivery->step == 0)
    return g_strdup(_("Step 0: nothing is learned yet."));
  if (delivery->step != SX_LIVE)
    return sx_text_step(result);
  if (sx_player_is_paused(player))
    return g_strdup(_("Paused. Press Space to go on."));
  if (sx_player_is_playing(player))
    return g_strdup(_("Still learning. Press Space to pause."));
  return g_strdup(_("Press Space to watch it learn, step by step."));
}

static void show_position(SxTransport *self, const SxDelivery *delivery) {
  const SxCourse *course = delivery->course;
  if (!course) {
    gtk_inscription_set_text(self->counter, delivery->frame->result->model ? "…" : "");
    return;
  }
  guint64 step = MIN(delivery->step, course->n_steps);
  gtk_range_set_range(self->slider, 0, (double)MAX(course->n_steps, 1));
  gtk_range_set_value(self->slider, course->n_steps > 0 ? (double)step : 1);
  g_autofree char *here = sx_text_count(step), *last = sx_text_count(course->n_steps);
  g_autofree char *text =
      !course->is_complete && delivery->step == SX_LIVE
          ? g_strdup_printf("%s+", last)
          : g_strdup_printf("%s / %s%s", here, last, course->is_complete ? "" : "+");
  gtk_inscription_set_text(self->counter, text);
  gtk_inscription_set_nat_chars(self->counter, 2 * g_utf8_strlen(last, -1) + 3);
}

static void on_player_changed(SxTransport *self) {
  const SxDelivery *delivery = sx_player_get_delivery(self->player);
  if (!delivery)
    return;
  const char *icon = sx_player_is_playing(self->player) ? "media-playback-pause-symbolic"
                                                        : "media-playback-start-symbolic";
  if (g_strcmp0(icon, gtk_button_get_icon_name(self->play)) != 0)
    gtk_button_set_icon_name(self->play, icon);
  g_autofree char *sentence = describe(self->player, delivery);
  gtk_inscription_set_text(self->sentence, sentence);
  gtk_inscription_set_min_lines(
      self->sentence, gtk_widget_get_width(GTK_WIDGET(self)) < WIDTH_FOR_TWO_LINES ? 3 : 2);
  gtk_widget_set_sensitive(GTK_WIDGET(self->slider), delivery->frame->result->model != NULL);
  show_position(self, delivery);
}

static gboolean on_scrubbed(SxTransport *self, GtkScrollType scroll, double value) {
  sx_player_seek(self->player, (guint64)round(MAX(value, 0)));
  return GDK_EVENT_PROPAGATE;
}

static void sx_transport_class_init(SxTransportClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  gtk_widget_class_set_template_from_resource(widget_class, SX_RESOURCES "/widgets/transport.ui");
  gtk_widget_class_bind_template_child(widget_class, SxTransport, sentence);
  gtk_widget_class_bind_template_child(widget_class, SxTransport, counter);
  gtk_widget_class_bind_template_child(widget_class, SxTransport, play);
  gtk_widget_class_bind_template_child(widget_class, SxTransport, slider);
  gtk_widget_class_bind_template_child(widget_class, SxTransport, speed);
  gtk_widget_class_bind_template_callback(widget_class, on_scrubbed);
}

static void sx_transport_init(SxTransport *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}

void sx_transport_bind(SxTransport *self, SxPlayer *player) {
  self->player = player;
  g_object_bind_property(player, "speed", self->speed, "selected",
                         G_BINDING_BIDIRECTIONAL | G_BINDING_SYNC_CREATE);
  g_signal_connect_object(player, "changed", G_CALLBACK(on_player_changed), self,
                          G_CONNECT_SWAPPED);
}
