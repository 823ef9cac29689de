/* The support vector machine that every formulation shares. A formulation states its problem as
 * the general dual; the machine starts it warm, steps a solver through it and tells the result. */
#pragma once

#include "engine/learners/class_means.h"
#include "engine/learners/preview.h"
#include "engine/learners/separation.h"
#include "engine/model/stepper.h"

typedef struct {
  SxStepper stepper;
  const SxProblem *problem;
  const SxGram *gram;
  double cost;         /* C, of which each point's bound is a multiple; finite */
  SxNotices notices;   /* for every snapshot */
  gconstpointer facts; /* the formulation's own: a shared block, replaced rather than changed */
  SxSeparation separation;
  SxClassMeans means;
  const SxSnapshot *warm; /* where it may be started from, until the problem is posed */
  SxSolver *solver;       /* from then on */
  guint64 earlier_steps;  /* of the solvers before it, in a chain */
  SxPreview preview;
} SxMachine;

typedef struct {
  SxStepperType learner; /* with SX_MACHINE_METHODS */
  /* Whether posing must wait for the machine's `means`. May be NULL. */
  gboolean (*needs_means)(const SxMachine *machine);
  /* Sets the cost, and returns the dual with its points and sums. If it fails after such a wait,
   * only the notices that it has set tell why. */
  SxDual *(*pose)(SxMachine *machine, GError **error);
  /* When a solver is done, may change `next`, a copy of its dual, as sx_svm_carry_on() allows, and
   * return TRUE to go on from there. May be NULL. */
  gboolean (*resume)(SxMachine *machine, const SxDualFigures *figures, SxDual *next);
  gboolean begins_roughly; /* the first solve has no tolerance for its gap */
  /* Fills a new snapshot from the solver's state. */
  void (*describe)(const SxMachine *machine, const SxDualFigures *figures, SxSnapshot *snapshot);
  /* Puts a solver's event into the snapshot's units. May be NULL. */
  void (*retell)(const SxMachine *machine, const SxDualFigures *figures, SxEvent *event);
} SxFormulation;

extern const SxParamSpec sx_cost_param;

/* Fails where C = ∞, for a learner that has no hard margin. */
gboolean sx_machine_check_finite_cost(const SxProblem *problem, GError **error);

/* Ends the fit as not converged. */
void sx_machine_give_up(SxMachine *machine, SxNotices reason);

/* The dual with p_i = 1 and C_i = cost · shares[i], or with NULL `shares` all C_i = cost.
 * An infinite cost is the hard margin, whose dual has no maximum unless the classes are separable,
 * so the machine settles that first. */
SxDual *sx_machine_pose_margin(SxMachine *machine, double cost, const double *shares);
void sx_machine_describe_margin(const SxMachine *machine, const SxDualFigures *figures,
                                SxSnapshot *snapshot);

SxStepper *sx_machine_create(const SxProblem *problem, const SxSnapshot *warm, GError **error);
void sx_machine_step(SxStepper *stepper, SxBudget budget, SxEvent *event);
SxStepper *sx_machine_clone(const SxStepper *stepper);
const SxSnapshot *sx_machine_snapshot(SxStepper *stepper);
void sx_machine_free(SxStepper *stepper);

#define SX_MACHINE_METHODS                                                                         \
  .create = sx_machine_create, .step = sx_machine_step, .clone = sx_machine_clone,                 \
  .snapshot = sx_machine_snapshot, .free = sx_machine_free

/* The end of every formulation's parameters. */
#define SX_MACHINE_PARAMS &sx_solver_param, &sx_tolerance_param, &sx_solver_steps_param, NULL
