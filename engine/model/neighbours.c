/* A k-d tree, whose node i has the children 2i and 2i + 1, each with half of its points. */
#include "engine/model/neighbours.h"

#include "engine/base/random.h"
#include "engine/base/shared.h"
#include "engine/data/dataset.h"

#include <math.h>

#define LEAF 16

typedef struct {
  SxNeighbours neighbours;
  guint32 *order;    /* the points, leaf by leaf */
  double *rows;      /* their coordinates in that order, point by point */
  double *boxes;     /* for each node, the least and greatest value of each feature */
  guint32 *earliest; /* of each node's points; lets a search skip a heap of equal distances */
} Tree;

typedef struct {
  gsize index, first, count;
} Node;

typedef struct {
  double distance; /* squared */
  guint32 point;
} Voter;

typedef struct {
  const Tree *tree;
  gsize dimensions;
  guint k;
  const double *place;
  Voter voters[SX_MAX_NEIGHBOURS]; /* nearest first */
} Search;

static Node child_of(Node node, gboolean second) {
  gsize half = node.count / 2;
  return second ? (Node){2 * node.index + 1, node.first + half, node.count - half}
                : (Node){2 * node.index, node.first, half};
}

static inline gboolean is_nearer(Voter one, Voter other) {
  return one.distance < other.distance ||
         (one.distance == other.distance && one.point < other.point);
}

/* Hoare's selection: puts the points with the lower half of the values first. */
static void halve(guint32 *points, gsize count, const double *values) {
  SxRandom random = {count};
  for (gsize low = 0, high = count; high - low > 1;) {
    gsize chosen = low + sx_random_below(&random, high - low), end = low;
    guint32 pivot = points[chosen];
    points[chosen] = points[high - 1];
    for (gsize i = low; i + 1 < high; i++) {
      guint32 point = points[i];
      points[i] = points[end];
      points[end] = point;
      end += (values[point] < values[pivot]) | ((values[point] == values[pivot]) & (point < pivot));
    }
    points[high - 1] = points[end];
    points[end] = pivot;
    if (end == count / 2)
      return;
    *(end < count / 2 ? &low : &high) = end + (end < count / 2);
  }
}

static void build(Tree *tree, Node node) {
  const SxPoints *points = tree->neighbours.points;
  guint32 *members = tree->order + node.first, earliest = G_MAXUINT32;
  double *box = tree->boxes + 2 * node.index * points->dimensions;
  gsize widest = 0;
  for (gsize feature = 0; feature < points->dimensions; feature++) {
    const double *values = sx_points_feature(points, feature);
    double low = INFINITY, high = -INFINITY;
    for (gsize i = 0; i < node.count; i++) {
      low = MIN(low, values[members[i]]);
      high = MAX(high, values[members[i]]);
      earliest = MIN(earliest, members[i]);
    }
    box[2 * feature] = low;
    box[2 * feature + 1] = high;
    widest = high - low > box[2 * widest + 1] - box[2 * widest] ? feature : widest;
  }
  tree->earliest[node.index] = earliest;
  if (node.count <= LEAF)
    return;
  halve(members, node.count, sx_points_feature(points, widest));
  build(tree, child_of(node, FALSE));
  build(tree, child_of(node, TRUE));
}

/* No point of the node is nearer than this one would be. */
static inline Voter best_case(const Search *search, Node node) {
  const double *box = search->tree->boxes + 2 * node.index * search->dimensions;
  double distance = 0;
  for (gsize feature = 0; feature < search->dimensions; feature++) {
    double at = search->place[feature], inside = MAX(at, box[2 * feature]);
    double gap = at - MIN(inside, box[2 * feature + 1]);
    distance += gap * gap;
  }
  return (Voter){distance, search->tree->earliest[node.index]};
}

static void search_leaf(Search *search, Node node) {
  gsize dimensions = search->dimensions;
  for (gsize i = node.first; i < node.first + node.count; i++) {
    const double *row = search->tree->rows + i * dimensions;
    Voter voter = {0, search->tree->order[i]};
    for (gsize feature = 0; feature < dimensions; feature++)
      voter.distance +=
          (search->place[feature] - row[feature]) * (search->place[feature] - row[feature]);
    guint rank = search->k - 1;
    if (!is_nearer(voter, search->voters[rank]))
      continue;
    for (; rank > 0 && is_nearer(voter, search->voters[rank - 1]); rank--)
      search->voters[rank] = search->voters[rank - 1];
    search->voters[rank] = voter;
  }
}

