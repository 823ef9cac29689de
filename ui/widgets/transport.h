/* Play, step and scrub, under a sentence about the step on screen. */
#pragma once

#include "ui/widgets/player.h"

#define SX_TYPE_TRANSPORT (sx_transport_get_type())
G_DECLARE_FINAL_TYPE(SxTransport, sx_transport, SX, TRANSPORT, GtkBox)

/* The player is borrowed, from a canvas in the same window. */
void sx_transport_bind(SxTransport *self, SxPlayer *player);
