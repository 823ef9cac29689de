#include "ui/shell/import_dialog.h"

#include "engine/base/error.h"
#include "engine/base/shared.h"
#include "ui/shell/reading.h"
#include "ui/widgets/job_bar.h"

#include <glib/gi18n-lib.h>

#define MOST_PREVIEW_COLUMNS ((gsize)40)

/* The first is the default, and the rest get a button each when it fails. */
static const struct {
  const char *name, *offer;
} encodings[] = {
    {"UTF-8"},
    {"GB18030", N_("Read as GB18030 (Chinese)")},
    {"UTF-16", N_("Read as UTF-16")},
    {"Windows-1252", N_("Read as Windows-1252 (Western)")},
};

struct _SxImportDialog {
  AdwWindow parent;
  AdwWindowTitle *title;
  GtkWidget *accept, *preview_frame;
  GtkDropDown *label_menu, *x_menu, *y_menu, *encoding_menu, *scale_menu;
  GtkLabel *summary, *problem, *notes;
  GtkGrid *preview;
  GtkBox *offers;
  SxJobBar *jobs;

  GFile *file;
  const SxDataset *training;
  const SxImport *import; /* the latest, or NULL */
  gboolean is_updating;
};

G_DEFINE_FINAL_TYPE(SxImportDialog, sx_import_dialog, ADW_TYPE_WINDOW)

static void add_preview_cell(SxImportDialog *self, const char *text, int column, int row,
                             const char *css_class, gboolean is_used) {
  GtkWidget *cell =
      g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "single-line-mode", TRUE, NULL);
  if (g_utf8_strlen(text, -1) > 24)
    g_object_set(cell, "width-chars", 20, "max-width-chars", 20, "ellipsize", PANGO_ELLIPSIZE_END,
                 NULL);
  gtk_widget_add_css_class(cell, css_class);
  if (!is_used)
    gtk_widget_add_css_class(cell, "dim-label");
  gtk_grid_attach(self->preview, cell, column, row, 1, 1);
}

static void show_preview(SxImportDialog *self) {
  const SxImport *import = self->import;
  for (GtkWidget *cell; (cell = gtk_widget_get_first_child(GTK_WIDGET(self->preview)));)
    gtk_grid_remove(self->preview, cell);
  gtk_widget_set_visible(self->preview_frame, import != NULL);
  for (gsize i = 0, place = 0; import && i < import->n_columns; i++) {
    const SxColumn *column = &import->columns[i];
    gboolean is_used = column->role <= SX_COLUMN_SET;
    if (place >= MOST_PREVIEW_COLUMNS && (!is_used || place >= 2 * MOST_PREVIEW_COLUMNS))
      continue;
    add_preview_cell(self, column->name, (int)place, 0, "heading", is_used);
    add_preview_cell(self, sx_column_role_title(column->role), (int)place, 1,
                     is_used ? "role" : "caption", is_used);
    for (gsize row = 0; row < import->n_preview_rows; row++)
      add_preview_cell(self, import->preview[row * import->n_columns + i], (int)place, (int)row + 2,
                       "numeric", is_used);
    place++;
  }
}

static void fill_menu(GtkDropDown *menu, const SxImport *import, gboolean numeric_only,
                      const char *chosen) {
  g_autoptr(GPtrArray) names = g_ptr_array_new();
  guint position = 0;
  if (!chosen)
    g_ptr_array_add(names, _("Choose…"));
  for (gsize i = 0; import && i < import->n_columns; i++) {
    if (numeric_only && !import->columns[i].is_numeric)
      continue;
    if (g_strcmp0(import->columns[i].name, chosen) == 0)
      position = names->len;
    g_ptr_array_add(names, (gpointer)import->columns[i].name);
  }
  g_ptr_array_add(names, NULL);
  g_autoptr(GtkStringList) list = gtk_string_list_new((const char *const *)names->pdata);
  gtk_drop_down_set_model(menu, G_LIST_MODEL(list));
  gtk_drop_down_set_selected(menu, position);
  gtk_widget_set_sensitive(GTK_WIDGET(menu), import != NULL);
}

static void show_text(GtkLabel *label, const char *text) {
  gtk_label_set_text(label, text ? text : "");
  gtk_widget_set_visible(GTK_WIDGET(label), text && *text);
}

