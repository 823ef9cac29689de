/* The table of steps in words and numbers. Callers free the strings. */
#pragma once

#include "engine/pipeline/step_row.h"

typedef enum {
  SX_STEP_COLUMN_STEP,
  SX_STEP_COLUMN_MACHINE,
  SX_STEP_COLUMN_POINTS,
  SX_STEP_COLUMN_MODEL, /* w where f is linear, else the points' α */
  SX_STEP_COLUMN_BIAS,
  SX_STEP_COLUMN_OBJECTIVE,
  SX_STEP_COLUMN_COUNT,
} SxStepColumn;

/* NULL for a column that runs like this row's do not have. */
const char *sx_text_step_heading(const SxStepRow *row, SxStepColumn column);

char *sx_text_step_cell(const SxStepRow *row, SxStepColumn column);

/* Tab-separated lines for a spreadsheet, under a line of headings, with one number to a cell.
 * `rows` holds at least one SxStepRow. */
char *sx_text_step_sheet(const GPtrArray *rows, const char *const *feature_names);
