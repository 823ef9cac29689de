/* The first of two passes over a source: what each column holds. Nothing of the rows is kept, so
 * that the second pass can fill a data set of the right size with just the columns wanted. */
#pragma once

#include "engine/formats/classes.h"
#include "engine/formats/import.h"
#include "engine/formats/reader.h"

/* How much of an import's progress this pass makes. */
#define SX_SURVEY_SHARE 0.45

typedef struct {
  gsize n_numbers, n_texts; /* the other cells are gaps */
  gsize n_labels;           /* cells counted in `classes` */
  gsize n_points, n_commas; /* numbers that can be read with just that decimal mark */
  char *doubtful;           /* the first that can be read both ways, such as "1,250" */
  char decimal;             /* the mark decided on */
  gboolean is_unsure;       /* of that: nothing but the delimiter spoke for or against it */
  SxClasses *classes;       /* NULL where there are too many, or no reason to count them */
  gboolean has_many_values;
} SxColumnSurvey;

typedef struct {
  gsize n_rows; /* without those that the reader finds fault with */
  gsize n_columns;
  SxColumnSurvey *columns;
  gsize first;           /* the first column that is not blank */
  gboolean first_is_ids; /* it holds distinct integers */
  gboolean first_counts; /* each one more than the last */
  double first_value;
  GPtrArray *preview; /* the cells of the first rows */
} SxSurvey;

SxSurvey *sx_survey_new(SxSource *source, SxTask *task, GError **error);
void sx_survey_free(SxSurvey *survey);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(SxSurvey, sx_survey_free)
