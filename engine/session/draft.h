/* Keeps a session's unsaved work on the disk, so that it outlives a crash or a kill.
 * Main thread only; the writing happens on another. */
#pragma once

#include "engine/session/session.h"

#define SX_TYPE_DRAFT (sx_draft_get_type())
G_DECLARE_FINAL_TYPE(SxDraft, sx_draft, SX, DRAFT, GObject)

/* Signals "failed" (message) once for each run of failures. */
SxDraft *sx_draft_new(const char *folder);

/* The drafts in `folder` whose programs are gone, now claimed by this one. */
GPtrArray *sx_draft_claim_abandoned(const char *folder);

/* Of a claimed draft: where its document lies, and the file it was read from, or NULL. Borrowed. */
GFile *sx_draft_get_file(SxDraft *self);
GFile *sx_draft_get_origin(SxDraft *self);

/* From now on the draft exists exactly while the session has unsaved work. */
void sx_draft_follow(SxDraft *self, SxSession *session);

/* Brings the disk up to date at once. */
void sx_draft_flush(SxDraft *self);

/* Stops following and deletes the draft. Merely releasing it leaves it to be claimed. */
void sx_draft_discard(SxDraft *self);

/* Renames a draft that cannot be read, so that it is kept but not offered again. Returns the new
 * path. */
char *sx_draft_set_aside(SxDraft *self);
