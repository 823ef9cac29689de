#include "tests/support/oracle.h"

#include "engine/learners/learner.h"

#include <libsvm/svm.h>
#include <math.h>

struct SxOracle {
  gsize dimensions;
  struct svm_node *nodes, *probe;
  struct svm_model *model;
  double *coefficients;
  double sign; /* LIBSVM makes the first label that it meets positive */
  double seconds;
};

double sx_oracle_param(const SxProblem *problem, const char *id) {
  SxParamList list =
      sx_params_list(&problem->params, (const SxParamSpec *[]){&sx_learner_param, NULL});
  return sx_params_get(&problem->params, sx_param_list_find(&list, id));
}

static int find_kernel_type(const SxKernel *kernel) {
  static const char *const ids[] = {
      [LINEAR] = "linear", [POLY] = "poly", [RBF] = "rbf", [SIGMOID] = "sigmoid"};
  int type = 0;
  while (!g_str_equal(ids[type], kernel->type->about.id))
    type++;
  return type;
}

static void print_nothing(const char *text) {
}

static struct svm_node *make_rows(const SxPoints *points, gsize count) {
  gsize width = points->dimensions + 1;
  struct svm_node *nodes = g_new(struct svm_node, count * width);
  for (gsize i = 0; i < count; i++) {
    for (gsize feature = 0; feature < points->dimensions; feature++)
      nodes[i * width + feature] =
          (struct svm_node){(int)feature + 1, sx_points_feature(points, feature)[i]};
    nodes[i * width + points->dimensions].index = -1;
  }
  return nodes;
}

SxOracle *sx_oracle_new(const SxProblem *problem, SxOracleOptions options) {
  const SxPoints *points = problem->points;
  SxOracle *oracle = g_new(SxOracle, 1);
  *oracle = (SxOracle){points->dimensions, make_rows(points, points->count), make_rows(points, 1)};
  g_autofree struct svm_node **rows = g_new(struct svm_node *, points->count);
  g_autofree double *labels = g_new(double, points->count);
  for (gsize i = 0; i < points->count; i++) {
    rows[i] = oracle->nodes + i * (points->dimensions + 1);
    labels[i] = problem->labels[i];
  }
  SxKernel kernel = sx_kernel_from_params(&problem->params);
  struct svm_parameter settings = {
      .svm_type = options.nu > 0 ? NU_SVC : C_SVC,
      .kernel_type = find_kernel_type(&kernel),
      .degree = (int)kernel.degree,
      .gamma = kernel.gamma,
      .coef0 = kernel.coef0,
      .cache_size = 1024,
      .eps = options.tolerance > 0 ? options.tolerance : sx_oracle_param(problem, "tol"),
      .C = options.nu > 0 ? 1 : sx_oracle_param(problem, "C"),
      .nr_weight = options.weight > 0,
      .weight_label = &(int){1},
      .weight = &options.weight,
      .nu = options.nu,
      .shrinking = TRUE,
  };
  svm_set_print_string_function(print_nothing);
  g_autoptr(GTimer) timer = g_timer_new();
  oracle->model = svm_train(&(struct svm_problem){(int)points->count, labels, rows}, &settings);
  oracle->seconds = g_timer_elapsed(timer, NULL);

  oracle->sign = oracle->model->label[0] == 1 ? 1 : -1;
  oracle->coefficients = g_new0(double, points->count);
  for (int j = 0; j < oracle->model->l; j++)
    oracle->coefficients[oracle->model->sv_indices[j] - 1] =
        oracle->sign * oracle->model->sv_coef[0][j];
  return oracle;
}

void sx_oracle_free(SxOracle *oracle) {
  svm_free_and_destroy_model(&oracle->model);
  g_free(oracle->nodes);
  g_free(oracle->probe);
  g_free(oracle->coefficients);
  g_free(oracle);
}

double sx_oracle_seconds(const SxOracle *oracle) {
  return oracle->seconds;
}

double sx_oracle_score(const SxOracle *oracle, const double *coordinates) {
  for (gsize feature = 0; feature < oracle->dimensions; feature++)
    oracle->probe[feature].value = coordinates[feature];
  double score = 0;
  svm_predict_values(oracle->model, oracle->probe, &score);
  return oracle->sign * score;
}

const double *sx_oracle_coefficients(const SxOracle *oracle) {
  return oracle->coefficients;
}

double sx_oracle_bias(const SxOracle *oracle) {
  return -oracle->sign * oracle->model->rho[0];
}

static double evaluate(int type, const SxKernel *kernel, const SxPoints *points, gsize point,
                       const SxPoints *others, gsize other) {
  double sum = 0;
  for (gsize feature = 0; feature < points->dimensions; feature++) {
    double x = sx_points_feature(points, feature)[point];
    double z = sx_points_feature(others, feature)[other];
    sum += type == RBF ? (x - z) * (x - z) : x * z;
  }
  if (type == RBF)
    return exp(-kernel->gamma * sum);
  if (type == POLY)
    return pow(kernel->gamma * sum + kernel->coef0, kernel->degree);
  return type == SIGMOID ? tanh(kernel->gamma * sum + kernel->coef0) : sum;
}

double sx_oracle_kernel(const SxKernel *kernel, const SxPoints *points, gsize point,
                        const SxPoints *others, gsize other) {
  return evaluate(find_kernel_type(kernel), kernel, points, point, others, other);
}

double *sx_oracle_products(const SxProblem *problem, const double *coefficients) {
  const SxPoints *points = problem->points;
  SxKernel kernel = sx_kernel_from_params(&problem->params);
  int type = find_kernel_type(&kernel);
  double *products = g_new0(double, points->count);
  for (gsize j = 0; j < points->count; j++)
    for (gsize i = 0; coefficients[j] != 0 && i < points->count; i++)
      products[i] += coefficients[j] * evaluate(type, &kernel, points, i, points, j);
  return products;
}

SxCertificate sx_oracle_certify(const SxProblem *problem, const double *coefficients,
                                const double *products, double bias) {
  gsize count = problem->points->count;
  double cost = sx_oracle_param(problem, "C"), norm_squared = 0, mass = 0;
  for (gsize i = 0; i < count; i++) {
    norm_squared += coefficients[i] * products[i];
    mass += fabs(coefficients[i]);
  }
  /* The primal is convex in the scale, so bisect on its slope. */
  double low = 0, high = 1e6, best = INFINITY;
  for (guint halving = 0; halving < 80; halving++) {
    double scale = (low + high) / 2;
    double primal = scale * scale * norm_squared / 2, slope = scale * norm_squared;
    for (gsize i = 0; i < count; i++) {
      double margin = sx_problem_sign(problem, i) * (products[i] + bias);
      if (scale * margin < 1) {
        primal += cost * (1 - scale * margin);
        slope -= cost * margin;
      }
    }
    best = MIN(best, primal);
    *(slope < 0 ? &low : &high) = scale;
  }
  double objective = mass - norm_squared / 2;
  return (SxCertificate){objective, 1 - objective / best};
}
