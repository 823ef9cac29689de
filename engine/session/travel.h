/* The way from one answer to the next: real states of the watchable solver, spread over a fixed
 * time. Private to the session. */
#pragma once

#include "engine/pipeline/run.h"

typedef struct SxTravel SxTravel;

/* Takes over `run`. NULL where the way is too short to show. */
SxTravel *sx_travel_new(SxRun *run, gint64 longest);
void sx_travel_free(SxTravel *travel);

gboolean sx_travel_is_over(const SxTravel *travel);

/* The state that is due now, or NULL when it is still the one last returned. */
const SxResult *sx_travel_advance(SxTravel *travel, gint64 deadline);
