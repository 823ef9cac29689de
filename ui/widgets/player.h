/* Keeps one of a session's runs on screen: live after every edit, or replayed step by step. */
#pragma once

#include "engine/session/runner.h"
#include "engine/session/session.h"
#include "ui/widgets/picture.h"

#define SX_TYPE_PLAYER (sx_player_get_type())
G_DECLARE_FINAL_TYPE(SxPlayer, sx_player, SX, PLAYER, GObject)

typedef enum {
  SX_SPEED_SLOW,
  SX_SPEED_NORMAL,
  SX_SPEED_FAST,
  SX_SPEED_INSTANT, /* edits jump straight to their answer */
} SxSpeed;

/* Signals "changed" with each delivery, and when play starts or stops. Its "speed" property is an
 * SxSpeed. `clock` is the widget that owns it, whose frames pace it. */
SxPlayer *sx_player_new(SxSession *session, guint run, SxPool *pool, GtkWidget *clock);

/* Nothing is learned until there is a size to paint at. The scene supplies `show`. */
void sx_player_set_style(SxPlayer *self, const SxPlotStyle *style, int scale);
const SxPlotStyle *sx_player_get_style(SxPlayer *self);

/* As last requested; the picture follows a frame later. */
const SxViewport *sx_player_get_viewport(SxPlayer *self);

/* Borrowed; NULL before the first. Its picture is an SxPicture. */
const SxDelivery *sx_player_get_delivery(SxPlayer *self);
const SxResult *sx_player_get_result(SxPlayer *self);

/* Whether what is on screen answers the last request, with no more to come. */
gboolean sx_player_is_settled(SxPlayer *self);

/* Replaying, or in the middle of a long fit. */
gboolean sx_player_is_playing(SxPlayer *self);
gboolean sx_player_is_paused(SxPlayer *self);

/* Pauses or goes on; at the end, replays from step 0. */
void sx_player_toggle(SxPlayer *self);

/* To a step of the timeline, or with SX_LIVE to the answer. */
void sx_player_seek(SxPlayer *self, guint64 step);
void sx_player_step(SxPlayer *self, int direction);

/* As last requested. */
guint64 sx_player_get_step(SxPlayer *self);
