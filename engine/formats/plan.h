/* Which column is what: from the survey, the user's options and what the rows are wanted for. */
#pragma once

#include "engine/formats/survey.h"

/* What a second file must fit. */
typedef struct {
  const char *const *feature_names; /* both NULL-terminated */
  const char *const *class_names;
  gboolean needs_labels;
} SxTemplate;

typedef struct {
  const SxSource *source; /* these two are borrowed */
  const SxSurvey *survey;
  SxColumn *columns;
  gsize label, set; /* columns, or SX_NO_COLUMN */
  GArray *features; /* the column of each, as a gsize; SX_NO_COLUMN for one that is all zero */
  GPtrArray *feature_names;
} SxPlan;

/* Names the columns, and gives each the role that its contents alone suggest. */
SxPlan *sx_plan_new(const SxSource *source, const SxSurvey *survey);
void sx_plan_free(SxPlan *plan);

/* `template` may be NULL. After a failure the roles still show how far the guess came. */
gboolean sx_plan_decide(SxPlan *plan, const SxImportOptions *options, const SxTemplate *template,
                        SxNotes *notes, GError **error);

static inline gsize sx_plan_feature(const SxPlan *plan, gsize feature) {
  return g_array_index(plan->features, gsize, feature);
}

gsize sx_plan_count(const SxPlan *plan, SxColumnRole role);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(SxPlan, sx_plan_free)
