#include "ui/pages/train_page.h"

#include "engine/base/shared.h"
#include "ui/pages/commands.h"
#include "ui/widgets/class_bar.h"
#include "ui/widgets/inside_pane.h"
#include "ui/widgets/points_table.h"
#include "ui/widgets/results_pane.h"
#include "ui/widgets/settings_pane.h"
#include "ui/widgets/steps_table.h"
#include "ui/widgets/transport.h"

struct _SxTrainPage {
  GtkBox parent;
  GtkWidget *left, *right;
  SxSettingsPane *settings;
  SxClassBar *class_bar;
  SxCanvas *canvas;
  SxTransport *transport;
  SxResultsPane *results;
  SxInsidePane *inside;
  SxPointsTable *table;
  SxStepsTable *steps;
  GMenu *context_menu, *classes_menu;
  const char *const *listed_classes;
};

G_DEFINE_FINAL_TYPE(SxTrainPage, sx_train_page, GTK_TYPE_BOX)

static const SxKey page_keys[] = {
    {"space", "win.play"},
    {"1|KP_1", "win.label(0)"},
    {"2|KP_2", "win.label(1)"},
    {"3|KP_3", "win.label(2)"},
    {"4|KP_4", "win.label(3)"},
    {"5|KP_5", "win.label(4)"},
    {"6|KP_6", "win.label(5)"},
    {"7|KP_7", "win.label(6)"},
    {"8|KP_8", "win.label(7)"},
    {"9|KP_9", "win.label(8)"},
    {"p", "win.tool(0)"},
    {"s", "win.tool(1)"},
    {"e", "win.tool(2)"},
    {"b", "win.tool(3)"},
    {"g", "win.snap"},
    {"r", "win.relabel(-1)"},
    {"t", "win.test"},
    {"f|0", "win.fit"},
    {"plus|equal|KP_Add", "win.zoom(1)"},
    {"minus|KP_Subtract", "win.zoom(-1)"},
    {"Delete|KP_Delete|BackSpace", "win.delete"},
    {"<Control>a", "win.select-all"},
    {"Escape", "win.select-none"},
};

/* Elsewhere on the page these keys move the focus or a slider. */
static const SxKey canvas_keys[] = {
    {"Left", "win.step(-1)"},
    {"Right", "win.step(1)"},
    {"Home", "win.restart"},
    {"End", "win.finish"},
    {"Up", "win.select-next(-1)"},
    {"Down", "win.select-next(1)"},
    {"Return|KP_Enter|Insert", "win.add-point"},
    {"<Shift>Left", "win.nudge((-1,0))"},
    {"<Shift>Right", "win.nudge((1,0))"},
    {"<Shift>Up", "win.nudge((0,1))"},
    {"<Shift>Down", "win.nudge((0,-1))"},
    {"<Control>Left", "win.pan((-1,0))"},
    {"<Control>Right", "win.pan((1,0))"},
    {"<Control>Up", "win.pan((0,1))"},
    {"<Control>Down", "win.pan((0,-1))"},
};

static void list_classes(SxTrainPage *self, SxEditor *editor) {
  const SxDataset *data = sx_editor_get_data(editor);
  if (data->class_names == self->listed_classes)
    return;
  sx_shared_set(&self->listed_classes, data->class_names);
  g_menu_remove_all(self->classes_menu);
  for (guint label = 0; label < data->n_classes; label++) {
    g_autofree char *action = g_strdup_printf("win.relabel(%u)", label);
    sx_menu_append_text(self->classes_menu, data->class_names[label], action);
  }
}

static gboolean return_focus(gpointer data) {
  g_autoptr(SxTrainPage) self = data;
  GtkRoot *window = gtk_widget_get_mapped(data) ? gtk_widget_get_root(data) : NULL;
  GtkWidget *focus = window ? gtk_root_get_focus(window) : NULL;
  if (focus && (GTK_IS_BUTTON(focus) || GTK_IS_CHECK_BUTTON(focus)) &&
      gtk_widget_get_native(focus) == GTK_NATIVE(window) &&
      !gtk_window_get_focus_visible(GTK_WINDOW(window)))
    gtk_widget_grab_focus(GTK_WIDGET(self->canvas));
  return G_SOURCE_REMOVE;
}

