#include "ui/text/mathematics.h"

#include "engine/learners/class_weights.h"
#include "engine/learners/learner.h"
#include "engine/model/expansion.h"
#include "ui/text/number.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define DIGITS 4

/* Over the training points, in the space that the learner sees. */
typedef struct {
  const SxResult *result;
  GArray *statements;
  GStringChunk *texts;
  gboolean is_linear;
  double w[2], bias, norm;
  double least_margin, slack, weighted_slack, alphas, squared_errors;
  double squared_slack, squared_alphas;
  gsize n_mistakes;
  double loss, gradient[3];
} Sums;

static const char *number(const Sums *sums, double value) {
  g_autofree char *text = sx_text_number(fabs(value) < 1e-10 ? 0 : value, DIGITS);
  return g_string_chunk_insert(sums->texts, text);
}

G_GNUC_PRINTF(3, 4)
static void state(const Sums *sums, const char *heading, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_array_append_vals(sums->statements,
                      &(SxFigure){heading, NULL, g_strdup_vprintf(format, arguments)}, 1);
  va_end(arguments);
}

static double scalar(const Sums *sums, const char *name) {
  return sx_numbers_get(&sums->result->snapshot->scalars, name);
}

static void add_up(Sums *sums) {
  const SxSnapshot *snapshot = sums->result->snapshot;
  const SxDataset *data = sums->result->data;
  const SxPoints *points = snapshot->problem->points;
  const double *memberships = sx_snapshot_array(snapshot, SX_MEMBERSHIPS);
  double weights[2];
  sx_class_weights_find(snapshot->problem, weights);
  sums->least_margin = INFINITY;
  for (gsize row = 0, point = 0; row < data->n_rows; point += !data->is_test[row++]) {
    if (data->is_test[row])
      continue;
    double sign = sx_problem_sign(snapshot->problem, point),
           margin = sign * sums->result->scores[row];
    sums->least_margin = MIN(sums->least_margin, margin);
    double slack = sx_result_slack(sums->result, row),
           alpha = sums->result->alphas ? sums->result->alphas[row] : 0;
    sums->slack += slack;
    double share = memberships ? memberships[point] : weights[sign > 0];
    sums->squared_slack += share * slack * slack;
    sums->weighted_slack += share * slack;
    sums->alphas += alpha;
    sums->squared_alphas += alpha * alpha / share;
    sums->squared_errors += (1 - margin) * (1 - margin);
    if (margin > 0)
      continue;
    sums->n_mistakes++;
    sums->loss -= margin;
    for (gsize feature = 0; feature < 3; feature++)
      sums->gradient[feature] -=
          sign * (feature < 2 ? sx_points_feature(points, feature)[point] : 1);
  }
}

static void state_perceptron(const Sums *sums) {
  g_autofree char *count = sx_text_count(sums->n_mistakes);
  state(sums, _("Loss"), _("M = the points with y·f(x) ≤ 0: %s now\nE = −Σ y·f(x) over M = %s"),
        count, number(sums, sums->loss));
  if (sums->is_linear)
    state(sums, _("Gradient"), "∂E/∂w = −Σ y·x = (%s, %s)\n∂E/∂b = −Σ y = %s",
          number(sums, sums->gradient[0]), number(sums, sums->gradient[1]),
          number(sums, sums->gradient[2]));
}

static void state_dual(const Sums *sums) {
  double half_square = sums->norm * sums->norm / 2;
  state(sums, _("Dual, to maximise"), "Σα − ½‖w‖² = %s − %s = %s", number(sums, sums->alphas),
        number(sums, half_square), number(sums, sums->alphas - half_square));
}

static void state_hard_margin(const Sums *sums) {
  state(sums, _("Primal, to minimise with every y·f(x) ≥ 1"), "½‖w‖² = %s",
        number(sums, sums->norm * sums->norm / 2));
  state_dual(sums);
}

static double param(const Sums *sums, const char *id) {
  const SxParams *params = &sums->result->settings->params;
  SxParamList list = sx_settings_list(params, 2);
  return sx_params_get(params, sx_param_list_find(&list, id));
}

static void state_squared_slack(const Sums *sums, double cost) {
  double half_square = sums->norm * sums->norm / 2, penalty = sums->squared_alphas / (2 * cost);
  const char *share = sums->result->notices & SX_NOTICE_OWN_BOUNDS ? "s·" : "";
  state(sums,
        *share ? _("Primal, to minimise, with each point’s weight s") : _("Primal, to minimise"),
        "½‖w‖² + ½C·Σ%sξ² = %s + %s × %s = %s", share, number(sums, half_square),
        number(sums, cost / 2), number(sums, sums->squared_slack),
        number(sums, half_square + cost * sums->squared_slack / 2));
  state(sums, _("Dual, to maximise"), "Σα − ½‖w‖² − Σα²/(2%sC) = %s − %s − %s = %s", share,
        number(sums, sums->alphas), number(sums, half_square), number(sums, penalty),
        number(sums, sums->alphas - half_square - penalty));
}

