#include "ui/text/figures.h"

#include "engine/model/expansion.h"
#include "ui/text/number.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define DIGITS 4
#define KKT_TOLERANCE 1e-3

static void clear_figure(gpointer figure) {
  g_free(((SxFigure *)figure)->value);
}

GArray *sx_figures_new(void) {
  GArray *figures = g_array_new(FALSE, FALSE, sizeof(SxFigure));
  g_array_set_clear_func(figures, clear_figure);
  return figures;
}

static void add(GArray *figures, const char *name, const char *help, char *value) {
  g_array_append_vals(figures, &(SxFigure){name, help, value}, 1);
}

static void add_scalar(GArray *figures, const SxResult *result, const char *scalar, int digits,
                       const char *name, const char *help) {
  if (sx_numbers_has(&result->snapshot->scalars, scalar))
    add(figures, name, help,
        sx_text_number(sx_numbers_get(&result->snapshot->scalars, scalar), digits));
}

static void add_count(GArray *figures, const SxResult *result, const char *scalar, const char *name,
                      const char *help) {
  if (sx_numbers_has(&result->snapshot->scalars, scalar))
    add(figures, name, help,
        sx_text_count((guint64)sx_numbers_get(&result->snapshot->scalars, scalar)));
}

static void add_work(GArray *figures, const SxSnapshot *snapshot) {
  if (!sx_numbers_has(&snapshot->scalars, SX_KERNEL_EVALUATIONS))
    return;
  gboolean is_warm = sx_numbers_has(&snapshot->scalars, SX_STARTED_WARM);
  add(figures, is_warm ? _("Steps since the edit") : _("Steps"),
      is_warm ? _("This fit started from the last one. Play shows a run from α = 0.") : NULL,
      sx_text_count(snapshot->steps));
  add(figures, _("Kernel evaluations"),
      _("The kernel values that those steps used, whether computed or kept from before"),
      sx_text_count((guint64)sx_numbers_get(&snapshot->scalars, SX_KERNEL_EVALUATIONS)));
}

static void add_support(GArray *figures, const SxResult *result) {
  add(figures, _("Support vectors"), _("The points with α > 0"),
      sx_text_count(result->n_free + result->n_bounded));
  if (result->notices & (SX_NOTICE_SQUARED_SLACK | SX_NOTICE_HARD_MARGIN))
    return;
  gboolean is_own = (result->notices & SX_NOTICE_OWN_BOUNDS) != 0;
  add(figures, _("… on the margin"),
      is_own ? _("Free support vectors: α is between 0 and its bound")
             : _("Free support vectors: 0 < α < C"),
      sx_text_count(result->n_free));
  add(figures, is_own ? _("… at their bound") : _("… at α = C"),
      _("Bounded support vectors: on or inside the margin, or misclassified"),
      sx_text_count(result->n_bounded));
}

static void add_formulation(GArray *figures, const SxResult *result) {
  add_scalar(figures, result, SX_CENTRE_MARGIN, DIGITS, _("Centre margin"),
             _("1/‖w‖: how far apart the class centres are along w"));
  add_scalar(figures, result, SX_RHO, DIGITS, "ρ",
             _("The level of the margins, by which f, w, b and α have been divided"));
  add_scalar(figures, result, SX_EQUIVALENT_COST, DIGITS, _("Equivalent C"),
             _("1/(n·ρ): the SVM with this C has the same boundary and margins"));
  add_scalar(figures, result, SX_RMS_RESIDUAL, DIGITS, _("RMS residual"),
             _("The root of the mean of e², where e = 1 − y·f(x)"));
}

GArray *sx_text_figures(const SxResult *result) {
  GArray *figures = sx_figures_new();
  if (!result->model)
    return figures;
  add(figures, _("Training accuracy"), NULL,
      sx_text_percentage(result->train_correct, result->n_train));
  if (result->n_test > 0)
    add(figures, _("Test accuracy"), NULL,
        sx_text_percentage(result->test_correct, result->n_test));
  add(figures, _("Training errors"), NULL, sx_text_count(result->n_train - result->train_correct));

  const SxExpansion *expansion = sx_expansion_of(result->model->predictor);
  gboolean is_linear = expansion && expansion->kernel.type->capabilities & SX_KERNEL_IS_DOT;
  add_scalar(
      figures, result, SX_MARGIN_WIDTH, DIGITS,
      !is_linear                  ? _("Margin, kernel space")
      : result->settings->scaling ? _("Margin, scaled units")
                                  : _("Margin width"),
      sx_numbers_has(&result->snapshot->scalars, SX_BETA)
          ? _("2ε/‖w‖: the distance between the margins, in the space that the learner sees")
          : _("2/‖w‖: the distance between the margins, in the space that the learner sees"));
  add_formulation(figures, result);
  if (result->support)
    add_support(figures, result);
  /* The zeros or exponent of a small number take up the room of its last digits. */
  double size = fabs(sx_numbers_get(&result->snapshot->scalars, SX_DUAL_OBJECTIVE));
  int digits = size < 0.001 ? 2 : size < 0.01 ? 3 : 5;
  add_scalar(figures, result, SX_DUAL_OBJECTIVE, digits, _("Dual objective"),
             _("What the solver maximises"));
  add_scalar(figures, result, SX_DUALITY_GAP, 1, _("Duality gap"),
             _("(primal − dual) / primal: proof that the optimum is no further away than this"));
  add_work(figures, result->snapshot);
  if (sx_numbers_has(&result->snapshot->scalars, SX_EPOCHS)) {
    add(figures, _("Updates"), NULL, sx_text_count(result->snapshot->steps));
    add_count(
        figures, result, SX_NOVIKOFF_BOUND, _("… at most (Novikoff)"),
        _("(R/g)²: R is the largest ‖(x, 1)‖, and g the best margin of (w, b) as a unit vector"));
    add_scalar(figures, result, SX_LOSS, DIGITS, _("Loss"), _("−Σ y·f(x) over the mistakes"));
    add_count(figures, result, SX_EPOCHS, _("Epochs"), _("Passes through the training points"));
    add_count(figures, result, SX_SOLUTIONS, _("Other solutions"),
              _("Perceptrons from random starts and orders that separated the classes"));
  }
  return figures;
}

