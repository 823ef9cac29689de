/* Rows of a run's table of steps, made on the engine's threads from a timeline of its own. */
#pragma once

#include "engine/pipeline/run.h"

typedef struct SxStepReader SxStepReader;

/* `pool` must outlive the reader. Each row lists at most `most_points`. */
SxStepReader *sx_step_reader_new(const SxDataset *data, const SxSettings *settings,
                                 gsize most_points, SxPool *pool);

/* Returns at once; the work stops within a slice. */
void sx_step_reader_free(SxStepReader *reader);

/* Replaces what is wanted with these steps, a GArray of guint64 that it takes over. */
void sx_step_reader_want(SxStepReader *reader, GArray *steps);

/* The SxStepRows made since the last call, in a new array. Sets whether more are to come. */
GPtrArray *sx_step_reader_take(SxStepReader *reader, gboolean *is_busy);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(SxStepReader, sx_step_reader_free)
