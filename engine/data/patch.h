/* A data set stored as its difference from another, so that a long undo history of a large data
 * set costs only the points that were touched. Shared and immutable. */
#pragma once

#include "engine/data/dataset.h"

typedef struct SxPatch SxPatch;

const SxPatch *sx_patch_new(const SxDataset *base, const SxDataset *target);

/* The target again, bit for bit, given a base equal to the one it was made from. */
const SxDataset *sx_patch_apply(const SxPatch *patch, const SxDataset *base);
