#include "ui/widgets/inside_pane.h"

#include "ui/text/mathematics.h"
#include "ui/widgets/chart_view.h"

struct _SxInsidePane {
  GtkBox parent;
  GtkLabel *mathematics;
  GtkWidget *mathematics_section, *diagram_section, *chart_section, *nothing;
  GtkBox *diagrams, *charts;
  SxPlayer *player;
};

G_DEFINE_FINAL_TYPE(SxInsidePane, sx_inside_pane, GTK_TYPE_BOX)

/* It takes a pass over the points, so only while it is open. */
static void show_mathematics(SxInsidePane *self) {
  const SxResult *result = sx_player_get_result(self->player);
  if (!result || !result->scores || !gtk_widget_get_mapped(GTK_WIDGET(self->mathematics)))
    return;
  g_autoptr(GArray) statements = sx_text_mathematics(result);
  g_autoptr(GString) markup = g_string_new(NULL);
  for (guint i = 0; i < statements->len; i++) {
    const SxFigure *statement = &g_array_index(statements, SxFigure, i);
    g_autofree char *paragraph = g_markup_printf_escaped(
        "%s<small><b>%s</b></small>\n%s", i > 0 ? "\n\n" : "", statement->name, statement->value);
    g_string_append(markup, paragraph);
  }
  gtk_label_set_markup(self->mathematics, markup->str);
}

static gboolean shows_any(GtkBox *box) {
  GtkWidget *child = gtk_widget_get_first_child(GTK_WIDGET(box));
  while (child && !gtk_widget_get_visible(child))
    child = gtk_widget_get_next_sibling(child);
  return child != NULL;
}

static void on_player_changed(SxInsidePane *self) {
  const SxResult *result = sx_player_get_result(self->player);
  gboolean has_mathematics = result && result->scores;
  gtk_widget_set_visible(self->mathematics_section, has_mathematics);
  gtk_widget_set_visible(self->diagram_section, shows_any(self->diagrams));
  gtk_widget_set_visible(self->chart_section, shows_any(self->charts));
  gtk_widget_set_visible(self->nothing, !has_mathematics && !shows_any(self->charts));
  show_mathematics(self);
}

static void sx_inside_pane_class_init(SxInsidePaneClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  gtk_widget_class_set_template_from_resource(widget_class, SX_RESOURCES "/widgets/inside_pane.ui");
  gtk_widget_class_bind_template_child(widget_class, SxInsidePane, mathematics);
  gtk_widget_class_bind_template_child(widget_class, SxInsidePane, mathematics_section);
  gtk_widget_class_bind_template_child(widget_class, SxInsidePane, diagram_section);
  gtk_widget_class_bind_template_child(widget_class, SxInsidePane, chart_section);
  gtk_widget_class_bind_template_child(widget_class, SxInsidePane, nothing);
  gtk_widget_class_bind_template_child(widget_class, SxInsidePane, diagrams);
  gtk_widget_class_bind_template_child(widget_class, SxInsidePane, charts);
  gtk_widget_class_bind_template_callback(widget_class, show_mathematics);
}

static void sx_inside_pane_init(SxInsidePane *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}

void sx_inside_pane_bind(SxInsidePane *self, SxPlayer *player, SxEditor *editor) {
  self->player = player;
  for (const SxChart *const *chart = sx_diagrams; *chart; chart++)
    gtk_box_append(self->diagrams, sx_chart_view_new(chart, 1, player, editor));
  for (const SxChart *const *chart = sx_step_charts; *chart; chart++)
    gtk_box_append(self->charts, sx_chart_view_new(chart, 1, player, NULL));
  g_signal_connect_object(player, "changed", G_CALLBACK(on_player_changed), self,
                          G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}
