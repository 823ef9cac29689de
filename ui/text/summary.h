/* Results as translated plain text, never markup. Callers free what is not const. */
#pragma once

#include "engine/pipeline/result.h"

/* "Converged", "Learning…", "One class" */
const char *sx_text_status(const SxResult *result);

/* Why there is no model and what to do about it, or NULL where there is one. */
char *sx_text_obstacle(const SxResult *result);

/* One sentence for each thing that a reader of the numbers should know. */
GStrv sx_text_notices(const SxResult *result);

/* What the picture must admit, in a few words: unfinished, not converged, rescaled, no boundary.
 * NULL when there is nothing. */
char *sx_text_caveat(const SxResult *result);

/* "SVM · RBF · γ = 0.5 · C = 1" */
char *sx_text_settings(const SxResult *result);

/* "f(x) = 0.5 x₁ + 0.5 x₂ − 2", in the user's units where it can be written out. */
char *sx_text_equation(const SxResult *result);

/* "Step 14: points 7 and 22 violate…", or NULL where the result has no event. */
char *sx_text_step(const SxResult *result);
