/* What the text of one cell means. Callers free the strings. */
#pragma once

#include <glib.h>

/* Reads a number as people and spreadsheets write it, with '.' or ',' as the `decimal` mark:
 * "−1.5e3", "1,250.00", "$ 12", "45%" (0.45). `value` may be NULL. */
gboolean sx_cell_number(const char *cell, char decimal, double *value);

gboolean sx_cell_is_number(const char *cell);

/* "Total", "Mean" and the like. */
gboolean sx_cell_suggests_summary(const char *cell);

/* Empty, "?" or some spelling of NA. */
gboolean sx_cell_lacks_label(const char *cell);

/* Those, and what could be a class but stands for no number: "-", "None", "inf". */
gboolean sx_cell_lacks_number(const char *cell);

/* A cell as a name: in NFC, with single spaces inside and none around, and unguarded. */
char *sx_cell_name(const char *cell);

/* A name as a cell that no spreadsheet runs as a formula and no reader takes for a gap. */
char *sx_cell_guard(const char *name);

/* The start of a cell, short enough for a message. */
char *sx_cell_excerpt(const char *cell);

gboolean sx_name_suggests_label(const char *name);
gboolean sx_name_suggests_remarks(const char *name);
gboolean sx_name_suggests_id(const char *name);
