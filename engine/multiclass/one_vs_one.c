/* One machine for each pair of classes. Counted steps go through the machines in order; with no
 * limit on steps they train side by side, which ends in the same state. */
#include "engine/base/shared.h"
#include "engine/learners/learner.h"
#include "engine/multiclass/scheme.h"
#include "engine/multiclass/voting.h"

#include <glib/gi18n-lib.h>
#include <string.h>

/* A small machine is a quarter cheaper if it is trained at once, by the thread that made it. */
#define HEAD_START (6 * G_TIME_SPAN_MILLISECOND)

typedef struct {
  guint8 negative, positive;
  const guint32 *members;     /* its points within the whole problem */
  SxStepper *stepper;         /* NULL once finished */
  const SxSnapshot *snapshot; /* NULL when out of date */
  guint64 steps;
  GError *error;
} Machine;

typedef struct {
  SxStepper stepper;
  const SxProblem *problem;
  guint n_machines;
  Machine *machines;
} OneVsOne;

typedef struct {
  OneVsOne *self;
  const SxSnapshot *warm;
  GArray **classes; /* the points of each, ascending */
  SxBudget head_start;
} Setup;

typedef struct {
  OneVsOne *self;
  SxBudget budget;
  guint first_unfinished;
} Round;

extern const SxStepperType sx_one_vs_one;

static const SxProblem *pose_pair(const Setup *setup, Machine *machine) {
  const SxProblem *whole = setup->self->problem;
  const GArray *sides[] = {setup->classes[machine->negative], setup->classes[machine->positive]};
  gsize count = sides[0]->len + sides[1]->len;
  guint32 *members = sx_shared_array(guint32, count), *ids = sx_shared_array(guint32, count);
  guint8 *labels = sx_shared_array(guint8, count);
  const guint32 *negative = (const guint32 *)sides[0]->data,
                *negatives_end = negative + sides[0]->len;
  const guint32 *positive = (const guint32 *)sides[1]->data,
                *positives_end = positive + sides[1]->len;
  for (gsize i = 0; i < count; i++) {
    gboolean is_positive =
        negative == negatives_end || (positive < positives_end && *positive < *negative);
    guint32 member = members[i] = is_positive ? *positive++ : *negative++;
    ids[i] = whole->ids[member];
    labels[i] = is_positive;
  }
  machine->members = members;
  return sx_problem_new(&(SxProblem){sx_points_select(whole->points, members, count), labels, ids,
                                     2, whole->params, whole->pool});
}

static gboolean problems_equal(const SxProblem *one, const SxProblem *other) {
  const SxPoints *points = one->points;
  return points->count == other->points->count && points->dimensions == other->points->dimensions &&
         sx_params_equal(&one->params, &other->params) &&
         memcmp(one->labels, other->labels, points->count) == 0 &&
         memcmp(one->ids, other->ids, points->count * sizeof *one->ids) == 0 &&
         memcmp(points->values, other->points->values,
                points->stride * points->dimensions * sizeof(double)) == 0;
}

/* Returns the number of steps taken. */
static guint64 advance_machine(Machine *machine, SxBudget budget, SxEvent *event) {
  sx_stepper_step(machine->stepper, budget, event);
  guint64 taken = machine->stepper->steps - machine->steps;
  machine->steps += taken;
  sx_shared_take(&machine->snapshot, NULL);
  if (machine->stepper->status != SX_STATUS_RUNNING) {
    machine->snapshot = sx_stepper_snapshot(machine->stepper);
    g_clear_pointer(&machine->stepper, sx_stepper_free);
  }
  return taken;
}

static guint find_unfinished(const OneVsOne *self) {
  guint index = 0;
  while (index < self->n_machines && !self->machines[index].stepper)
    index++;
  return index;
}

static void take_stock(OneVsOne *self) {
  SxStepper *stepper = &self->stepper;
  stepper->steps = 0;
  for (guint i = 0; i < self->n_machines; i++)
    stepper->steps += self->machines[i].steps;
  if (find_unfinished(self) < self->n_machines)
    return;
  stepper->status = SX_STATUS_CONVERGED;
  for (guint i = 0; i < self->n_machines && stepper->status == SX_STATUS_CONVERGED; i++)
    stepper->status = self->machines[i].snapshot->status;
}

/* Nobody counts the steps of a solver that is replayed as another. */
static gboolean is_unwatched(SxParams params) {
  return sx_params_bring_in_stand_in(&params, (const SxParamSpec *[]){&sx_learner_param, NULL}) !=
         NULL;
}

