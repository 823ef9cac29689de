/* separatrix-bench [GROUP…] prints each target beside what was measured, and fails on a miss. */
#include "engine/base/vectors.h"
#include "tests/bench/bench.h"
#include "tests/bench/groups.h"

#include <gio/gio.h>
#include <locale.h>

static const struct {
  const char *id;
  void (*run)(SxBench *bench);
  gboolean on_request;
} groups[] = {
    /* First, since it reads the process's peak memory. */
    {"memory", sx_bench_memory},
    {"cold", sx_bench_cold},
    {"warm", sx_bench_warm},
    {"large-c", sx_bench_large_cost},
    {"wide", sx_bench_wide},
    {"shapes", sx_bench_shapes},
    {"files", sx_bench_files},
    {"methods", sx_bench_methods},
    {"field", sx_bench_field},
#ifdef SX_HAS_WINDOW
    {"window", sx_bench_window},
#endif
    {"huge", sx_bench_huge, .on_request = TRUE},
};

static gboolean check_names(char **names) {
  for (; *names; names++) {
    gsize i = 0;
    while (i < G_N_ELEMENTS(groups) && !g_str_equal(groups[i].id, *names))
      i++;
    if (i < G_N_ELEMENTS(groups))
      continue;
    g_printerr("There is no group “%s”. The groups are:", *names);
    for (i = 0; i < G_N_ELEMENTS(groups); i++)
      g_printerr(" %s", groups[i].id);
    g_printerr("\n");
    return FALSE;
  }
  return TRUE;
}

static gboolean run_groups(char **names) {
  const char *given = g_getenv("SEPARATRIX_SEED");
  guint64 seed = given ? g_ascii_strtoull(given, NULL, 10) : g_random_int();
  g_autoptr(SxPool) pool = sx_pool_new(0);
  SxBench bench = {.pool = pool};
  g_print("Vectors %s, %u threads, seed %" G_GUINT64_FORMAT "\n%-52s %12s %12s %9s  %-14s  %s\n",
          sx_vectors_id(sx_vectors()), sx_pool_width(pool), seed, "", "ours", "baseline", "ratio",
          "target", "duality gaps");
  for (gsize i = 0; i < G_N_ELEMENTS(groups); i++) {
    if (*names ? !g_strv_contains((const char *const *)names, groups[i].id) : groups[i].on_request)
      continue;
    g_print("\n[%s]\n", groups[i].id);
    bench.random = (SxRandom){seed};
    groups[i].run(&bench);
  }
  g_print("\nTargets missed: %u\n", bench.n_missed);
  return bench.n_missed == 0;
}

/* The instruction set is chosen once in a process, so another one needs a process of its own. */
static gboolean run_again(char **arguments, SxVectors vectors) {
  g_autoptr(GSubprocessLauncher) launcher = g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_NONE);
  g_subprocess_launcher_setenv(launcher, "SEPARATRIX_VECTORS", sx_vectors_id(vectors), TRUE);
  g_autoptr(GSubprocess) child =
      g_subprocess_launcher_spawnv(launcher, (const char *const *)arguments, NULL);
  return child && g_subprocess_wait_check(child, NULL, NULL);
}

int main(int argc, char **argv) {
  setlocale(LC_CTYPE, "");
  if (!check_names(argv + 1))
    return 2;
  gboolean met = run_groups(argv + 1);
  if (sx_vectors() > SX_VECTORS_AVX2 && !g_getenv("SEPARATRIX_VECTORS"))
    met &= run_again(argv, SX_VECTORS_AVX2);
  return met ? 0 : 1;
}
