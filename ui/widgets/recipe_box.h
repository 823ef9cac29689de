/* Size, noise and seed of the example on the canvas. Insensitive while there is none. */
#pragma once

#include "engine/session/session.h"

#include <gtk/gtk.h>

#define SX_TYPE_RECIPE_BOX (sx_recipe_box_get_type())
G_DECLARE_FINAL_TYPE(SxRecipeBox, sx_recipe_box, SX, RECIPE_BOX, GtkBox)

void sx_recipe_box_bind(SxRecipeBox *self, SxSession *session);
