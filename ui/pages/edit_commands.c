#include "engine/base/shared.h"
#include "ui/pages/commands.h"

#define NUDGE_PIXELS 8

static void select_all(GSimpleAction *action, GVariant *unused, gpointer canvas) {
  SxEditor *editor = sx_canvas_get_editor(canvas);
  sx_editor_select_range(editor, 0, sx_editor_get_data(editor)->n_rows);
}

static void select_none(GSimpleAction *action, GVariant *unused, gpointer canvas) {
  sx_editor_select_range(sx_canvas_get_editor(canvas), 0, 0);
}

static void select_next(GSimpleAction *action, GVariant *direction, gpointer canvas) {
  SxEditor *editor = sx_canvas_get_editor(canvas);
  gsize n_rows = sx_editor_get_data(editor)->n_rows;
  SxRows rows = sx_editor_get_selection(editor);
  gsize row = 0;
  if (g_variant_get_int32(direction) > 0)
    row = rows.count > 0 ? rows.indices[rows.count - 1] + 1 : 0;
  else
    row = n_rows - 1 + (rows.count > 0 ? rows.indices[0] : 0);
  sx_editor_select_range(editor, row % n_rows, 1);
}

/* Selected, so that the arrow keys can carry it to its place. */
static void add_point(GSimpleAction *action, GVariant *unused, gpointer canvas) {
  SxEditor *editor = sx_canvas_get_editor(canvas);
  SxPlanePoint point = sx_canvas_point_at(canvas, sx_canvas_get_centre(canvas));
  if (sx_editor_add(editor, &point, 1, NULL))
    sx_editor_select_range(editor, sx_editor_get_data(editor)->n_rows - 1, 1);
}

static void nudge(GSimpleAction *action, GVariant *direction, gpointer canvas) {
  SxEditor *editor = sx_canvas_get_editor(canvas);
  const SxViewport *viewport = sx_player_get_viewport(sx_canvas_get_player(canvas));
  const SxDataset *data = sx_editor_get_data(editor);
  SxRows rows = sx_editor_get_selection(editor);
  int right = 0, up = 0;
  g_variant_get(direction, "(ii)", &right, &up);

  gsize anchor = rows.indices[0];
  SxPlanePoint from = {sx_dataset_feature(data, 0)[anchor], sx_dataset_feature(data, 1)[anchor]};
  SxPixel pixel = sx_place_of_row(viewport, data, anchor);
  pixel.column += right * NUDGE_PIXELS;
  pixel.line -= up * NUDGE_PIXELS;
  if (sx_editor_get_snap(editor)) {

    pixel.column =
        sx_viewport_to_column(viewport, from.x + right * sx_place_step(viewport, 0, TRUE));
    pixel.line = sx_viewport_to_line(viewport, from.y + up * sx_place_step(viewport, 1, TRUE));
  }
  SxPlanePoint to = sx_canvas_point_at(canvas, pixel);
  /* The selection itself is the gesture: moving other points is another undo step. */
  sx_editor_apply(editor,
                  sx_dataset_move(data, rows, anchor, right ? to.x : from.x, up ? to.y : from.y),
                  NULL, rows.indices);
}

static void delete_selection(GSimpleAction *action, GVariant *unused, gpointer canvas) {
  SxEditor *editor = sx_canvas_get_editor(canvas);
  sx_editor_apply(editor,
                  sx_dataset_remove(sx_editor_get_data(editor), sx_editor_get_selection(editor)),
                  NULL, NULL);
}

/* To the given class, or with −1 to the class in hand. */
static void relabel(GSimpleAction *action, GVariant *number, gpointer canvas) {
  SxEditor *editor = sx_canvas_get_editor(canvas);
  int given = g_variant_get_int32(number);
  guint label = given < 0 ? sx_editor_get_label(editor) : MIN((guint)given, SX_MAX_CLASSES - 1);
  sx_autoshared const SxDataset *named =
      sx_dataset_grow_classes(sx_editor_get_data(editor), label + 1);
  sx_editor_apply(editor, sx_dataset_relabel(named, sx_editor_get_selection(editor), label), NULL,
                  NULL);
}

static gboolean selection_is_test(SxEditor *editor) {
  SxRows rows = sx_editor_get_selection(editor);
  for (gsize i = 0; i < rows.count; i++)
    if (!sx_editor_get_data(editor)->is_test[rows.indices[i]])
      return FALSE;
  return rows.count > 0;
}

static void toggle_test(GSimpleAction *action, GVariant *unused, gpointer canvas) {
  SxEditor *editor = sx_canvas_get_editor(canvas);
  sx_editor_apply(editor,
                  sx_dataset_set_test(sx_editor_get_data(editor), sx_editor_get_selection(editor),
                                      !selection_is_test(editor)),
                  NULL, NULL);
}

static void clear_canvas(GSimpleAction *action, GVariant *unused, gpointer canvas) {
  SxSession *session = sx_editor_get_session(sx_canvas_get_editor(canvas));
  const SxScene *old = sx_session_get_scene(session);
  sx_autoshared const SxDataset *data = sx_dataset_from_plane(NULL, 0, 2, NULL);
  sx_autoshared const SxSettings *settings = sx_settings_suggest(&old->runs[0]->params, data, TRUE);
  sx_autoshared SxScene *scene = sx_scene_new(data, &settings->params, TRUE);
  scene->view.show = old->view.show;
  sx_session_replace(session, scene, NULL);
}

static void update_actions(GActionMap *actions, SxEditor *editor) {
  static const char *const on_selection[] = {"delete", "relabel", "test", "nudge", "select-none"};
  static const char *const on_points[] = {"select-all", "select-next", "clear"};
  for (gsize i = 0; i < G_N_ELEMENTS(on_selection); i++)
    sx_enable_action(actions, on_selection[i], sx_editor_get_selection(editor).count > 0);
  for (gsize i = 0; i < G_N_ELEMENTS(on_points); i++)
    sx_enable_action(actions, on_points[i], sx_editor_get_data(editor)->n_rows > 0);
  g_simple_action_set_state(G_SIMPLE_ACTION(g_action_map_lookup_action(actions, "test")),
                            g_variant_new_boolean(selection_is_test(editor)));
}

void sx_add_edit_commands(GActionMap *actions, SxCanvas *canvas) {
  static const GActionEntry entries[] = {
      {"select-all", select_all},        {"select-none", select_none},
      {"select-next", select_next, "i"}, {"add-point", add_point},
      {"nudge", nudge, "(ii)"},          {"delete", delete_selection},
      {"relabel", relabel, "i"},         {"test", toggle_test, NULL, "false"},
      {"clear", clear_canvas},
  };
  SxEditor *editor = sx_canvas_get_editor(canvas);
  g_action_map_add_action_entries(actions, entries, G_N_ELEMENTS(entries), canvas);
  sx_add_property_action(actions, "tool", editor, "tool");
  sx_add_property_action(actions, "label", editor, "label");
  sx_add_property_action(actions, "snap", editor, "snap");
  sx_add_property_action(actions, "ghost", editor, "ghost");
  g_signal_connect_object(editor, "changed", G_CALLBACK(update_actions), actions,
                          G_CONNECT_SWAPPED);
  update_actions(actions, editor);
}
