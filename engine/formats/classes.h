/* Collects the classes in a column. Cells that differ only in spacing, in Unicode form or in how
 * they spell one number are one class. */
#pragma once

#include "engine/data/dataset.h"
#include "engine/formats/notes.h"

#define SX_NO_LABEL (-1)
#define SX_TOO_MANY_CLASSES (-2)

typedef struct SxClasses SxClasses;

/* With `decimal_commas`, "1,5" is the class 1.5. */
SxClasses *sx_classes_new(gboolean decimal_commas);
void sx_classes_free(SxClasses *classes);

/* The cell's class, numbered in order of appearance, or one of the two values above. */
int sx_classes_add(SxClasses *classes, const char *cell);

guint sx_classes_count(const SxClasses *classes);

/* The shortest of its spellings, so that the order of rows does not matter. */
const char *sx_classes_name(const SxClasses *classes, guint label);

/* Which of `names` (NULL-terminated) is the same class as `name`, or −1. */
int sx_classes_match(const char *const *names, const char *name);

/* Returns the sorted names, shared, and sets ranks[label] to where each class went. */
const char *const *sx_classes_sort(const SxClasses *classes, guint8 *ranks);

/* Points out names that differ only in letter case or in having spaces. */
void sx_classes_note_twins(const char *const *names, SxNotes *notes);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(SxClasses, sx_classes_free)
