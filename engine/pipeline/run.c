#include "engine/pipeline/run.h"

#include "engine/base/shared.h"
#include "engine/learners/learner.h"
#include "engine/learners/svm_method.h"
#include "engine/multiclass/scheme.h"
#include "engine/pipeline/setup.h"

#define CANCEL_CHECK_INTERVAL (20 * G_TIME_SPAN_MILLISECOND)

struct SxRun {
  const SxSetup *setup;
  SxStepper *stepper; /* NULL where there is nothing to learn */
  const char *failure;
  SxEvent event;
  gint64 microseconds;
};

SxRun *sx_run_new(const SxDataset *data, const SxSettings *settings, SxRunKind kind,
                  const SxResult *warm, SxPool *pool) {
  SxRun *run = g_new0(SxRun, 1);
  run->setup = sx_setup_new(data, settings, kind == SX_RUN_WATCHED, pool);
  const SxProblem *problem = run->setup->problem;
  if (!problem)
    return run;

  /* Solvers are compared by their counts, which would be zero from another's answer. */
  if (warm && sx_svm_method_is_new(&settings->params, &warm->settings->params))
    warm = NULL;
  const SxStepperType *type = sx_params_get_choice(
      &problem->params, sx_learner_needs_scheme(&problem->params, problem->n_classes)
                            ? &sx_multiclass_param
                            : &sx_learner_param);
  g_autoptr(GError) error = NULL;
  gint64 start = g_get_monotonic_time();
  if (sx_settings_check(&problem->params, &error) &&
      sx_settings_check_classes(&problem->params, data, &error))
    run->stepper = type->create(problem, warm ? warm->snapshot : NULL, &error);
  run->microseconds = g_get_monotonic_time() - start;
  if (error)
    run->failure = sx_shared_string(error->message);
  return run;
}

SxRun *sx_run_clone(const SxRun *run) {
  SxRun *copy = g_memdup2(run, sizeof *run);
  sx_shared_ref(copy->setup);
  sx_shared_ref(copy->failure);
  if (run->stepper)
    copy->stepper = sx_stepper_clone(run->stepper);
  return copy;
}

void sx_run_free(SxRun *run) {
  g_clear_pointer(&run->stepper, sx_stepper_free);
  sx_shared_unref(run->setup);
  sx_shared_unref(run->failure);
  g_free(run);
}

gboolean sx_run_is_finished(const SxRun *run) {
  return !run->stepper || run->stepper->status != SX_STATUS_RUNNING;
}

guint64 sx_run_steps(const SxRun *run) {
  return run->stepper ? run->stepper->steps : 0;
}

static void advance(SxRun *run, SxBudget budget, gboolean with_event) {
  if (sx_run_is_finished(run))
    return;
  gint64 start = g_get_monotonic_time();
  guint64 steps_before = run->stepper->steps;
  SxEvent event = {0};
  sx_stepper_step(run->stepper, budget, with_event ? &event : NULL);
  if (run->stepper->steps > steps_before)
    run->event = event;
  run->microseconds += g_get_monotonic_time() - start;
}

void sx_run_advance(SxRun *run, SxBudget budget) {
  advance(run, budget, FALSE);
}

void sx_run_step(SxRun *run) {
  sx_run_step_until(run, SX_NO_DEADLINE);
}

void sx_run_step_until(SxRun *run, gint64 deadline) {
  advance(run, (SxBudget){1, deadline}, TRUE);
}

gboolean sx_run_finish(SxRun *run, SxTask *task, GError **error) {
  while (!sx_run_is_finished(run)) {
    if (sx_task_is_cancelled(task))
      return sx_task_report(task, 0, error);
    sx_run_advance(run, task ? sx_budget_time(CANCEL_CHECK_INTERVAL) : SX_UNLIMITED);
  }
  return TRUE;
}

SxNumbers sx_run_figures(SxRun *run) {
  if (!run->stepper)
    return (SxNumbers){0};
  sx_autoshared const SxSnapshot *snapshot = sx_stepper_snapshot(run->stepper);
  return snapshot->scalars;
}

const SxResult *sx_run_result(SxRun *run) {
  sx_autoshared const SxSnapshot *snapshot =
      run->stepper ? sx_stepper_snapshot(run->stepper) : NULL;
  SxResult *result = sx_result_new(run->setup, snapshot, run->failure);
  result->event = run->event;
  result->seconds = (double)run->microseconds / G_USEC_PER_SEC;
  return result;
}

const SxStepRow *sx_run_row(SxRun *run, gsize most_points) {
  sx_autoshared const SxSnapshot *snapshot = sx_stepper_snapshot(run->stepper);
  return sx_step_row_new(run->setup, snapshot, &run->event, most_points);
}
