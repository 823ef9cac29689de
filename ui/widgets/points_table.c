#include "ui/widgets/points_table.h"

#include "engine/base/shared.h"
#include "ui/text/number.h"
#include "ui/widgets/row_list.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define DIGITS 6

typedef enum {
  COLUMN_NUMBER,
  COLUMN_X,
  COLUMN_Y,
  COLUMN_CLASS,
  COLUMN_TEST,
  N_COLUMNS,
} Column;

typedef struct {
  SxPointsTable *table;
  GtkListItem *item;
  Column column;
} Cell;

struct _SxPointsTable {
  GtkBox parent;
  GtkColumnView *view;
  GtkEditable *new_x, *new_y;
  GtkColumnViewColumn *columns[N_COLUMNS];
  SxRowList *rows;
  GtkSelectionModel *selection;
  GHashTable *cells; /* those bound to a row, by their list items */
  SxEditor *editor;
  gboolean is_updating;
};

G_DEFINE_FINAL_TYPE(SxPointsTable, sx_points_table, GTK_TYPE_BOX)

static char *cell_text(const SxDataset *data, Column column, gsize row) {
  if (column == COLUMN_NUMBER)
    return g_strdup_printf("%u", (guint)row + 1);
  if (column == COLUMN_CLASS)
    return g_strdup(data->class_names[data->labels[row]]);
  return sx_text_number(sx_dataset_feature(data, column - COLUMN_X)[row], DIGITS);
}

static void refresh_cell(const Cell *cell) {
  const SxDataset *data = sx_editor_get_data(cell->table->editor);
  GtkWidget *widget = gtk_list_item_get_child(cell->item);
  gsize row = gtk_list_item_get_position(cell->item);
  if (row >= data->n_rows)
    return;
  if (cell->column == COLUMN_TEST) {
    gtk_check_button_set_active(GTK_CHECK_BUTTON(widget), data->is_test[row]);
    return;
  }
  g_autofree char *text = cell_text(data, cell->column, row);
  if (cell->column == COLUMN_NUMBER)
    gtk_inscription_set_text(GTK_INSCRIPTION(widget), text);
  else if (!g_str_equal(text, gtk_editable_get_text(GTK_EDITABLE(widget))))
    gtk_editable_set_text(GTK_EDITABLE(widget), text);
}

static gboolean read_coordinate(SxPointsTable *self, const char *text, double *value) {
  if (sx_text_parse_number(text, value) && fabs(*value) <= SX_MAX_MAGNITUDE)
    return TRUE;
  g_autofree char *message = g_strdup_printf(_("“%s” is not a number from −10¹⁰⁰ to 10¹⁰⁰"), text);
  g_signal_emit_by_name(self->editor, "refused", message);
  return FALSE;
}

static void set_coordinate(SxPointsTable *self, guint32 row, gsize feature, const char *text) {
  const SxDataset *data = sx_editor_get_data(self->editor);
  double place[] = {sx_dataset_feature(data, 0)[row], sx_dataset_feature(data, 1)[row]};
  if (!read_coordinate(self, text, &place[feature]))
    return;
  sx_editor_apply(self->editor, sx_dataset_move(data, (SxRows){&row, 1}, row, place[0], place[1]),
                  NULL, NULL);
  sx_editor_reveal(self->editor, (SxRows){&row, 1});
}

/* A name that is not a class's yet starts a new class. */
static void set_class(SxPointsTable *self, guint32 row, const char *text) {
  g_autoptr(GError) error = NULL;
  guint label = 0;
  sx_autoshared const SxDataset *named =
      sx_dataset_ensure_class(sx_editor_get_data(self->editor), text, &label, &error);
  sx_editor_apply(self->editor, named ? sx_dataset_relabel(named, (SxRows){&row, 1}, label) : NULL,
                  error, NULL);
}

/* NULL unless the user may be editing a row that exists. */
static const Cell *find_cell(GtkListItem *item) {
  GtkWidget *child = gtk_list_item_get_child(item);
  GtkWidget *table = child ? gtk_widget_get_ancestor(child, SX_TYPE_POINTS_TABLE) : NULL;
  if (!table || !gtk_widget_get_mapped(table))
    return NULL;
  SxPointsTable *self = SX_POINTS_TABLE(table);
  gboolean exists = gtk_list_item_get_position(item) < sx_editor_get_data(self->editor)->n_rows;
  return exists && !self->is_updating ? g_hash_table_lookup(self->cells, item) : NULL;
}

static void on_cell_entered(GtkListItem *item) {
  const Cell *cell = find_cell(item);
  if (cell)
    sx_editor_select_range(cell->table->editor, gtk_list_item_get_position(item), 1);
}

static void on_cell_toggled(GtkListItem *item, GtkCheckButton *button) {
  const Cell *cell = find_cell(item);
  guint32 row = gtk_list_item_get_position(item);
  if (!cell)
    return;
  SxEditor *editor = cell->table->editor;
  sx_editor_apply(editor,
                  sx_dataset_set_test(sx_editor_get_data(editor), (SxRows){&row, 1},
                                      gtk_check_button_get_active(button)),
                  NULL, NULL);
}