GArray *sx_text_point_figures(const SxResult *result, gsize row) {
  const SxDataset *data = result->data;
  GArray *figures = sx_figures_new();
  for (gsize feature = 0; feature < data->n_features; feature++)
    add(figures, data->feature_names[feature], NULL,
        sx_text_number(sx_dataset_feature(data, feature)[row], 6));
  add(figures, _("Class"), NULL, g_strdup(data->class_names[data->labels[row]]));
  if (!result->model)
    return figures;
  if (result->predicted[row] != data->labels[row])
    add(figures, _("Predicted"), NULL, g_strdup(data->class_names[result->predicted[row]]));
  int sign = sx_result_sign(result, data->labels[row]);
  if (result->scores && sign != 0)
    add(figures, "y·f(x)", _("Positive on the right side of the boundary"),
        sx_text_number(round(1e9 * sign * result->scores[row]) / 1e9, DIGITS));
  if (result->scores && sign != 0 && sx_result_norm(result) > 0)
    add(figures, _("Distance"),
        _("y·f(x)/‖w‖: to the boundary, in the space that the learner sees"),
        sx_text_number(round(1e9 * sign * result->scores[row]) / 1e9 / sx_result_norm(result),
                       DIGITS));
  if (result->alphas && !data->is_test[row]) {
    add(figures, "α", _("The point’s weight in the model"),
        sx_text_number(result->alphas[row], DIGITS));
    if (result->support)
      add(figures, _("Slack ξ"), _("How far y·f(x) falls short of the margin"),
          sx_text_number(sx_result_slack(result, row), DIGITS));
    else if (result->notices & SX_NOTICE_RESIDUALS)
      add(figures, _("Residual e"), _("1 − y·f(x), which is α/C"),
          sx_text_number(sx_result_slack(result, row), DIGITS));
  }
  const SxMarkScale *opacities = result->snapshot->opacities;
  if (opacities && g_str_equal(opacities->array, SX_MEMBERSHIPS) && !data->is_test[row])
    add(figures, _("Membership s"), _("The point pays s·C, so its α is at most that"),
        sx_text_number(result->opacities[row], DIGITS));
  return figures;
}

const char *sx_text_kkt_case(const SxResult *result, gsize row) {
  static const char *const cases[] = {
      [SX_SUPPORT_NONE] = N_("α = 0, so it must lie on or beyond its margin, and does."),
      [SX_SUPPORT_FREE] = N_("α is between its bounds, so it must lie on its margin, and does."),
      [SX_SUPPORT_BOUNDED] = N_("α is at its bound, so it may fall short of its margin."),
  };
  static const char *const violations[] = {
      [SX_SUPPORT_NONE] = N_("α = 0, yet it falls short of its margin: α must grow."),
      [SX_SUPPORT_FREE] = N_("α is between its bounds, yet it is off its margin: α must change."),
      [SX_SUPPORT_BOUNDED] = N_("α is at its bound, yet it lies beyond its margin: α must shrink."),
  };
  if (!result->support || !result->scores || result->data->is_test[row] ||
      !sx_numbers_has(&result->snapshot->scalars, SX_THRESHOLD_UP))
    return NULL;
  SxSupport role = result->support[row];
  double excess = sx_result_sign(result, result->data->labels[row]) * result->scores[row] -
                  sx_numbers_get(&result->snapshot->scalars, SX_MARGIN_LEVEL);
  gboolean holds = result->snapshot->status == SX_STATUS_CONVERGED ||
                   ((role == SX_SUPPORT_NONE || excess <= KKT_TOLERANCE) &&
                    (role == SX_SUPPORT_BOUNDED || excess >= -KKT_TOLERANCE));
  return _(holds ? cases[role] : violations[role]);
}
