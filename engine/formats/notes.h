/* What an import has to tell, in bounded memory: rows left out for one reason share a note. */
#pragma once

#include <glib.h>

typedef struct SxNotes SxNotes;

SxNotes *sx_notes_new(void);
void sx_notes_free(SxNotes *notes);

void sx_notes_add(SxNotes *notes, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* `reason` is a clause: "no label". Lines come in ascending order. */
void sx_notes_leave_out(SxNotes *notes, gsize line, const char *reason);

/* A shared, NULL-terminated array of sentences. */
const char *const *sx_notes_list(const SxNotes *notes);

/* "“a”, “b”, “c”", cut short where there are many. The caller frees it. */
char *sx_notes_quote_names(const GPtrArray *names);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(SxNotes, sx_notes_free)
