#include "ui/widgets/recipe_box.h"

#include "engine/base/shared.h"
#include "engine/document/example.h"
#include "ui/widgets/param_row.h"

#include <glib/gi18n-lib.h>

static const SxParamSpec size_param = {
    .id = "size",
    .label = N_("Points"),
    .kind = SX_PARAM_INTEGER,
    .flags = SX_PARAM_LOGARITHMIC,
    .fallback = 100,
    .minimum = 2,
    .maximum = SX_MAX_ROWS,
    .slider_minimum = 10,
    .slider_maximum = 100000,
};

static const SxParamSpec noise_param = {
    .id = "noise",
    .label = N_("Noise"),
    .help = N_("The standard deviation of the scatter"),
    .maximum = 1000,
    .slider_maximum = 1.5,
};

static const SxParamSpec seed_param = {
    .id = "seed",
    .label = N_("Seed"),
    .help = N_("The same seed gives the same points"),
    .kind = SX_PARAM_INTEGER,
    .fallback = 1,
    .maximum = G_MAXUINT32,
};

struct _SxRecipeBox {
  GtkBox parent;
  SxSession *session;
  SxParamRow *size, *noise, *seed;
};

G_DEFINE_FINAL_TYPE(SxRecipeBox, sx_recipe_box, GTK_TYPE_BOX)

/* The learner's settings stay, since watching them cope with more noise is the point. */
static void regenerate(SxRecipeBox *self, const SxRecipe *recipe, gconstpointer gesture) {
  const SxScene *old = sx_session_get_scene(self->session);
  sx_autoshared SxScene *scene = sx_scene_copy(old);
  scene->recipe = *recipe;
  sx_shared_take(&scene->data, sx_recipe_generate(recipe));
  sx_shared_take(&scene->runs[0], sx_settings_renew(old->runs[0], old->data, scene->data, TRUE));
  scene->view.bounds = sx_bounds_around(scene->data);
  sx_session_replace(self->session, scene, gesture);
}

static void on_edited(SxParamRow *row, double value, gboolean is_sliding, SxRecipeBox *self) {
  SxRecipe recipe = sx_session_get_scene(self->session)->recipe;
  if (!recipe.example)
    return;
  if (row == self->size)
    recipe.size = (gsize)value;
  else if (row == self->noise)
    recipe.noise = value;
  else
    recipe.seed = (guint32)value;
  regenerate(self, &recipe, is_sliding ? row : NULL);
}

static void on_draw_again(SxRecipeBox *self) {
  SxRecipe recipe = sx_session_get_scene(self->session)->recipe;
  recipe.seed++;
  regenerate(self, &recipe, NULL);
}

static void on_session_changed(SxRecipeBox *self) {
  const SxRecipe *recipe = &sx_session_get_scene(self->session)->recipe;
  gboolean is_generated = recipe->example && !sx_example_find(recipe->example)->fixed;
  gtk_widget_set_sensitive(GTK_WIDGET(self), is_generated);
  if (!is_generated)
    return;
  sx_param_row_set_value(self->size, (double)recipe->size);
  sx_param_row_set_value(self->noise, recipe->noise);
  sx_param_row_set_value(self->seed, recipe->seed);
}

static void sx_recipe_box_finalize(GObject *object) {
  g_clear_object(&SX_RECIPE_BOX(object)->session);
  G_OBJECT_CLASS(sx_recipe_box_parent_class)->finalize(object);
}

static void sx_recipe_box_class_init(SxRecipeBoxClass *class) {
  G_OBJECT_CLASS(class)->finalize = sx_recipe_box_finalize;
}

static void sx_recipe_box_init(SxRecipeBox *self) {
  gtk_orientable_set_orientation(GTK_ORIENTABLE(self), GTK_ORIENTATION_VERTICAL);
  gtk_widget_add_css_class(GTK_WIDGET(self), "rows");
}

static SxParamRow *add_row(SxRecipeBox *self, const SxParamSpec *spec) {
  SxParamRow *row = sx_param_row_new(spec);
  g_signal_connect(row, "edited", G_CALLBACK(on_edited), self);
  g_signal_connect_swapped(row, "slide-began", G_CALLBACK(sx_session_end_gesture), self->session);
  gtk_box_append(GTK_BOX(self), GTK_WIDGET(row));
  return row;
}

void sx_recipe_box_bind(SxRecipeBox *self, SxSession *session) {
  self->session = g_object_ref(session);
  self->size = add_row(self, &size_param);
  self->noise = add_row(self, &noise_param);
  self->seed = add_row(self, &seed_param);
  GtkWidget *again = gtk_button_new_with_label(_("Draw Again"));
  g_signal_connect_swapped(again, "clicked", G_CALLBACK(on_draw_again), self);
  gtk_box_append(GTK_BOX(self), again);
  g_signal_connect_object(session, "changed", G_CALLBACK(on_session_changed), self,
                          G_CONNECT_SWAPPED);
  on_session_changed(self);
}
