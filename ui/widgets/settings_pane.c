#include "ui/widgets/settings_pane.h"

#include "engine/base/shared.h"
#include "engine/learners/learner.h"
#include "ui/widgets/data_pane.h"
#include "ui/widgets/param_row.h"

#include <glib/gi18n-lib.h>
#include <math.h>

struct _SxSettingsPane {
  GtkBox parent;
  GtkBox *basic, *advanced, *marks;
  SxDataPane *data_pane;
  SxSession *session;
  guint n_rows;
  SxParamRow *rows[SX_MAX_PARAMS];
};

G_DEFINE_FINAL_TYPE(SxSettingsPane, sx_settings_pane, GTK_TYPE_BOX)

/* A learner that was just chosen should learn, though the class sizes rule out its last value. */
static void keep_within_limits(SxParams *params, const SxDataset *data) {
  SxParamList list = sx_settings_list(params, 2);
  for (guint i = 0; i < list.count; i++) {
    const SxParamSpec *spec = list.specs[i];
    double limit = spec->limit_for_classes ? sx_settings_find_limit(spec, data) : INFINITY;
    if (sx_params_get(params, spec) > limit)
      sx_params_set(params, spec, limit / 2);
  }
}

static void on_edited(SxParamRow *row, double value, gboolean is_sliding, SxSettingsPane *self) {
  const SxScene *scene = sx_session_get_scene(self->session);
  const SxParamSpec *spec = sx_param_row_get_spec(row);
  SxParams params = scene->runs[0]->params;
  sx_params_set(&params, spec, value);
  sx_settings_reconcile(&params);
  if (spec == &sx_learner_param)
    keep_within_limits(&params, scene->data);
  /* Another scaling means other units, in which the old γ is meaningless. */
  sx_autoshared const SxSettings *settings =
      spec == &sx_scale_param ? sx_settings_suggest(&params, scene->data, scene->drawn)
                              : sx_settings_new(&params, scene->runs[0]->scaling);
  sx_session_edit_settings(self->session, settings, is_sliding ? row : NULL);
}

static guint count_trained_classes(const SxDataset *data) {
  guint64 present = 0;
  for (gsize row = 0; row < data->n_rows; row++)
    present |= (guint64)!data->is_test[row] << data->labels[row];
  return __builtin_popcountll(present);
}

static gboolean is_offered(const SxParamList *in_force, const SxParamSpec *spec, guint n_classes) {
  if ((spec->kind == SX_PARAM_CHOICE && !spec->choices[1]) ||
      (spec->flags & SX_PARAM_NEEDS_TWO_CLASSES && n_classes > 2))
    return FALSE;
  return sx_param_list_find(in_force, spec->id) == spec;
}

static guint32 find_offered(const SxParams *params, const SxParamSpec *spec) {
  guint32 offered = 0;
  for (guint choice = 0; spec->choices[choice]; choice++)
    offered |= (guint32)sx_settings_offer(params, spec, choice) << choice;
  return offered;
}

/* Learners share rows, and each lists them in an order of its own. */
static void arrange_rows(SxSettingsPane *self, const SxParamList *in_force) {
  GtkWidget *previous = NULL;
  for (guint place = 0; place < in_force->count; place++)
    for (guint i = 0; i < self->n_rows; i++) {
      const SxParamSpec *spec = sx_param_row_get_spec(self->rows[i]);
      if (spec != in_force->specs[place] || spec->flags & SX_PARAM_ADVANCED)
        continue;
      if (gtk_widget_get_prev_sibling(GTK_WIDGET(self->rows[i])) != previous)
        gtk_box_reorder_child_after(self->basic, GTK_WIDGET(self->rows[i]), previous);
      previous = GTK_WIDGET(self->rows[i]);
    }
}

static void on_session_changed(SxSettingsPane *self, SxChange change) {
  if (change == SX_CHANGE_VIEW || change == SX_CHANGE_SAVED)
    return;
  const SxScene *scene = sx_session_get_scene(self->session);
  const SxParams *params = &scene->runs[0]->params;
  guint n_classes = scene->data->n_classes > 2 ? count_trained_classes(scene->data) : 2;
  SxParamList in_force = sx_settings_list(params, n_classes);
  for (guint i = 0; i < self->n_rows; i++) {
    const SxParamSpec *spec = sx_param_row_get_spec(self->rows[i]);
    sx_param_row_set_value(self->rows[i], sx_params_get(params, spec));
    if (spec->kind == SX_PARAM_CHOICE)
      sx_param_row_set_offered(self->rows[i], find_offered(params, spec));
    if (spec->limit_for_classes && is_offered(&in_force, spec, n_classes))
      sx_param_row_set_limit(self->rows[i], sx_settings_find_limit(spec, scene->data));
    gtk_widget_set_visible(GTK_WIDGET(self->rows[i]), is_offered(&in_force, spec, n_classes));
    if (change == SX_CHANGE_FRESH)
      sx_param_row_recentre(self->rows[i]);
  }
  arrange_rows(self, &in_force);
}

static void sx_settings_pane_finalize(GObject *object) {
  g_clear_object(&SX_SETTINGS_PANE(object)->session);
  G_OBJECT_CLASS(sx_settings_pane_parent_class)->finalize(object);
}

static void sx_settings_pane_class_init(SxSettingsPaneClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->finalize = sx_settings_pane_finalize;
  g_type_ensure(SX_TYPE_DATA_PANE);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              SX_RESOURCES "/widgets/settings_pane.ui");
  gtk_widget_class_bind_template_child(widget_class, SxSettingsPane, basic);
  gtk_widget_class_bind_template_child(widget_class, SxSettingsPane, advanced);
  gtk_widget_class_bind_template_child(widget_class, SxSettingsPane, marks);
  gtk_widget_class_bind_template_child(widget_class, SxSettingsPane, data_pane);
}

static void sx_settings_pane_init(SxSettingsPane *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  for (const SxDescriptor *mark = sx_show_marks; mark->id; mark++) {
    g_autofree char *action = g_strconcat("win.show-", mark->id, NULL);
    gtk_box_append(self->marks, g_object_new(GTK_TYPE_CHECK_BUTTON, "label", _(mark->title),
                                             "action-name", action, NULL));
  }
}

void sx_settings_pane_bind(SxSettingsPane *self, SxSession *session) {
  self->session = g_object_ref(session);
  SxParamList all = sx_settings_list_all();
  for (guint i = 0; i < all.count; i++) {
    SxParamRow *row = self->rows[self->n_rows++] = sx_param_row_new(all.specs[i]);
    g_signal_connect(row, "edited", G_CALLBACK(on_edited), self);
    g_signal_connect_swapped(row, "slide-began", G_CALLBACK(sx_session_end_gesture), session);
    gtk_box_append(all.specs[i]->flags & SX_PARAM_ADVANCED ? self->advanced : self->basic,
                   GTK_WIDGET(row));
  }
  sx_data_pane_bind(self->data_pane, session);
  g_signal_connect_object(session, "changed", G_CALLBACK(on_session_changed), self,
                          G_CONNECT_SWAPPED);
  on_session_changed(self, SX_CHANGE_FRESH);
}
