/* The means of two classes, in the learner's space and in a kernel's. */
#pragma once

#include "engine/kernels/gram.h"
#include "engine/model/snapshot.h"

/* Fills `mean` with that of a class's points, each counted by its weight, or with NULL `weights`
 * once. Returns FALSE where they weigh nothing. */
gboolean sx_class_means_locate(const SxProblem *problem, guint label, const double *weights,
                               double *mean);

/* Marks both means on a snapshot of points in the plane. */
void sx_class_means_show(SxSnapshot *snapshot);

/* φ(x_i)·m for the mean m of each class in the kernel's space: the mean of K_ij over that class.
 * Zeroed, none is known. */
typedef struct {
  guint n_known;
  const double *products[2];
  SxSum *sum; /* of the next, into `pending` */
  double *pending;
} SxClassMeans;

/* Returns TRUE once both are known. Leaves a sum that costs more than `most_work` for later. */
gboolean sx_class_means_advance(SxClassMeans *means, const SxProblem *problem, const SxGram *gram,
                                SxBudget budget, double most_work);

/* For a bytewise copy. */
void sx_class_means_unshare(SxClassMeans *copy);
void sx_class_means_clear(SxClassMeans *means);
