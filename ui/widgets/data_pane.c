#include "ui/widgets/data_pane.h"

#include "engine/base/shared.h"
#include "engine/data/edit.h"
#include "ui/text/number.h"
#include "ui/widgets/param_row.h"

#include <glib/gi18n-lib.h>

static const SxParamSpec share_param = {
    .id = "test-share",
    .label = N_("Test share, %"),
    .help = N_("How much of each class a split sets aside"),
    .kind = SX_PARAM_INTEGER,
    .fallback = 30,
    .maximum = 99,
};

static const SxParamSpec seed_param = {
    .id = "split-seed",
    .label = N_("Seed"),
    .help = N_("The same seed gives the same split"),
    .kind = SX_PARAM_INTEGER,
    .fallback = 1,
    .maximum = G_MAXUINT32,
};

struct _SxDataPane {
  GtkBox parent;
  GtkLabel *census;
  GtkWidget *split, *unsplit;
  SxParamRow *seed_row;
  SxSession *session;
  double share;
  guint32 seed;
  const guint8 *counted; /* the flags that the census describes */
};

G_DEFINE_FINAL_TYPE(SxDataPane, sx_data_pane, GTK_TYPE_BOX)

/* Only training rows may shape the scaling and a suggested γ, so a split renews both. */
static void split(SxDataPane *self, double percent) {
  const SxScene *old = sx_session_get_scene(self->session);
  sx_autoshared SxScene *scene = sx_scene_copy(old);
  sx_shared_take(&scene->data, sx_dataset_split(old->data, percent / 100, self->seed));
  sx_shared_take(&scene->runs[0],
                 sx_settings_renew(old->runs[0], old->data, scene->data, old->drawn));
  scene->seed = self->seed;
  scene->recipe = (SxRecipe){0};
  sx_session_edit(self->session, scene, NULL);
}

static void on_split(SxDataPane *self) {
  split(self, self->share);
}

static void on_unsplit(SxDataPane *self) {
  split(self, 0);
}

static void on_suggest(SxDataPane *self) {
  const SxScene *scene = sx_session_get_scene(self->session);
  sx_autoshared const SxSettings *settings =
      sx_settings_suggest(&scene->runs[0]->params, scene->data, scene->drawn);
  sx_session_edit_settings(self->session, settings, NULL);
}

static void on_edited(SxParamRow *row, double value, gboolean is_sliding, SxDataPane *self) {
  if (row == self->seed_row)
    self->seed = (guint32)value;
  else
    self->share = value;
}

static void on_session_changed(SxDataPane *self, SxChange change) {
  const SxScene *scene = sx_session_get_scene(self->session);
  if (change == SX_CHANGE_FRESH) {
    self->seed = scene->seed;
    sx_param_row_set_value(self->seed_row, self->seed);
  }
  if (scene->data->is_test == self->counted)
    return;
  sx_shared_set(&self->counted, scene->data->is_test);
  gsize n_test = sx_dataset_count_test(scene->data);
  g_autofree char *train = sx_text_count(scene->data->n_rows - n_test),
                  *test = sx_text_count(n_test);
  g_autofree char *census = g_strdup_printf(_("Training: %s · Test: %s"), train, test);
  gtk_label_set_text(self->census, census);
  gtk_widget_set_sensitive(self->split, scene->data->n_rows > 0);
  gtk_widget_set_sensitive(self->unsplit, n_test > 0);
}

static void sx_data_pane_finalize(GObject *object) {
  g_clear_object(&SX_DATA_PANE(object)->session);
  sx_shared_unref(SX_DATA_PANE(object)->counted);
  G_OBJECT_CLASS(sx_data_pane_parent_class)->finalize(object);
}

static void sx_data_pane_class_init(SxDataPaneClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->finalize = sx_data_pane_finalize;
  gtk_widget_class_set_template_from_resource(widget_class, SX_RESOURCES "/widgets/data_pane.ui");
  gtk_widget_class_bind_template_child(widget_class, SxDataPane, census);
  gtk_widget_class_bind_template_child(widget_class, SxDataPane, split);
  gtk_widget_class_bind_template_child(widget_class, SxDataPane, unsplit);
  gtk_widget_class_bind_template_callback(widget_class, on_split);
  gtk_widget_class_bind_template_callback(widget_class, on_unsplit);
  gtk_widget_class_bind_template_callback(widget_class, on_suggest);
}

static SxParamRow *insert_row(SxDataPane *self, const SxParamSpec *spec) {
  SxParamRow *row = sx_param_row_new(spec);
  g_signal_connect(row, "edited", G_CALLBACK(on_edited), self);
  gtk_box_insert_child_after(GTK_BOX(self), GTK_WIDGET(row), GTK_WIDGET(self->census));
  return row;
}

static void sx_data_pane_init(SxDataPane *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  self->share = share_param.fallback;
  self->seed_row = insert_row(self, &seed_param);
  insert_row(self, &share_param);
}

void sx_data_pane_bind(SxDataPane *self, SxSession *session) {
  self->session = g_object_ref(session);
  g_signal_connect_object(session, "changed", G_CALLBACK(on_session_changed), self,
                          G_CONNECT_SWAPPED);
  on_session_changed(self, SX_CHANGE_FRESH);
}
