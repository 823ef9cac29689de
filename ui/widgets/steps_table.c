#include "ui/widgets/steps_table.h"

#include "engine/base/shared.h"
#include "engine/session/step_reader.h"
#include "ui/text/number.h"
#include "ui/text/step_table.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/row_list.h"

#include <glib/gi18n-lib.h>

/* A list's height in pixels must fit an int. */
#define MOST_ROWS 50000000
#define MOST_KEPT 2000
#define MOST_COPIED 10000
#define MOST_POINTS_COPIED 100
/* Of a list in a cell; its tooltip has the rest. */
#define MOST_CHARACTERS 13
#define CELL_PADDING 7

struct _SxStepsTable {
  GtkBox parent;
  GtkColumnView *view;
  GtkLabel *remark;
  GtkWidget *copy;
  GtkColumnViewColumn *columns[SX_STEP_COLUMN_COUNT];
  SxRowList *positions;
  GtkSingleSelection *selection;
  GHashTable *cells; /* from each bound list item to its column */
  SxPlayer *player;
  SxPool *pool;

  const SxResult *result; /* any of the run that is listed */
  guint64 generation;
  SxStepReader *reader;
  GHashTable *rows;                 /* SxStepRows by step */
  int widths[SX_STEP_COLUMN_COUNT]; /* in characters; zero for a column not yet seen */
  gboolean has_new_cells, is_updating;
  guint tick;

  GPtrArray *copied; /* while the reader works for the clipboard */
  guint64 first_copied;
};

G_DEFINE_FINAL_TYPE(SxStepsTable, sx_steps_table, GTK_TYPE_BOX)

static guint count_steps(SxStepsTable *self) {
  return g_list_model_get_n_items(G_LIST_MODEL(self->positions));
}

static guint64 step_of(GtkListItem *item) {
  return (guint64)gtk_list_item_get_position(item) + 1;
}

/* Columns only grow, so that scrolling does not shake them. */
static void make_room(SxStepsTable *self, const SxStepRow *row, SxStepColumn column,
                      GtkWidget *cell, const char *text) {
  const char *heading = sx_text_step_heading(row, column);
  int width = (int)g_utf8_strlen(text, -1);
  gboolean is_list =
      column == SX_STEP_COLUMN_POINTS || (column == SX_STEP_COLUMN_MODEL && row->n_weights == 0);
  if (column == SX_STEP_COLUMN_MACHINE || (is_list && row->n_points > 2))
    width = MIN(width, MOST_CHARACTERS);
  if (!heading || width <= self->widths[column])
    return;
  self->widths[column] = width;
  g_autofree char *sample = g_strdelimit(g_utf8_substring(text, 0, width), "123456789", '0');
  g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(cell, heading);
  int least = 0, needed = 0;
  pango_layout_get_pixel_size(layout, &least, NULL);
  pango_layout_set_text(layout, sample, -1);
  pango_layout_get_pixel_size(layout, &needed, NULL);
  g_object_set(self->columns[column], "title", heading, "visible", TRUE, "fixed-width",
               MAX(least, needed) + CELL_PADDING, NULL);
}

/* Returns whether the cell's row is known. */
static gboolean fill_cell(SxStepsTable *self, GtkListItem *item, SxStepColumn column) {
  const SxStepRow *row = g_hash_table_lookup(self->rows, &(guint64){step_of(item)});
  if (!row)
    return FALSE;
  g_autofree char *text = sx_text_step_cell(row, column);
  GtkWidget *cell = gtk_list_item_get_child(item);
  gtk_inscription_set_text(GTK_INSCRIPTION(cell), text);
  gtk_widget_set_tooltip_text(cell, g_utf8_strlen(text, -1) > MOST_CHARACTERS ? text : NULL);
  make_room(self, row, column, cell, text);
  return TRUE;
}

/* Returns the steps that are still missing. */
static GArray *fill_cells(SxStepsTable *self) {
  GArray *missing = g_array_new(FALSE, FALSE, sizeof(guint64));
  /* Showing a column binds more cells. */
  g_autoptr(GList) items = g_hash_table_get_keys(self->cells);
  for (const GList *item = items; item; item = item->next) {
    SxStepColumn column = GPOINTER_TO_UINT(g_hash_table_lookup(self->cells, item->data));
    if (!fill_cell(self, item->data, column) && column == SX_STEP_COLUMN_STEP)
      g_array_append_vals(missing, &(guint64){step_of(item->data)}, 1);
  }
  return missing;
}

/* Returns whether more rows are to come. */
static gboolean receive_rows(SxStepsTable *self) {
  gboolean is_busy = FALSE;
  g_autoptr(GPtrArray) rows = sx_step_reader_take(self->reader, &is_busy);
  if (rows->len == 0 && !self->has_new_cells)
    return is_busy;
  if (g_hash_table_size(self->rows) > MOST_KEPT)
    g_hash_table_remove_all(self->rows);
  for (guint i = 0; i < rows->len; i++) {
    SxStepRow *row = sx_shared_ref(rows->pdata[i]);
    g_hash_table_replace(self->rows, &row->step, row);
  }
  self->has_new_cells = FALSE;
  GArray *missing = fill_cells(self);
  is_busy = missing->len > 0;
  sx_step_reader_want(self->reader, missing);
  for (SxStepColumn column = 1; !is_busy && column < SX_STEP_COLUMN_COUNT; column++)
    gtk_column_view_column_set_visible(self->columns[column], self->widths[column] > 0);
  if (!is_busy)
    gtk_widget_set_opacity(GTK_WIDGET(self->view), 1);
  return is_busy;
}