static void create_machine(gsize index, gpointer data) {
  const Setup *setup = data;
  Machine *machine = &setup->self->machines[index];
  sx_autoshared const SxProblem *problem = pose_pair(setup, machine);
  const SxSnapshot *warm = setup->warm ? setup->warm->parts[index] : NULL;
  if (warm && warm->status != SX_STATUS_RUNNING && problems_equal(problem, warm->problem)) {
    machine->snapshot = sx_shared_ref(warm);
    return;
  }
  const SxStepperType *learner = sx_params_get_choice(&problem->params, &sx_learner_param);
  machine->stepper = learner->create(problem, warm, &machine->error);
  if (machine->stepper && !sx_budget_is_late(setup->head_start))
    advance_machine(machine, setup->head_start, NULL);
}

static void free_scheme(SxStepper *stepper) {
  OneVsOne *self = (OneVsOne *)stepper;
  for (Machine *machine = self->machines; machine < self->machines + self->n_machines; machine++) {
    sx_shared_unref(machine->members);
    sx_shared_unref(machine->snapshot);
    g_clear_pointer(&machine->stepper, sx_stepper_free);
    g_clear_error(&machine->error);
  }
  sx_shared_unref(self->problem);
  g_free(self->machines);
  g_free(self);
}

static SxStepper *create(const SxProblem *problem, const SxSnapshot *warm, GError **error) {
  OneVsOne *self = g_new0(OneVsOne, 1);
  self->stepper.type = &sx_one_vs_one;
  self->problem = sx_shared_ref(problem);
  self->n_machines = sx_voting_count(problem->n_classes);
  self->machines = g_new0(Machine, self->n_machines);

  g_autoptr(GPtrArray) classes = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
  for (guint positive = 0; positive < problem->n_classes; positive++) {
    g_ptr_array_add(classes, g_array_new(FALSE, FALSE, sizeof(guint32)));
    for (guint negative = 0; negative < positive; negative++)
      self->machines[sx_voting_machine(negative, positive)] = (Machine){negative, positive};
  }
  for (guint32 point = 0; point < problem->points->count; point++)
    g_array_append_val((GArray *)classes->pdata[problem->labels[point]], point);

  Setup setup = {self, warm && warm->n_parts == self->n_machines ? warm : NULL,
                 (GArray **)classes->pdata,
                 sx_budget_time(is_unwatched(problem->params) ? HEAD_START : 0)};
  sx_pool_for(problem->pool, self->n_machines, create_machine, &setup);
  for (guint i = 0; i < self->n_machines; i++) {
    if (self->machines[i].error) {
      g_propagate_error(error, g_steal_pointer(&self->machines[i].error));
      free_scheme(&self->stepper);
      return NULL;
    }
  }
  take_stock(self);
  return &self->stepper;
}

static void advance_in_round(gsize index, gpointer data) {
  const Round *round = data;
  Machine *machine = &round->self->machines[round->first_unfinished + index];
  if (machine->stepper && (index == 0 || !sx_budget_is_late(round->budget)))
    advance_machine(machine, round->budget, NULL);
}

static void advance_in_order(OneVsOne *self, guint first, SxBudget budget, SxEvent *event) {
  for (guint i = first; i < self->n_machines && budget.steps > 0; i++) {
    Machine *machine = &self->machines[i];
    if (!machine->stepper)
      continue;
    guint64 taken = advance_machine(machine, budget, event);
    budget.steps -= taken;
    if (event && taken > 0) {
      sx_numbers_set(&event->numbers, "machine", i);
      sx_numbers_set(&event->numbers, "negative", machine->negative);
      sx_numbers_set(&event->numbers, "positive", machine->positive);
    }
    if (machine->stepper || sx_budget_is_late(budget))
      return;
  }
}

static void step(SxStepper *stepper, SxBudget budget, SxEvent *event) {
  OneVsOne *self = (OneVsOne *)stepper;
  guint first = find_unfinished(self);
  if (budget.steps == SX_ALL_STEPS)
    sx_pool_for(self->problem->pool, self->n_machines - first, advance_in_round,
                &(Round){self, budget, first});
  else
    advance_in_order(self, first, budget, event);

  take_stock(self);
}

static SxStepper *clone_scheme(const SxStepper *stepper) {
  OneVsOne *copy = g_memdup2(stepper, sizeof *copy);
  sx_shared_ref(copy->problem);
  copy->machines = g_memdup2(copy->machines, copy->n_machines * sizeof(Machine));
  for (Machine *machine = copy->machines; machine < copy->machines + copy->n_machines; machine++) {
    sx_shared_ref(machine->members);
    sx_shared_ref(machine->snapshot);
    if (machine->stepper)
      machine->stepper = sx_stepper_clone(machine->stepper);
  }
  return &copy->stepper;
}

