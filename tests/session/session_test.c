#include "engine/data/edit.h"
#include "engine/document/example.h"
#include "engine/formats/document_file.h"
#include "engine/session/draft.h"
#include "tests/formats/scratch.h"

static const SxDataset *points_of(SxSession *session) {
  return sx_session_get_scene(session)->data;
}

static void add_point(SxSession *session, double x, gconstpointer gesture) {
  sx_autoshared const SxDataset *data =
      sx_dataset_add_points(points_of(session), &(SxPlanePoint){x, -x, x > 0}, 1, NULL);
  sx_session_edit_data(session, data, gesture);
}

static void open_example(SxSession *session, const char *id) {
  SxRecipe recipe = sx_example_recipe(sx_example_find(id));
  sx_autoshared const SxScene *scene = sx_example_scene(&recipe);
  sx_session_replace(session, scene, NULL);
}

static const SxDataset *edit_at_random(const SxDataset *data, SxRandom *random) {
  guint32 row = sx_random_below(random, data->n_rows);
  SxRows rows = {&row, 1};
  switch (sx_random_below(random, 7)) {
  case 0:
    return sx_dataset_remove(data, rows);
  case 1:
    return sx_dataset_move(data, rows, row, sx_random_normal(random), -0.0);
  case 2:
    return sx_dataset_relabel(data, rows, !data->labels[row]);
  case 3:
    return sx_dataset_split(data, 0.3, row);
  case 4:
    return sx_dataset_grow_classes(data, data->n_classes + 1);
  case 5:
    return sx_shared_ref(data);
  default:
    return sx_dataset_add_points(data, &(SxPlanePoint){row, 1, 0}, 1, NULL);
  }
}

static void test_undo_and_redo_restore_every_state(void) {
  g_autoptr(SxSession) session = sx_session_new();
  g_autoptr(GPtrArray) states = g_ptr_array_new_with_free_func((GDestroyNotify)sx_shared_unref);
  open_example(session, "moons");
  g_ptr_array_add(states, sx_shared_ref(points_of(session)));
  SxRandom random = {9};
  for (guint turn = 0, place = 0; turn < 3000; turn++) {
    gsize choice = sx_random_below(&random, 100);
    if (choice < 45 && place > 0) {
      sx_session_undo(session);
      place--;
    } else if (choice < 80 && place + 1 < states->len) {
      sx_session_redo(session);
      place++;
    } else {
      sx_autoshared const SxDataset *data = edit_at_random(points_of(session), &random);
      if (choice == 99)
        open_example(session, turn % 2 ? "five-blobs" : "xor");
      else
        sx_session_edit_data(session, data, NULL);
      g_ptr_array_set_size(states, (int)++place);
      g_ptr_array_add(states, sx_shared_ref(points_of(session)));
    }
    sx_assert_same_data(points_of(session), states->pdata[place]);
    g_assert_cmpint(sx_session_can_redo(session), ==, place + 1 < states->len);
  }
}

static void test_a_gesture_is_one_step(void) {
  g_autoptr(SxSession) session = sx_session_new();
  for (guint stroke = 0; stroke < 2; stroke++) {
    for (guint i = 0; i < 5; i++)
      add_point(session, i, session);
    sx_session_end_gesture(session);
  }
  sx_session_undo(session);
  g_assert_cmpuint(points_of(session)->n_rows, ==, 5);
  sx_session_undo(session);
  g_assert_false(sx_session_can_undo(session));
  g_assert_false(sx_session_is_modified(session));
}

static void test_undo_keeps_the_view_unless_the_points_were_replaced(void) {
  g_autoptr(SxSession) session = sx_session_new();
  add_point(session, 1, NULL);
  add_point(session, 2, NULL);
  sx_session_set_bounds(session, (SxBounds){0, 100, 0, 100});
  open_example(session, "moons");
  sx_session_undo(session);
  g_assert_cmpfloat(sx_session_get_scene(session)->view.bounds.x_max, ==, 100);
  sx_session_undo(session);
  g_assert_cmpfloat(sx_session_get_scene(session)->view.bounds.x_max, ==, 100);
}

