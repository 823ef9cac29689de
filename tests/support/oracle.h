/* Independent truth: LIBSVM, and kernels and duality gaps in plain scalar arithmetic. */
#pragma once

#include "engine/kernels/kernel.h"
#include "engine/model/problem.h"

typedef struct {
  double tolerance; /* zero for the problem's own */
  double nu;        /* above zero, trains the ν-SVM */
  double weight;    /* above zero, multiplies the positive class's C */
} SxOracleOptions;

typedef struct SxOracle SxOracle;

/* Trains LIBSVM with the kernel and C of an SVM problem, a 1 GB cache and shrinking. */
SxOracle *sx_oracle_new(const SxProblem *problem, SxOracleOptions options);
void sx_oracle_free(SxOracle *oracle);

/* Spent in svm_train(). */
double sx_oracle_seconds(const SxOracle *oracle);

/* These three are for two classes, and have the problem's signs. The score is
 * svm_predict_values() at one place, and there is a coefficient y·α for each point. */
double sx_oracle_score(const SxOracle *oracle, const double *coordinates);
const double *sx_oracle_coefficients(const SxOracle *oracle);
double sx_oracle_bias(const SxOracle *oracle);

/* The parameter in force that has this id. */
double sx_oracle_param(const SxProblem *problem, const char *id);

double sx_oracle_kernel(const SxKernel *kernel, const SxPoints *points, gsize point,
                        const SxPoints *others, gsize other);

/* K·coefficients at each of the problem's points. The caller frees it. */
double *sx_oracle_products(const SxProblem *problem, const double *coefficients);

typedef struct {
  double objective;
  double gap; /* relative, with the primal minimised over rescalings of (w, b) */
} SxCertificate;

/* Judges a C-SVM, given K·coefficients. */
SxCertificate sx_oracle_certify(const SxProblem *problem, const double *coefficients,
                                const double *products, double bias);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(SxOracle, sx_oracle_free)
