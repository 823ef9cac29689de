/* The second pass over a source: the planned columns become a data set. */
#pragma once

#include "engine/formats/plan.h"

/* With `only_class`, every row is of that class and no label is read. */
const SxDataset *sx_gather(SxSource *source, const SxPlan *plan, const char *only_class,
                           SxNotes *notes, SxTask *task, GError **error);