static void search_node(Search *search, Node node) {
  if (node.count <= LEAF) {
    search_leaf(search, node);
    return;
  }
  Voter hopes[] = {best_case(search, child_of(node, FALSE)),
                   best_case(search, child_of(node, TRUE))};
  gboolean side = is_nearer(hopes[1], hopes[0]);
  for (guint turn = 0; turn < 2; turn++, side = !side)
    if (is_nearer(hopes[side], search->voters[search->k - 1]))
      search_node(search, child_of(node, side));
}

/* Either output may be NULL. */
static void poll(const Tree *tree, const SxPoints *points, double *scores, guint8 *classes) {
  const SxNeighbours *self = &tree->neighbours;
  g_autofree double *place = g_new(double, points->dimensions);
  Search search = {tree, points->dimensions, self->k, place};
  for (gsize i = 0; i < points->count; i++) {
    for (gsize feature = 0; feature < points->dimensions; feature++)
      place[feature] = sx_points_feature(points, feature)[i];
    for (guint rank = 0; rank < self->k; rank++)
      search.voters[rank] = (Voter){INFINITY, 0};
    search_node(&search, (Node){1, 0, self->points->count});

    guint8 votes[SX_MAX_CLASSES] = {0}, winner = self->labels[search.voters[0].point];
    for (guint rank = 0; rank < self->k; rank++)
      votes[self->labels[search.voters[rank].point]]++;
    for (guint rank = 1; rank < self->k; rank++) {
      guint8 label = self->labels[search.voters[rank].point];
      winner = votes[label] > votes[winner] ? label : winner;
    }
    if (scores)
      scores[i] = (double)(votes[1] - votes[0]) / self->k;
    if (classes)
      classes[i] = winner;
  }
}

static void score(const SxPredictor *predictor, const SxPoints *points, double *scores) {
  poll((const Tree *)predictor, points, scores, NULL);
}

static void classify(const SxPredictor *predictor, const SxPredictor *const *machines,
                     const SxPoints *points, guint8 *classes) {
  poll((const Tree *)predictor, points, NULL, classes);
}

static const SxPredictorType two_class_type = {.id = "neighbours", .score = score, .jumps = TRUE};
static const SxPredictorType many_class_type = {.id = "neighbours", .classify = classify};

static void clear_tree(gpointer block) {
  const Tree *tree = block;
  sx_shared_unref(tree->neighbours.points);
  sx_shared_unref(tree->neighbours.labels);
  g_free(tree->order);
  g_free(tree->rows);
  g_free(tree->boxes);
  g_free(tree->earliest);
}

const SxPredictor *sx_neighbours_new(const SxPoints *points, const guint8 *labels, guint n_classes,
                                     guint k) {
  gsize count = points->count, dimensions = points->dimensions;
  gsize n_nodes = (gsize)2 << g_bit_storage(count / LEAF);
  Tree *tree = sx_shared_new(sizeof *tree, clear_tree);
  *tree = (Tree){{{n_classes == 2 ? &two_class_type : &many_class_type, n_classes},
                  sx_shared_ref(points),
                  sx_shared_ref(labels),
                  MIN(k, count)},
                 g_new(guint32, count),
                 g_new(double, count *dimensions),
                 g_new(double, 2 * n_nodes * dimensions),
                 g_new(guint32, n_nodes)};
  for (gsize i = 0; i < count; i++)
    tree->order[i] = i;
  build(tree, (Node){1, 0, count});
  for (gsize feature = 0; feature < dimensions; feature++)
    for (gsize i = 0; i < count; i++)
      tree->rows[i * dimensions + feature] = sx_points_feature(points, feature)[tree->order[i]];
  return &tree->neighbours.predictor;
}

const SxNeighbours *sx_neighbours_of(const SxPredictor *predictor) {
  return predictor->type == &two_class_type || predictor->type == &many_class_type
             ? (const SxNeighbours *)predictor
             : NULL;
}
