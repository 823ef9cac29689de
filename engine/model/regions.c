/* Only nodes near a border are put to the predictor. A coarse lattice is halved again and again,
 * and a cell whose corners agree passes their class on as a guess. Then every guess next to a
 * different class is checked, which follows thin tongues and islands to their ends. */
#include "engine/model/regions.h"

#include "engine/base/shared.h"
#include "engine/model/stand_in.h"

#include <math.h>

#define USUAL_NODES 130000
#define NARROWEST_STEP 2 /* pixels */
#define WIDEST_STEP 4
#define COARSEST 8 /* steps */
#define BISECTIONS 4
#define SIMPLIFIED_WITHIN 0.22 /* pixels; bisection leaves up to 0.125 */
#define MOST_TABLE_NODES ((gsize)6 << 20)
/* In kernel values. */
#define WORK_PER_TURN 4e6
#define WORK_FOR_FIRST_LOOK 4e6
#define WORK_PER_MACHINE 24

typedef struct {
  const SxPredictor *predictor;
  const SxViewport *viewport;
  const SxScaling *scaling;
  SxPool *pool;
  SxTask *task;
  const SxPredictor **machines; /* or their stand-ins */
  gsize batch;                  /* points between looks at the task */
  guint coarse;                 /* steps between the nodes of the first look */
  SxLattice lattice;
  guint8 *classes;
  guint8 *is_asked;
  GArray *waiting; /* nodes asked for and not yet classified */
} Survey;

typedef struct {
  const Survey *survey;
  const SxPoints *points;
  guint8 *classes;
} Question;

static void clear_regions(gpointer block) {
  SxRegions *regions = block;
  g_free(regions->classes);
  g_clear_pointer(&regions->crossings, sx_crossings_free);
  g_clear_pointer(&regions->borders, sx_curves_free);
}

static void make_stand_in(gsize index, gpointer data) {
  const Survey *survey = data;
  const SxPredictor *predictor = survey->predictor;
  survey->machines[index] =
      sx_task_is_cancelled(survey->task)
          ? sx_shared_ref(predictor->machines[index])
          : sx_stand_in_new(predictor->machines[index], survey->viewport, survey->scaling,
                            MOST_TABLE_NODES / predictor->n_machines, survey->pool, survey->task);
}

static void prepare_machines(Survey *survey) {
  guint count = survey->predictor->n_machines;
  sx_pool_for(survey->pool, count, make_stand_in, survey);
  double cost = (double)sx_predictor_cost(survey->predictor);
  for (guint i = 0; i < count; i++)
    cost += (double)sx_predictor_cost(survey->machines[i]) + WORK_PER_MACHINE;
  /* A scheme asks each point's few nearest rivals, not every machine. */
  cost *= MIN(4.0 / survey->predictor->n_classes, 1);
  survey->batch = (gsize)CLAMP(WORK_PER_TURN / cost, 64, 1024);

  /* An island between the first nodes is lost unless it holds a point, so they are as close as
   * is cheap, and never much farther apart than bumps are wide. */
  double sigma = count > 0 ? sx_predictor_bump_size(survey->predictor->machines[0]) : INFINITY;
  double size = (double)sx_lattice_size(&survey->lattice);
  survey->coarse = COARSEST;
  while (survey->coarse > 2 &&
         (survey->coarse * survey->lattice.dx > sigma ||
          4 * size * cost < WORK_FOR_FIRST_LOOK * survey->coarse * survey->coarse))
    survey->coarse /= 2;
}

static SxBounds bounds_of(const SxPoints *points) {
  SxBounds bounds = {INFINITY, -INFINITY, INFINITY, -INFINITY};
  for (gsize i = 0; i < points->count; i++) {
    double x = sx_points_feature(points, 0)[i], y = sx_points_feature(points, 1)[i];
    bounds = (SxBounds){MIN(bounds.x_min, x), MAX(bounds.x_max, x), MIN(bounds.y_min, y),
                        MAX(bounds.y_max, y)};
  }
  return bounds;
}

