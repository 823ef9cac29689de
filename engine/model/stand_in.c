#include "engine/model/stand_in.h"

#include "engine/base/shared.h"
#include "engine/model/sampler.h"

#include <math.h>

/* A look-up costs about as much as this many kernel values. */
#define LOOK_UP_COST 24
#define STEPS_PER_SIGMA 5
/* In pixels. */
#define WIDEST_STEP 64
#define STEP_WITHOUT_BUMPS 24
#define NARROWEST_STEP 4
#define TOLERANCE 0.25

typedef struct {
  SxPredictor predictor;
  SxLattice lattice;
  double scores[];
} Table;

/* Returns the first of the four nodes around a place. */
static int weigh(double place, guint count, double weights[4]) {
  int first = CLAMP((int)place - 1, 0, (int)count - 4);
  sx_cubic_weights(place - first, weights);
  return first;
}

static void score(const SxPredictor *predictor, const SxPoints *points, double *scores) {
  const Table *table = (const Table *)predictor;
  const SxLattice *lattice = &table->lattice;
  const double *xs = sx_points_feature(points, 0), *ys = sx_points_feature(points, 1);
  double columns_per_unit = 1 / lattice->dx, lines_per_unit = 1 / lattice->dy;
  gsize stride = lattice->columns;
  for (gsize i = 0; i < points->count; i++) {
    double across[4], down[4], mixed[4];
    int column = weigh((xs[i] - lattice->x) * columns_per_unit, lattice->columns, across);
    int line = weigh((ys[i] - lattice->y) * lines_per_unit, lattice->lines, down);
    const double *nodes = table->scores + line * stride + column;
    for (guint k = 0; k < 4; k++)
      mixed[k] = across[k] * (down[0] * nodes[k] + down[1] * nodes[stride + k] +
                              down[2] * nodes[2 * stride + k] + down[3] * nodes[3 * stride + k]);
    scores[i] = (mixed[0] + mixed[2]) + (mixed[1] + mixed[3]);
  }
}

static const SxPredictorType table_type = {.id = "table", .score = score};

/* A cubic misses by 3/128 of the fourth difference. */
static double error_along(const double *node, gssize stride) {
  return 3.0 / 128 *
         fabs(node[-2 * stride] - 4 * node[-stride] + 6 * node[0] - 4 * node[stride] +
              node[2 * stride]);
}

static gboolean keeps_boundary(const Table *table) {
  const SxLattice *lattice = &table->lattice;
  gssize stride = lattice->columns;
  for (guint line = 2; line + 2 < lattice->lines; line++)
    for (guint column = 2; column + 2 < lattice->columns; column++) {
      const double *node = table->scores + line * stride + column;
      gboolean side = node[0] >= 0;
      if (side == (node[1] >= 0) && side == (node[stride] >= 0))
        continue;
      double slope = (fabs(node[1] - node[0]) + fabs(node[stride] - node[0])) / lattice->step;
      if (error_along(node, 1) + error_along(node, stride) > TOLERANCE * slope)
        return FALSE;
    }
  return TRUE;
}

const SxPredictor *sx_stand_in_new(const SxPredictor *machine, const SxViewport *viewport,
                                   const SxScaling *scaling, gsize most_nodes, SxPool *pool,
                                   SxTask *task) {
  if (sx_predictor_cost(machine) <= LOOK_UP_COST || sx_predictor_degree(machine) == 1)
    return sx_shared_ref(machine);
  double sigma = sx_predictor_bump_size(machine) / sx_lattice_cover(viewport, scaling, 1, 1).dx;
  double step = isinf(sigma) ? STEP_WITHOUT_BUMPS : MIN(sigma / STEPS_PER_SIGMA, WIDEST_STEP);
  step = MIN(step, MIN(viewport->width, viewport->height) / 8);
  while (step >= NARROWEST_STEP) {
    SxLattice lattice = sx_lattice_cover(viewport, scaling, step, 1);
    if (sx_lattice_size(&lattice) > most_nodes)
      break;
    sx_autoshared Table *table =
        sx_shared_new(sizeof *table + sx_lattice_size(&lattice) * sizeof(double), NULL);
    table->predictor = (SxPredictor){&table_type, .n_classes = 2};
    table->lattice = lattice;
    sx_sample_scores(machine, &lattice, 0, pool, task, table->scores);
    if (keeps_boundary(table))
      return sx_shared_ref(table);
    step /= 2;
  }
  return sx_shared_ref(machine);
}
