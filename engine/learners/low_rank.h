/* K ≈ L·Lᵀ, by a Cholesky factorisation that stops early, and the inverse of L·Lᵀ + ridge·I.
 * That inverse is a preconditioner: its errors cost iterations, never accuracy. */
#pragma once

#include "engine/kernels/gram.h"

typedef struct SxLowRank SxLowRank;

/* `gram` must outlive it. For an indefinite kernel, L is empty. */
SxLowRank *sx_low_rank_new(const SxGram *gram, double ridge);
void sx_low_rank_free(SxLowRank *self);

/* Does some work even when late, and returns TRUE once L is complete. */
gboolean sx_low_rank_advance(SxLowRank *self, SxBudget budget);

/* values = ridge · (L·Lᵀ + ridge·I)⁻¹ · values. */
void sx_low_rank_apply(SxLowRank *self, double *values);
