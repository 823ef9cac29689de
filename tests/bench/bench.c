#include "tests/bench/bench.h"

#include <math.h>

static char *format_amount(double amount, const char *unit) {
  double shown = unit ? amount : amount * 1e3;
  return g_strdup_printf("%9.*f %-2s",
                         shown < 1     ? 3
                         : shown < 100 ? 2
                                       : 0,
                         shown, unit ? unit : "ms");
}

void sx_bench_print(SxBench *bench, SxBenchRow row) {
  double ratio = row.at_most > 0 ? row.ours / row.baseline : row.baseline / row.ours;
  gboolean met = ratio >= row.at_least && (row.at_most == 0 || ratio <= row.at_most) &&
                 (!row.has_gaps || row.ignores_gaps || row.gap <= MAX(row.baseline_gap, 1e-6));
  g_autofree char *ours = format_amount(row.ours, row.unit);
  g_autofree char *baseline = format_amount(row.baseline, row.unit);
  g_autoptr(GString) line = g_string_new(row.name);
  g_string_append_printf(line, "%*s %s %s %8.1f×", MAX(0, 52 - (int)g_utf8_strlen(row.name, -1)),
                         "", ours, baseline, ratio);
  if (row.at_least > 0 || row.at_most > 0)
    g_string_append_printf(line, "  %s %-5g %-6s", row.at_most > 0 ? "≤" : "≥",
                           MAX(row.at_least, row.at_most), met ? "met" : "MISSED");
  if (row.has_gaps)
    g_string_append_printf(line, "  %8.1e", row.gap);
  if (row.has_gaps && !isnan(row.baseline_gap))
    g_string_append_printf(line, " %8.1e", row.baseline_gap);
  g_print("%s\n", line->str);
  bench->n_missed += !met;
}

double sx_bench_time(SxJob work, gpointer data, guint most, double patience) {
  double best = INFINITY, spent = 0;
  for (guint run = 0; run < most && spent <= patience; run++) {
    g_autoptr(GTimer) timer = g_timer_new();
    work(data);
    double seconds = g_timer_elapsed(timer, NULL);
    best = MIN(best, seconds);
    spent += seconds;
  }
  return best;
}
