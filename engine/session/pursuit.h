/* A runner's work, one short turn at a time, with no threads in sight. Private to the session. */
#pragma once

#include "engine/session/runner.h"

typedef struct SxPursuit SxPursuit;

typedef enum {
  SX_TURN_NONE,    /* nothing left to do */
  SX_TURN_LATER,   /* on the owner's next frame */
  SX_TURN_IF_IDLE, /* when no thread has anything better to do */
  SX_TURN_NOW,
} SxNextTurn;

SxPursuit *sx_pursuit_new(SxPool *pool, SxPainter painter, SxTask *task);
void sx_pursuit_free(SxPursuit *pursuit);

/* Sets `delivery` to a new reference when there is something new to show. */
SxNextTurn sx_pursuit_turn(SxPursuit *pursuit, const SxRequest *request,
                           const SxDelivery **delivery);

/* Makes `kept` a copy of `request` that owns its references; a zeroed request releases them. */
void sx_request_keep(SxRequest *kept, const SxRequest *request);
