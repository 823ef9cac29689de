/* The open document, its undo history and its file. Main thread only. */
#pragma once

#include "engine/document/document.h"

#include <gio/gio.h>

#define SX_TYPE_SESSION (sx_session_get_type())
G_DECLARE_FINAL_TYPE(SxSession, sx_session, SX, SESSION, GObject)

/* The argument of the "changed" signal. */
typedef enum {
  SX_CHANGE_STEP,    /* one edit, such as a click, or an undo */
  SX_CHANGE_GESTURE, /* part of a drag */
  SX_CHANGE_FRESH,   /* other points altogether */
  SX_CHANGE_VIEW,    /* panned or zoomed: no undo step, and nothing to save */
  SX_CHANGE_SAVED,   /* only the file, or whether there is anything to save */
} SxChange;

/* Starts with an empty canvas. */
SxSession *sx_session_new(void);

/* These are borrowed, until the next change. */
const SxDocument *sx_session_get_document(SxSession *self);
const SxScene *sx_session_get_scene(SxSession *self);
GFile *sx_session_get_file(SxSession *self);

/* Starts over, with no history. `file` may be NULL. */
void sx_session_load(SxSession *self, const SxDocument *document, GFile *file, gboolean modified);

/* Replaces the current scene, as an undo step. Successive edits with the same `gesture`, which is
 * any pointer but NULL, make one step until sx_session_end_gesture(). */
void sx_session_edit(SxSession *self, const SxScene *scene, gconstpointer gesture);
void sx_session_end_gesture(SxSession *self);

/* Shorthands for an edit of the points, which are then the user's own, or of the first run. */
void sx_session_edit_data(SxSession *self, const SxDataset *data, gconstpointer gesture);
void sx_session_edit_settings(SxSession *self, const SxSettings *settings, gconstpointer gesture);

/* An edit that brings other points and its own view. An example or a data file can be had again,
 * so over an untouched, unnamed document it leaves nothing to save. */
void sx_session_replace(SxSession *self, const SxScene *scene, gconstpointer gesture);

void sx_session_set_bounds(SxSession *self, SxBounds bounds);

gboolean sx_session_can_undo(SxSession *self);
gboolean sx_session_can_redo(SxSession *self);
void sx_session_undo(SxSession *self);
void sx_session_redo(SxSession *self);

gboolean sx_session_is_modified(SxSession *self);

/* Saving takes time and editing goes on meanwhile: take the serial with the document to be
 * written, and hand it back afterwards. */
guint64 sx_session_get_serial(SxSession *self);
void sx_session_mark_saved(SxSession *self, guint64 serial, GFile *file);
