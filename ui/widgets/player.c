#include "ui/widgets/player.h"

#include "engine/base/shared.h"

#include <adwaita.h>

#define TRAVEL_AFTER_EDIT (400 * G_TIME_SPAN_MILLISECOND)
#define TRAVEL_AFTER_LOAD (1200 * G_TIME_SPAN_MILLISECOND)

/* In steps a second. Play quickens as it goes, since late steps change little. */
static const struct {
  double at_least, per_step_so_far;
} paces[] = {
    [SX_SPEED_SLOW] = {0.7, 0},
    [SX_SPEED_NORMAL] = {2, 0.3},
    [SX_SPEED_FAST] = {8, 1.2},
    [SX_SPEED_INSTANT] = {30, 6},
};

struct _SxPlayer {
  GObject parent;
  SxSession *session;
  guint run;
  SxRunner *runner;
  GtkWidget *clock;
  guint tick;

  const SxScene *scene;
  const SxLook *look;
  SxRequest request; /* borrows from the two above */
  const SxDelivery *delivery;

  SxSpeed speed;
  gboolean is_replaying;
  double position; /* in steps */
  gint64 last_tick_time;
};

G_DEFINE_FINAL_TYPE(SxPlayer, sx_player, G_TYPE_OBJECT)

enum {
  PROP_SPEED = 1,
};

static gboolean on_tick(GtkWidget *clock, GdkFrameClock *frames, gpointer data);

static void submit(SxPlayer *self) {
  if (!self->look)
    return;
  SxRequest *request = &self->request;
  request->data = self->scene->data;
  request->settings = self->scene->runs[MIN(self->run, self->scene->n_runs - 1)];
  request->look = self->look;
  request->viewport =
      sx_plot_viewport(&self->look->style, self->scene->view.bounds, request->settings->scaling);
  sx_runner_request(self->runner, request);
  request->cold = FALSE;
  if (!self->tick)
    self->tick = gtk_widget_add_tick_callback(self->clock, on_tick, self, NULL);
}

static const SxCourse *course_of(SxPlayer *self) {
  return self->delivery ? self->delivery->course : NULL;
}

static gboolean is_past_end(SxPlayer *self, guint64 step) {
  const SxCourse *course = course_of(self);
  return course && course->is_complete && step > course->n_steps;
}

static void advance_replay(SxPlayer *self, gint64 elapsed) {
  const SxResult *result = sx_player_get_result(self);
  if (!result || result->data != self->request.data || result->settings != self->request.settings)
    return;
  if (!result->model || is_past_end(self, self->request.step)) {
    sx_player_seek(self, SX_LIVE);
    return;
  }
  /* Waiting for each step to arrive keeps play from running ahead of a slow solver. */
  if (self->delivery->step != self->request.step)
    return;
  double rate =
      MAX(paces[self->speed].at_least, paces[self->speed].per_step_so_far * self->position);
  self->position += rate * MIN((double)elapsed / G_USEC_PER_SEC, 0.1);
  if ((guint64)self->position != self->request.step) {
    self->request.step = (guint64)self->position;
    submit(self);
  }
}

static gboolean on_tick(GtkWidget *clock, GdkFrameClock *frames, gpointer data) {
  SxPlayer *self = data;
  const SxDelivery *delivery = sx_runner_take(self->runner);
  if (delivery) {
    sx_shared_take(&self->delivery, delivery);
    g_signal_emit_by_name(self, "changed");
  }
  gint64 now = gdk_frame_clock_get_frame_time(frames);
  if (self->is_replaying)
    advance_replay(self, now - self->last_tick_time);
  self->last_tick_time = now;

  if (self->is_replaying || sx_runner_is_busy(self->runner))
    return G_SOURCE_CONTINUE;
  self->tick = 0;
  return G_SOURCE_REMOVE;
}

static void restyle(SxPlayer *self, SxPlotStyle style, int scale) {
  style.show = self->scene->view.show;
  sx_shared_take(&self->look, sx_look_new(&style, scale));
}

static void on_session_changed(SxPlayer *self, SxChange change) {
  if (change == SX_CHANGE_SAVED)
    return;
  sx_autoshared const SxScene *old = self->scene;
  self->scene = sx_shared_ref(sx_session_get_scene(self->session));
  if (self->look && self->look->style.show != self->scene->view.show)
    restyle(self, self->look->style, self->look->scale);

  guint run = MIN(self->run, self->scene->n_runs - 1);
  if (self->scene->data != old->data || self->scene->runs[run] != old->runs[run]) {
    gboolean travels = change != SX_CHANGE_GESTURE && self->speed != SX_SPEED_INSTANT &&
                       adw_get_enable_animations(self->clock);
    self->request.cold = change == SX_CHANGE_FRESH;
    self->request.travel_time = !travels             ? 0
                                : self->request.cold ? TRAVEL_AFTER_LOAD
                                                     : TRAVEL_AFTER_EDIT;
    self->request.step = SX_LIVE;
    self->request.paused = self->is_replaying = FALSE;
  }
  submit(self);
}

