/* Built on pthreads rather than GThreadPool, whose hand-offs ThreadSanitizer reports as races. */
#define _GNU_SOURCE
#include "engine/base/pool.h"

#include "engine/base/shared.h"

#include <cblas.h>
#include <pthread.h>
#include <stdatomic.h>

#define CACHE_BUDGET ((gsize)160 << 20)

typedef struct Entry {
  struct Entry *next;
  SxJob job;
  gpointer data;
} Entry;

struct SxPool {
  pthread_mutex_t lock;
  pthread_cond_t work_arrived;
  pthread_cond_t loop_finished;
  Entry *first[SX_PRIORITY_COUNT];
  Entry *last[SX_PRIORITY_COUNT];
  gboolean closing;
  gsize cache_left;
  guint n_idle;
  guint n_threads;
  pthread_t *threads;
};

typedef struct {
  SxPool *pool;
  SxLoopBody body;
  gpointer data;
  gsize count;
  atomic_size_t next;
  atomic_size_t finished;
} Loop;

static Entry *pop_most_urgent(SxPool *pool) {
  for (guint priority = 0; priority < SX_PRIORITY_COUNT; priority++) {
    Entry *entry = pool->first[priority];
    if (entry) {
      pool->first[priority] = entry->next;
      return entry;
    }
  }
  return NULL;
}

static void *work(void *data) {
  SxPool *pool = data;
#ifdef __linux__
  /* Being handed a job must not push the main thread off its core in mid-frame. */
  pthread_setschedparam(pthread_self(), SCHED_BATCH, &(struct sched_param){0});
#endif
  pthread_mutex_lock(&pool->lock);
  for (;;) {
    Entry *entry = pop_most_urgent(pool);
    if (entry) {
      pool->n_idle--;
      pthread_mutex_unlock(&pool->lock);
      entry->job(entry->data);
      g_free(entry);
      pthread_mutex_lock(&pool->lock);
      pool->n_idle++;
    } else if (pool->closing) {
      break;
    } else {
      pthread_cond_wait(&pool->work_arrived, &pool->lock);
    }
  }
  pthread_mutex_unlock(&pool->lock);
  return NULL;
}

SxPool *sx_pool_new(guint n_threads) {
  /* The pool already keeps every core busy. */
  openblas_set_num_threads(1);

  SxPool *pool = g_new0(SxPool, 1);
  pthread_mutex_init(&pool->lock, NULL);
  pthread_cond_init(&pool->work_arrived, NULL);
  pthread_cond_init(&pool->loop_finished, NULL);
  pool->cache_left = CACHE_BUDGET;
  pool->n_idle = pool->n_threads = n_threads > 0 ? n_threads : g_get_num_processors();
  pool->threads = g_new(pthread_t, pool->n_threads);
  for (guint i = 0; i < pool->n_threads; i++)
    if (pthread_create(&pool->threads[i], NULL, work, pool) != 0)
      g_error("cannot start an engine thread");
  return pool;
}

void sx_pool_free(SxPool *pool) {
  pthread_mutex_lock(&pool->lock);
  pool->closing = TRUE;
  pthread_cond_broadcast(&pool->work_arrived);
  pthread_mutex_unlock(&pool->lock);
  for (guint i = 0; i < pool->n_threads; i++)
    pthread_join(pool->threads[i], NULL);
  pthread_cond_destroy(&pool->loop_finished);
  pthread_cond_destroy(&pool->work_arrived);
  pthread_mutex_destroy(&pool->lock);
  g_free(pool->threads);
  g_free(pool);
}

static void append(SxPool *pool, SxPriority priority, SxJob job, gpointer data) {
  Entry *entry = g_new(Entry, 1);
  *entry = (Entry){.job = job, .data = data};
  if (pool->first[priority])
    pool->last[priority]->next = entry;
  else
    pool->first[priority] = entry;
  pool->last[priority] = entry;
  pthread_cond_signal(&pool->work_arrived);
}

void sx_pool_submit(SxPool *pool, SxPriority priority, SxJob job, gpointer data) {
  pthread_mutex_lock(&pool->lock);
  append(pool, priority, job, data);
  pthread_mutex_unlock(&pool->lock);
}

guint sx_pool_width(const SxPool *pool) {
  return pool ? pool->n_threads : 1;
}

/* Returns whether this thread finished the loop's last turn. */
static gboolean take_turns(Loop *loop) {
  gboolean last = FALSE;
  for (gsize index; (index = loop->next++) < loop->count;) {
    loop->body(index, loop->data);
    last = ++loop->finished == loop->count;
  }
  return last;
}

static void help_with_loop(gpointer data) {
  sx_autoshared Loop *loop = data;
  if (take_turns(loop)) {
    pthread_mutex_lock(&loop->pool->lock);
    pthread_cond_broadcast(&loop->pool->loop_finished);
    pthread_mutex_unlock(&loop->pool->lock);
  }
}

void sx_pool_for(SxPool *pool, gsize count, SxLoopBody body, gpointer data) {
  if (count < 2 || sx_pool_width(pool) < 2) {
    for (gsize index = 0; index < count; index++)
      body(index, data);
    return;
  }

  /* Shared, since a helper may wake only after the loop is over. */
  sx_autoshared Loop *loop = sx_shared_array(Loop, 1);
  *loop = (Loop){.pool = pool, .body = body, .data = data, .count = count};
  pthread_mutex_lock(&pool->lock);
  gsize n_helpers = MIN(MIN(count, pool->n_threads) - 1, pool->n_idle);
  for (gsize i = 0; i < n_helpers; i++)
    append(pool, SX_PRIORITY_VISIBLE, help_with_loop, sx_shared_ref(loop));
  pthread_mutex_unlock(&pool->lock);

  take_turns(loop);
  pthread_mutex_lock(&pool->lock);
  while (loop->finished < count)
    pthread_cond_wait(&pool->loop_finished, &pool->lock);
  pthread_mutex_unlock(&pool->lock);
}

gsize sx_pool_reserve_cache(SxPool *pool, gsize wanted) {
  if (!pool)
    return MIN(wanted, CACHE_BUDGET);
  pthread_mutex_lock(&pool->lock);
  gsize granted = MIN(wanted, pool->cache_left);
  pool->cache_left -= granted;
  pthread_mutex_unlock(&pool->lock);
  return granted;
}

void sx_pool_release_cache(SxPool *pool, gsize granted) {
  if (!pool)
    return;
  pthread_mutex_lock(&pool->lock);
  pool->cache_left += granted;
  pthread_mutex_unlock(&pool->lock);
}
