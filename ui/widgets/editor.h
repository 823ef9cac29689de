/* What editing points needs besides the document: the tool, the class in hand and the selection. */
#pragma once

#include "engine/data/edit.h"
#include "engine/session/session.h"

#define SX_TYPE_EDITOR (sx_editor_get_type())
G_DECLARE_FINAL_TYPE(SxEditor, sx_editor, SX, EDITOR, GObject)

typedef enum {
  SX_TOOL_POINT,
  SX_TOOL_SPRAY,
  SX_TOOL_ERASE,
  SX_TOOL_SELECT,
} SxTool;

/* Properties: "tool", "label" (the class in hand), "snap", and "ghost" (show what would be learned
 * without the selected point). Signals: "selection-changed"; "changed", after that or any edit;
 * "refused" (message) for an edit that cannot be made; and "probed" (x, y). */
SxEditor *sx_editor_new(SxSession *session);

/* Borrowed. */
SxSession *sx_editor_get_session(SxEditor *self);
const SxDataset *sx_editor_get_data(SxEditor *self);

SxTool sx_editor_get_tool(SxEditor *self);
guint sx_editor_get_label(SxEditor *self);
gboolean sx_editor_get_snap(SxEditor *self);
gboolean sx_editor_get_ghost(SxEditor *self);

/* Names the place of interest: under the pointer, or the point last selected. */
void sx_editor_probe(SxEditor *self, double x, double y);
void sx_editor_probe_row(SxEditor *self, gsize row);

/* The data with a name for the class in hand, which may be one that it does not have yet. */
const SxDataset *sx_editor_dup_named_data(SxEditor *self);

/* Borrowed until the next change. The ids are a shared array as long as the rows. */
SxRows sx_editor_get_selection(SxEditor *self);
const guint32 *sx_editor_get_selected_ids(SxEditor *self);
gboolean sx_editor_is_selected(SxEditor *self, gsize row);

void sx_editor_select(SxEditor *self, SxRows rows);
void sx_editor_select_range(SxEditor *self, gsize first, gsize count);

/* Makes an edit of `data`, whose reference it takes; or if that is NULL, reports `error`. */
gboolean sx_editor_apply(SxEditor *self, const SxDataset *data, const GError *error,
                         gconstpointer gesture);

gboolean sx_editor_add(SxEditor *self, const SxPlanePoint *points, gsize count,
                       gconstpointer gesture);

/* Fits the view to all points if any of these rows may be out of it. */
void sx_editor_reveal(SxEditor *self, SxRows rows);
