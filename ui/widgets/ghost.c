#include "ui/widgets/ghost.h"

#include "engine/base/shared.h"

struct SxGhostRun {
  SxEditor *editor;
  SxPlayer *player;
  SxPool *pool;
  GtkWidget *clock;
  void (*changed)(gpointer clock);
  SxRunner *runner; /* NULL while switched off */
  guint tick;
  SxGhost wanted;    /* has no frame */
  SxRequest request; /* owns its data and settings */
  SxGhost shown;
};

static void show(SxGhostRun *self, const SxFrame *frame) {
  if (frame == self->shown.frame)
    return;
  sx_shared_set(&self->shown.frame, frame);
  sx_shared_set(&self->shown.source, frame ? self->wanted.source : NULL);
  self->shown.id = self->wanted.id;
  self->changed(self->clock);
}

static gboolean on_tick(GtkWidget *clock, GdkFrameClock *frames, gpointer data) {
  SxGhostRun *self = data;
  sx_autoshared const SxDelivery *delivery = sx_runner_take(self->runner);
  const SxResult *result = delivery ? delivery->frame->result : NULL;
  if (result && result->data == self->request.data &&
      (!result->snapshot || result->snapshot->status != SX_STATUS_RUNNING))
    show(self, delivery->frame);
  if (sx_runner_is_busy(self->runner))
    return G_SOURCE_CONTINUE;
  self->tick = 0;
  return G_SOURCE_REMOVE;
}

static void stop(SxGhostRun *self) {
  if (self->tick)
    gtk_widget_remove_tick_callback(self->clock, self->tick);
  self->tick = 0;
  g_clear_pointer(&self->runner, sx_runner_free);
  sx_shared_take(&self->wanted.source, NULL);
  sx_shared_take(&self->request.data, NULL);
  sx_shared_take(&self->request.settings, NULL);
}

void sx_ghost_run_update(SxGhostRun *run) {
  const SxScene *scene = sx_session_get_scene(sx_editor_get_session(run->editor));
  const SxViewport *viewport = sx_player_get_viewport(run->player);
  SxRows rows = sx_editor_get_selection(run->editor);
  if (!sx_editor_get_ghost(run->editor) || rows.count != 1 ||
      rows.indices[0] >= scene->data->n_rows || scene->data->is_test[rows.indices[0]]) {
    stop(run);
    show(run, NULL);
    return;
  }
  guint32 id = scene->data->ids[rows.indices[0]];
  gboolean same_points = scene->data == run->wanted.source && id == run->wanted.id;
  if (same_points && scene->runs[0] == run->request.settings &&
      sx_viewport_equal(viewport, &run->request.viewport))
    return;

  if (!same_points)
    sx_shared_take(&run->request.data, sx_dataset_remove(scene->data, rows));
  sx_shared_set(&run->wanted.source, scene->data);
  sx_shared_set(&run->request.settings, scene->runs[0]);
  run->wanted.id = id;
  run->request.viewport = *viewport;
  if (!run->runner)
    run->runner = sx_runner_new(run->pool, SX_PRIORITY_VISIBLE, NULL);
  sx_runner_request(run->runner, &run->request);
  if (!run->tick)
    run->tick = gtk_widget_add_tick_callback(run->clock, on_tick, run, NULL);
}

SxGhostRun *sx_ghost_run_new(SxEditor *editor, SxPlayer *player, SxPool *pool, GtkWidget *clock,
                             void (*changed)(gpointer clock)) {
  SxGhostRun *run = g_new(SxGhostRun, 1);
  *run = (SxGhostRun){editor, player,  pool,
                      clock,  changed, .request = {.step = SX_LIVE, .skips_timeline = TRUE}};
  return run;
}

void sx_ghost_run_free(SxGhostRun *run) {
  stop(run);
  sx_shared_unref(run->shown.frame);
  sx_shared_unref(run->shown.source);
  g_free(run);
}

SxGhost sx_ghost_run_get(const SxGhostRun *run) {
  return run->shown;
}
