/* Everything that learns is a stepper, and the caller owns the loop. The sequence of states
 * depends on the problem and the warm start alone: never on budgets, caches, threads, clones or
 * snapshots taken on the way. */
#pragma once

#include "engine/base/budget.h"
#include "engine/model/event.h"
#include "engine/model/snapshot.h"

typedef struct SxStepper SxStepper;

typedef struct {
  SxDescriptor about;
  /* `warm` may be NULL, or any earlier snapshot, even another learner's: use what fits. */
  SxStepper *(*create)(const SxProblem *problem, const SxSnapshot *warm, GError **error);
  /* Makes some progress even when the deadline has passed, and returns soon after it, in the
   * middle of a step if need be. The status changes in the call that takes the last step, or in
   * the next. `event` may be NULL; it is given only with a budget of one step, and is filled by
   * the call that completes the step. */
  void (*step)(SxStepper *stepper, SxBudget budget, SxEvent *event);
  /* Costs memory in proportion to the points, not to any cache. */
  SxStepper *(*clone)(const SxStepper *stepper);
  const SxSnapshot *(*snapshot)(SxStepper *stepper);
  void (*free)(SxStepper *stepper);
  gboolean takes_many_classes; /* a learner that needs no scheme */
  guint solver_needs;          /* the SxSolverAbilities that a learner asks of its solver */
} SxStepperType;

/* The first member of every stepper. */
struct SxStepper {
  const SxStepperType *type;
  SxStatus status;
  guint64 steps;
};

static inline void sx_stepper_step(SxStepper *stepper, SxBudget budget, SxEvent *event) {
  if (stepper->status == SX_STATUS_RUNNING && budget.steps > 0)
    stepper->type->step(stepper, budget, event);
}

static inline SxStepper *sx_stepper_clone(const SxStepper *stepper) {
  return stepper->type->clone(stepper);
}

/* Returns a new reference. */
static inline const SxSnapshot *sx_stepper_snapshot(SxStepper *stepper) {
  return stepper->type->snapshot(stepper);
}

static inline void sx_stepper_free(SxStepper *stepper) {
  stepper->type->free(stepper);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(SxStepper, sx_stepper_free)
