/* From a request to something to learn: the data, with the options laid over any saved settings. */
#pragma once

#include "app/cli/command.h"
#include "engine/document/document.h"
#include "engine/pipeline/result.h"

typedef struct {
  const SxScene *scene;
  char *label_column; /* NULL for a document */
  SxPool *pool;
} SxCliJob;

/* With `in_plane`, wider data are cut down to their first two features. */
gboolean sx_job_prepare(SxCliJob *job, SxRequest *request, gboolean in_plane, GError **error);
void sx_job_clear(SxCliJob *job);

/* Fails with the reason where a result has no model. */
gboolean sx_check_has_model(const SxResult *result, GError **error);

/* Runs to the end. Returns a new reference, or NULL where there is no model. */
const SxResult *sx_job_train(const SxCliJob *job, GError **error);

/* Warns of each notice, and returns the exit status that a result with a model deserves. */
SxExit sx_judge_result(SxRequest *request, const SxResult *result);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SxCliJob, sx_job_clear)
