#include "ui/widgets/editor.h"

#include "engine/base/shared.h"

#include <stdlib.h>

struct _SxEditor {
  GObject parent;
  SxSession *session;
  SxTool tool;
  guint label;
  gboolean snap, ghost;

  gsize n_selected;
  const guint32 *selected_ids, *selected_rows;
  const guint32 *all_ids; /* those against which the rows were found */
};

G_DEFINE_FINAL_TYPE(SxEditor, sx_editor, G_TYPE_OBJECT)

enum {
  PROP_TOOL = 1,
  PROP_LABEL,
  PROP_SNAP,
  PROP_GHOST,
};

static void on_session_changed(SxEditor *self, SxChange change) {
  const SxDataset *data = sx_editor_get_data(self);
  if (change == SX_CHANGE_FRESH) {
    sx_editor_select_range(self, 0, 0);
    g_object_set(self, "label", 0, NULL);
    if (data->n_rows > 0)
      sx_editor_probe_row(self, 0);
  } else if (self->n_selected > 0 && data->ids != self->all_ids) {
    g_autofree guint32 *rows = g_new(guint32, self->n_selected);
    gsize count = 0;
    for (gsize i = 0; i < self->n_selected; i++) {
      gsize row = sx_dataset_find(data, self->selected_ids[i]);
      if (row != SX_NO_ROW)
        rows[count++] = row;
    }
    sx_editor_select(self, (SxRows){rows, count});
  }
  g_signal_emit_by_name(self, "changed");
}

static void sx_editor_get_property(GObject *object, guint id, GValue *value, GParamSpec *spec) {
  SxEditor *self = SX_EDITOR(object);
  if (id >= PROP_SNAP)
    g_value_set_boolean(value, id == PROP_SNAP ? self->snap : self->ghost);
  else
    g_value_set_int(value, (int)(id == PROP_TOOL ? self->tool : self->label));
}

static void sx_editor_set_property(GObject *object, guint id, const GValue *value,
                                   GParamSpec *spec) {
  SxEditor *self = SX_EDITOR(object);
  if (id == PROP_SNAP)
    self->snap = g_value_get_boolean(value);
  else if (id == PROP_GHOST)
    self->ghost = g_value_get_boolean(value);
  else if (id == PROP_TOOL)
    self->tool = g_value_get_int(value);
  else
    self->label = g_value_get_int(value);
}

static void sx_editor_finalize(GObject *object) {
  SxEditor *self = SX_EDITOR(object);
  g_object_unref(self->session);
  sx_shared_unref(self->selected_ids);
  sx_shared_unref(self->selected_rows);
  sx_shared_unref(self->all_ids);
  G_OBJECT_CLASS(sx_editor_parent_class)->finalize(object);
}

