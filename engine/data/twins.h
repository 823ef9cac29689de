/* Rows that lie at exactly the same place. */
#pragma once

#include "engine/data/dataset.h"

/* A shared array: for each row, the first row at its place. */
const guint32 *sx_twins_find(const SxDataset *data);

/* Whether two training rows at one place have different classes. */
gboolean sx_twins_disagree(const SxDataset *data, const guint32 *first_twin);
