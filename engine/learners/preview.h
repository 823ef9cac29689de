/* A model to show while a long fit has nothing better: the last one, or a solver's sketch. */
#pragma once

#include "engine/model/snapshot.h"
#include "engine/solvers/solver.h"

/* Zeroed, it has nothing to show. */
typedef struct {
  const SxPredictor *predictor;
  const double *scores;
  double level; /* of the margins */
  gboolean is_sketch;
  SxSum *sum; /* of the sketch's scores, into `pending` */
  double *pending;
} SxPreview;

/* Takes the model of `warm`, if its points stand where the problem's do. */
void sx_preview_inherit(SxPreview *preview, const SxProblem *problem, const SxSnapshot *warm);

/* Works on the solver's sketch, if there is one. Returns FALSE if that used up the time. */
gboolean sx_preview_advance(SxPreview *preview, const SxSolver *solver, SxBudget budget);

/* Gives a new snapshot its predictor and scores. */
void sx_preview_describe(const SxPreview *preview, SxSnapshot *snapshot);

/* For a bytewise copy. */
void sx_preview_unshare(SxPreview *copy);
void sx_preview_clear(SxPreview *preview);