static void sx_editor_class_init(SxEditorClass *class) {
  GObjectClass *object_class = G_OBJECT_CLASS(class);
  object_class->get_property = sx_editor_get_property;
  object_class->set_property = sx_editor_set_property;
  object_class->finalize = sx_editor_finalize;
  g_object_class_install_property(
      object_class, PROP_TOOL,
      g_param_spec_int("tool", NULL, NULL, 0, SX_TOOL_SELECT, SX_TOOL_POINT, G_PARAM_READWRITE));
  g_object_class_install_property(
      object_class, PROP_LABEL,
      g_param_spec_int("label", NULL, NULL, 0, SX_MAX_CLASSES - 1, 0, G_PARAM_READWRITE));
  g_object_class_install_property(
      object_class, PROP_SNAP, g_param_spec_boolean("snap", NULL, NULL, FALSE, G_PARAM_READWRITE));
  g_object_class_install_property(
      object_class, PROP_GHOST,
      g_param_spec_boolean("ghost", NULL, NULL, FALSE, G_PARAM_READWRITE));
  g_signal_new("probed", SX_TYPE_EDITOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 2,
               G_TYPE_DOUBLE, G_TYPE_DOUBLE);
  g_signal_new("selection-changed", SX_TYPE_EDITOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
               G_TYPE_NONE, 0);
  g_signal_new("changed", SX_TYPE_EDITOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_signal_new("refused", SX_TYPE_EDITOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
               G_TYPE_STRING);
}

static void sx_editor_init(SxEditor *self) {
}

SxEditor *sx_editor_new(SxSession *session) {
  SxEditor *self = g_object_new(SX_TYPE_EDITOR, NULL);
  self->session = g_object_ref(session);
  g_signal_connect_object(session, "changed", G_CALLBACK(on_session_changed), self,
                          G_CONNECT_SWAPPED);
  return self;
}

SxSession *sx_editor_get_session(SxEditor *self) {
  return self->session;
}

const SxDataset *sx_editor_get_data(SxEditor *self) {
  return sx_session_get_scene(self->session)->data;
}

SxTool sx_editor_get_tool(SxEditor *self) {
  return self->tool;
}

guint sx_editor_get_label(SxEditor *self) {
  return self->label;
}

gboolean sx_editor_get_snap(SxEditor *self) {
  return self->snap;
}

gboolean sx_editor_get_ghost(SxEditor *self) {
  return self->ghost;
}

void sx_editor_probe(SxEditor *self, double x, double y) {
  g_signal_emit_by_name(self, "probed", x, y);
}

void sx_editor_probe_row(SxEditor *self, gsize row) {
  const SxDataset *data = sx_editor_get_data(self);
  sx_editor_probe(self, sx_dataset_feature(data, 0)[row], sx_dataset_feature(data, 1)[row]);
}

const SxDataset *sx_editor_dup_named_data(SxEditor *self) {
  return sx_dataset_grow_classes(sx_editor_get_data(self), MAX(self->label + 1, 2));
}

SxRows sx_editor_get_selection(SxEditor *self) {
  return (SxRows){self->selected_rows, self->n_selected};
}

const guint32 *sx_editor_get_selected_ids(SxEditor *self) {
  return self->selected_ids;
}

static int compare_rows(const void *one, const void *other) {
  return (int)*(const guint32 *)one - (int)*(const guint32 *)other;
}

gboolean sx_editor_is_selected(SxEditor *self, gsize row) {
  return self->n_selected > 0 && bsearch(&(guint32){row}, self->selected_rows, self->n_selected,
                                         sizeof(guint32), compare_rows) != NULL;
}

void sx_editor_select(SxEditor *self, SxRows rows) {
  if (rows.count == 0 && self->n_selected == 0)
    return;
  const SxDataset *data = sx_editor_get_data(self);
  guint32 *ids = sx_shared_array(guint32, rows.count);
  for (gsize i = 0; i < rows.count; i++)
    ids[i] = data->ids[rows.indices[i]];
  sx_shared_take(&self->selected_ids, ids);
  sx_shared_take(&self->selected_rows, sx_shared_copy(rows.indices, rows.count * sizeof *ids));
  sx_shared_set(&self->all_ids, data->ids);
  self->n_selected = rows.count;
  if (rows.count == 1)
    sx_editor_probe_row(self, rows.indices[0]);
  g_signal_emit_by_name(self, "selection-changed");
  g_signal_emit_by_name(self, "changed");
}

void sx_editor_select_range(SxEditor *self, gsize first, gsize count) {
  g_autofree guint32 *rows = g_new(guint32, count);
  for (gsize i = 0; i < count; i++)
    rows[i] = first + i;
  sx_editor_select(self, (SxRows){rows, count});
}

gboolean sx_editor_apply(SxEditor *self, const SxDataset *data, const GError *error,
                         gconstpointer gesture) {
  if (!data) {
    g_signal_emit_by_name(self, "refused", error->message);
    return FALSE;
  }
  sx_session_edit_data(self->session, data, gesture);
  sx_shared_unref(data);
  return TRUE;
}

gboolean sx_editor_add(SxEditor *self, const SxPlanePoint *points, gsize count,
                       gconstpointer gesture) {
  g_autoptr(GError) error = NULL;
  sx_autoshared const SxDataset *named = sx_editor_dup_named_data(self);
  const SxDataset *data = sx_dataset_add_points(named, points, count, &error);
  return sx_editor_apply(self, data, error, gesture);
}

void sx_editor_reveal(SxEditor *self, SxRows rows) {
  const SxScene *scene = sx_session_get_scene(self->session);
  const SxBounds *bounds = &scene->view.bounds;
  for (gsize i = 0; i < rows.count; i++) {
    double x = sx_dataset_feature(scene->data, 0)[rows.indices[i]];
    double y = sx_dataset_feature(scene->data, 1)[rows.indices[i]];
    if (x < bounds->x_min || x > bounds->x_max || y < bounds->y_min || y > bounds->y_max) {
      sx_session_set_bounds(self->session, sx_bounds_around(scene->data));
      return;
    }
  }
}
