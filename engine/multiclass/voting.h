/* The one-vs-one rule. Each machine votes for one of its two classes, and for neither at f = 0.
 * Most votes wins; among tied classes, the largest sum of scores in their favour; then the last. */
#pragma once

#include "engine/model/predictor.h"

/* Where the machine for `negative` < `positive` stands: (0,1), (0,2), (1,2), (0,3)… */
static inline guint sx_voting_machine(guint negative, guint positive) {
  return positive * (positive - 1) / 2 + negative;
}

static inline guint sx_voting_count(guint n_classes) {
  return sx_voting_machine(0, n_classes);
}

/* Adds a reference to each of the sx_voting_count() machines. */
const SxPredictor *sx_voting_new(guint n_classes, const SxPredictor *const *machines);

gboolean sx_predictor_is_voting(const SxPredictor *predictor);
