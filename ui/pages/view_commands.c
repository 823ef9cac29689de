#include "engine/base/shared.h"
#include "ui/pages/commands.h"

#include <math.h>

#define ZOOM_STEP 1.4
#define PAN_PIXELS 60

static SxSession *session_of(SxCanvas *canvas) {
  return sx_editor_get_session(sx_canvas_get_editor(canvas));
}

static void zoom(GSimpleAction *action, GVariant *direction, gpointer canvas) {
  sx_session_set_bounds(session_of(canvas),
                        sx_place_zoom(sx_player_get_viewport(sx_canvas_get_player(canvas)),
                                      pow(ZOOM_STEP, g_variant_get_int32(direction)),
                                      sx_canvas_get_centre(canvas)));
}

static void pan(GSimpleAction *action, GVariant *direction, gpointer canvas) {
  int right = 0, up = 0;
  g_variant_get(direction, "(ii)", &right, &up);
  sx_session_set_bounds(session_of(canvas),
                        sx_place_pan(sx_player_get_viewport(sx_canvas_get_player(canvas)),
                                     -right * PAN_PIXELS, up * PAN_PIXELS));
}

static void fit(GSimpleAction *action, GVariant *unused, gpointer canvas) {
  SxSession *session = session_of(canvas);
  sx_session_set_bounds(session, sx_bounds_around(sx_session_get_scene(session)->data));
}

static void play(GSimpleAction *action, GVariant *unused, gpointer canvas) {
  sx_player_toggle(sx_canvas_get_player(canvas));
}

static void step(GSimpleAction *action, GVariant *direction, gpointer canvas) {
  sx_player_step(sx_canvas_get_player(canvas), g_variant_get_int32(direction) > 0 ? 1 : -1);
}

static void restart(GSimpleAction *action, GVariant *unused, gpointer canvas) {
  sx_player_seek(sx_canvas_get_player(canvas), 0);
}

static void finish(GSimpleAction *action, GVariant *unused, gpointer canvas) {
  sx_player_seek(sx_canvas_get_player(canvas), SX_LIVE);
}

static char *mark_action(guint index) {
  return g_strconcat("show-", sx_show_marks[index].id, NULL);
}

static void toggle_mark(GSimpleAction *action, GVariant *unused, SxSession *session) {
  sx_autoshared SxScene *scene = sx_scene_copy(sx_session_get_scene(session));
  for (guint i = 0; sx_show_marks[i].id; i++) {
    g_autofree char *name = mark_action(i);
    if (g_str_equal(name, g_action_get_name(G_ACTION(action))))
      scene->view.show ^= 1U << i;
  }
  sx_session_edit(session, scene, NULL);
}

static void update_marks(GActionMap *actions, SxChange change, SxSession *session) {
  for (guint i = 0; sx_show_marks[i].id; i++) {
    g_autofree char *name = mark_action(i);
    gboolean is_shown = (sx_session_get_scene(session)->view.show >> i & 1) != 0;
    g_simple_action_set_state(G_SIMPLE_ACTION(g_action_map_lookup_action(actions, name)),
                              g_variant_new_boolean(is_shown));
  }
}

static void update_playback(GActionMap *actions, SxPlayer *player) {
  static const char *const names[] = {"play", "step", "restart", "finish"};
  const SxResult *result = sx_player_get_result(player);
  for (gsize i = 0; i < G_N_ELEMENTS(names); i++)
    sx_enable_action(actions, names[i], result && result->model);
}

void sx_add_view_commands(GActionMap *actions, SxCanvas *canvas) {
  static const GActionEntry entries[] = {
      {"zoom", zoom, "i"}, {"pan", pan, "(ii)"}, {"fit", fit},       {"play", play},
      {"step", step, "i"}, {"restart", restart}, {"finish", finish},
  };
  g_action_map_add_action_entries(actions, entries, G_N_ELEMENTS(entries), canvas);

  SxSession *session = session_of(canvas);
  for (guint i = 0; sx_show_marks[i].id; i++) {
    g_autofree char *name = mark_action(i);
    g_autoptr(GSimpleAction) action =
        g_simple_action_new_stateful(name, NULL, g_variant_new_boolean(FALSE));
    g_signal_connect(action, "activate", G_CALLBACK(toggle_mark), session);
    g_action_map_add_action(actions, G_ACTION(action));
  }
  g_signal_connect_object(session, "changed", G_CALLBACK(update_marks), actions, G_CONNECT_SWAPPED);
  update_marks(actions, SX_CHANGE_FRESH, session);

  SxPlayer *player = sx_canvas_get_player(canvas);
  g_signal_connect_object(player, "changed", G_CALLBACK(update_playback), actions,
                          G_CONNECT_SWAPPED);
  update_playback(actions, player);
}