static void on_cell_typed(GtkListItem *item) {
  const Cell *bound = find_cell(item);
  if (!bound)
    return;
  Cell cell = *bound;
  guint32 row = gtk_list_item_get_position(item);
  g_autofree char *text =
      g_strdup(gtk_editable_get_text(GTK_EDITABLE(gtk_list_item_get_child(item))));
  g_autofree char *shown = cell_text(sx_editor_get_data(cell.table->editor), cell.column, row);
  if (g_str_equal(text, shown))
    return;
  if (cell.column == COLUMN_CLASS)
    set_class(cell.table, row, text);
  else
    set_coordinate(cell.table, row, cell.column - COLUMN_X, text);
  refresh_cell(&cell);
}

/* Not a GtkEditableLabel, which in GTK 4.8 crashes if its row goes away just after an edit. */
static GtkWidget *new_text_cell(GtkListItem *item) {
  GtkWidget *text = g_object_new(GTK_TYPE_TEXT, "width-chars", 3, "enable-undo", FALSE, NULL);
  GtkEventController *focus = gtk_event_controller_focus_new();
  g_signal_connect_object(text, "activate", G_CALLBACK(on_cell_typed), item, G_CONNECT_SWAPPED);
  g_signal_connect_object(focus, "enter", G_CALLBACK(on_cell_entered), item, G_CONNECT_SWAPPED);
  g_signal_connect_object(focus, "leave", G_CALLBACK(on_cell_typed), item, G_CONNECT_SWAPPED);
  gtk_widget_add_controller(text, focus);
  return text;
}

static void on_setup(GtkListItemFactory *factory, GtkListItem *item, gpointer data) {
  Column column = GPOINTER_TO_UINT(data);
  GtkWidget *widget = NULL;
  if (column == COLUMN_NUMBER) {
    widget = g_object_new(GTK_TYPE_INSCRIPTION, "xalign", 1.0, "css-classes",
                          (const char *[]){"hint", "numeric", NULL}, NULL);
  } else if (column == COLUMN_TEST) {
    widget = g_object_new(GTK_TYPE_CHECK_BUTTON, "halign", GTK_ALIGN_CENTER, NULL);
    g_signal_connect_object(widget, "toggled", G_CALLBACK(on_cell_toggled), item,
                            G_CONNECT_SWAPPED);
  } else {
    widget = new_text_cell(item);
  }
  gtk_list_item_set_child(item, widget);
}

static void on_bind(GtkListItemFactory *factory, GtkListItem *item, SxPointsTable *self) {
  Cell cell = {self, item};
  while (gtk_column_view_column_get_factory(self->columns[cell.column]) != factory)
    cell.column++;
  refresh_cell(&cell);
  g_hash_table_insert(self->cells, item, g_memdup2(&cell, sizeof cell));
}

static void on_unbind(GtkListItemFactory *factory, GtkListItem *item, SxPointsTable *self) {
  g_hash_table_remove(self->cells, item);
}

static void show_selection(SxPointsTable *self) {
  if (self->is_updating || !gtk_widget_get_mapped(GTK_WIDGET(self)))
    return;
  SxRows rows = sx_editor_get_selection(self->editor);
  g_autoptr(GtkBitset) chosen = gtk_bitset_new_empty();
  g_autoptr(GtkBitset) all =
      gtk_bitset_new_range(0, g_list_model_get_n_items(G_LIST_MODEL(self->rows)));
  for (gsize i = 0; i < rows.count; i++)
    gtk_bitset_add(chosen, rows.indices[i]);
  self->is_updating = TRUE;
  gtk_selection_model_set_selection(self->selection, chosen, all);
  self->is_updating = FALSE;
  if (rows.count == 1)
    gtk_widget_activate_action(gtk_widget_get_last_child(GTK_WIDGET(self->view)),
                               "list.scroll-to-item", "u", rows.indices[0]);
}

static void on_rows_selected(SxPointsTable *self) {
  if (self->is_updating)
    return;
  g_autoptr(GtkBitset) chosen = gtk_selection_model_get_selection(self->selection);
  g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(guint32));
  GtkBitsetIter iter;
  guint row = 0;
  for (gboolean more = gtk_bitset_iter_init_first(&iter, chosen, &row); more;
       more = gtk_bitset_iter_next(&iter, &row))
    g_array_append_val(rows, row);
  self->is_updating = TRUE;
  sx_editor_select(self->editor, (SxRows){(gpointer)rows->data, rows->len});
  self->is_updating = FALSE;
}

