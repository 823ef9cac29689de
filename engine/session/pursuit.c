#include "engine/session/pursuit.h"

#include "engine/base/shared.h"
#include "engine/session/travel.h"

/* Most refits end within the first slice, and then no unfinished state is ever shown. */
#define FIRST_SLICE (12 * G_TIME_SPAN_MILLISECOND)
#define SLICE (3 * G_TIME_SPAN_MILLISECOND)
#define SHORTEST_FRAME (16 * G_TIME_SPAN_MILLISECOND)
/* While a long fit streams, this much more time goes to solving than to showing. */
#define SOLVING_SHARE 3
/* Of more rows than this, the timeline waits for a pause in the edits, lest it slow a drag. */
#define FEW_ROWS 300
#define REST (150 * G_TIME_SPAN_MILLISECOND)
/* How far it is explored when nobody is watching it. */
#define IDLE_EXPLORATION (2 * G_TIME_SPAN_SECOND)
#define COURSE_INTERVAL (100 * G_TIME_SPAN_MILLISECOND)

struct SxPursuit {
  SxPool *pool;
  SxPainter painter;
  SxTask *task;
  SxRequest request;
  guint64 generation;
  gint64 generation_start;

  SxRun *live;
  const SxResult *live_result;
  gboolean live_result_is_behind;
  gint64 next_stream_time;
  SxTravel *travel;

  SxTimeline *timeline;
  const SxCourse *course;
  gint64 exploration_left, next_course_time;

  const SxResult *shown; /* what the next delivery shows */
  guint64 shown_step;
  guint64 sought_step; /* the request that `shown` answers */
  const SxDelivery *last;
  gboolean look_changed;
};

void sx_request_keep(SxRequest *kept, const SxRequest *request) {
  SxRequest old = *kept;
  *kept = *request;
  sx_shared_ref(kept->data);
  sx_shared_ref(kept->settings);
  sx_shared_ref(kept->look);
  sx_shared_unref(old.data);
  sx_shared_unref(old.settings);
  sx_shared_unref(old.look);
}

SxPursuit *sx_pursuit_new(SxPool *pool, SxPainter painter, SxTask *task) {
  SxPursuit *pursuit = g_new(SxPursuit, 1);
  *pursuit = (SxPursuit){pool, painter, task};
  return pursuit;
}

static void drop_generation(SxPursuit *self) {
  g_clear_pointer(&self->live, sx_run_free);
  g_clear_pointer(&self->travel, sx_travel_free);
  g_clear_pointer(&self->timeline, sx_timeline_free);
  sx_shared_take(&self->live_result, NULL);
  sx_shared_take(&self->course, NULL);
}

void sx_pursuit_free(SxPursuit *pursuit) {
  drop_generation(pursuit);
  sx_request_keep(&pursuit->request, &(SxRequest){0});
  sx_shared_unref(pursuit->shown);
  sx_shared_unref(pursuit->last);
  g_free(pursuit);
}

static const SxResult *current_live_result(SxPursuit *self) {
  if (self->live_result_is_behind)
    sx_shared_take(&self->live_result, sx_run_result(self->live));
  self->live_result_is_behind = FALSE;
  return self->live_result;
}

static void show(SxPursuit *self, const SxResult *result, guint64 step) {
  sx_shared_set(&self->shown, result);
  self->shown_step = step;
  self->sought_step = step == SX_LIVE ? SX_LIVE : self->request.step;
}

static void begin_generation(SxPursuit *self) {
  const SxRequest *request = &self->request;
  sx_autoshared const SxResult *warm =
      self->live && !request->cold ? sx_shared_ref(current_live_result(self)) : NULL;
  drop_generation(self);
  self->generation++;
  self->generation_start = g_get_monotonic_time();
  self->exploration_left = IDLE_EXPLORATION;
  self->next_course_time = 0;

  self->live = sx_run_new(request->data, request->settings, SX_RUN_FASTEST, warm, self->pool);
  sx_run_advance(self->live, sx_budget_time(FIRST_SLICE));
  self->live_result_is_behind = TRUE;
  show(self, current_live_result(self), SX_LIVE);
  /* A fit that takes longer shows its own progress. */
  if (request->travel_time > 0 && request->step == SX_LIVE && sx_run_is_finished(self->live))
    self->travel = sx_travel_new(
        sx_run_new(request->data, request->settings, SX_RUN_WATCHED, warm, self->pool),
        request->travel_time);
}

static SxTimeline *timeline(SxPursuit *self) {
  if (!self->timeline)
    self->timeline = sx_timeline_new(self->request.data, self->request.settings, self->pool);
  return self->timeline;
}

static void update_course(SxPursuit *self) {
  sx_shared_take(&self->course, sx_timeline_course(self->timeline));
  self->next_course_time = g_get_monotonic_time() + COURSE_INTERVAL;
}