static void on_read(gpointer data, const GError *error) {
  const SxReading *reading = data;
  SxImportDialog *self = reading->owner;
  if (g_error_matches(error, SX_ERROR, SX_ERROR_CANCELLED)) {
    gtk_window_destroy(GTK_WINDOW(self));
    return;
  }
  const SxImport *import = reading->import;
  sx_shared_set(&self->import, import);
  g_autofree char *problem = error ? g_strdup(error->message) : sx_reading_problem(reading);
  g_autofree char *summary = problem ? NULL : sx_reading_summary(reading);
  g_autofree char *notes = import ? g_strjoinv("\n", (char **)import->notes) : NULL;
  adw_window_title_set_subtitle(self->title, import ? import->format : "");
  show_text(self->problem, problem);
  gtk_widget_set_visible(GTK_WIDGET(self->offers),
                         g_error_matches(error, SX_ERROR, SX_ERROR_ENCODING));
  show_text(self->summary, summary);
  show_text(self->notes, notes);
  show_preview(self);

  self->is_updating = TRUE;
  fill_menu(self->label_menu, import, FALSE, sx_reading_label(reading));
  fill_menu(self->x_menu, import, TRUE, sx_reading_axis(reading, 0));
  fill_menu(self->y_menu, import, TRUE, sx_reading_axis(reading, 1));
  self->is_updating = FALSE;
  gtk_widget_set_sensitive(self->accept, problem == NULL);
  GtkWidget *focus = gtk_window_get_focus(GTK_WINDOW(self));
  if (!problem && !(focus && gtk_widget_get_ancestor(focus, GTK_TYPE_DROP_DOWN)))
    gtk_widget_grab_focus(self->accept);
}

/* NULL while the menu still says "Choose…". */
static const char *chosen_column(SxImportDialog *self, GtkDropDown *menu) {
  GtkStringObject *item = gtk_drop_down_get_selected_item(menu);
  for (gsize i = 0; item && self->import && i < self->import->n_columns; i++)
    if (g_str_equal(self->import->columns[i].name, gtk_string_object_get_string(item)))
      return self->import->columns[i].name;
  return NULL;
}

static void read_file(SxImportDialog *self, const char *label, const char *x, const char *y) {
  SxReading *reading = sx_reading_new(self->file, self->training, self);
  guint encoding = gtk_drop_down_get_selected(self->encoding_menu);
  sx_reading_choose(reading, encoding > 0 ? encodings[encoding].name : NULL, label, x, y);
  gtk_widget_set_sensitive(self->accept, FALSE);
  sx_job_bar_abandon(self->jobs);
  sx_job_bar_start(self->jobs, _("Reading…"), sx_reading_run, on_read, reading);
}

static void on_column_chosen(SxImportDialog *self, GParamSpec *property, GtkDropDown *menu) {
  if (self->is_updating)
    return;
  const char *label = chosen_column(self, self->label_menu);
  const char *x = chosen_column(self, self->x_menu), *y = chosen_column(self, self->y_menu);
  const SxDataset *data = self->import ? self->import->data : NULL;
  /* Taking the other axis's column swaps the two. */
  if (x && x == y && data && data->n_features == 2 && !self->training) {
    x = data->feature_names[1];
    y = data->feature_names[0];
  }
  /* With another label, or one made an axis, the rest is guessed again. */
  if (menu == self->label_menu && (label == x || label == y))
    x = y = NULL;
  else if (label == x || label == y)
    label = NULL;
  if (menu == self->label_menu || (x && y))
    read_file(self, label, x, y);
}

static void on_encoding_chosen(SxImportDialog *self) {
  if (self->file)
    read_file(self, NULL, NULL, NULL);
}

static void take_offer(GtkWidget *widget, const char *action, GVariant *index) {
  gtk_drop_down_set_selected(SX_IMPORT_DIALOG(widget)->encoding_menu, g_variant_get_uint32(index));
}

static void on_accept(SxImportDialog *self) {
  g_signal_emit_by_name(self, "accepted", self->file, self->import->data,
                        gtk_drop_down_get_selected(self->scale_menu));
  gtk_window_destroy(GTK_WINDOW(self));
}

static void sx_import_dialog_finalize(GObject *object) {
  SxImportDialog *self = SX_IMPORT_DIALOG(object);
  g_clear_object(&self->file);
  sx_shared_unref(self->training);
  sx_shared_unref(self->import);
  G_OBJECT_CLASS(sx_import_dialog_parent_class)->finalize(object);
}

