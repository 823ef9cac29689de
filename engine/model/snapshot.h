/* One state of a stepper, described by names so that drawing needs no switch on its type.
 * Shared and immutable. Every number in it is finite. */
#pragma once

#include "engine/base/numbers.h"
#include "engine/model/overlay.h"
#include "engine/model/predictor.h"
#include "engine/model/problem.h"

typedef enum {
  SX_STATUS_RUNNING,
  SX_STATUS_CONVERGED,
  SX_STATUS_NOT_CONVERGED,
  SX_STATUS_NOT_SEPARABLE,
  SX_STATUS_UNDECIDED,
} SxStatus;

/* Things the user should be told about a result. */
typedef enum {
  SX_NOTICE_FLAT = 1 << 0,             /* w = 0: f is constant, with no boundary or margin */
  SX_NOTICE_STEP_LIMIT = 1 << 1,       /* stopped by max-steps */
  SX_NOTICE_ROUNDING = 1 << 2,         /* rounding, not the tolerance, set the limit */
  SX_NOTICE_LOCAL_OPTIMUM = 1 << 3,    /* the kernel may be indefinite */
  SX_NOTICE_NEEDS_SCALING = 1 << 4,    /* kernel values swamp their own differences */
  SX_NOTICE_CONTRADICTIONS = 1 << 5,   /* coincident training points disagree */
  SX_NOTICE_HULLS_OVERLAP = 1 << 12,   /* so a perceptron would never stop */
  SX_NOTICE_KERNEL_TOO_WEAK = 1 << 13, /* likewise, in a kernel's feature space */
  SX_NOTICE_ALL_VOTE = 1 << 14,        /* k takes in every training point */
  SX_NOTICE_APPROXIMATE = 1 << 20,     /* the solver discards points for good */
  SX_NOTICE_SQUARED_SLACK = 1 << 21,   /* it prices slack by its square, so α has no bound */
  SX_NOTICE_HARD_MARGIN = 1 << 23,     /* α has no bound, and no slack is allowed */
  SX_NOTICE_OWN_BOUNDS = 1 << 24,      /* a point's α is bounded by something other than C */
  SX_NOTICE_RESIDUALS = 1 << 25,    /* points miss their margin on either side, and α has a sign */
  SX_NOTICE_NO_SEPARATOR = 1 << 26, /* the hulls meet, in the kernel's space */
  SX_NOTICE_NU_TOO_SMALL = 1 << 27, /* ρ = 0 */
  SX_NOTICE_SAME_CENTRES = 1 << 28,
  SX_NOTICE_ITERATION_LIMIT = 1 << 29, /* of a linear system */
} SxNotices;

/* Scalars. */
#define SX_DUAL_OBJECTIVE "dual_objective"
#define SX_PRIMAL_OBJECTIVE "primal_objective" /* the least over rescalings of f */
#define SX_DUALITY_GAP "duality_gap"           /* relative */
#define SX_MARGIN_WIDTH "margin_width" /* 2·level/‖w‖ in the learner's space, if w ≠ 0 */
#define SX_MARGIN_LEVEL "margin_level" /* the margins are the contours f = ±this */
/* Keerthi's thresholds on b: at the optimum the first has come down to the second. */
#define SX_THRESHOLD_UP "threshold_up"
#define SX_THRESHOLD_LOW "threshold_low"
#define SX_KERNEL_EVALUATIONS "kernel_evaluations" /* values used, whether cached or not */
#define SX_STARTED_WARM "started_warm" /* present where the counts run from an earlier fit */
#define SX_EPOCHS "epochs"
#define SX_ERRORS "errors"                 /* misclassified points */
#define SX_LOSS "loss"                     /* a perceptron's −Σ y·f(x) over its mistakes */
#define SX_NOVIKOFF_BOUND "novikoff_bound" /* on the number of steps */
#define SX_SOLUTIONS "solutions"           /* other perceptrons' lines among the overlays */
#define SX_RHO "rho" /* the ν-SVM's margin level, by which its f and α were divided */
#define SX_EQUIVALENT_COST "equivalent_C" /* of the C-SVM that has the same f */
#define SX_BETA "beta"                    /* the share of w that leads from centre to centre */
#define SX_CENTRE_MARGIN "centre_margin"  /* 1/‖w‖ */
#define SX_RMS_RESIDUAL "rms_residual"

/* Arrays, with a value for each of the problem's points. */
#define SX_SCORES "score"
#define SX_ALPHAS "alpha"
#define SX_WORKING "working"      /* 1 for the points of the last step */
#define SX_CANDIDATES "candidate" /* (v_i − v_j)²/κ of each j, after a step with an event */
#define SX_KEPT "kept"            /* 0 for points discarded for good */
#define SX_SHARES "share"         /* f = Σ share·y·K + b, where not only support vectors count */
#define SX_MEMBERSHIPS "membership"
#define SX_RESIDUAL_SIZES "residual_size"
#define SX_TAKEN_IN "taken_in" /* 0 for points that a later step brings */
#define SX_SUPPORT "support"   /* an SxSupport */

typedef enum {
  SX_SUPPORT_NONE,
  SX_SUPPORT_FREE,
  SX_SUPPORT_BOUNDED,
} SxSupport;

#define SX_MAX_ARRAYS 10

typedef struct SxSnapshot {
  const SxProblem *problem;
  SxStatus status;
  SxNotices notices;
  guint64 steps;
  const SxPredictor *predictor;
  SxNumbers scalars;
  guint n_arrays;
  struct {
    const char *name;
    const double *values;
  } arrays[SX_MAX_ARRAYS];
  guint n_overlays;
  SxOverlay *overlays;          /* from the bottom up */
  const SxMarkScale *sizes;     /* marks grow from 0 to the array's largest value; or NULL */
  const SxMarkScale *opacities; /* marks fade from 1 to a trace at 0; or NULL */
  guint n_parts;                /* a scheme's machines, in the predictor's order */
  const struct SxSnapshot **parts;
  gconstpointer memo; /* a shared block that the learner leaves for its own warm start */
} SxSnapshot;

/* The snapshot owns whatever its maker then puts in it; `parts` is freed with g_free(). */
SxSnapshot *sx_snapshot_new(const SxProblem *problem, SxStatus status, guint64 steps);

/* Adds a zeroed array, as long as the problem's stride, for the maker to fill. */
double *sx_snapshot_add_array(SxSnapshot *snapshot, const char *name);

/* Copies the values. Does nothing unless the problem has two dimensions and they are finite. */
void sx_snapshot_add_overlay(SxSnapshot *snapshot, SxOverlay overlay);

/* NULL where the name is absent. */
const double *sx_snapshot_array(const SxSnapshot *snapshot, const char *name);

/* As in the CLI's output: "converged" and so on. */
const char *sx_status_id(SxStatus status);
