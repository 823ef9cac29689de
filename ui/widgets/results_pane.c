#include "ui/widgets/results_pane.h"

#include "ui/text/figures.h"
#include "ui/text/summary.h"
#include "ui/widgets/chart_view.h"

#include <glib/gi18n-lib.h>

struct _SxResultsPane {
  GtkBox parent;
  GtkLabel *status, *equation, *notices, *point_title, *kkt_case;
  GtkGrid *figures, *point_figures;
  GtkWidget *point, *ghost;
  SxPlayer *player;
};

G_DEFINE_FINAL_TYPE(SxResultsPane, sx_results_pane, GTK_TYPE_BOX)

static void set_text(GtkLabel *label, const char *text) {
  gtk_widget_set_visible(GTK_WIDGET(label), text && *text);
  if (text && !g_str_equal(text, gtk_label_get_text(label)))
    gtk_label_set_text(label, text);
}

/* Values are inscriptions, which change on every frame of a drag without a new layout. */
static void fill_grid(GtkGrid *grid, const GArray *figures) {
  for (int row = 0; row < (int)figures->len || gtk_grid_get_child_at(grid, 0, row); row++) {
    if (!gtk_grid_get_child_at(grid, 0, row)) {
      gtk_grid_attach(grid,
                      g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END,
                                   "css-classes", (const char *[]){"figure-name", NULL}, NULL),
                      0, row, 1, 1);
      gtk_grid_attach(grid,
                      g_object_new(GTK_TYPE_INSCRIPTION, "xalign", 1.0, "hexpand", TRUE,
                                   "min-chars", 6, "text-overflow",
                                   GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_END, "css-classes",
                                   (const char *[]){"numeric", NULL}, NULL),
                      1, row, 1, 1);
    }
    const SxFigure *figure =
        row < (int)figures->len ? &g_array_index(figures, SxFigure, row) : NULL;
    GtkWidget *name = gtk_grid_get_child_at(grid, 0, row),
              *value = gtk_grid_get_child_at(grid, 1, row);
    set_text(GTK_LABEL(name), figure ? figure->name : NULL);
    gtk_widget_set_visible(value, figure != NULL);
    if (!figure)
      continue;
    gtk_inscription_set_text(GTK_INSCRIPTION(value), figure->value);
    gtk_widget_set_tooltip_text(name, figure->help);
  }
}

static void show_status(SxResultsPane *self, const SxResult *result) {
  SxStatus status = result->snapshot ? result->snapshot->status : SX_STATUS_RUNNING;
  gboolean is_paused =
      result->snapshot && status == SX_STATUS_RUNNING && sx_player_is_paused(self->player);
  set_text(self->status, is_paused ? _("Paused") : sx_text_status(result));
  const char *mood = result->outcome == SX_OUTCOME_FAILED ? "error"
                     : status == SX_STATUS_CONVERGED      ? "success"
                     : status == SX_STATUS_RUNNING        ? "dim-label"
                                                          : "warning";
  if (!gtk_widget_has_css_class(GTK_WIDGET(self->status), mood))
    gtk_widget_set_css_classes(GTK_WIDGET(self->status), (const char *[]){"title-3", mood, NULL});

  g_auto(GStrv) sentences = sx_text_notices(result);
  g_autofree char *notices =
      result->model ? g_strjoinv("\n\n", sentences) : sx_text_obstacle(result);
  set_text(self->notices, notices);
}

static void show_point(SxResultsPane *self, const SxResult *result, const SxPlotStyle *style) {
  gsize row =
      style->n_selected == 1 ? sx_dataset_find(result->data, style->selected[0]) : SX_NO_ROW;
  gtk_widget_set_visible(self->point, row != SX_NO_ROW || style->n_selected > 1);
  gtk_widget_set_visible(GTK_WIDGET(self->point_figures), row != SX_NO_ROW);
  g_autofree char *title =
      row == SX_NO_ROW
          ? g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u point selected", "%u points selected",
                                        style->n_selected),
                            (guint)style->n_selected)
          : g_strdup_printf(result->data->is_test[row] ? _("Test point %u") : _("Point %u"),
                            (guint)row + 1);
  set_text(self->point_title, title);
  set_text(self->kkt_case, row != SX_NO_ROW ? sx_text_kkt_case(result, row) : NULL);
  gtk_widget_set_visible(self->ghost,
                         row != SX_NO_ROW && result->model && !result->data->is_test[row]);
  if (row != SX_NO_ROW) {
    g_autoptr(GArray) figures = sx_text_point_figures(result, row);
    fill_grid(self->point_figures, figures);
  }
}

static void on_player_changed(SxResultsPane *self) {
  const SxDelivery *delivery = sx_player_get_delivery(self->player);
  if (!delivery)
    return;
  const SxResult *result = delivery->frame->result;
  const SxPicture *picture = delivery->picture;
  g_autoptr(GArray) figures = sx_text_figures(result);
  show_status(self, result);
  fill_grid(self->figures, figures);
  gtk_widget_set_visible(GTK_WIDGET(self->figures), figures->len > 0);
  set_text(self->equation, picture->equation);
  show_point(self, result, &picture->look->style);
}

static void sx_results_pane_class_init(SxResultsPaneClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              SX_RESOURCES "/widgets/results_pane.ui");
  gtk_widget_class_bind_template_child(widget_class, SxResultsPane, status);
  gtk_widget_class_bind_template_child(widget_class, SxResultsPane, figures);
  gtk_widget_class_bind_template_child(widget_class, SxResultsPane, equation);
  gtk_widget_class_bind_template_child(widget_class, SxResultsPane, notices);
  gtk_widget_class_bind_template_child(widget_class, SxResultsPane, point);
  gtk_widget_class_bind_template_child(widget_class, SxResultsPane, point_title);
  gtk_widget_class_bind_template_child(widget_class, SxResultsPane, point_figures);
  gtk_widget_class_bind_template_child(widget_class, SxResultsPane, kkt_case);
  gtk_widget_class_bind_template_child(widget_class, SxResultsPane, ghost);
}

static void sx_results_pane_init(SxResultsPane *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}

void sx_results_pane_bind(SxResultsPane *self, SxPlayer *player) {
  self->player = player;
  GtkWidget *chart = sx_chart_view_new(sx_headline_charts, G_MAXUINT, player, NULL);
  g_object_set(chart, "vexpand", TRUE, "valign", GTK_ALIGN_END, NULL);
  gtk_box_append(GTK_BOX(self), chart);
  g_signal_connect_object(player, "changed", G_CALLBACK(on_player_changed), self,
                          G_CONNECT_SWAPPED);
}
