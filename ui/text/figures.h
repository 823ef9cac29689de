/* A result's numbers as rows of a name and a value, translated. */
#pragma once

#include "engine/pipeline/result.h"

typedef struct {
  const char *name; /* may point into the result's data */
  const char *help; /* may be NULL */
  char *value;
} SxFigure;

/* An empty array of SxFigure, which frees their values. */
GArray *sx_figures_new(void);

/* Arrays of SxFigure, holding only those that apply. */
GArray *sx_text_figures(const SxResult *result);
GArray *sx_text_point_figures(const SxResult *result, gsize row);

/* Which of the optimality conditions holds for a training row, or NULL where none applies. */
const char *sx_text_kkt_case(const SxResult *result, gsize row);
