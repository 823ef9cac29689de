/* A class that wins all its duels wins the vote, and a knock-out finds it with 2(k−1) machines
 * rather than k(k−1)/2. Only points with no such class are put to the full vote. */
#include "engine/multiclass/voting.h"

#include "engine/base/shared.h"

typedef struct {
  const SxPredictor *predictor;
  const SxPredictor *const *machines;
  const SxPoints *points;
  GArray **holders; /* for each class, the points where it is unbeaten so far */
  GArray *disputed;
  double *scores;
} Tournament;

static GArray *new_point_list(void) {
  return g_array_new(FALSE, FALSE, sizeof(guint32));
}

/* Every point in `list` where `holder` fails to beat `challenger` leaves it: for `on_defeat`, or
 * on a draw for the full vote. */
static void duel(Tournament *tournament, guint holder, guint challenger, GArray *on_defeat) {
  GArray *list = tournament->holders[holder];
  if (list->len == 0)
    return;
  guint32 *members = (guint32 *)(gpointer)list->data;
  sx_autoshared const SxPoints *points = sx_points_select(tournament->points, members, list->len);
  guint machine = sx_voting_machine(MIN(holder, challenger), MAX(holder, challenger));
  sx_predictor_score(tournament->machines[machine], points, tournament->scores);

  guint kept = 0;
  for (guint i = 0; i < list->len; i++) {
    double lead = holder > challenger ? tournament->scores[i] : -tournament->scores[i];
    if (lead > 0)
      members[kept++] = members[i];
    else
      g_array_append_val(lead < 0 ? on_defeat : tournament->disputed, members[i]);
  }
  g_array_set_size(list, kept);
}

static void hold_full_vote(Tournament *tournament, guint8 *classes) {
  const guint32 *members = (const guint32 *)(gpointer)tournament->disputed->data;
  gsize count = tournament->disputed->len, n_classes = tournament->predictor->n_classes;
  sx_autoshared const SxPoints *points = sx_points_select(tournament->points, members, count);
  g_autofree guint8 *votes = g_new0(guint8, n_classes * count);
  g_autofree double *sums = g_new0(double, n_classes *count);

  for (guint positive = 1; positive < n_classes; positive++) {
    for (guint negative = 0; negative < positive; negative++) {
      guint machine = sx_voting_machine(negative, positive);
      sx_predictor_score(tournament->machines[machine], points, tournament->scores);
      for (gsize i = 0; i < count; i++) {
        double score = tournament->scores[i];
        votes[positive * count + i] += score > 0;
        votes[negative * count + i] += score < 0;
        sums[positive * count + i] += score;
        sums[negative * count + i] -= score;
      }
    }
  }
  for (gsize i = 0; i < count; i++) {
    gsize best = i;
    for (gsize rival = count + i; rival < n_classes * count; rival += count)
      if (votes[rival] > votes[best] || (votes[rival] == votes[best] && sums[rival] >= sums[best]))
        best = rival;
    classes[members[i]] = best / count;
  }
}

static void classify(const SxPredictor *predictor, const SxPredictor *const *machines,
                     const SxPoints *points, guint8 *classes) {
  g_autofree GArray **holders = g_new(GArray *, predictor->n_classes);
  g_autoptr(GArray) disputed = new_point_list();
  g_autofree double *scores = g_new(double, points->count);
  Tournament tournament = {predictor, machines, points, holders, disputed, scores};
  for (guint label = 0; label < predictor->n_classes; label++)
    holders[label] = new_point_list();
  for (guint32 point = 0; point < points->count; point++)
    g_array_append_val(holders[0], point);

  for (guint challenger = 1; challenger < predictor->n_classes; challenger++)
    for (guint holder = 0; holder < challenger; holder++)
      duel(&tournament, holder, challenger, holders[challenger]);

  /* A holder has beaten every later class, but only one of the earlier. */
  for (guint holder = 0; holder < predictor->n_classes; holder++) {
    for (guint earlier = 0; earlier < holder; earlier++)
      duel(&tournament, holder, earlier, disputed);
    for (guint i = 0; i < holders[holder]->len; i++)
      classes[g_array_index(holders[holder], guint32, i)] = holder;
    g_array_unref(holders[holder]);
  }
  if (disputed->len > 0)
    hold_full_vote(&tournament, classes);
}

static const SxPredictorType voting_type = {.id = "ovo", .classify = classify};

static void clear_voting(gpointer block) {
  const SxPredictor *predictor = block;
  for (guint i = 0; i < predictor->n_machines; i++)
    sx_shared_unref(predictor->machines[i]);
  g_free((gpointer)predictor->machines);
}

const SxPredictor *sx_voting_new(guint n_classes, const SxPredictor *const *machines) {
  guint count = sx_voting_count(n_classes);
  const SxPredictor **own = g_new(const SxPredictor *, count);
  for (guint i = 0; i < count; i++)
    own[i] = sx_shared_ref(machines[i]);
  SxPredictor *predictor = sx_shared_new(sizeof *predictor, clear_voting);
  *predictor = (SxPredictor){&voting_type, n_classes, count, own};
  return predictor;
}

gboolean sx_predictor_is_voting(const SxPredictor *predictor) {
  return predictor->type == &voting_type;
}
