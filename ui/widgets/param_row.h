/* The controls for one parameter, made from its spec: a menu, a check box, or an entry with a
 * slider. */
#pragma once

#include "engine/base/params.h"

#include <gtk/gtk.h>

#define SX_TYPE_PARAM_ROW (sx_param_row_get_type())
G_DECLARE_FINAL_TYPE(SxParamRow, sx_param_row, SX, PARAM_ROW, GtkBox)

/* Signals "edited" (value, whether it is part of a slide) with valid values only, and
 * "slide-began" when the slider is taken hold of. `spec` must outlive the row. */
SxParamRow *sx_param_row_new(const SxParamSpec *spec);

const SxParamSpec *sx_param_row_get_spec(SxParamRow *self);

/* Signals nothing. */
void sx_param_row_set_value(SxParamRow *self, double value);

/* A bit for each choice that its menu lists. The one in force is always there. */
void sx_param_row_set_offered(SxParamRow *self, guint32 offered);

/* Marks the part of the slider up to `limit` as usable, and stops it there. */
void sx_param_row_set_limit(SxParamRow *self, double limit);

/* Moves the slider's range to lie around the value, where that depends on the data's units. */
void sx_param_row_recentre(SxParamRow *self);
