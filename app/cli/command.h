/* A command, and what the command line asked of it. */
#pragma once

#include "app/cli/console.h"
#include "engine/base/params.h"

#include <gio/gio.h>

typedef enum {
  SX_TAKES_READING = 1 << 0,  /* --label, --columns, --encoding */
  SX_TAKES_LEARNING = 1 << 1, /* the parameters, --positive, --test */
  SX_TAKES_OUTPUTS = 1 << 2,  /* --scores, --model, --libsvm-model, --trace */
  SX_TAKES_PICTURE = 1 << 3,  /* -o, --view, --step, --size */
  SX_TAKES_JSON = 1 << 4,
} SxOptionGroups;

/* Options that were not given are NULL. */
typedef struct {
  GStrv operands;
  char *label, *columns, *encoding;
  char *positive, *test;
  char *scores, *model, *libsvm_model, *trace;
  char *output, *view, *step, *size;
  gboolean json, help;
  SxParamList specs;           /* one for each id */
  char *values[SX_MAX_PARAMS]; /* as typed, for each of those */
  GPtrArray *warnings;         /* told so far */
} SxRequest;

typedef struct {
  const char *name;
  const char *operands; /* as in the help: "MODEL DATA" */
  guint n_operands;
  const char *summary; /* marked with N_() */
  SxOptionGroups options;
  /* With an error set the status is ignored. A G_OPTION_ERROR is bad usage, any other bad input. */
  SxExit (*run)(SxRequest *request, GError **error);
} SxCommand;

extern const SxCommand sx_train_command, sx_predict_command, sx_render_command, sx_list_command;

/* `arguments` starts with the command's name. With --help, prints it and sets `help`. */
gboolean sx_request_parse(SxRequest *request, const SxCommand *command, char **arguments,
                          GError **error);
void sx_request_clear(SxRequest *request);

/* Tells the user at once, and keeps the sentence for --json. */
void sx_request_warn(SxRequest *request, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* "-C" or "--kernel". The caller frees it. */
char *sx_option_name(const SxParamSpec *spec);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SxRequest, sx_request_clear)