/* A point's support is its strongest role in any machine. */
static void merge_part(SxSnapshot *whole, const Machine *machine, double *support) {
  const SxSnapshot *part = machine->snapshot;
  whole->notices |= part->notices & ~SX_NOTICE_FLAT;
  const double *roles = sx_snapshot_array(part, SX_SUPPORT);
  for (gsize i = 0; roles && support && i < part->problem->points->count; i++)
    if (roles[i] != SX_SUPPORT_NONE)
      support[machine->members[i]] = MAX(support[machine->members[i]], roles[i]);

  static const char *const summed[] = {SX_DUAL_OBJECTIVE, SX_PRIMAL_OBJECTIVE, SX_ERRORS, SX_LOSS};
  for (gsize i = 0; i < G_N_ELEMENTS(summed); i++)
    if (sx_numbers_has(&part->scalars, summed[i]))
      sx_numbers_set(&whole->scalars, summed[i],
                     sx_numbers_get(&whole->scalars, summed[i]) +
                         sx_numbers_get(&part->scalars, summed[i]));
  if (sx_numbers_has(&part->scalars, SX_DUALITY_GAP))
    sx_numbers_set(&whole->scalars, SX_DUALITY_GAP,
                   MAX(sx_numbers_get(&whole->scalars, SX_DUALITY_GAP),
                       sx_numbers_get(&part->scalars, SX_DUALITY_GAP)));
}

/* A machine that was taken over from the last fit has done no work. */
static void merge_counts(SxSnapshot *whole, const Machine *machine) {
  const SxNumbers *part = &machine->snapshot->scalars;
  if (!sx_numbers_has(part, SX_KERNEL_EVALUATIONS))
    return;
  gboolean is_taken_over = machine->steps != machine->snapshot->steps;
  sx_numbers_set(&whole->scalars, SX_KERNEL_EVALUATIONS,
                 sx_numbers_get(&whole->scalars, SX_KERNEL_EVALUATIONS) +
                     !is_taken_over * sx_numbers_get(part, SX_KERNEL_EVALUATIONS));
  if (is_taken_over || sx_numbers_has(part, SX_STARTED_WARM))
    sx_numbers_set(&whole->scalars, SX_STARTED_WARM, 1);
}

/* A point is as opaque as in the machine that makes most of it. */
static void merge_opacities(SxSnapshot *whole, const OneVsOne *self) {
  whole->opacities = whole->parts[0]->opacities;
  if (!whole->opacities)
    return;
  double *merged = sx_snapshot_add_array(whole, whole->opacities->array);
  for (guint k = 0; k < self->n_machines; k++) {
    const guint32 *members = self->machines[k].members;
    const double *own = sx_snapshot_array(whole->parts[k], whole->opacities->array);
    for (gsize i = 0; own && i < whole->parts[k]->problem->points->count; i++)
      merged[members[i]] = MAX(merged[members[i]], own[i]);
  }
}

static const SxSnapshot *take_snapshot(SxStepper *stepper) {
  OneVsOne *self = (OneVsOne *)stepper;
  SxSnapshot *snapshot = sx_snapshot_new(self->problem, stepper->status, stepper->steps);
  snapshot->n_parts = self->n_machines;
  snapshot->parts = g_new(const SxSnapshot *, self->n_machines);
  g_autofree const SxPredictor **predictors = g_new(const SxPredictor *, self->n_machines);
  double *support = NULL;
  for (guint i = 0; i < self->n_machines; i++) {
    Machine *machine = &self->machines[i];
    if (!machine->snapshot)
      machine->snapshot = sx_stepper_snapshot(machine->stepper);
    if (!support && sx_snapshot_array(machine->snapshot, SX_SUPPORT))
      support = sx_snapshot_add_array(snapshot, SX_SUPPORT);
    snapshot->parts[i] = sx_shared_ref(machine->snapshot);
    predictors[i] = machine->snapshot->predictor;
    merge_part(snapshot, machine, support);
    merge_counts(snapshot, machine);
  }
  merge_opacities(snapshot, self);
  snapshot->predictor = sx_voting_new(self->problem->n_classes, predictors);
  return snapshot;
}

const SxStepperType sx_one_vs_one = {
    .about = {"ovo", N_("One vs one"), N_("A machine for each pair of classes, and a vote")},
    .create = create,
    .step = step,
    .clone = clone_scheme,
    .snapshot = take_snapshot,
    .free = free_scheme,
};