/* After a choice made with the pointer, Space should play rather than press that button again.
 * A menu gives the focus back to its button only after it has reported the choice. */
static void on_used(SxTrainPage *self) {
  g_idle_add(return_focus, g_object_ref(self));
}

static void sx_train_page_finalize(GObject *object) {
  sx_shared_unref(SX_TRAIN_PAGE(object)->listed_classes);
  G_OBJECT_CLASS(sx_train_page_parent_class)->finalize(object);
}

static void sx_train_page_class_init(SxTrainPageClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->finalize = sx_train_page_finalize;
  const GType parts[] = {SX_TYPE_SETTINGS_PANE, SX_TYPE_CLASS_BAR,    SX_TYPE_CANVAS,
                         SX_TYPE_TRANSPORT,     SX_TYPE_RESULTS_PANE, SX_TYPE_INSIDE_PANE,
                         SX_TYPE_POINTS_TABLE,  SX_TYPE_STEPS_TABLE};
  for (gsize i = 0; i < G_N_ELEMENTS(parts); i++)
    g_type_ensure(parts[i]);
  gtk_widget_class_set_template_from_resource(widget_class, SX_RESOURCES "/pages/train_page.ui");
  gtk_widget_class_bind_template_child(widget_class, SxTrainPage, left);
  gtk_widget_class_bind_template_child(widget_class, SxTrainPage, right);
  gtk_widget_class_bind_template_child(widget_class, SxTrainPage, settings);
  gtk_widget_class_bind_template_child(widget_class, SxTrainPage, class_bar);
  gtk_widget_class_bind_template_child(widget_class, SxTrainPage, canvas);
  gtk_widget_class_bind_template_child(widget_class, SxTrainPage, transport);
  gtk_widget_class_bind_template_child(widget_class, SxTrainPage, results);
  gtk_widget_class_bind_template_child(widget_class, SxTrainPage, inside);
  gtk_widget_class_bind_template_child(widget_class, SxTrainPage, table);
  gtk_widget_class_bind_template_child(widget_class, SxTrainPage, steps);
  gtk_widget_class_bind_template_child(widget_class, SxTrainPage, context_menu);
  gtk_widget_class_bind_template_child(widget_class, SxTrainPage, classes_menu);
  gtk_widget_class_bind_template_callback(widget_class, on_used);
}

static void sx_train_page_init(SxTrainPage *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  sx_add_keys(GTK_WIDGET(self), page_keys, G_N_ELEMENTS(page_keys));
  sx_add_keys(GTK_WIDGET(self->canvas), canvas_keys, G_N_ELEMENTS(canvas_keys));
}

void sx_train_page_bind(SxTrainPage *self, SxEditor *editor, SxPool *pool, GActionMap *actions) {
  sx_canvas_bind(self->canvas, editor, 0, pool, G_MENU_MODEL(self->context_menu));
  SxPlayer *player = sx_canvas_get_player(self->canvas);
  sx_add_edit_commands(actions, self->canvas);
  sx_add_view_commands(actions, self->canvas);
  sx_add_property_action(actions, "settings-pane", self->left, "reveal-child");
  sx_add_property_action(actions, "results-pane", self->right, "reveal-child");

  sx_settings_pane_bind(self->settings, sx_editor_get_session(editor));
  sx_class_bar_bind(self->class_bar, editor);
  sx_transport_bind(self->transport, player);
  sx_results_pane_bind(self->results, player);
  sx_inside_pane_bind(self->inside, player, editor);
  sx_steps_table_bind(self->steps, player, pool);
  sx_points_table_bind(self->table, editor);
  g_signal_connect_object(editor, "changed", G_CALLBACK(list_classes), self, G_CONNECT_SWAPPED);
  list_classes(self, editor);
  g_signal_connect_object(sx_editor_get_session(editor), "changed", G_CALLBACK(on_used), self,
                          G_CONNECT_SWAPPED);
}

SxCanvas *sx_train_page_get_canvas(SxTrainPage *self) {
  return self->canvas;
}
