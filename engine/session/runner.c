#include "engine/session/runner.h"

#include "engine/base/shared.h"
#include "engine/session/pursuit.h"

#include <pthread.h>

/* Shared between the owner and the queued jobs. */
struct SxRunner {
  SxPool *pool;
  SxPriority priority;
  SxTask task;
  SxPursuit *pursuit; /* belongs to whichever job is running */

  pthread_mutex_t lock;
  SxRequest request;
  const SxDelivery *delivery;
  SxNextTurn next;
  gboolean is_running;
  guint n_queued[SX_PRIORITY_COUNT];
};

typedef struct {
  SxRunner *runner;
  SxPriority priority;
} Ticket;

static void take_turn(gpointer data);

/* A job waiting at a low priority is overtaken by a second one rather than moved. */
static void schedule(SxRunner *runner) {
  if (runner->is_running || runner->next < SX_TURN_IF_IDLE)
    return;
  SxPriority priority = runner->next == SX_TURN_NOW ? runner->priority : SX_PRIORITY_BACKGROUND;
  if (runner->n_queued[priority] > 0)
    return;
  runner->n_queued[priority]++;
  Ticket *ticket = g_new(Ticket, 1);
  *ticket = (Ticket){sx_shared_ref(runner), priority};
  sx_pool_submit(runner->pool, priority, take_turn, ticket);
}

static void take_turn(gpointer data) {
  g_autofree Ticket *ticket = data;
  sx_autoshared SxRunner *runner = ticket->runner;
  pthread_mutex_lock(&runner->lock);
  runner->n_queued[ticket->priority]--;
  if (runner->is_running || runner->next < SX_TURN_IF_IDLE || sx_task_is_cancelled(&runner->task)) {
    pthread_mutex_unlock(&runner->lock);
    return;
  }
  SxRequest request = {0};
  sx_request_keep(&request, &runner->request);
  runner->request.cold = FALSE;
  runner->is_running = TRUE;
  runner->next = SX_TURN_NONE;
  pthread_mutex_unlock(&runner->lock);

  const SxDelivery *delivery = NULL;
  SxNextTurn next = sx_pursuit_turn(runner->pursuit, &request, &delivery);
  sx_request_keep(&request, &(SxRequest){0});

  pthread_mutex_lock(&runner->lock);
  sx_autoshared const SxDelivery *overtaken = delivery ? runner->delivery : NULL;
  if (delivery)
    runner->delivery = delivery;
  runner->is_running = FALSE;
  runner->next = MAX(runner->next, next);
  schedule(runner);
  pthread_mutex_unlock(&runner->lock);
}

static void clear_runner(gpointer block) {
  SxRunner *runner = block;
  sx_pursuit_free(runner->pursuit);
  sx_request_keep(&runner->request, &(SxRequest){0});
  sx_shared_unref(runner->delivery);
  pthread_mutex_destroy(&runner->lock);
}

SxRunner *sx_runner_new(SxPool *pool, SxPriority priority, SxPainter painter) {
  SxRunner *runner = sx_shared_new(sizeof *runner, clear_runner);
  runner->pool = pool;
  runner->priority = priority;
  runner->pursuit = sx_pursuit_new(pool, painter, &runner->task);
  pthread_mutex_init(&runner->lock, NULL);
  return runner;
}

void sx_runner_free(SxRunner *runner) {
  sx_task_cancel(&runner->task);
  sx_shared_unref(runner);
}

void sx_runner_request(SxRunner *runner, const SxRequest *request) {
  pthread_mutex_lock(&runner->lock);
  /* If a cold request is overtaken before it is seen, its successor must start cold too. */
  gboolean cold = request->cold || runner->request.cold;
  sx_request_keep(&runner->request, request);
  runner->request.cold = cold;
  runner->next = SX_TURN_NOW;
  schedule(runner);
  pthread_mutex_unlock(&runner->lock);
}

const SxDelivery *sx_runner_take(SxRunner *runner) {
  pthread_mutex_lock(&runner->lock);
  const SxDelivery *delivery = g_steal_pointer(&runner->delivery);
  if (runner->next == SX_TURN_LATER) {
    runner->next = SX_TURN_NOW;
    schedule(runner);
  }
  pthread_mutex_unlock(&runner->lock);
  return delivery;
}

gboolean sx_runner_is_busy(SxRunner *runner) {
  pthread_mutex_lock(&runner->lock);
  gboolean is_busy = runner->is_running || runner->delivery || runner->next != SX_TURN_NONE;
  pthread_mutex_unlock(&runner->lock);
  return is_busy;
}