static void sx_player_get_property(GObject *object, guint id, GValue *value, GParamSpec *spec) {
  g_value_set_uint(value, SX_PLAYER(object)->speed);
}

static void sx_player_set_property(GObject *object, guint id, const GValue *value,
                                   GParamSpec *spec) {
  SX_PLAYER(object)->speed = g_value_get_uint(value);
}

static void sx_player_finalize(GObject *object) {
  SxPlayer *self = SX_PLAYER(object);
  if (self->tick)
    gtk_widget_remove_tick_callback(self->clock, self->tick);
  sx_runner_free(self->runner);
  sx_shared_unref(self->scene);
  sx_shared_unref(self->look);
  sx_shared_unref(self->delivery);
  g_object_unref(self->session);
  G_OBJECT_CLASS(sx_player_parent_class)->finalize(object);
}

static void sx_player_class_init(SxPlayerClass *class) {
  GObjectClass *object_class = G_OBJECT_CLASS(class);
  object_class->get_property = sx_player_get_property;
  object_class->set_property = sx_player_set_property;
  object_class->finalize = sx_player_finalize;
  g_object_class_install_property(object_class, PROP_SPEED,
                                  g_param_spec_uint("speed", NULL, NULL, SX_SPEED_SLOW,
                                                    SX_SPEED_INSTANT, SX_SPEED_NORMAL,
                                                    G_PARAM_READWRITE | G_PARAM_CONSTRUCT));
  g_signal_new("changed", SX_TYPE_PLAYER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void sx_player_init(SxPlayer *self) {
  self->request.step = SX_LIVE;
}

SxPlayer *sx_player_new(SxSession *session, guint run, SxPool *pool, GtkWidget *clock) {
  SxPlayer *self = g_object_new(SX_TYPE_PLAYER, NULL);
  self->session = g_object_ref(session);
  self->run = run;
  self->clock = clock;
  self->runner =
      sx_runner_new(pool, run == 0 ? SX_PRIORITY_LIVE : SX_PRIORITY_VISIBLE, sx_picture_paint);
  self->scene = sx_shared_ref(sx_session_get_scene(session));
  g_signal_connect_object(session, "changed", G_CALLBACK(on_session_changed), self,
                          G_CONNECT_SWAPPED);
  return self;
}

void sx_player_set_style(SxPlayer *self, const SxPlotStyle *style, int scale) {
  restyle(self, *style, scale);
  submit(self);
}

const SxPlotStyle *sx_player_get_style(SxPlayer *self) {
  return self->look ? &self->look->style : NULL;
}

const SxViewport *sx_player_get_viewport(SxPlayer *self) {
  return &self->request.viewport;
}

const SxDelivery *sx_player_get_delivery(SxPlayer *self) {
  return self->delivery;
}

const SxResult *sx_player_get_result(SxPlayer *self) {
  return self->delivery ? self->delivery->frame->result : NULL;
}

gboolean sx_player_is_settled(SxPlayer *self) {
  return self->delivery && !self->tick;
}

static gboolean is_mid_fit(SxPlayer *self) {
  const SxResult *result = sx_player_get_result(self);
  return result && result->snapshot && result->snapshot->status == SX_STATUS_RUNNING &&
         self->request.step == SX_LIVE && self->delivery->step == SX_LIVE &&
         !self->delivery->is_travelling;
}

gboolean sx_player_is_playing(SxPlayer *self) {
  return self->is_replaying || (is_mid_fit(self) && !self->request.paused);
}

gboolean sx_player_is_paused(SxPlayer *self) {
  return self->request.step == SX_LIVE ? self->request.paused && is_mid_fit(self)
                                       : !self->is_replaying;
}

static void go(SxPlayer *self, guint64 step, gboolean is_replaying, gboolean paused) {
  self->request.step = step;
  self->request.paused = paused;
  self->position = (double)step;
  self->is_replaying = is_replaying;
  submit(self);
  g_signal_emit_by_name(self, "changed");
}

void sx_player_toggle(SxPlayer *self) {
  guint64 step = self->request.step;
  if (self->is_replaying)
    go(self, step, FALSE, FALSE);
  else if (is_mid_fit(self))
    go(self, SX_LIVE, FALSE, !self->request.paused);
  else
    go(self, step == SX_LIVE || is_past_end(self, step + 1) ? 0 : step, TRUE, FALSE);
}

void sx_player_seek(SxPlayer *self, guint64 step) {
  go(self, is_past_end(self, step) ? SX_LIVE : step, FALSE, FALSE);
}

void sx_player_step(SxPlayer *self, int direction) {
  guint64 step = self->request.step;
  if (step == SX_LIVE && (direction > 0 || !course_of(self)))
    return;
  if (step == SX_LIVE)
    step = course_of(self)->n_steps;
  if (direction > 0 || step > 0)
    sx_player_seek(self, step + direction);
}

guint64 sx_player_get_step(SxPlayer *self) {
  return self->request.step;
}
