/* Small data sets and problems, written out in the tests that use them. */
#pragma once

#include "engine/base/shared.h"
#include "engine/data/generator.h"
#include "engine/model/stepper.h"
#include "engine/pipeline/run.h"

typedef SxPlanePoint SxTestPoint;

/* Classes are named A, B, C… */
const SxDataset *sx_test_dataset(const SxTestPoint *points, gsize count);
#define SX_TEST_DATASET(...)                                                                       \
  sx_test_dataset((const SxTestPoint[]){__VA_ARGS__},                                              \
                  sizeof((const SxTestPoint[]){__VA_ARGS__}) / sizeof(SxTestPoint))

/* Reads "learner=c-svm kernel=rbf gamma=2"; a choice comes before its own parameters. */
SxParams sx_test_params(const char *assignments);

/* All rows, unscaled. */
const SxProblem *sx_test_problem(const SxDataset *data, const char *assignments, SxPool *pool);

/* Runs the problem's learner to its end. */
const SxSnapshot *sx_test_fit(const SxProblem *problem, const SxSnapshot *warm);

/* The path of a published data file under $SEPARATRIX_SAMPLES. Where it is absent, marks the test
 * as skipped and returns NULL. */
char *sx_test_sample(const char *name);

/* Rows, ids, flags and names, bit for bit. */
void sx_assert_same_data(const SxDataset *one, const SxDataset *other);

/* Runs the data to the end through the pipeline, with automatic values resolved. */
const SxResult *sx_test_result(const SxDataset *data, const char *assignments);

/* With the settings resolved as for measured data. */
const SxSettings *sx_test_settings(const SxDataset *data, const char *assignments);

const SxDataset *sx_test_generate(const char *generator, gsize count, double noise);
