/* Scores are smooth, so a few dozen Chebyshev nodes each way stand for a box of thousands of
 * lattice nodes. The last coefficients tell how good the fit is; a box whose fit could move a
 * contour is split, down to boxes small enough to compute outright. Everything is in double
 * precision, since at large C the weights are huge and cancel. */
#include "engine/model/sampler.h"

#include "engine/base/shared.h"

#include <cblas.h>
#include <math.h>

#define HIGHEST_ORDER 112
#define USUAL_ORDER 20
/* The last terms of each series, which only measure the error. */
#define SPARE_TERMS 2
#define ALWAYS_DIRECT 256
#define NEVER_DIRECT 4096
/* The last terms overstate the error about tenfold, which leaves a margin of safety in these. */
#define PIXEL_TOLERANCE 0.2
#define GAP_TOLERANCE 5e-3
#define LARGEST_SCORE 1e300

typedef struct {
  const SxLattice *lattice;
  double margin;
  SxPool *pool;
  SxTask *task;
  double *scores;
} Sampler;

/* A run of columns or of lines. */
typedef struct {
  guint first, count;
  double start, step; /* in the learner's space */
} Span;

typedef struct {
  const Sampler *sampler;
  const SxPredictor *predictor;
  Span across, down;
} Box;

/* Chebyshev nodes along a span. */
typedef struct {
  guint order;
  double cosines[HIGHEST_ORDER];
  double places[HIGHEST_ORDER];
  double gaps[HIGHEST_ORDER]; /* in pixels, from the node before */
} Nodes;

static double span_at(Span span, double share) {
  return span.start + share * (span.count - 1) * span.step;
}

static double *box_line(const Box *box, gsize line) {
  const Sampler *sampler = box->sampler;
  return sampler->scores + (box->down.first + line) * sampler->lattice->columns + box->across.first;
}

static void compute_directly(const Box *box) {
  guint columns = box->across.count, lines = box->down.count;
  g_autofree double *places = g_new(double, columns + lines);
  for (guint column = 0; column < columns; column++)
    places[column] = box->across.start + column * box->across.step;
  for (guint line = 0; line < lines; line++)
    places[columns + line] = box->down.start + line * box->down.step;
  g_autofree double *scores = g_new(double, (gsize)columns *lines);
  sx_grid_score(box->predictor, &(SxGrid){places, places + columns, columns, lines},
                box->sampler->pool, box->sampler->task, scores);
  for (gsize line = 0; line < lines; line++)
    for (guint column = 0; column < columns; column++) {
      double score = scores[line * columns + column];
      box_line(box, line)[column] = isnan(score) ? 0 : CLAMP(score, -LARGEST_SCORE, LARGEST_SCORE);
    }
}

static void fill_with_constant(const Box *box) {
  double score;
  sx_grid_score(box->predictor, &(SxGrid){&box->across.start, &box->down.start, 1, 1}, NULL, NULL,
                &score);
  for (guint line = 0; line < box->down.count; line++) {
    double *scores = box_line(box, line);
    for (guint column = 0; column < box->across.count; column++)
      scores[column] = score;
  }
}

/* The coefficients of a bump fall like exp(−k²/2a²), where a is half the span in units of σ. */
static double order_for(const SxPredictor *predictor, Span span) {
  if (sx_predictor_degree(predictor) != G_MAXUINT)
    return sx_predictor_degree(predictor) + 1 + SPARE_TERMS;
  double sigma = sx_predictor_bump_size(predictor);
  if (isinf(sigma))
    return USUAL_ORDER;
  return ceil(10 + 2.6 * span.count * fabs(span.step) / sigma);
}

static void place_nodes(Nodes *nodes, Span span, guint order, double pixels_per_step) {
  nodes->order = order;
  for (guint i = 0; i < order; i++) {
    nodes->cosines[i] = -cos(G_PI * (i + 0.5) / order);
    nodes->places[i] = span_at(span, (nodes->cosines[i] + 1) / 2);
    double previous = i > 0 ? nodes->cosines[i - 1] : -1;
    nodes->gaps[i] = (nodes->cosines[i] - previous) / 2 * (span.count - 1) * pixels_per_step;
  }
}

