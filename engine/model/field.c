#include "engine/model/field.h"

#include "engine/base/shared.h"
#include "engine/model/crossings.h"
#include "engine/model/sampler.h"

#include <math.h>

#define USUAL_NODES 220000
#define MOST_NODES 9000000
#define STEPS_PER_SIGMA 4
/* In pixels. */
#define WIDEST_STEP 3
#define SIMPLIFIED_WITHIN 0.04

#define BISECTIONS 6
#define KERNEL_VALUES_PER_TURN 1000000

typedef struct {
  SxField *field;
  const SxPredictor *predictor;
  SxTask *task;
  double level;
} Tracer;

static void clear_field(gpointer block) {
  SxField *field = block;
  g_free(field->scores);
  g_clear_pointer(&field->boundary, sx_curves_free);
  g_clear_pointer(&field->margins[0], sx_curves_free);
  g_clear_pointer(&field->margins[1], sx_curves_free);
}

/* Of the nodes in line with the crossing's edge. */
static guint count_along(const SxLattice *lattice, const SxCrossing *crossing) {
  return crossing->down ? lattice->lines : lattice->columns;
}

static guint index_along(const SxLattice *lattice, const SxCrossing *crossing) {
  return crossing->down ? crossing->node / lattice->columns : crossing->node % lattice->columns;
}

/* Places the crossing on the cubic through four nodes in line with its edge. */
static void interpolate_crossing(const SxField *field, double level, SxCrossing *crossing) {
  const SxLattice *lattice = &field->lattice;
  gsize stride = crossing->down ? lattice->columns : 1;
  guint index = index_along(lattice, crossing);
  guint before = index - MIN(MAX(index, 1) - 1, count_along(lattice, crossing) - 4);
  const double *scores = field->scores + crossing->node - before * stride;

  double ends[2] = {0, 1};
  double heights[2] = {scores[before * stride] - level, scores[(before + 1) * stride] - level};
  crossing->share = heights[0] / (heights[0] - heights[1]);
  for (guint round = 0; round < 3; round++) {
    double weights[4], height = 0;
    sx_cubic_weights(before + crossing->share, weights);
    for (guint i = 0; i < 4; i++)
      height += weights[i] * (scores[i * stride] - level);
    guint end = (height >= 0) != (heights[0] >= 0);
    ends[end] = crossing->share;
    heights[end] = height;
    crossing->share = ends[0] + (ends[1] - ends[0]) * (heights[0] / (heights[0] - heights[1]));
  }
}

static void find_sides(const SxPoints *points, guint8 *sides, gpointer data) {
  const Tracer *tracer = data;
  g_autofree double *scores = g_new(double, points->stride);
  sx_predictor_score(tracer->predictor, points, scores);
  for (gsize i = 0; i < points->count; i++)
    sides[i] = scores[i] >= tracer->level;
}

/* A sigmoid, or the far tail of a bump, can be a cliff between two nodes, which interpolation
 * cannot place. A cliff shows as a sharp change of slope beside the edge. */
static gboolean is_cliff(const SxField *field, const SxCrossings *crossings,
                         const SxCrossing *crossing) {
  gsize start = crossing->node, end = sx_crossing_far_node(crossings, crossing);
  gsize stride = end - start;
  guint index = index_along(&field->lattice, crossing);
  const double *scores = field->scores;
  double rise = scores[end] - scores[start];
  return (index > 0 && fabs(scores[start] - scores[start - stride] - rise) > 0.5 * fabs(rise)) ||
         (index + 2 < count_along(&field->lattice, crossing) &&
          fabs(scores[end + stride] - scores[end] - rise) > 0.5 * fabs(rise));
}

static void place_crossings(Tracer *tracer, SxCrossings *crossings) {

  g_autofree guint32 *doubtful = g_new(guint32, crossings->count + 1);
  guint count = 0;
  for (guint i = 0; i < crossings->count; i++) {
    interpolate_crossing(tracer->field, tracer->level, &crossings->all[i]);
    if (is_cliff(tracer->field, crossings, &crossings->all[i]))
      doubtful[count++] = i;
  }
  guint batch =
      MAX(KERNEL_VALUES_PER_TURN / BISECTIONS / (sx_predictor_cost(tracer->predictor) + 1),
          SX_POINTS_PADDING);
  /* Bumps and polynomials are nearly as smooth as the lattice, and get no more than one turn. */
  gboolean is_smooth = isfinite(sx_predictor_bump_size(tracer->predictor)) ||
                       sx_predictor_degree(tracer->predictor) != G_MAXUINT;
  if (is_smooth && count > batch)
    return;
  for (guint first = 0; first < count && !sx_task_is_cancelled(tracer->task); first += batch)
    sx_crossings_bisect(crossings, doubtful + first, MIN(count - first, batch), BISECTIONS,
                        find_sides, tracer);
}

/* score ≥ level, by way of the sign bit, which compilers vectorise without help. Adding zero turns
 * −0 into +0. */
static inline guint8 reaches(double score, double level) {
  double height = score - level + 0.0;
  guint64 bits;
  memcpy(&bits, &height, sizeof bits);
  return ~bits >> 63;
}

static void trace_contour(gsize index, gpointer data) {
  Tracer tracer = *(const Tracer *)data;
  SxField *field = tracer.field;
  double level = tracer.level = index == 0 ? 0 : index == 1 ? -field->margin : field->margin;
  gsize size = sx_lattice_size(&field->lattice);
  const double *scores = field->scores;
  g_autofree guint8 *sides = g_new(guint8, size);
  for (gsize node = 0; node < size; node++)
    sides[node] = reaches(scores[node], level);

  g_autoptr(SxCrossings) crossings = sx_crossings_find(&field->lattice, sides);
  place_crossings(&tracer, crossings);
  *(index == 0 ? &field->boundary : &field->margins[index - 1]) =
      sx_crossings_join(crossings, SIMPLIFIED_WITHIN);
}

const SxField *sx_field_compute(const SxPredictor *predictor, double margin,
                                const SxViewport *viewport, const SxScaling *scaling, SxPool *pool,
                                SxTask *task) {
  double sigma = sx_predictor_bump_size(predictor) / sx_lattice_cover(viewport, scaling, 1, 1).dx;
  double area = viewport->width * viewport->height;
  double step = CLAMP(MIN(sigma / STEPS_PER_SIGMA, sqrt(area / USUAL_NODES)), 1, WIDEST_STEP);
  step = MAX(step, sqrt(area / MOST_NODES));
  sx_autoshared SxField *field = sx_shared_new(sizeof *field, clear_field);
  field->lattice = sx_lattice_cover(viewport, scaling, step, 1);
  field->scores = g_new(double, sx_lattice_size(&field->lattice));
  field->margin = margin;

  sx_sample_scores(predictor, &field->lattice, margin, pool, task, field->scores);
  if (!sx_task_is_cancelled(task))
    sx_pool_for(pool, margin > 0 ? 3 : 1, trace_contour, &(Tracer){field, predictor, task});
  return sx_task_is_cancelled(task) ? NULL : g_steal_pointer(&field);
}
