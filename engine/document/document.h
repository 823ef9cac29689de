/* What the user works on and saves: a list of scenes. All shared and immutable; to edit, take a
 * copy, replace members with sx_shared_set() or sx_shared_take(), and publish it. */
#pragma once

#include "engine/data/bounds.h"
#include "engine/pipeline/settings.h"

/* The canvas's optional marks. */
typedef enum {
  SX_SHOW_FIELD = 1 << 0,
  SX_SHOW_MARGINS = 1 << 1,
  SX_SHOW_SUPPORT = 1 << 2,
  SX_SHOW_ERRORS = 1 << 3,
  SX_SHOW_SLACK = 1 << 4, /* for all points, not just the selected */
  SX_SHOW_NORMAL = 1 << 5,
  SX_SHOW_NUMBERS = 1 << 6,
  SX_SHOW_GRID = 1 << 7,
  SX_SHOW_LEGEND = 1 << 8,
} SxShow;

#define SX_SHOW_DEFAULT                                                                            \
  (SX_SHOW_FIELD | SX_SHOW_MARGINS | SX_SHOW_SUPPORT | SX_SHOW_ERRORS | SX_SHOW_NORMAL |           \
   SX_SHOW_LEGEND)

/* The id and title of each SxShow bit, in order; ends with a NULL id. */
extern const SxDescriptor sx_show_marks[];

typedef struct {
  SxBounds bounds; /* at least this much is visible */
  SxShow show;
} SxView;

/* How an example's points were generated, so that size and noise can be changed afterwards. */
typedef struct {
  const char *example; /* a static id, or NULL once the points are the user's own */
  gsize size;
  double noise;
  guint32 seed;
} SxRecipe;

#define SX_MAX_RUNS 16

typedef struct {
  const char *title; /* shared strings; never NULL */
  const char *note;
  const SxDataset *data;
  gboolean drawn; /* clicked or generated rather than measured */
  SxRecipe recipe;
  guint32 seed; /* of the train/test split */
  guint n_runs; /* at least one: the canvas's */
  const SxSettings *runs[SX_MAX_RUNS];
  SxView view;
} SxScene;

/* One run with the automatic parts of `params` resolved, and a view of all points. */
SxScene *sx_scene_new(const SxDataset *data, const SxParams *params, gboolean drawn);
SxScene *sx_scene_copy(const SxScene *scene);

typedef struct {
  guint n_scenes; /* at least one */
  guint current;
  const SxScene *scenes[];
} SxDocument;

/* Adds a reference to each scene. */
const SxDocument *sx_document_new(const SxScene *const *scenes, guint n_scenes, guint current);

/* `document` with `scene` in place of its current one. */
const SxDocument *sx_document_with_scene(const SxDocument *document, const SxScene *scene);

static inline const SxScene *sx_document_scene(const SxDocument *document) {
  return document->scenes[document->current];
}