/* basis[k * count + i] = T_k(places[i]). The caller frees it. */
static double *chebyshev_basis(const double *places, gsize count, guint order) {
  double *basis = g_new(double, order *count);
  for (gsize i = 0; i < count; i++) {
    basis[i] = 1;
    basis[count + i] = places[i];
  }
  for (gsize k = 2; k < order; k++) {
#pragma omp simd
    for (gsize i = 0; i < count; i++)
      basis[k * count + i] =
          2 * places[i] * basis[(k - 1) * count + i] - basis[(k - 2) * count + i];
  }
  return basis;
}

/* Turns values at the nodes into coefficients. */
static double *analysis_matrix(const Nodes *nodes) {
  double *matrix = chebyshev_basis(nodes->cosines, nodes->order, nodes->order);
  for (guint i = 0; i < nodes->order * nodes->order; i++)
    matrix[i] *= (i < nodes->order ? 1.0 : 2.0) / nodes->order;
  return matrix;
}

static double *synthesis_matrix(Span span, guint order) {
  g_autofree double *places = g_new(double, span.count);
  for (guint i = 0; i < span.count; i++)
    places[i] = 2.0 * i / (span.count - 1) - 1;
  return chebyshev_basis(places, span.count, order);
}

static double *find_coefficients(const double *samples, const Nodes *across, const Nodes *down) {
  int columns = (int)across->order, lines = (int)down->order;
  g_autofree double *by_x = analysis_matrix(across), *by_y = analysis_matrix(down);
  g_autofree double *half = g_new(double, (gsize)columns *lines);
  double *coefficients = g_new(double, (gsize)columns *lines);
  cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasTrans, lines, columns, columns, 1, samples, columns,
              by_x, columns, 0, half, columns);
  cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, lines, columns, lines, 1, by_y, lines,
              half, columns, 0, coefficients, columns);
  return coefficients;
}

static double estimate_error(const double *coefficients, guint columns, guint lines) {
  double error = 0;
  for (guint line = 0; line < lines; line++)
    for (guint column = line + SPARE_TERMS < lines ? columns - SPARE_TERMS : 0; column < columns;
         column++)
      error += fabs(coefficients[line * columns + column]);
  return error;
}

static int zone_of(double score, double margin) {
  return (score >= -margin) + (score >= 0) + (score >= margin);
}

/* The error that is harmless at every sample: small beside the distance to the nearest level, or
 * beside the change over a pixel. Where no contour passes, only a shade is at stake. */
static double tolerable_error(const double *samples, const Nodes *across, const Nodes *down,
                              double margin) {
  double least_gap = INFINITY, near_contours = INFINITY;
  gboolean has_contour = FALSE;
  for (guint line = 0; line < down->order; line++)
    for (guint column = 0; column < across->order; column++) {
      const double *at = samples + (gsize)line * across->order;
      const double *other = line > 0 ? at - across->order : at + across->order;
      double score = at[column], gap = MIN(fabs(score), fabs(fabs(score) - margin));
      double slope = fabs(score - at[column > 0 ? column - 1 : 1]) / across->gaps[MAX(column, 1)] +
                     fabs(score - other[column]) / down->gaps[MAX(line, 1)];
      least_gap = MIN(least_gap, gap);
      near_contours = MIN(near_contours, GAP_TOLERANCE * gap + PIXEL_TOLERANCE * slope);
      has_contour |= zone_of(score, margin) != zone_of(samples[0], margin);
    }
  return has_contour ? near_contours : MAX(near_contours, 0.02 * least_gap);
}

static SxBounds bounds_of(const Box *box) {
  return (SxBounds){box->across.start, span_at(box->across, 1), span_at(box->down, 1),
                    box->down.start};
}

static gboolean is_harmless(const Box *box, double error, double tolerable) {
  /* Seen from afar, a polynomial's rounding at the box's edge can drown its small values near the
   * origin, between the samples. */
  gboolean may_drown =
      sx_predictor_degree(box->predictor) != G_MAXUINT && error > 1e-4 * box->sampler->margin;
  if (error <= tolerable && !may_drown)
    return TRUE;
  /* Splitting cannot cure rounding, which the series smooths better than direct scores would. */
  SxBounds bounds = bounds_of(box);
  double noise = sx_predictor_noise(box->predictor, CLAMP(0, bounds.x_min, bounds.x_max),
                                    CLAMP(0, bounds.y_min, bounds.y_max));
  return error <= (error <= tolerable ? 1000 : 8) * noise;
}