static void classify_batch(gsize index, gpointer data) {
  const Question *question = data;
  const Survey *survey = question->survey;
  if (sx_task_is_cancelled(survey->task))
    return;
  gsize first = index * survey->batch;
  sx_autoshared SxPoints *points =
      sx_points_new(MIN(question->points->count - first, survey->batch), 2);
  for (gsize feature = 0; feature < 2; feature++)
    memcpy(sx_points_feature(points, feature), sx_points_feature(question->points, feature) + first,
           points->count * sizeof(double));

  SxBounds bounds = bounds_of(points);
  guint count = survey->predictor->n_machines;
  g_autofree const SxPredictor **nearby = g_new(const SxPredictor *, count);
  for (guint i = 0; i < count; i++)
    nearby[i] = sx_predictor_within(survey->machines[i], bounds);
  sx_predictor_classify_with(survey->predictor, nearby, points, question->classes + first);
  for (guint i = 0; i < count; i++)
    sx_shared_unref(nearby[i]);
}

static void classify(const SxPoints *points, guint8 *classes, gpointer data) {
  const Survey *survey = data;

  sx_pool_for(survey->pool, (points->count + survey->batch - 1) / survey->batch, classify_batch,
              &(Question){survey, points, classes});
}

static void ask(Survey *survey, guint32 node) {
  if (!survey->is_asked[node])
    g_array_append_val(survey->waiting, node);
  survey->is_asked[node] = TRUE;
}

/* Returns the nodes that were waiting. */
static GArray *answer(Survey *survey) {
  g_assert(survey->lattice.columns > 0);
  GArray *nodes = survey->waiting;
  survey->waiting = g_array_new(FALSE, FALSE, sizeof(guint32));
  sx_autoshared SxPoints *points = sx_points_new(nodes->len, 2);
  for (guint i = 0; i < nodes->len; i++) {
    guint32 node = g_array_index(nodes, guint32, i), line = node / survey->lattice.columns;
    sx_lattice_place(&survey->lattice, node % survey->lattice.columns, line, points, i);
  }
  g_autofree guint8 *classes = g_new0(guint8, nodes->len + 1);
  classify(points, classes, survey);
  for (guint i = 0; i < nodes->len; i++)
    survey->classes[g_array_index(nodes, guint32, i)] = classes[i];
  return nodes;
}

/* Each new node lies between two known ones: along the lines first, then down the columns. */
static void halve(Survey *survey, guint half, gboolean down) {
  const SxLattice *lattice = &survey->lattice;
  guint reach = down ? half * lattice->columns : half;
  for (guint line = down ? half : 0; line < lattice->lines; line += 2 * half)
    for (guint column = down ? 0 : half; column < lattice->columns;
         column += down ? half : 2 * half) {
      guint32 node = line * lattice->columns + column;
      survey->classes[node] = survey->classes[node - reach];
      if (survey->classes[node] != survey->classes[node + reach])
        ask(survey, node);
    }
  g_array_unref(answer(survey));
}

static void ask_around_points(Survey *survey, const SxProblem *learned) {
  const SxLattice *lattice = &survey->lattice;
  for (gsize i = 0; i < learned->points->count; i++) {
    double column = (sx_points_feature(learned->points, 0)[i] - lattice->x) / lattice->dx + 0.5;
    double line = (sx_points_feature(learned->points, 1)[i] - lattice->y) / lattice->dy + 0.5;
    if (!(column >= 0 && column < lattice->columns && line >= 0 && line < lattice->lines))
      continue;
    guint32 node = (guint)line * lattice->columns + (guint)column;
    if (survey->classes[node] != learned->labels[i])
      ask(survey, node);
  }
}