static void test_what_counts_as_unsaved(void) {
  g_autoptr(SxSession) session = sx_session_new();
  g_autoptr(GFile) file = g_file_new_for_path("/lesson.separatrix");
  open_example(session, "moons");
  sx_session_set_bounds(session, (SxBounds){0, 1, 0, 1});
  g_assert_false(sx_session_is_modified(session));
  add_point(session, 1, NULL);
  open_example(session, "xor");
  g_assert_true(sx_session_is_modified(session));

  guint64 being_saved = sx_session_get_serial(session);
  add_point(session, 2, NULL);
  sx_session_mark_saved(session, being_saved, file);
  g_assert_true(sx_session_is_modified(session));
  sx_session_undo(session);
  g_assert_false(sx_session_is_modified(session));
}

static guint count_abandoned(const char *folder) {
  g_autoptr(GPtrArray) drafts = sx_draft_claim_abandoned(folder);
  return drafts->len;
}

static void test_a_draft_waits_for_whoever_comes_next(void) {
  g_autofree char *folder = g_get_current_dir();
  g_autoptr(SxSession) session = sx_session_new();
  g_autoptr(GFile) origin = g_file_new_for_path("/lesson.separatrix");
  g_autoptr(SxDraft) draft = sx_draft_new(folder);
  sx_draft_follow(draft, session);
  sx_session_mark_saved(session, sx_session_get_serial(session), origin);
  add_point(session, 0.1, NULL);
  while (!g_file_query_exists(sx_draft_get_file(draft), NULL))
    g_main_context_iteration(NULL, TRUE);
  add_point(session, 0.2, NULL);
  sx_draft_flush(draft);
  g_assert_cmpuint(count_abandoned(folder), ==, 0);

  g_clear_object(&draft);
  g_autoptr(GPtrArray) found = sx_draft_claim_abandoned(folder);
  g_assert_cmpuint(found->len, ==, 1);
  g_assert_true(g_file_equal(sx_draft_get_origin(found->pdata[0]), origin));
  sx_autoshared const SxDocument *document =
      sx_document_load(sx_draft_get_file(found->pdata[0]), NULL, NULL);
  sx_assert_same_data(sx_document_scene(document)->data, points_of(session));

  sx_draft_follow(found->pdata[0], session);
  sx_session_mark_saved(session, sx_session_get_serial(session), origin);
  g_ptr_array_set_size(found, 0);
  g_assert_cmpuint(count_abandoned(folder), ==, 0);
}

static void count_failure(guint *count) {
  (*count)++;
}

static void test_a_draft_that_cannot_be_written_says_so_once(void) {
  g_autoptr(SxSession) session = sx_session_new();
  g_autoptr(SxDraft) draft = sx_draft_new("/dev/null/drafts");
  guint n_failures = 0;
  g_signal_connect_swapped(draft, "failed", G_CALLBACK(count_failure), &n_failures);
  sx_draft_follow(draft, session);
  add_point(session, 1, NULL);
  sx_draft_flush(draft);
  sx_draft_flush(draft);
  g_assert_cmpuint(n_failures, ==, 1);
}

int main(int argc, char **argv) {
  sx_scratch_init(&argc, &argv);
  g_test_add_func("/session/undo-and-redo-restore-every-state",
                  test_undo_and_redo_restore_every_state);
  g_test_add_func("/session/a-gesture-is-one-step", test_a_gesture_is_one_step);
  g_test_add_func("/session/undo-keeps-the-view-unless-the-points-were-replaced",
                  test_undo_keeps_the_view_unless_the_points_were_replaced);
  g_test_add_func("/session/what-counts-as-unsaved", test_what_counts_as_unsaved);
  g_test_add_func("/session/a-draft-waits-for-whoever-comes-next",
                  test_a_draft_waits_for_whoever_comes_next);
  g_test_add_func("/session/a-draft-that-cannot-be-written-says-so-once",
                  test_a_draft_that_cannot_be_written_says_so_once);
  return sx_scratch_run();
}