static void synthesise(const Box *box, const double *coefficients, guint x_order, guint y_order) {
  int columns = (int)box->across.count, lines = (int)box->down.count;
  int x_terms = (int)x_order, y_terms = (int)y_order;
  g_autofree double *by_x = synthesis_matrix(box->across, x_order);
  g_autofree double *by_y = synthesis_matrix(box->down, y_order);
  g_autofree double *half = g_new(double, (gsize)y_order *columns);
  cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, y_terms, columns, x_terms, 1, coefficients,
              x_terms, by_x, columns, 0, half, columns);
  cblas_dgemm(CblasRowMajor, CblasTrans, CblasNoTrans, lines, columns, y_terms, 1, by_y, lines,
              half, columns, 0, box_line(box, 0), (int)box->sampler->lattice->columns);
}

static gboolean interpolate(const Box *box, guint x_order, guint y_order) {
  const Sampler *sampler = box->sampler;
  Nodes across, down;
  place_nodes(&across, box->across, x_order, sampler->lattice->step);
  place_nodes(&down, box->down, y_order, sampler->lattice->step);
  g_autofree double *samples = g_new(double, (gsize)x_order *y_order);
  sx_grid_score(box->predictor, &(SxGrid){across.places, down.places, x_order, y_order},
                sampler->pool, sampler->task, samples);
  g_autofree double *coefficients = find_coefficients(samples, &across, &down);
  if (!(cblas_dasum((int)(x_order * y_order), coefficients, 1) < LARGEST_SCORE))
    return FALSE;

  if (!is_harmless(box, estimate_error(coefficients, x_order, y_order),
                   tolerable_error(samples, &across, &down, sampler->margin)))
    return FALSE;
  synthesise(box, coefficients, x_order, y_order);
  return TRUE;
}

static void sample_box(Box box);

static Span half_of(Span span, gboolean second) {
  guint half = span.count / 2;
  if (second)
    return (Span){span.first + half, span.count - half, span.start + half * span.step, span.step};
  return (Span){span.first, half, span.start, span.step};
}

/* A box much longer than wide has two parts, and others four. */
static void sample_part(gsize part, gpointer data) {
  Box box = *(const Box *)data;
  gboolean splits_across = 3 * box.across.count > 2 * box.down.count;
  gboolean splits_down = 3 * box.down.count > 2 * box.across.count;
  if ((part & 1 && !splits_across) || (part & 2 && !splits_down))
    return;
  if (splits_across)
    box.across = half_of(box.across, part & 1);
  if (splits_down)
    box.down = half_of(box.down, part >= 2);
  sample_box(box);
}

static void sample_box(Box box) {
  if (sx_task_is_cancelled(box.sampler->task))
    return;
  sx_autoshared const SxPredictor *nearby = sx_predictor_within(box.predictor, bounds_of(&box));
  box.predictor = nearby;

  double size = (double)box.across.count * box.down.count;
  double x_order = order_for(nearby, box.across), y_order = order_for(nearby, box.down);
  if (sx_predictor_cost(nearby) == 0)
    fill_with_constant(&box);
  else if (size <= CLAMP(2 * x_order * y_order, ALWAYS_DIRECT, NEVER_DIRECT))
    compute_directly(&box);
  else if (MAX(x_order, y_order) > HIGHEST_ORDER ||
           !interpolate(&box, (guint)x_order, (guint)y_order))
    sx_pool_for(box.sampler->pool, 4, sample_part, &box);
}

void sx_sample_scores(const SxPredictor *predictor, const SxLattice *lattice, double margin,
                      SxPool *pool, SxTask *task, double *scores) {
  sample_box((Box){&(Sampler){lattice, margin, pool, task, scores},
                   predictor,
                   {0, lattice->columns, lattice->x, lattice->dx},
                   {0, lattice->lines, lattice->y, lattice->dy}});
}