static void state_soft_margin(const Sums *sums) {
  double cost = param(sums, "C"), half_square = sums->norm * sums->norm / 2;
  if (isinf(cost)) {
    state_hard_margin(sums);
    return;
  }
  if (sums->result->notices & SX_NOTICE_SQUARED_SLACK) {
    state_squared_slack(sums, cost);
    return;
  }
  gboolean has_shares = (sums->result->notices & SX_NOTICE_OWN_BOUNDS) != 0;
  state(sums,
        has_shares ? _("Primal, to minimise, with each point’s weight s")
                   : _("Primal, to minimise"),
        "½‖w‖² + C·Σ%s = %s + %s × %s = %s", has_shares ? "s·ξ" : "ξ", number(sums, half_square),
        number(sums, cost), number(sums, sums->weighted_slack),
        number(sums, half_square + cost * sums->weighted_slack));
  state_dual(sums);
}

static void state_nu(const Sums *sums) {
  double rho = scalar(sums, SX_RHO), half_square = pow(rho * sums->norm, 2) / 2;
  double reward = param(sums, "nu") * rho, slack = rho * sums->slack / sums->result->n_train;
  if (rho > 0)
    state(sums, _("Primal, to minimise, before w, b and ξ are divided by ρ"),
          "½‖w‖² − ν·ρ + Σξ/n = %s − %s + %s = %s", number(sums, half_square), number(sums, reward),
          number(sums, slack), number(sums, half_square - reward + slack));
}

static void state_least_squares(const Sums *sums) {
  double half_cost = param(sums, "C") / 2, half_square = sums->norm * sums->norm / 2;
  state(sums, _("Primal over all points, with e = 1 − y·f(x)"),
        "½‖w‖² + ½C·Σe² = %s + %s × %s = %s", number(sums, half_square), number(sums, half_cost),
        number(sums, sums->squared_errors),
        number(sums, half_square + half_cost * sums->squared_errors));
}

static void state_centres(const Sums *sums) {
  double cost = param(sums, "C"), half_square = sums->norm * sums->norm / 2;
  state(sums, _("Primal, to minimise with w·m = 1, where m leads from centre to centre"),
        "½‖w‖² + C·Σξ = %s + %s × %s = %s", number(sums, half_square), number(sums, cost),
        number(sums, sums->slack), number(sums, half_square + cost * sums->slack));
  state(sums, _("Dual, to maximise"), "ε·Σα + β − ½‖w‖² = %s + %s − %s = %s",
        number(sums, param(sums, "epsilon") * sums->alphas), number(sums, scalar(sums, SX_BETA)),
        number(sums, half_square), number(sums, scalar(sums, SX_DUAL_OBJECTIVE)));
}

static void state_model(const Sums *sums) {
  const char *heading = sums->result->settings->scaling ? _("Model, in scaled units") : _("Model");
  const char *bias = number(sums, sums->bias);
  const char *rest = sx_numbers_has(&sums->result->snapshot->scalars, SX_BETA) ? " + β·m" : "";
  g_autofree char *sum = g_strconcat("Σ α·y·x", rest, " = ", NULL);
  if (sums->is_linear)
    state(sums, heading, "w = %s(%s, %s)\nb = %s", sums->result->alphas ? sum : "",
          number(sums, sums->w[0]), number(sums, sums->w[1]), bias);
  else if (sums->norm > 0)
    state(sums, heading, "w = Σ α·y·φ(x)%s, ‖w‖ = %s\nb = %s", rest, number(sums, sums->norm),
          bias);
  else if (sums->result->alphas)
    state(sums, heading, "w = Σ α·y·φ(x)%s\nb = %s", rest, bias);
}

static void state_margins(const Sums *sums) {
  state(sums, _("Functional margin, which grows with w"), "min y·f(x) = %s",
        number(sums, sums->least_margin));
  if (sums->norm == 0)
    return;
  state(sums, _("Geometric margin: the worst point’s distance"), "min y·f(x) / ‖w‖ = %s",
        number(sums, sums->least_margin / sums->norm));
  if (scalar(sums, SX_MARGIN_WIDTH) > 0)
    state(sums, _("Margin width: between the dashed lines"), "%s / ‖w‖ = %s",
          number(sums, 2 * scalar(sums, SX_MARGIN_LEVEL)),
          number(sums, scalar(sums, SX_MARGIN_WIDTH)));
}

static const struct {
  const char *learner;
  void (*state)(const Sums *sums);
} problems[] = {
    {"perceptron", state_perceptron}, {"batch-perceptron", state_perceptron},
    {"pocket", state_perceptron},     {"kernel-perceptron", state_perceptron},
    {"hard-svm", state_hard_margin},  {"c-svm", state_soft_margin},
    {"fuzzy-svm", state_soft_margin}, {"nu-svm", state_nu},
    {"ls-svm", state_least_squares},  {"centre-svm", state_centres},
};

GArray *sx_text_mathematics(const SxResult *result) {
  g_autoptr(GStringChunk) texts = g_string_chunk_new(256);
  const SxExpansion *expansion = sx_expansion_of(result->model->predictor);
  Sums sums = {result, sx_figures_new(), texts, .norm = sx_result_norm(result)};
  sums.is_linear = expansion && sx_expansion_get_normal(expansion, sums.w);
  sums.bias = expansion ? expansion->bias : 0;
  add_up(&sums);

  const SxDescriptor *learner = sx_params_get_choice(&result->settings->params, &sx_learner_param);
  for (gsize i = 0; i < G_N_ELEMENTS(problems); i++)
    if (g_str_equal(problems[i].learner, learner->id))
      problems[i].state(&sums);
  state_model(&sums);
  state_margins(&sums);
  return sums.statements;
}
