/* f(x) written out: term by term for linear and low polynomial models, otherwise as its sum. */
#include "engine/model/expansion.h"
#include "engine/model/neighbours.h"
#include "ui/text/number.h"
#include "ui/text/summary.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define DIGITS 4
#define MOST_FEATURES 6
#define MOST_DEGREE 3
/* A term this much smaller than the largest is the solver's rounding, not part of the model. */
#define NEGLIGIBLE 1e-9

typedef struct {
  double coefficient;
  double size; /* about as large as the term gets on the data */
  char *symbol;
} Term;

static void clear_term(gpointer term) {
  g_free(((Term *)term)->symbol);
}

static char *write_sum(const GArray *terms) {
  double largest = 0;
  for (guint i = 0; i < terms->len; i++)
    largest = MAX(largest, g_array_index(terms, Term, i).size);

  GString *text = g_string_new("f(x) =");
  gboolean is_first = TRUE;
  for (guint i = 0; i < terms->len; i++) {
    const Term *term = &g_array_index(terms, Term, i);
    if (term->size <= NEGLIGIBLE * largest)
      continue;
    /* No-break spaces keep a term on one line. */
    if (is_first)
      g_string_append(text, term->coefficient < 0 ? " −" : " ");
    else
      g_string_append(text, term->coefficient < 0 ? " −\u00a0" : " +\u00a0");
    g_autofree char *factor = sx_text_number(fabs(term->coefficient), DIGITS);
    if (!term->symbol || !g_str_equal(factor, "1"))
      g_string_append_printf(text, "%s%s", factor, term->symbol ? "\u00a0" : "");
    g_string_append(text, term->symbol ? term->symbol : "");
    is_first = FALSE;
  }
  return g_string_free(g_string_append(text, is_first ? " 0" : ""), FALSE);
}

static double reach(const SxDataset *data, gsize feature) {
  double largest = 0;
  for (gsize row = 0; row < data->n_rows; row++)
    largest = MAX(largest, fabs(sx_dataset_feature(data, feature)[row]));
  return largest;
}

static void add_term(GArray *terms, double coefficient, double symbol_size, char *symbol) {
  Term term = {coefficient, fabs(coefficient) * symbol_size, symbol};
  g_array_append_val(terms, term);
}

static gboolean add_linear_terms(GArray *terms, const SxResult *result) {
  const SxModel *model = result->model;
  g_autofree double *w = g_new(double, model->n_features);
  double b = 0;
  if (!sx_model_get_plane(model, w, &b))
    return FALSE;
  if (model->n_features > MOST_FEATURES)
    add_term(terms, 1, MAX(1, fabs(b)), g_strdup("w·x"));
  else
    for (gsize feature = 0; feature < model->n_features; feature++)
      add_term(terms, w[feature], reach(result->data, feature),
               g_strdup(model->feature_names[feature]));
  add_term(terms, b, 1, NULL);
  return TRUE;
}

/* The coefficient of x₁^p · x₂^q, by the multinomial theorem. */
static double monomial_coefficient(const SxExpansion *expansion, guint p, guint q) {
  const SxKernel *kernel = &expansion->kernel;
  guint rest = kernel->degree - p - q;
  double sum = 0;
  for (gsize j = 0; j < expansion->centres->count; j++)
    sum += expansion->weights[j] * pow(sx_points_feature(expansion->centres, 0)[j], p) *
           pow(sx_points_feature(expansion->centres, 1)[j], q);
  double ways = tgamma(kernel->degree + 1) / (tgamma(p + 1) * tgamma(q + 1) * tgamma(rest + 1));
  return sum * ways * pow(kernel->gamma, p + q) * pow(kernel->coef0, rest);
}

static gboolean add_polynomial_terms(GArray *terms, const SxResult *result,
                                     const SxExpansion *expansion) {
  static const char *const powers[MOST_DEGREE + 1] = {"", "", "²", "³"};
  const char *const *names = result->model->feature_names;
  if (!(expansion->kernel.type->capabilities & SX_KERNEL_POLYNOMIAL) ||
      expansion->kernel.degree > MOST_DEGREE || result->model->n_features != 2 ||
      result->settings->scaling)
    return FALSE;
  double x_reach = reach(result->data, 0), y_reach = reach(result->data, 1);
  gboolean has_words = g_utf8_strlen(names[0], -1) > 2;
  for (guint degree = expansion->kernel.degree; degree > 0; degree--) {
    for (guint q = 0; q <= degree; q++) {
      guint p = degree - q;
      add_term(terms, monomial_coefficient(expansion, p, q), pow(x_reach, p) * pow(y_reach, q),
               g_strconcat(p ? names[0] : "", powers[p], p && q && has_words ? "·" : "",
                           q ? names[1] : "", powers[q], NULL));
    }
  }
  add_term(terms, monomial_coefficient(expansion, 0, 0) + expansion->bias, 1, NULL);
  return TRUE;
}

static char *describe_neighbours(const SxResult *result, const SxNeighbours *self) {
  g_autofree char *count = sx_text_count(self->points->count);
  if (self->points != result->snapshot->problem->points)
    return g_strdup_printf(_("The class of the nearest of %s means"), count);
  if (self->k == 1)
    return g_strdup_printf(_("The class of the nearest of %s points"), count);
  return g_strdup_printf(self->predictor.n_classes == 2
                             ? _("f(x) = the mean y of the nearest %u of %s points")
                             : _("The vote of the nearest %u of %s points"),
                         self->k, count);
}

char *sx_text_equation(const SxResult *result) {
  if (!result->model)
    return NULL;
  if (sx_neighbours_of(result->model->predictor))
    return describe_neighbours(result, sx_neighbours_of(result->model->predictor));
  const SxExpansion *expansion = sx_expansion_of(result->model->predictor);
  if (!expansion)
    return g_strdup_printf(_("The vote of %u machines, one for each pair of classes"),
                           result->model->predictor->n_machines);

  g_autoptr(GArray) terms = g_array_new(FALSE, FALSE, sizeof(Term));
  g_array_set_clear_func(terms, clear_term);
  if (!add_linear_terms(terms, result) && !add_polynomial_terms(terms, result, expansion)) {
    if (expansion->centres->count > 0)
      add_term(terms, 1, MAX(1, fabs(expansion->bias)), g_strdup("Σ\u00a0αᵢyᵢK(xᵢ,x)"));
    if (sx_numbers_has(&result->snapshot->scalars, SX_BETA))
      add_term(terms, sx_numbers_get(&result->snapshot->scalars, SX_BETA), 1, g_strdup("m·φ(x)"));
    add_term(terms, expansion->bias, 1, NULL);
  }
  return write_sum(terms);
}
