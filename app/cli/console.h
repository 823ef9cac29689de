/* The standard streams. Text goes out as UTF-8 whatever the locale, as it does into files. */
#pragma once

#include "engine/base/task.h"

#include <jansson.h>

typedef enum {
  SX_EXIT_DONE,
  SX_EXIT_BAD_INPUT,
  SX_EXIT_BAD_USAGE,
  SX_EXIT_NOT_CONVERGED,
} SxExit;

void sx_console_print(const char *text);
void sx_console_print_json(const json_t *object);

/* One line on standard error. */
void sx_console_tell(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Appends "left  right" and a newline, with `right` starting at column `width`. */
void sx_append_aligned(GString *text, const char *left, guint width, const char *right);

/* A bar on standard error, if that is a terminal, for work that takes a noticeable time. */
typedef struct SxProgress SxProgress;

SxProgress *sx_progress_new(const char *title);
SxTask *sx_progress_task(SxProgress *progress);

/* Wipes the bar. */
void sx_progress_free(SxProgress *progress);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(SxProgress, sx_progress_free)
