#include "app/cli/console.h"

#include <pthread.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

#define BAR_WIDTH 24
#define FIRST_DELAY_MS 300
#define REDRAW_MS 100
#define CLEAR_LINE "\r\033[K"

void sx_console_print(const char *text) {
  fputs(text, stdout);
}

void sx_console_print_json(const json_t *object) {
  json_dumpf(object, stdout, JSON_INDENT(2));
  fputc('\n', stdout);
}

void sx_console_tell(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *message = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  fprintf(stderr, "%s\n", message);
}

void sx_append_aligned(GString *text, const char *left, guint width, const char *right) {
  guint used = 0;
  for (const char *at = left; *at; at = g_utf8_next_char(at))
    used += g_unichar_iswide(g_utf8_get_char(at)) ? 2 : 1;
  g_string_append_printf(text, "%s%*s%s\n", left, (int)(MAX(width, used + 2) - used), "", right);
}

struct SxProgress {
  SxTask task;
  const char *title;
  gboolean is_shown, is_over;
  pthread_t thread;
  pthread_mutex_t mutex;
  pthread_cond_t ended;
};

/* Work that cannot tell how far it is, such as training, gets a block that keeps moving. */
static void draw(const SxProgress *progress, guint tick) {
  double fraction = progress->task.fraction;
  g_autoptr(GString) bar = g_string_new(NULL);
  for (guint i = 0; i < BAR_WIDTH; i++)
    g_string_append(bar,
                    (fraction > 0 ? i < fraction * BAR_WIDTH : i == tick % BAR_WIDTH) ? "█" : "░");
  fprintf(stderr, CLEAR_LINE "%s %s %u s", progress->title, bar->str,
          (FIRST_DELAY_MS + tick * REDRAW_MS) / 1000);
}

static gboolean ends_within(SxProgress *progress, gint64 milliseconds) {
  gint64 end = g_get_real_time() + milliseconds * G_TIME_SPAN_MILLISECOND;
  struct timespec deadline = {end / G_USEC_PER_SEC, end % G_USEC_PER_SEC * 1000};
  while (!progress->is_over &&
         pthread_cond_timedwait(&progress->ended, &progress->mutex, &deadline) == 0)
    continue;
  return progress->is_over;
}

static void *animate(void *data) {
  SxProgress *progress = data;
  guint tick = 0;
  pthread_mutex_lock(&progress->mutex);
  while (!ends_within(progress, tick == 0 ? FIRST_DELAY_MS : REDRAW_MS))
    draw(progress, tick++);
  pthread_mutex_unlock(&progress->mutex);
  if (tick > 0)
    fputs(CLEAR_LINE, stderr);
  return NULL;
}

SxProgress *sx_progress_new(const char *title) {
  SxProgress *progress = g_new0(SxProgress, 1);
  progress->title = title;
  pthread_mutex_init(&progress->mutex, NULL);
  pthread_cond_init(&progress->ended, NULL);
  progress->is_shown =
      isatty(STDERR_FILENO) && pthread_create(&progress->thread, NULL, animate, progress) == 0;
  return progress;
}

SxTask *sx_progress_task(SxProgress *progress) {
  return &progress->task;
}

void sx_progress_free(SxProgress *progress) {
  pthread_mutex_lock(&progress->mutex);
  progress->is_over = TRUE;
  pthread_cond_signal(&progress->ended);
  pthread_mutex_unlock(&progress->mutex);
  if (progress->is_shown)
    pthread_join(progress->thread, NULL);
  pthread_cond_destroy(&progress->ended);
  pthread_mutex_destroy(&progress->mutex);
  g_free(progress);
}