static void ask_differing_neighbours(Survey *survey, guint32 node) {
  const SxLattice *lattice = &survey->lattice;
  guint line = node / lattice->columns, column = node % lattice->columns;
  for (guint y = MAX(line, 1) - 1; y <= MIN(line + 1, lattice->lines - 1); y++)
    for (guint x = MAX(column, 1) - 1; x <= MIN(column + 1, lattice->columns - 1); x++)
      if (survey->classes[y * lattice->columns + x] != survey->classes[node])
        ask(survey, y * lattice->columns + x);
}

static void check_guesses(Survey *survey) {
  g_autoptr(SxCrossings) crossings = sx_crossings_find(&survey->lattice, survey->classes);
  for (guint i = 0; i < crossings->count; i++) {
    ask(survey, crossings->all[i].node);
    ask(survey, sx_crossing_far_node(crossings, &crossings->all[i]));
  }
  while (survey->waiting->len > 0 && !sx_task_is_cancelled(survey->task)) {
    g_autoptr(GArray) answered = answer(survey);
    for (guint i = 0; i < answered->len; i++)
      ask_differing_neighbours(survey, g_array_index(answered, guint32, i));
  }
}

static void survey_classes(Survey *survey, const SxProblem *learned) {
  const SxLattice *lattice = &survey->lattice;
  for (guint line = 0; line < lattice->lines; line += survey->coarse)
    for (guint column = 0; column < lattice->columns; column += survey->coarse)
      ask(survey, line * lattice->columns + column);
  g_array_unref(answer(survey));
  for (guint half = survey->coarse / 2; half > 0; half /= 2) {
    halve(survey, half, FALSE);
    halve(survey, half, TRUE);
  }
  ask_around_points(survey, learned);
  check_guesses(survey);
}

/* The viewport, grown to the lattice's last nodes. */
static SxViewport grow_to(const SxViewport *viewport, const SxLattice *lattice) {
  SxViewport grown = *viewport;
  grown.width = (lattice->columns - 1) * lattice->step;
  grown.height = (lattice->lines - 1) * lattice->step;
  grown.bounds.x_max = sx_viewport_to_x(viewport, grown.left + grown.width);
  grown.bounds.y_min = sx_viewport_to_y(viewport, grown.top + grown.height);
  return grown;
}

const SxRegions *sx_regions_compute(const SxPredictor *predictor, const SxProblem *learned,
                                    const SxViewport *viewport, const SxScaling *scaling,
                                    SxPool *pool, SxTask *task) {
  /* Many classes mean many borders, each dearer to place. */
  double step =
      sqrt(viewport->width * viewport->height / USUAL_NODES) + predictor->n_classes / 16.0;
  SxLattice lattice =
      sx_lattice_cover(viewport, scaling, CLAMP(step, NARROWEST_STEP, WIDEST_STEP), COARSEST);
  SxViewport covered = grow_to(viewport, &lattice);
  sx_autoshared SxRegions *regions = sx_shared_new(sizeof *regions, clear_regions);
  regions->classes = g_new0(guint8, sx_lattice_size(&lattice));
  g_autofree guint8 *is_asked = g_new0(guint8, sx_lattice_size(&lattice));
  g_autofree const SxPredictor **machines = g_new(const SxPredictor *, predictor->n_machines);
  Survey survey = {predictor,
                   &covered,
                   scaling,
                   pool,
                   task,
                   machines,
                   .lattice = lattice,
                   .classes = regions->classes,
                   .is_asked = is_asked,
                   .waiting = g_array_new(FALSE, FALSE, sizeof(guint32))};

  prepare_machines(&survey);
  survey_classes(&survey, learned);
  regions->crossings = sx_crossings_find(&lattice, regions->classes);
  sx_crossings_bisect(regions->crossings, NULL, regions->crossings->count, BISECTIONS, classify,
                      &survey);
  regions->borders = sx_crossings_join(regions->crossings, SIMPLIFIED_WITHIN);

  g_array_unref(survey.waiting);
  for (guint i = 0; i < predictor->n_machines; i++)
    sx_shared_unref(machines[i]);
  return sx_task_is_cancelled(task) ? NULL : g_steal_pointer(&regions);
}