static SxNextTurn explore(SxPursuit *self) {
  gint64 now = g_get_monotonic_time();
  gboolean is_watched = self->request.step != SX_LIVE;
  if (!self->live_result->model || self->request.skips_timeline ||
      (self->course && self->course->is_complete) || (self->exploration_left <= 0 && !is_watched))
    return SX_TURN_NONE;
  if (self->request.data->n_rows > FEW_ROWS && now < self->generation_start + REST)
    return SX_TURN_LATER;

  gboolean is_complete = sx_timeline_explore(timeline(self), sx_budget_time(SLICE));
  self->exploration_left -= g_get_monotonic_time() - now;
  gboolean gives_up = self->exploration_left <= 0 && !is_watched;
  if (is_complete || gives_up || now >= self->next_course_time)
    update_course(self);
  return SX_TURN_IF_IDLE;
}

static SxNextTurn replay(SxPursuit *self) {
  g_clear_pointer(&self->travel, sx_travel_free);
  guint64 step = self->request.step;
  sx_autoshared const SxResult *result =
      sx_timeline_seek(timeline(self), step, g_get_monotonic_time() + FIRST_SLICE);
  if (!result)
    return SX_TURN_NOW;
  show(self, result, result->snapshot->steps);
  if (!self->course || (!self->course->is_complete && self->course->n_steps <= step))
    update_course(self);
  return SX_TURN_IF_IDLE;
}

static SxNextTurn travel(SxPursuit *self) {
  if (sx_travel_is_over(self->travel) || self->request.paused) {
    g_clear_pointer(&self->travel, sx_travel_free);
    show(self, self->live_result, SX_LIVE);
    return SX_TURN_IF_IDLE;
  }
  sx_autoshared const SxResult *result =
      sx_travel_advance(self->travel, g_get_monotonic_time() + SLICE);
  if (result)
    show(self, result, SX_LIVE);
  return SX_TURN_LATER;
}

static SxNextTurn solve(SxPursuit *self) {
  if (!self->request.paused) {
    sx_run_advance(self->live, sx_budget_time(SLICE));
    self->live_result_is_behind = TRUE;
  }
  if (self->request.paused || sx_run_is_finished(self->live) ||
      g_get_monotonic_time() >= self->next_stream_time)
    show(self, current_live_result(self), SX_LIVE);
  return self->request.paused ? SX_TURN_NONE : SX_TURN_NOW;
}

static void clear_delivery(gpointer block) {
  const SxDelivery *delivery = block;
  sx_shared_unref(delivery->frame);
  sx_shared_unref(delivery->picture);
  sx_shared_unref(delivery->course);
}

static gboolean frame_is_current(const SxPursuit *self) {
  const SxFrame *frame = self->last ? self->last->frame : NULL;
  return frame && frame->result == self->shown &&
         sx_viewport_equal(&frame->viewport, &self->request.viewport);
}

/* Redoes only as much as has changed: the field, the picture, or neither. */
static const SxDelivery *deliver(SxPursuit *self, gint64 turn_start) {
  gboolean same_frame = frame_is_current(self), same_picture = same_frame && !self->look_changed;
  if (same_picture && self->last->course == self->course)
    return NULL;
  const SxFrame *frame =
      same_frame ? sx_shared_ref(self->last->frame)
                 : sx_frame_compute(self->shown, &self->request.viewport, self->pool, self->task);
  if (!frame)
    return NULL;

  SxDelivery *delivery = sx_shared_new(sizeof *delivery, clear_delivery);
  *delivery =
      (SxDelivery){self->generation,           frame, NULL, self->shown_step, self->travel != NULL,
                   sx_shared_ref(self->course)};
  if (same_picture)
    delivery->picture = sx_shared_ref(self->last->picture);
  else if (self->painter)
    delivery->picture = self->painter(frame, self->request.look, self->pool);
  self->look_changed = FALSE;
  sx_shared_set(&self->last, delivery);

  gint64 now = g_get_monotonic_time();
  self->next_stream_time = now + MAX(SHORTEST_FRAME, SOLVING_SHARE * (now - turn_start));
  return delivery;
}

static SxNextTurn work(SxPursuit *self, gboolean is_new) {
  const SxRequest *request = &self->request;
  if (request->step != SX_LIVE && self->live_result->model)
    return request->step == self->sought_step ? SX_TURN_IF_IDLE : replay(self);
  if (self->travel)
    return travel(self);
  if (self->shown_step != SX_LIVE)
    show(self, current_live_result(self), SX_LIVE);
  if (sx_run_is_finished(self->live))
    return SX_TURN_IF_IDLE;
  return is_new ? SX_TURN_NOW : solve(self);
}

SxNextTurn sx_pursuit_turn(SxPursuit *pursuit, const SxRequest *request,
                           const SxDelivery **delivery) {
  gint64 start = g_get_monotonic_time();
  gboolean is_new =
      request->data != pursuit->request.data || request->settings != pursuit->request.settings;
  pursuit->look_changed |= request->look != pursuit->request.look;
  sx_request_keep(&pursuit->request, request);
  if (is_new)
    begin_generation(pursuit);

  SxNextTurn next = work(pursuit, is_new);
  if (next == SX_TURN_IF_IDLE && frame_is_current(pursuit) && !pursuit->look_changed)
    next = explore(pursuit);
  *delivery = deliver(pursuit, start);
  return next;
}
