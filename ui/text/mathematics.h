/* The learner's mathematics with the result's own numbers, as translated plain text. */
#pragma once

#include "ui/text/figures.h"

/* An array of SxFigure, each a heading and a few lines. The result must have scores
 * and two features. */
GArray *sx_text_mathematics(const SxResult *result);
