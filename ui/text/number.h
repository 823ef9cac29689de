/* Numbers for people: a real minus sign, powers of ten, no needless zeros, and a decimal point in
 * every locale, as in the formulas beside them. Callers free the strings. */
#pragma once

#include <glib.h>

/* "0.412", "−1250", "1.5×10⁻⁷", "∞" */
char *sx_text_number(double value, int significant_digits);

/* "97.5 %", never rounded up to 100 or down to 0. */
char *sx_text_percentage(gsize part, gsize whole);

/* "12 500" */
char *sx_text_count(guint64 count);

/* Reads what people type, and whatever sx_text_number() writes: "0,5", "1e-3", "1/13", "∞". */
gboolean sx_text_parse_number(const char *text, double *value);
