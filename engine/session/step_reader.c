#include "engine/session/step_reader.h"

#include "engine/base/shared.h"
#include "engine/pipeline/timeline.h"

#include <pthread.h>

#define SLICE (3 * G_TIME_SPAN_MILLISECOND)

/* Shared between the owner and its one job. */
struct SxStepReader {
  const SxDataset *data;
  const SxSettings *settings;
  gsize most_points;
  SxPool *pool;
  SxTimeline *timeline; /* belongs to the job */

  pthread_mutex_t lock;
  GArray *wanted; /* descending */
  GPtrArray *rows;
  gboolean has_job;
};

static GPtrArray *new_rows(void) {
  return g_ptr_array_new_with_free_func((GDestroyNotify)sx_shared_unref);
}

static guint64 next_wanted(const SxStepReader *reader) {
  const GArray *wanted = reader->wanted;
  return wanted->len > 0 ? g_array_index(wanted, guint64, wanted->len - 1) : 0;
}

static void read_step(SxStepReader *reader, guint64 step, gint64 deadline) {
  if (!reader->timeline)
    reader->timeline = sx_timeline_new(reader->data, reader->settings, reader->pool);
  SxRun *run = sx_timeline_visit(reader->timeline, step, deadline);
  if (!run)
    return;
  const SxStepRow *row = sx_run_steps(run) == step ? sx_run_row(run, reader->most_points) : NULL;
  pthread_mutex_lock(&reader->lock);
  if (row)
    g_ptr_array_add(reader->rows, (gpointer)row);
  if (next_wanted(reader) == step)
    g_array_set_size(reader->wanted, reader->wanted->len - 1);
  pthread_mutex_unlock(&reader->lock);
}

static void take_turn(gpointer data) {
  sx_autoshared SxStepReader *reader = data;
  SxBudget slice = sx_budget_time(SLICE);
  do {
    pthread_mutex_lock(&reader->lock);
    guint64 step = next_wanted(reader);
    reader->has_job = step > 0;
    pthread_mutex_unlock(&reader->lock);
    if (step == 0)
      return;
    read_step(reader, step, slice.deadline);
  } while (!sx_budget_is_late(slice));
  sx_pool_submit(reader->pool, SX_PRIORITY_VISIBLE, take_turn, sx_shared_ref(reader));
}

static void clear_reader(gpointer block) {
  SxStepReader *reader = block;
  g_clear_pointer(&reader->timeline, sx_timeline_free);
  sx_shared_unref(reader->data);
  sx_shared_unref(reader->settings);
  g_array_unref(reader->wanted);
  g_ptr_array_unref(reader->rows);
  pthread_mutex_destroy(&reader->lock);
}

SxStepReader *sx_step_reader_new(const SxDataset *data, const SxSettings *settings,
                                 gsize most_points, SxPool *pool) {
  SxStepReader *reader = sx_shared_new(sizeof *reader, clear_reader);
  *reader = (SxStepReader){sx_shared_ref(data),
                           sx_shared_ref(settings),
                           most_points,
                           pool,
                           .wanted = g_array_new(FALSE, FALSE, sizeof(guint64)),
                           .rows = new_rows()};
  pthread_mutex_init(&reader->lock, NULL);
  return reader;
}

void sx_step_reader_free(SxStepReader *reader) {
  sx_step_reader_want(reader, g_array_new(FALSE, FALSE, sizeof(guint64)));
  sx_shared_unref(reader);
}

static int compare_descending(gconstpointer one, gconstpointer other) {
  guint64 first = *(const guint64 *)one, second = *(const guint64 *)other;
  return (first < second) - (first > second);
}

void sx_step_reader_want(SxStepReader *reader, GArray *steps) {
  g_array_sort(steps, compare_descending);
  pthread_mutex_lock(&reader->lock);
  g_array_unref(reader->wanted);
  reader->wanted = steps;
  gboolean needs_job = !reader->has_job && steps->len > 0;
  reader->has_job |= needs_job;
  pthread_mutex_unlock(&reader->lock);
  if (needs_job)
    sx_pool_submit(reader->pool, SX_PRIORITY_VISIBLE, take_turn, sx_shared_ref(reader));
}

GPtrArray *sx_step_reader_take(SxStepReader *reader, gboolean *is_busy) {
  pthread_mutex_lock(&reader->lock);
  GPtrArray *rows = reader->rows;
  reader->rows = new_rows();
  *is_busy = reader->wanted->len > 0;
  pthread_mutex_unlock(&reader->lock);
  return rows;
}