static void stop_copying(SxStepsTable *self) {
  g_clear_pointer(&self->copied, g_ptr_array_unref);
}

static void receive_copy(SxStepsTable *self) {
  gboolean is_busy = FALSE;
  g_autoptr(GPtrArray) rows = sx_step_reader_take(self->reader, &is_busy);
  /* Some may still be those that cells had asked for. */
  for (guint i = 0; i < rows->len; i++)
    if (((const SxStepRow *)rows->pdata[i])->step == self->first_copied + self->copied->len)
      g_ptr_array_add(self->copied, sx_shared_ref(rows->pdata[i]));
  if (is_busy)
    return;
  const SxStepRow *first = self->copied->pdata[0],
                  *last = self->copied->pdata[self->copied->len - 1];
  g_autofree char *sheet = sx_text_step_sheet(self->copied, self->result->data->feature_names);
  sx_copy_text(GTK_WIDGET(self), sheet);
  g_autofree char *from = sx_text_count(first->step), *to = sx_text_count(last->step);
  g_autofree char *remark = g_strdup_printf(_("Copied steps %s to %s"), from, to);
  gtk_label_set_text(self->remark, remark);
  stop_copying(self);
  self->has_new_cells = TRUE;
}

static gboolean on_tick(GtkWidget *widget, GdkFrameClock *clock, gpointer data) {
  SxStepsTable *self = SX_STEPS_TABLE(widget);
  if (self->copied)
    receive_copy(self);
  if (self->reader && (self->copied || receive_rows(self) || self->has_new_cells))
    return G_SOURCE_CONTINUE;
  self->tick = 0;
  return G_SOURCE_REMOVE;
}

static void keep_ticking(SxStepsTable *self) {
  if (!self->tick && self->reader)
    self->tick = gtk_widget_add_tick_callback(GTK_WIDGET(self), on_tick, NULL, NULL);
}

static void on_copy(SxStepsTable *self) {
  guint count = MIN(count_steps(self), MOST_COPIED);
  guint chosen = gtk_single_selection_get_selected(self->selection);
  guint64 first = chosen == GTK_INVALID_LIST_POSITION ? 0 : MIN(chosen, count_steps(self) - count);
  GArray *steps = g_array_new(FALSE, FALSE, sizeof(guint64));
  for (guint64 step = first + 1; step <= first + count; step++)
    g_array_append_val(steps, step);
  stop_copying(self);
  self->copied = g_ptr_array_new_with_free_func((GDestroyNotify)sx_shared_unref);
  self->first_copied = first + 1;
  sx_step_reader_want(self->reader, steps);
  gtk_label_set_text(self->remark, _("Copying…"));
  keep_ticking(self);
}

static void on_setup(GtkListItemFactory *factory, GtkListItem *item) {
  gtk_list_item_set_child(item, g_object_new(GTK_TYPE_INSCRIPTION, "text-overflow",
                                             GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_END, NULL));
}

static void on_bind(GtkListItemFactory *factory, GtkListItem *item, SxStepsTable *self) {
  SxStepColumn column = 0;
  while (gtk_column_view_column_get_factory(self->columns[column]) != factory)
    column++;
  gtk_inscription_set_text(GTK_INSCRIPTION(gtk_list_item_get_child(item)), "…");
  g_hash_table_insert(self->cells, item, GUINT_TO_POINTER(column));
  self->has_new_cells = TRUE;
  keep_ticking(self);
}

static void on_unbind(GtkListItemFactory *factory, GtkListItem *item, SxStepsTable *self) {
  g_hash_table_remove(self->cells, item);
}

static void on_selected(SxStepsTable *self) {
  guint position = gtk_single_selection_get_selected(self->selection);
  if (!self->is_updating && position != GTK_INVALID_LIST_POSITION)
    sx_player_seek(self->player, (guint64)position + 1);
}

/* The old rows stay, dimmed, until the new ones are there: a drag would make them flicker. */
static void forget_run(SxStepsTable *self) {
  g_clear_pointer(&self->reader, sx_step_reader_free);
  g_hash_table_remove_all(self->rows);
  stop_copying(self);
  sx_shared_take(&self->result, NULL);
  gtk_widget_set_opacity(GTK_WIDGET(self->view), 0.4);
  gtk_widget_set_sensitive(self->copy, FALSE);
}

