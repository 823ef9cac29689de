/* Steppable solvers of the general dual. Like a stepper's, their states never depend on budgets,
 * caches, threads or clones. */
#pragma once

#include "engine/model/event.h"
#include "engine/model/snapshot.h"
#include "engine/solvers/dual.h"

typedef struct SxSolver SxSolver;

typedef enum {
  SX_SOLVER_RUNNING,
  SX_SOLVER_OPTIMAL,
  SX_SOLVER_ROUNDING, /* as near as rounding allows, which is not within the tolerance */
  SX_SOLVER_STEP_LIMIT,
} SxSolverOutcome;

/* What a problem may ask of a solver beyond the C-SVM's dual, whose C may be infinite. */
typedef enum {
  SX_SOLVES_TWO_SUMS = 1 << 0,   /* an equality constraint for each class */
  SX_SOLVES_OWN_TERMS = 1 << 1,  /* a bound or linear term that differs from point to point */
  SX_SOLVES_INDEFINITE = 1 << 2, /* a kernel that may break Mercer's condition */
  SX_SOLVES_ANY = SX_SOLVES_TWO_SUMS | SX_SOLVES_OWN_TERMS | SX_SOLVES_INDEFINITE,
} SxSolverAbilities;

typedef struct {
  SxDescriptor about;
  SxSolverAbilities abilities;
  SxNotices departure;         /* how its answer differs from the dual's optimum, if it does */
  const SxParamSpec *set_size; /* of its chunks, batches or working sets; may be NULL */
  gsize size; /* of the struct that begins with an SxSolver, and is otherwise zero at first */
  /* As a stepper's, but events name points by index. */
  void (*step)(SxSolver *solver, SxBudget budget, SxEvent *event);
  /* Both may be NULL. The first corrects figures that the solver has its own idea of. */
  void (*amend)(const SxSolver *solver, SxDualFigures *figures);
  gboolean (*has_discarded)(const SxSolver *solver, gsize point);
  /* These two see to the type's own members: of a bytewise copy, and before it is freed. */
  void (*unshare)(SxSolver *copy);
  void (*clear)(SxSolver *solver);
} SxSolverType;

/* A rough solution, whose centres need not be the problem's points. Shared and immutable. */
typedef struct {
  const SxPoints *centres;
  const double *weights;
  double biases[SX_MAX_GROUPS];
} SxSketch;

struct SxSolver {
  const SxSolverType *type;
  const SxDual *dual;
  SxSolverOutcome outcome;
  guint64 steps;
  guint64 evaluations; /* the kernel values that its steps have used, whether cached or not */
  double *coefficients, *residuals; /* which always agree */
  double noise;                     /* bounds the rounding error that the residuals have gathered */
  gboolean is_waiting;              /* for the start's residuals, and shows c = 0 meanwhile */
  gboolean started_far;             /* cold or distant */
  gboolean started_warm;
  const guint32 *working; /* the points of the last step, if too many for an event; or NULL */
  gsize n_working;
  const double *candidates; /* each point's score as the last step's partner: shared, or NULL */
  const SxSketch *sketch;   /* may be NULL */

  /* Coefficients that wait for their residuals, or NULL; and the work on those. */
  const double *destination;
  gboolean from_scratch;
  SxSum *sum;
  double *product;
};

/* A feasible start. The arrays are shared blocks, as long as the problem's stride. */
typedef struct {
  double *coefficients; /* NULL to start cold */
  double *residuals;    /* NULL where they are not known */
  double noise;
  gboolean is_distant; /* from the optimum, so that a solver may do better to start cold */
} SxStart;

/* The registry, and the parameters that every solver obeys. */
extern const SxParamSpec sx_solver_param, sx_tolerance_param, sx_solver_steps_param;

/* Sets a problem's tolerances and step limit from those parameters. */
void sx_solver_configure(SxDual *dual, const SxParams *params);

/* Takes over the start's arrays. Leaves any long work to the steps. */
SxSolver *sx_solver_new(const SxSolverType *type, const SxDual *dual, SxStart start);
SxSolver *sx_solver_clone(const SxSolver *solver);
void sx_solver_free(SxSolver *solver);

static inline void sx_solver_step(SxSolver *solver, SxBudget budget, SxEvent *event) {
  if (solver->outcome == SX_SOLVER_RUNNING)
    solver->type->step(solver, budget, event);
}

/* The best feasible coefficients so far, whether or not their residuals are known. */
static inline const double *sx_solver_best(const SxSolver *solver) {
  return solver->is_waiting ? solver->destination : solver->coefficients;
}

/* The present state, as the solver sees it. */
SxDualFigures sx_solver_measure(const SxSolver *solver);

/* The rest is for the solvers themselves. */

/* Ends the solver, and returns TRUE, if this violation is small enough or the steps are used up. */
static inline gboolean sx_solver_judge(SxSolver *solver, double violation, double rounding) {
  const SxDual *dual = solver->dual;
  if (violation <= MAX(dual->tolerance, rounding))
    solver->outcome = rounding > dual->tolerance ? SX_SOLVER_ROUNDING : SX_SOLVER_OPTIMAL;
  else if (solver->steps >= dual->max_steps)
    solver->outcome = SX_SOLVER_STEP_LIMIT;
  return solver->outcome != SX_SOLVER_RUNNING;
}

/* Violations below this are rounding, where residuals come from sums rather than pair updates. */
static inline double sx_solver_blur(const SxSolver *solver, const SxDualFigures *figures) {
  return 4 * sx_dual_rounding(solver->dual, figures->mass);
}

/* Sets a destination: a shared block that it takes over, or with NULL the present coefficients.
 * The residuals there are found from the present ones, unless `from_scratch`. */
void sx_solver_head_for(SxSolver *solver, const double *coefficients, gboolean from_scratch);

/* Takes over coefficients, and their residuals that have come through so many updates. */
void sx_solver_jump_to(SxSolver *solver, double *coefficients, double *residuals,
                       guint64 n_updates);

/* Works on the destination's residuals, and returns TRUE once there is none left to reach. */
gboolean sx_solver_arrive(SxSolver *solver, SxBudget budget);

/* The present state, as a new reference. */
const SxSketch *sx_solver_sketch(const SxSolver *solver);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(SxSolver, sx_solver_free)