/* A hidden table costs nothing: it catches up when it is shown. */
static void refresh(SxPointsTable *self) {
  if (!gtk_widget_get_mapped(GTK_WIDGET(self)))
    return;
  const SxDataset *data = sx_editor_get_data(self->editor);
  self->is_updating = TRUE;
  sx_row_list_resize(self->rows, data->n_rows);
  GHashTableIter iter;
  gpointer cell = NULL;
  for (g_hash_table_iter_init(&iter, self->cells); g_hash_table_iter_next(&iter, NULL, &cell);)
    refresh_cell(cell);
  self->is_updating = FALSE;
  for (gsize feature = 0; feature < 2; feature++) {
    gtk_column_view_column_set_title(self->columns[COLUMN_X + feature],
                                     data->feature_names[feature]);
    gtk_entry_set_placeholder_text(GTK_ENTRY(feature ? self->new_y : self->new_x),
                                   data->feature_names[feature]);
  }
  gtk_column_view_column_set_fixed_width(self->columns[COLUMN_NUMBER],
                                         data->n_rows < 10000 ? 42 : 62);
}

static void on_session_changed(SxPointsTable *self, SxChange change) {
  if (change == SX_CHANGE_VIEW || change == SX_CHANGE_SAVED)
    return;
  refresh(self);
  if (change != SX_CHANGE_GESTURE)
    show_selection(self);
}

static void on_add(SxPointsTable *self) {
  SxPlanePoint point = {.label = sx_editor_get_label(self->editor)};
  if (*gtk_editable_get_text(self->new_y) == '\0') {
    gtk_widget_grab_focus(
        GTK_WIDGET(*gtk_editable_get_text(self->new_x) ? self->new_y : self->new_x));
    return;
  }
  if (!read_coordinate(self, gtk_editable_get_text(self->new_x), &point.x) ||
      !read_coordinate(self, gtk_editable_get_text(self->new_y), &point.y) ||
      !sx_editor_add(self->editor, &point, 1, NULL))
    return;
  sx_editor_select_range(self->editor, sx_editor_get_data(self->editor)->n_rows - 1, 1);
  sx_editor_reveal(self->editor, sx_editor_get_selection(self->editor));
  gtk_editable_set_text(self->new_x, "");
  gtk_editable_set_text(self->new_y, "");
  gtk_widget_grab_focus(GTK_WIDGET(self->new_x));
}

static void sx_points_table_map(GtkWidget *widget) {
  GTK_WIDGET_CLASS(sx_points_table_parent_class)->map(widget);
  on_session_changed(SX_POINTS_TABLE(widget), SX_CHANGE_STEP);
}

static void sx_points_table_finalize(GObject *object) {
  SxPointsTable *self = SX_POINTS_TABLE(object);
  g_clear_object(&self->editor);
  g_object_unref(self->selection);
  g_hash_table_unref(self->cells);
  G_OBJECT_CLASS(sx_points_table_parent_class)->finalize(object);
}

static void sx_points_table_class_init(SxPointsTableClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->finalize = sx_points_table_finalize;
  widget_class->map = sx_points_table_map;
  gtk_widget_class_set_template_from_resource(widget_class,
                                              SX_RESOURCES "/widgets/points_table.ui");
  gtk_widget_class_bind_template_child(widget_class, SxPointsTable, view);
  gtk_widget_class_bind_template_child(widget_class, SxPointsTable, new_x);
  gtk_widget_class_bind_template_child(widget_class, SxPointsTable, new_y);
  gtk_widget_class_bind_template_callback(widget_class, on_add);
}

static void sx_points_table_init(SxPointsTable *self) {
  const char *titles[N_COLUMNS] = {[COLUMN_CLASS] = _("Class"), [COLUMN_TEST] = _("Test")};
  static const int widths[N_COLUMNS] = {42, 92, 92, 52, 44};
  gtk_widget_init_template(GTK_WIDGET(self));
  self->cells = g_hash_table_new_full(NULL, NULL, NULL, g_free);
  self->rows = sx_row_list_new();
  self->selection = GTK_SELECTION_MODEL(gtk_multi_selection_new(G_LIST_MODEL(self->rows)));
  gtk_column_view_set_model(self->view, self->selection);
  g_signal_connect_swapped(self->selection, "selection-changed", G_CALLBACK(on_rows_selected),
                           self);
  for (Column column = 0; column < N_COLUMNS; column++) {
    GtkListItemFactory *factory = gtk_signal_list_item_factory_new();
    g_signal_connect(factory, "setup", G_CALLBACK(on_setup), GUINT_TO_POINTER(column));
    g_signal_connect(factory, "bind", G_CALLBACK(on_bind), self);
    g_signal_connect(factory, "unbind", G_CALLBACK(on_unbind), self);
    g_autoptr(GtkColumnViewColumn) added = gtk_column_view_column_new(titles[column], factory);
    gtk_column_view_column_set_fixed_width(added, widths[column]);
    gtk_column_view_column_set_resizable(added, TRUE);
    gtk_column_view_column_set_expand(added, column == COLUMN_CLASS);
    gtk_column_view_append_column(self->view, added);
    self->columns[column] = added;
  }
}

void sx_points_table_bind(SxPointsTable *self, SxEditor *editor) {
  self->editor = g_object_ref(editor);
  g_signal_connect_object(sx_editor_get_session(editor), "changed", G_CALLBACK(on_session_changed),
                          self, G_CONNECT_SWAPPED);
  g_signal_connect_object(editor, "selection-changed", G_CALLBACK(show_selection), self,
                          G_CONNECT_SWAPPED);
}