static void adopt_run(SxStepsTable *self, const SxDelivery *delivery) {
  const SxResult *result = self->result = sx_shared_ref(delivery->frame->result);
  self->generation = delivery->generation;
  self->reader = sx_step_reader_new(result->data, result->settings, MOST_POINTS_COPIED, self->pool);
  memset(self->widths, 0, sizeof self->widths);
  self->has_new_cells = TRUE;
  keep_ticking(self);
  SxParams params = result->settings->params;
  const SxDescriptor *stand_in = sx_settings_bring_in_stand_in(&params);
  g_autofree char *remark = stand_in && result->model
                                ? g_strdup_printf(_("The steps of %s"), _(stand_in->title))
                                : g_strdup("");
  gtk_label_set_text(self->remark, remark);
}

static void follow_timeline(SxStepsTable *self) {
  guint64 step = sx_player_get_step(self->player);
  guint position = step >= 1 && step <= count_steps(self) ? step - 1 : GTK_INVALID_LIST_POSITION;
  if (position == gtk_single_selection_get_selected(self->selection))
    return;
  gtk_single_selection_set_selected(self->selection, position);
  if (step != SX_LIVE && count_steps(self) > 0)
    gtk_widget_activate_action(gtk_widget_get_last_child(GTK_WIDGET(self->view)),
                               "list.scroll-to-item", "u",
                               (guint)CLAMP(step, 1, count_steps(self)) - 1);
}

/* A hidden table costs nothing: it catches up when it is shown. */
static void refresh(SxStepsTable *self) {
  const SxDelivery *delivery = sx_player_get_delivery(self->player);
  if (!delivery || !gtk_widget_get_mapped(GTK_WIDGET(self)))
    return;
  if (delivery->generation != self->generation)
    forget_run(self);
  const SxCourse *course = delivery->course;
  if (!course && delivery->frame->result->model)
    return;
  if (!self->reader)
    adopt_run(self, delivery);
  self->is_updating = TRUE;
  sx_row_list_resize(self->positions, course ? MIN(course->n_steps, MOST_ROWS) : 0);
  follow_timeline(self);
  self->is_updating = FALSE;
  gtk_widget_set_sensitive(self->copy, count_steps(self) > 0);
}

static void sx_steps_table_map(GtkWidget *widget) {
  GTK_WIDGET_CLASS(sx_steps_table_parent_class)->map(widget);
  refresh(SX_STEPS_TABLE(widget));
}

static void sx_steps_table_unmap(GtkWidget *widget) {
  forget_run(SX_STEPS_TABLE(widget));
  GTK_WIDGET_CLASS(sx_steps_table_parent_class)->unmap(widget);
}

static void sx_steps_table_finalize(GObject *object) {
  SxStepsTable *self = SX_STEPS_TABLE(object);
  g_object_unref(self->selection);
  g_hash_table_unref(self->cells);
  g_hash_table_unref(self->rows);
  G_OBJECT_CLASS(sx_steps_table_parent_class)->finalize(object);
}

static void sx_steps_table_class_init(SxStepsTableClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->finalize = sx_steps_table_finalize;
  widget_class->map = sx_steps_table_map;
  widget_class->unmap = sx_steps_table_unmap;
  gtk_widget_class_set_template_from_resource(widget_class, SX_RESOURCES "/widgets/steps_table.ui");
  gtk_widget_class_bind_template_child(widget_class, SxStepsTable, view);
  gtk_widget_class_bind_template_child(widget_class, SxStepsTable, remark);
  gtk_widget_class_bind_template_child(widget_class, SxStepsTable, copy);
  gtk_widget_class_bind_template_callback(widget_class, on_copy);
}

static void sx_steps_table_init(SxStepsTable *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  self->cells = g_hash_table_new(NULL, NULL);
  self->rows =
      g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, (GDestroyNotify)sx_shared_unref);
  self->positions = sx_row_list_new();
  self->selection = gtk_single_selection_new(G_LIST_MODEL(self->positions));
  g_object_set(self->selection, "autoselect", FALSE, "can-unselect", TRUE, NULL);
  gtk_column_view_set_model(self->view, GTK_SELECTION_MODEL(self->selection));
  g_signal_connect_swapped(self->selection, "selection-changed", G_CALLBACK(on_selected), self);
  for (SxStepColumn column = 0; column < SX_STEP_COLUMN_COUNT; column++) {
    GtkListItemFactory *factory = gtk_signal_list_item_factory_new();
    g_signal_connect(factory, "setup", G_CALLBACK(on_setup), NULL);
    g_signal_connect(factory, "bind", G_CALLBACK(on_bind), self);
    g_signal_connect(factory, "unbind", G_CALLBACK(on_unbind), self);
    g_autoptr(GtkColumnViewColumn) added = gtk_column_view_column_new(NULL, factory);
    g_object_set(added, "expand", TRUE, "resizable", TRUE, NULL);
    gtk_column_view_append_column(self->view, added);
    self->columns[column] = added;
  }
}

void sx_steps_table_bind(SxStepsTable *self, SxPlayer *player, SxPool *pool) {
  self->player = player;
  self->pool = pool;
  g_signal_connect_object(player, "changed", G_CALLBACK(refresh), self, G_CONNECT_SWAPPED);
}
