/* A stack of states, for undo or redo. Only the top one keeps its points whole. */
#pragma once

#include "engine/document/document.h"

typedef struct {
  const SxDocument *document;
  guint64 serial;        /* tells whether this is the state that was saved */
  gboolean changes_view; /* the step between this and the present brought a view of its own */
} SxState;

typedef struct SxHistory SxHistory;

SxHistory *sx_history_new(void);
void sx_history_free(SxHistory *history);
void sx_history_clear(SxHistory *history);
gboolean sx_history_is_empty(const SxHistory *history);

/* The reference to the document goes in and out with the state. */
void sx_history_push(SxHistory *history, SxState state);
SxState sx_history_pop(SxHistory *history);
