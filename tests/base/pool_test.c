#include "engine/base/pool.h"

#include <stdatomic.h>

#define SIDE ((gsize)40)

typedef struct {
  SxPool *pool;
  guint visits[SIDE][SIDE];
} Square;

static void visit_cell(gsize index, gpointer row) {
  ((guint *)row)[index]++;
}

static void visit_row(gsize index, gpointer data) {
  Square *square = data;
  sx_pool_for(square->pool, SIDE, visit_cell, square->visits[index]);
}

static void test_nested_loops_visit_each_index_once(void) {
  g_autoptr(SxPool) pool = sx_pool_new(4);
  Square square = {pool};
  const guint rounds = 50;
  for (guint round = 0; round < rounds; round++)
    sx_pool_for(pool, SIDE, visit_row, &square);
  for (gsize cell = 0; cell < SIDE * SIDE; cell++)
    g_assert_cmpuint(square.visits[cell / SIDE][cell % SIDE], ==, rounds);
}

typedef struct {
  GString *order;
  char letter;
} Note;

static void write_note(gpointer data) {
  g_string_append_c(((Note *)data)->order, ((Note *)data)->letter);
}

static void wait_for_gate(gpointer gate) {
  while (!*(atomic_bool *)gate)
    g_thread_yield();
}

static void test_urgent_jobs_go_first(void) {
  g_autoptr(GString) order = g_string_new(NULL);
  atomic_bool gate = FALSE;
  SxPool *pool = sx_pool_new(1);
  sx_pool_submit(pool, SX_PRIORITY_LIVE, wait_for_gate, &gate);
  sx_pool_submit(pool, SX_PRIORITY_BACKGROUND, write_note, &(Note){order, 'd'});
  sx_pool_submit(pool, SX_PRIORITY_VISIBLE, write_note, &(Note){order, 'c'});
  sx_pool_submit(pool, SX_PRIORITY_LIVE, write_note, &(Note){order, 'a'});
  sx_pool_submit(pool, SX_PRIORITY_LIVE, write_note, &(Note){order, 'b'});
  gate = TRUE;
  sx_pool_free(pool);
  g_assert_cmpstr(order->str, ==, "abcd");
}

static void test_caches_share_one_budget(void) {
  g_autoptr(SxPool) pool = sx_pool_new(1);
  gsize all = sx_pool_reserve_cache(pool, G_MAXSIZE);
  g_assert_cmpuint(all, >, 0);
  g_assert_cmpuint(sx_pool_reserve_cache(pool, 1), ==, 0);
  sx_pool_release_cache(pool, all);
  g_assert_cmpuint(sx_pool_reserve_cache(pool, 100), ==, 100);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/pool/nested-loops-visit-each-index-once",
                  test_nested_loops_visit_each_index_once);
  g_test_add_func("/pool/urgent-jobs-go-first", test_urgent_jobs_go_first);
  g_test_add_func("/pool/caches-share-one-budget", test_caches_share_one_budget);
  return g_test_run();
}
