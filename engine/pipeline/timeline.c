/* A scout runs ahead and leaves clones at even spacing; a cursor starts from the nearest one. When
 * the clones or the samples run out of room, every other one goes and the spacing doubles. */
#include "engine/pipeline/timeline.h"

#include "engine/base/shared.h"

#define CHECKPOINT_MEMORY ((gsize)48 << 20)
#define BYTES_PER_ROW 64
#define MOST_CHECKPOINTS 64

struct SxTimeline {
  SxRun *scout;
  SxRun *cursor;
  GPtrArray *checkpoints; /* the one at index i is at step i · checkpoint_spacing */
  guint checkpoint_room;
  guint64 checkpoint_spacing;
  SxCourse course; /* samples likewise, without the last */
  guint64 sample_spacing;
};

static void keep_checkpoint(SxTimeline *timeline) {
  GPtrArray *checkpoints = timeline->checkpoints;
  if (checkpoints->len == timeline->checkpoint_room) {
    for (guint i = 1; i < checkpoints->len; i++)
      g_ptr_array_remove_index(checkpoints, i);
    timeline->checkpoint_spacing *= 2;
  }
  g_ptr_array_add(checkpoints, sx_run_clone(timeline->scout));
}

static void add_sample(SxCourse *course, SxRun *run) {
  course->samples[course->n_samples].step = sx_run_steps(run);
  course->samples[course->n_samples++].figures = sx_run_figures(run);
}

static void keep_sample(SxTimeline *timeline) {
  SxCourse *course = &timeline->course;
  if (course->n_samples == SX_MAX_SAMPLES) {
    course->n_samples /= 2;
    for (gsize i = 1; i < course->n_samples; i++)
      course->samples[i] = course->samples[2 * i];
    timeline->sample_spacing *= 2;
  }
  add_sample(course, timeline->scout);
}

SxTimeline *sx_timeline_new(const SxDataset *data, const SxSettings *settings, SxPool *pool) {
  SxTimeline *timeline = g_new0(SxTimeline, 1);
  timeline->scout = sx_run_new(data, settings, SX_RUN_WATCHED, NULL, pool);
  timeline->checkpoints = g_ptr_array_new_with_free_func((GDestroyNotify)sx_run_free);
  gsize room = CHECKPOINT_MEMORY / (BYTES_PER_ROW * data->n_rows * (data->n_classes - 1) + 1);
  timeline->checkpoint_room = CLAMP(room, 2, MOST_CHECKPOINTS) & ~1U;
  timeline->checkpoint_spacing = 32;
  timeline->sample_spacing = 1;
  keep_checkpoint(timeline);
  keep_sample(timeline);
  return timeline;
}

void sx_timeline_free(SxTimeline *timeline) {
  sx_run_free(timeline->scout);
  g_clear_pointer(&timeline->cursor, sx_run_free);
  g_ptr_array_unref(timeline->checkpoints);
  g_free(timeline);
}

gboolean sx_timeline_explore(SxTimeline *timeline, SxBudget budget) {
  SxRun *scout = timeline->scout;
  while (!sx_run_is_finished(scout) && budget.steps > 0) {
    guint64 start = sx_run_steps(scout);
    guint64 next_checkpoint = timeline->checkpoints->len * timeline->checkpoint_spacing;
    guint64 next_sample = timeline->course.n_samples * timeline->sample_spacing;
    guint64 to_next = MIN(next_checkpoint, next_sample) - start;
    sx_run_advance(scout, (SxBudget){MIN(to_next, budget.steps), budget.deadline});
    budget.steps -= sx_run_steps(scout) - start;
    if (sx_run_steps(scout) == next_checkpoint)
      keep_checkpoint(timeline);
    if (sx_run_steps(scout) == next_sample)
      keep_sample(timeline);
    if (sx_budget_is_late(budget))
      break;
  }
  return sx_run_is_finished(scout);
}

const SxCourse *sx_timeline_course(SxTimeline *timeline) {
  SxCourse *course = sx_shared_copy(&timeline->course, sizeof *course);
  course->n_steps = sx_run_steps(timeline->scout);
  course->is_complete = sx_run_is_finished(timeline->scout);
  if (course->samples[course->n_samples - 1].step < course->n_steps)
    add_sample(course, timeline->scout);
  return course;
}

/* Leaves the cursor at `step` or the nearest place before it. */
static void place_cursor(SxTimeline *timeline, guint64 step) {
  guint index = MIN(step / timeline->checkpoint_spacing, timeline->checkpoints->len - 1);
  const SxRun *checkpoint = timeline->checkpoints->pdata[index];
  if (timeline->cursor && sx_run_steps(timeline->cursor) <= step &&
      sx_run_steps(timeline->cursor) >= sx_run_steps(checkpoint))
    return;
  g_clear_pointer(&timeline->cursor, sx_run_free);
  timeline->cursor = sx_run_clone(checkpoint);
}

SxRun *sx_timeline_visit(SxTimeline *timeline, guint64 step, gint64 deadline) {
  /* One step further, to learn whether this one is the last. */
  guint64 known = sx_run_steps(timeline->scout);
  if (known <= step) {
    SxBudget budget = {MIN(step - known, SX_ALL_STEPS - 1) + 1, deadline};
    gboolean complete = sx_timeline_explore(timeline, budget);
    known = sx_run_steps(timeline->scout);
    if (!complete && known <= step)
      return NULL;
    step = MIN(step, known);
  }

  guint64 before = step > 0 ? step - 1 : 0;
  place_cursor(timeline, before);
  SxRun *cursor = timeline->cursor;
  sx_run_advance(cursor, (SxBudget){before - sx_run_steps(cursor), deadline});
  if (sx_run_steps(cursor) < before)
    return NULL;
  if (step > 0)
    sx_run_step_until(cursor, deadline);
  if (sx_run_steps(cursor) < step)
    return NULL;
  if (step == known)
    sx_run_advance(cursor, SX_UNLIMITED);
  return cursor;
}

const SxResult *sx_timeline_seek(SxTimeline *timeline, guint64 step, gint64 deadline) {
  SxRun *run = sx_timeline_visit(timeline, step, deadline);
  return run ? sx_run_result(run) : NULL;
}
