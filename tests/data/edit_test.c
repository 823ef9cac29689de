#include "engine/base/error.h"
#include "engine/data/edit.h"
#include "engine/data/twins.h"
#include "tests/support/fixtures.h"

#define ROWS(...)                                                                                  \
  ((SxRows){(const guint32[]){__VA_ARGS__}, sizeof((guint32[]){__VA_ARGS__}) / sizeof(guint32)})

static void test_ids_survive_edits(void) {
  sx_autoshared const SxDataset *data = SX_TEST_DATASET({0, 0, 0}, {1, 1, 1}, {2, 4, 0}, {3, 9, 1});
  sx_autoshared const SxDataset *fewer = sx_dataset_remove(data, ROWS(0, 2));
  sx_autoshared const SxDataset *more =
      sx_dataset_add_points(fewer, &(SxPlanePoint){7, 8, 0}, 1, NULL);
  g_assert_cmpmem(more->ids, 3 * sizeof(guint32), ((guint32[]){2, 4, 5}), 3 * sizeof(guint32));
  g_assert_cmpmem(more->values, 6 * sizeof(double), ((double[]){1, 3, 7, 1, 9, 8}),
                  6 * sizeof(double));
  g_assert_cmpuint(sx_dataset_find(more, 4), ==, 1);
  g_assert_cmpuint(sx_dataset_find(more, 3), ==, SX_NO_ROW);
}

static void test_a_move_lands_exactly_and_shares_the_rest(void) {
  sx_autoshared const SxDataset *data = SX_TEST_DATASET({0.1, 0.7, 0}, {1.1, 1, 1}, {5, 5, 0});
  sx_autoshared const SxDataset *moved = sx_dataset_move(data, ROWS(0, 1), 0, 0.3, 0.7);
  g_assert_cmpfloat(moved->values[0], ==, 0.3);
  g_assert_cmpfloat_with_epsilon(moved->values[1], 1.3, 1e-15);
  g_assert_cmpfloat(moved->values[2], ==, 5);
  g_assert_cmpmem(moved->values + 3, 3 * sizeof(double), data->values + 3, 3 * sizeof(double));
  g_assert_true(moved->labels == data->labels && moved->ids == data->ids);
}

static void test_appended_classes_match_by_name(void) {
  sx_autoshared const SxDataset *data = sx_dataset_from_plane(
      (SxPlanePoint[]){{0, 0, 0}, {1, 1, 1}}, 2, 2, (const char *[]){"-1", "+1"});
  sx_autoshared const SxDataset *pasted = sx_dataset_from_plane(
      (SxPlanePoint[]){{2, 2, 0}, {3, 3, 1}}, 2, 2, (const char *[]){"1.0", "new"});
  sx_autoshared const SxDataset *both = sx_dataset_append(data, pasted, NULL);
  g_assert_cmpstrv(both->class_names, ((const char *[]){"-1", "+1", "new", NULL}));
  g_assert_cmpmem(both->labels, 4, ((guint8[]){0, 1, 1, 2}), 4);
}

static void test_class_names_stay_distinct_and_limited(void) {
  sx_autoshared const SxDataset *data = SX_TEST_DATASET({0, 0, 0});
  g_autoptr(GError) error = NULL;
  g_assert_null(sx_dataset_rename_class(data, 0, " B ", &error));
  g_assert_error(error, SX_ERROR, SX_ERROR_DATA);
  g_assert_null(sx_dataset_rename_class(data, 0, "  ", NULL));

  sx_autoshared const SxDataset *renamed = sx_dataset_rename_class(data, 0, "C", NULL);
  sx_autoshared const SxDataset *full = sx_dataset_grow_classes(renamed, SX_MAX_CLASSES);
  g_assert_cmpstr(full->class_names[2], ==, "D");
  for (guint label = 0; label < SX_MAX_CLASSES; label++)
    g_assert_cmpint(sx_dataset_find_class(full, full->class_names[label]), ==, label);
  g_clear_error(&error);
  g_assert_null(sx_dataset_ensure_class(full, "one more", &(guint){0}, &error));
  g_assert_error(error, SX_ERROR, SX_ERROR_LIMIT);
}

static void test_a_split_is_stratified_and_seeded(void) {
  sx_autoshared const SxDataset *data = sx_test_generate("unbalanced", 200, 1);
  sx_autoshared const SxDataset *split = sx_dataset_split(data, 0.3, 5);
  sx_autoshared const SxDataset *again = sx_dataset_split(split, 0.3, 5);
  sx_autoshared const SxDataset *other = sx_dataset_split(data, 0.3, 6);
  guint in_test[2] = {0}, differences = 0;
  for (gsize row = 0; row < data->n_rows; row++) {
    in_test[data->labels[row]] += split->is_test[row];
    differences += split->is_test[row] != other->is_test[row];
  }
  g_assert_cmpuint(in_test[0], ==, 54);
  g_assert_cmpuint(in_test[1], ==, 6);
  g_assert_cmpuint(differences, >, 0);
  sx_assert_same_data(split, again);

  sx_autoshared const SxDataset *pair = SX_TEST_DATASET({0, 0, 0}, {1, 1, 1});
  sx_autoshared const SxDataset *greedy = sx_dataset_split(pair, 0.99, 1);
  g_assert_cmpuint(sx_dataset_count_test(greedy), ==, 0);
}

static void test_twins_disagree_only_in_training(void) {
  sx_autoshared const SxDataset *data =
      SX_TEST_DATASET({0, 1, 0}, {1, 0, 0}, {-0.0, 1, 1}, {1, 0, 0});
  sx_autoshared const guint32 *twins = sx_twins_find(data);
  g_assert_cmpmem(twins, 4 * sizeof *twins, ((guint32[]){0, 1, 0, 1}), 4 * sizeof *twins);
  g_assert_true(sx_twins_disagree(data, twins));
  sx_autoshared const SxDataset *held_out = sx_dataset_set_test(data, ROWS(2), TRUE);
  g_assert_false(sx_twins_disagree(held_out, twins));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/edit/ids-survive-edits", test_ids_survive_edits);
  g_test_add_func("/edit/a-move-lands-exactly-and-shares-the-rest",
                  test_a_move_lands_exactly_and_shares_the_rest);
  g_test_add_func("/edit/appended-classes-match-by-name", test_appended_classes_match_by_name);
  g_test_add_func("/edit/class-names-stay-distinct-and-limited",
                  test_class_names_stay_distinct_and_limited);
  g_test_add_func("/edit/a-split-is-stratified-and-seeded", test_a_split_is_stratified_and_seeded);
  g_test_add_func("/edit/twins-disagree-only-in-training", test_twins_disagree_only_in_training);
  return g_test_run();
}
