/* The support vector machine that every formulation shares. A formulation states its problem as
 * the general dual; the machine starts it warm, steps a solver through it and tells the result. */
#pragma once

#include "engine/learners/preview.h"
#include "engine/learners/separation.h"
#include "engine/model/stepper.h"

typedef struct {
  SxStepper stepper;
  const SxProblem *problem;
  const SxGram *gram;
  double cost;         /* C, of which each point's bound is a multiple; finite */
  gboolean is_hard;    /* `cost` stands in for ∞ */
  gconstpointer facts; /* the formulation's own: a shared block, replaced rather than changed */
  SxSeparation separation;
  SxSolver *solver;
  SxPreview preview;
} SxMachine;

typedef struct {
  SxStepperType learner; /* with SX_MACHINE_METHODS */
  /* Sets the cost, and returns the dual with its points and sums. */
  SxDual *(*pose)(SxMachine *machine, GError **error);
  /* Fills a new snapshot from the solver's state. */
  void (*describe)(const SxMachine *machine, const SxDualFigures *figures, SxSnapshot *snapshot);
} SxFormulation;

extern const SxParamSpec sx_cost_param;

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
