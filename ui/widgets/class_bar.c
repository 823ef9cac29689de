#include "ui/widgets/class_bar.h"

#include "engine/base/shared.h"
#include "ui/widgets/picture.h"

#include <glib/gi18n-lib.h>

/* The list has the rest. The last button stands for the class in hand if that is a later one. */
#define N_BUTTONS 5

struct _SxClassBar {
  GtkBox parent;
  GtkBox *list;
  GtkLabel *complaint;
  GtkWidget *add;
  GtkWidget *buttons[N_BUTTONS];
  SxEditor *editor;
  const char *const *shown_names;
};

G_DEFINE_FINAL_TYPE(SxClassBar, sx_class_bar, GTK_TYPE_BOX)

static guint label_of(gpointer button) {
  return g_variant_get_int32(gtk_actionable_get_action_target_value(button));
}

static void draw_mark(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer button) {
  sx_plot_draw_class(cr, sx_widget_plot_style(GTK_WIDGET(area)).theme, label_of(button),
                     width / 2.0, height / 2.0, 6);
}

static void assign_button(GtkWidget *button, const SxDataset *data, guint label) {
  const char *name = data->class_names[label];
  g_autofree char *tip = label < 9 ? g_strdup_printf(_("Class %s (%u)"), name, label + 1)
                                   : g_strdup_printf(_("Class %s"), name);
  gtk_actionable_set_action_target(GTK_ACTIONABLE(button), "i", (int)label);
  gtk_widget_set_tooltip_text(button, tip);
  gtk_accessible_update_property(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_PROPERTY_LABEL, tip, -1);
  gtk_widget_queue_draw(gtk_button_get_child(GTK_BUTTON(button)));
}

static GtkWidget *new_button(void) {
  GtkWidget *mark =
      g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", 18, "content-height", 18, NULL);
  GtkWidget *button =
      g_object_new(GTK_TYPE_TOGGLE_BUTTON, "child", mark, "focus-on-click", FALSE, "action-target",
                   g_variant_new_int32(0), "action-name", "win.label", "css-classes",
                   (const char *[]){"flat", "image-button", NULL}, NULL);
  gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(mark), draw_mark, button, NULL);
  sx_widget_follow_theme(mark);
  return button;
}

static void refresh(SxClassBar *self) {
  sx_autoshared const SxDataset *data = sx_editor_dup_named_data(self->editor);
  sx_shared_set(&self->shown_names, sx_editor_get_data(self->editor)->class_names);
  guint in_hand = sx_editor_get_label(self->editor);
  for (guint i = 0; i < N_BUTTONS; i++) {
    gtk_widget_set_visible(self->buttons[i], i < data->n_classes);
    if (i < data->n_classes)
      assign_button(self->buttons[i], data, i == N_BUTTONS - 1 ? MAX(i, in_hand) : i);
  }
  gtk_widget_set_sensitive(self->add, data->n_classes < SX_MAX_CLASSES);
}

static void on_session_changed(SxClassBar *self) {
  if (sx_editor_get_data(self->editor)->class_names != self->shown_names)
    refresh(self);
}

static void on_add(SxClassBar *self) {
  sx_autoshared const SxDataset *data = sx_editor_dup_named_data(self->editor);
  g_object_set(self->editor, "label", (int)data->n_classes, NULL);
}

static void on_renamed(GtkEditable *entry, SxClassBar *self) {
  guint label = label_of(gtk_widget_get_prev_sibling(GTK_WIDGET(entry)));
  const SxDataset *current = sx_editor_get_data(self->editor);
  sx_autoshared const SxDataset *data = sx_dataset_grow_classes(current, label + 1);
  const char *name = gtk_editable_get_text(entry);
  g_autoptr(GError) error = NULL;
  if (!g_str_equal(name, data->class_names[label])) {
    const SxDataset *renamed = sx_dataset_rename_class(data, label, name, &error);
    if (renamed)
      sx_editor_apply(self->editor, renamed, NULL, NULL);
  }
  gtk_label_set_text(self->complaint, error ? error->message : "");
  gtk_widget_set_visible(GTK_WIDGET(self->complaint), error != NULL);
}

static void on_name_left(GtkEventController *controller, SxClassBar *self) {
  on_renamed(GTK_EDITABLE(gtk_event_controller_get_widget(controller)), self);
}

static void on_list_opened(SxClassBar *self) {
  for (GtkWidget *row; (row = gtk_widget_get_first_child(GTK_WIDGET(self->list)));)
    gtk_box_remove(self->list, row);
  gtk_widget_set_visible(GTK_WIDGET(self->complaint), FALSE);
  sx_autoshared const SxDataset *data = sx_editor_dup_named_data(self->editor);
  for (guint label = 0; label < data->n_classes; label++) {
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6), *button = new_button();
    GtkWidget *entry =
        g_object_new(GTK_TYPE_ENTRY, "text", data->class_names[label], "width-chars", 16, NULL);
    GtkEventController *focus = gtk_event_controller_focus_new();
    assign_button(button, data, label);
    gtk_accessible_update_property(GTK_ACCESSIBLE(entry), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   _("Class name"), -1);
    g_signal_connect(entry, "activate", G_CALLBACK(on_renamed), self);
    g_signal_connect(focus, "leave", G_CALLBACK(on_name_left), self);
    gtk_widget_add_controller(entry, focus);
    gtk_box_append(GTK_BOX(row), button);
    gtk_box_append(GTK_BOX(row), entry);
    gtk_box_append(self->list, row);
  }
}

static void sx_class_bar_finalize(GObject *object) {
  g_clear_object(&SX_CLASS_BAR(object)->editor);
  sx_shared_unref(SX_CLASS_BAR(object)->shown_names);
  G_OBJECT_CLASS(sx_class_bar_parent_class)->finalize(object);
}

static void sx_class_bar_class_init(SxClassBarClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->finalize = sx_class_bar_finalize;
  gtk_widget_class_set_template_from_resource(widget_class, SX_RESOURCES "/widgets/class_bar.ui");
  gtk_widget_class_bind_template_child(widget_class, SxClassBar, list);
  gtk_widget_class_bind_template_child(widget_class, SxClassBar, complaint);
  gtk_widget_class_bind_template_child(widget_class, SxClassBar, add);
  gtk_widget_class_bind_template_callback(widget_class, on_add);
  gtk_widget_class_bind_template_callback(widget_class, on_list_opened);
}

static void sx_class_bar_init(SxClassBar *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  for (guint i = N_BUTTONS; i-- > 0;)
    gtk_box_prepend(GTK_BOX(self), self->buttons[i] = new_button());
}

void sx_class_bar_bind(SxClassBar *self, SxEditor *editor) {
  self->editor = g_object_ref(editor);
  g_signal_connect_object(editor, "notify::label", G_CALLBACK(refresh), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(sx_editor_get_session(editor), "changed", G_CALLBACK(on_session_changed),
                          self, G_CONNECT_SWAPPED);
  refresh(self);
}
