/* Finds the label column of a table that does not say which it is. */
#pragma once

#include "engine/formats/plan.h"

/* Passes over the columns marked in `is_reserved`, and prefers one with the `known` classes
 * (NULL-terminated, or NULL). Returns SX_NO_COLUMN where none will do, and sets `rival` to another
 * that would do nearly as well, or likewise. */
gsize sx_guess_label(const SxPlan *plan, const gboolean *is_reserved, const char *const *known,
                     gsize *rival);

/* Whether at least half of a column's values are among the `known` classes. */
gboolean sx_column_has_classes(const SxColumnSurvey *column, const char *const *known);
