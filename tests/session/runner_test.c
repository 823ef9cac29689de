#include "engine/data/edit.h"
#include "engine/session/runner.h"
#include "tests/support/fixtures.h"

static SxRequest request_for(const SxDataset *data, const SxSettings *settings) {
  return (SxRequest){data, settings, .step = SX_LIVE,
                     .viewport = sx_viewport_fit(sx_bounds_around(data), NULL, 0, 0, 160, 120)};
}

static const SxDelivery *next_delivery(SxRunner *runner) {
  for (;; g_usleep(500)) {
    g_assert_true(sx_runner_is_busy(runner));
    const SxDelivery *delivery = sx_runner_take(runner);
    if (delivery)
      return delivery;
  }
}

/* The last delivery before the runner falls idle. */
static const SxDelivery *settle(SxRunner *runner) {
  const SxDelivery *last = NULL;
  for (; sx_runner_is_busy(runner); g_usleep(500)) {
    const SxDelivery *delivery = sx_runner_take(runner);
    if (delivery)
      sx_shared_take(&last, delivery);
  }
  g_assert_nonnull(last);
  return last;
}

static void assert_equals_cold_fit(const SxResult *result) {
  g_autoptr(SxRun) run = sx_run_new(result->data, result->settings, SX_RUN_FASTEST, NULL, NULL);
  sx_run_advance(run, SX_UNLIMITED);
  sx_autoshared const SxResult *cold = sx_run_result(run);
  g_assert_cmpint(result->snapshot->status, ==, SX_STATUS_CONVERGED);
  for (gsize row = 0; row < result->data->n_rows; row++)
    g_assert_cmpfloat_with_epsilon(result->scores[row], cold->scores[row], 1e-3);
}

static void test_several_runs_follow_a_storm_of_edits(void) {
  static const char *const assignments[] = {"C=10 tol=1e-6", "kernel=linear tol=1e-6",
                                            "kernel=poly tol=1e-6"};
  g_autoptr(SxPool) pool = sx_pool_new(2);
  sx_autoshared const SxDataset *data = sx_test_generate("moons", 150, 0.25);
  SxRunner *runners[G_N_ELEMENTS(assignments)];
  const SxSettings *settings[G_N_ELEMENTS(assignments)];
  for (gsize i = 0; i < G_N_ELEMENTS(runners); i++) {
    runners[i] = sx_runner_new(pool, i == 0 ? SX_PRIORITY_LIVE : SX_PRIORITY_VISIBLE, NULL);
    settings[i] = sx_test_settings(data, assignments[i]);
  }
  for (guint edit = 0; edit < 100; edit++) {
    sx_shared_take(&data, sx_dataset_move(data, (SxRows){&(guint32){3}, 1}, 3, edit / 50.0, 0.3));
    for (gsize i = 0; i < G_N_ELEMENTS(runners); i++) {
      sx_shared_unref(sx_runner_take(runners[i]));
      SxRequest request = request_for(data, settings[i]);
      sx_runner_request(runners[i], &request);
    }
    g_usleep(300);
  }
  for (gsize i = 0; i < G_N_ELEMENTS(runners); i++) {
    sx_autoshared const SxDelivery *last = settle(runners[i]);
    g_assert_true(last->frame->result->data == data);
    assert_equals_cold_fit(last->frame->result);
    sx_runner_free(runners[i]);
    sx_shared_unref(settings[i]);
  }
}

static void test_a_new_viewport_never_retrains(void) {
  g_autoptr(SxPool) pool = sx_pool_new(2);
  g_autoptr(SxRunner) runner = sx_runner_new(pool, SX_PRIORITY_LIVE, NULL);
  sx_autoshared const SxDataset *data = sx_test_generate("moons", 50, 0.2);
  sx_autoshared const SxSettings *settings = sx_test_settings(data, "");
  SxRequest request = request_for(data, settings);
  sx_runner_request(runner, &request);
  sx_autoshared const SxDelivery *before = settle(runner);
  request.viewport.bounds.x_max += 1;
  sx_runner_request(runner, &request);
  sx_autoshared const SxDelivery *after = settle(runner);
  g_assert_true(after->frame->result == before->frame->result);
  g_assert_true(sx_viewport_equal(&after->frame->viewport, &request.viewport));
}

static void test_an_endless_run_streams_pauses_and_gives_way(void) {
  g_autoptr(SxPool) pool = sx_pool_new(2);
  g_autoptr(SxRunner) runner = sx_runner_new(pool, SX_PRIORITY_LIVE, NULL);
  sx_autoshared const SxDataset *data = sx_test_generate("xor", 50, 0.3);
  sx_autoshared const SxSettings *endless =
      sx_test_settings(data, "learner=kernel-perceptron kernel=sigmoid gamma=1e-9 max-steps=1e15");
  sx_autoshared const SxSettings *quick = sx_test_settings(data, "tol=1e-6");
  SxRequest request = request_for(data, endless);
  sx_runner_request(runner, &request);
  sx_autoshared const SxDelivery *first = next_delivery(runner), *second = next_delivery(runner);
  g_assert_cmpuint(second->frame->result->snapshot->steps, >,
                   first->frame->result->snapshot->steps);

  request.paused = TRUE;
  sx_runner_request(runner, &request);
  while (sx_runner_is_busy(runner))
    sx_shared_unref(sx_runner_take(runner));
  request.paused = FALSE;
  sx_runner_request(runner, &request);
  sx_autoshared const SxDelivery *resumed = next_delivery(runner);
  g_assert_cmpuint(resumed->generation, ==, first->generation);
  g_assert_cmpint(resumed->frame->result->snapshot->status, ==, SX_STATUS_RUNNING);

  request.settings = quick;
  sx_runner_request(runner, &request);
  sx_autoshared const SxDelivery *last = settle(runner);
  assert_equals_cold_fit(last->frame->result);

  /* Freeing it in mid-run must let the pool finish. */
  request.settings = endless;
  sx_runner_request(runner, &request);
}

static void test_a_replay_visits_steps_and_returns(void) {
  g_autoptr(SxPool) pool = sx_pool_new(2);
  g_autoptr(SxRunner) runner = sx_runner_new(pool, SX_PRIORITY_LIVE, NULL);
  sx_autoshared const SxDataset *data = sx_test_generate("moons", 50, 0.2);
  sx_autoshared const SxSettings *settings = sx_test_settings(data, "tol=1e-6");
  SxRequest request = request_for(data, settings);
  const guint64 steps[] = {9, 0, 3, SX_LIVE};
  for (gsize i = 0; i < G_N_ELEMENTS(steps); i++) {
    request.step = steps[i];
    sx_runner_request(runner, &request);
    sx_autoshared const SxDelivery *delivery = settle(runner);
    g_assert_cmpuint(delivery->step, ==, steps[i]);
    g_assert_true(delivery->course->is_complete);
    if (steps[i] == SX_LIVE)
      assert_equals_cold_fit(delivery->frame->result);
    else
      g_assert_cmpuint(delivery->frame->result->snapshot->steps, ==, steps[i]);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/runner/several-runs-follow-a-storm-of-edits",
                  test_several_runs_follow_a_storm_of_edits);
  g_test_add_func("/runner/a-new-viewport-never-retrains", test_a_new_viewport_never_retrains);
  g_test_add_func("/runner/an-endless-run-streams-pauses-and-gives-way",
                  test_an_endless_run_streams_pauses_and_gives_way);
  g_test_add_func("/runner/a-replay-visits-steps-and-returns",
                  test_a_replay_visits_steps_and_returns);
  return g_test_run();
}