static void sx_import_dialog_class_init(SxImportDialogClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->finalize = sx_import_dialog_finalize;
  g_type_ensure(SX_TYPE_JOB_BAR);
  gtk_widget_class_set_template_from_resource(widget_class, SX_RESOURCES "/shell/import_dialog.ui");
  gtk_widget_class_bind_template_child(widget_class, SxImportDialog, title);
  gtk_widget_class_bind_template_child(widget_class, SxImportDialog, accept);
  gtk_widget_class_bind_template_child(widget_class, SxImportDialog, preview_frame);
  gtk_widget_class_bind_template_child(widget_class, SxImportDialog, label_menu);
  gtk_widget_class_bind_template_child(widget_class, SxImportDialog, x_menu);
  gtk_widget_class_bind_template_child(widget_class, SxImportDialog, y_menu);
  gtk_widget_class_bind_template_child(widget_class, SxImportDialog, encoding_menu);
  gtk_widget_class_bind_template_child(widget_class, SxImportDialog, scale_menu);
  gtk_widget_class_bind_template_child(widget_class, SxImportDialog, summary);
  gtk_widget_class_bind_template_child(widget_class, SxImportDialog, problem);
  gtk_widget_class_bind_template_child(widget_class, SxImportDialog, notes);
  gtk_widget_class_bind_template_child(widget_class, SxImportDialog, preview);
  gtk_widget_class_bind_template_child(widget_class, SxImportDialog, offers);
  gtk_widget_class_bind_template_child(widget_class, SxImportDialog, jobs);
  gtk_widget_class_bind_template_callback(widget_class, on_column_chosen);
  gtk_widget_class_bind_template_callback(widget_class, on_encoding_chosen);
  gtk_widget_class_bind_template_callback(widget_class, on_accept);
  gtk_widget_class_install_action(widget_class, "import.encoding", "u", take_offer);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  g_signal_new("accepted", SX_TYPE_IMPORT_DIALOG, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
               G_TYPE_NONE, 3, G_TYPE_FILE, G_TYPE_POINTER, G_TYPE_UINT);
}

/* A column's name can be a whole question, which must not widen the dialog. */
static void on_setup_item(GtkListItemFactory *factory, GtkListItem *item) {
  GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END,
                                  "max-width-chars", 40, NULL);
  GtkExpression *string = gtk_property_expression_new(
      GTK_TYPE_STRING_OBJECT, gtk_property_expression_new(GTK_TYPE_LIST_ITEM, NULL, "item"),
      "string");
  gtk_expression_bind(string, label, "label", item);
  gtk_list_item_set_child(item, label);
}

static void sx_import_dialog_init(SxImportDialog *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  GtkDropDown *menus[] = {self->x_menu, self->y_menu, self->label_menu, self->encoding_menu};
  g_autoptr(GtkListItemFactory) factory = gtk_signal_list_item_factory_new();
  g_signal_connect(factory, "setup", G_CALLBACK(on_setup_item), NULL);
  for (gsize i = 0; i < G_N_ELEMENTS(menus); i++)
    gtk_drop_down_set_factory(menus[i], factory);
  g_autoptr(GtkStringList) titles = gtk_string_list_new(NULL), scalings = gtk_string_list_new(NULL);
  for (gsize i = 0; i < G_N_ELEMENTS(encodings); i++)
    gtk_string_list_append(titles, encodings[i].name);
  for (guint i = 1; i < G_N_ELEMENTS(encodings); i++)
    gtk_box_append(self->offers,
                   g_object_new(GTK_TYPE_BUTTON, "label", _(encodings[i].offer), "action-target",
                                g_variant_new_uint32(i), "action-name", "import.encoding", NULL));
  for (const SxDescriptor *const *choice = sx_scale_param.choices; *choice; choice++)
    gtk_string_list_append(scalings, _((*choice)->title));
  gtk_drop_down_set_model(self->encoding_menu, G_LIST_MODEL(titles));
  gtk_drop_down_set_model(self->scale_menu, G_LIST_MODEL(scalings));
}

SxImportDialog *sx_import_dialog_new(GtkWindow *parent, GFile *file, const SxDataset *training) {
  g_autofree char *name = sx_file_title(file);
  SxImportDialog *self =
      g_object_new(SX_TYPE_IMPORT_DIALOG, "transient-for", parent, "title", name, NULL);
  self->file = g_object_ref(file);
  self->training = sx_shared_ref(training);
  adw_window_title_set_title(self->title, name);
  if (training) {
    gtk_button_set_label(GTK_BUTTON(self->accept), _("_Add Test Points"));
    gtk_widget_set_visible(gtk_widget_get_parent(GTK_WIDGET(self->scale_menu)), FALSE);
  }
  read_file(self, NULL, NULL, NULL);
  return self;
}
