#include "ui/widgets/param_row.h"

#include "ui/text/number.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define SHOWN_DIGITS 4
#define SLIDER_DIGITS 3
/* The stretch at a slider's end that stands for ∞, in decades. */
#define INFINITY_ROOM 0.4

struct _SxParamRow {
  GtkBox parent;
  const SxParamSpec *spec;
  double value;
  double shift; /* of a logarithmic slider's range, in decades */
  gboolean is_updating, is_sliding;
  GtkDropDown *menu;
  guint32 offered, listed; /* a bit for each choice */
  GtkLabel *chosen;        /* on the button of a menu with a More, */
  GSimpleAction *choose;   /* whose state this is; borrowed */
  GtkCheckButton *check;
  GtkEditable *entry, *alias_entry;
  GtkRange *slider;
  GtkLabel *summary, *complaint;
};

G_DEFINE_FINAL_TYPE(SxParamRow, sx_param_row, GTK_TYPE_BOX)

static gboolean is_logarithmic(const SxParamRow *self) {
  return (self->spec->flags & SX_PARAM_LOGARITHMIC) != 0;
}

static double to_position(const SxParamRow *self, double value) {
  return is_logarithmic(self) ? log10(value) - self->shift : value;
}

static double from_position(const SxParamRow *self, double position) {
  const SxParamSpec *spec = self->spec;
  if (spec->flags & SX_PARAM_ALLOWS_INFINITY &&
      position > log10(spec->slider_maximum) + INFINITY_ROOM / 2)
    return INFINITY;
  double value = is_logarithmic(self)
                     ? pow(10, MIN(position, log10(spec->slider_maximum)) + self->shift)
                     : round(position * 100) / 100;
  /* Through text, so that the value used is exactly the one shown. */
  g_autofree char *text = sx_text_number(value, SLIDER_DIGITS);
  sx_text_parse_number(text, &value);
  return CLAMP(spec->kind == SX_PARAM_INTEGER ? round(value) : value, spec->minimum, spec->maximum);
}

static char *entry_text(const SxParamRow *self, const GtkEditable *entry) {
  if (entry == self->alias_entry)
    return sx_text_number(self->spec->alias->from_value(self->value), SLIDER_DIGITS);
  return sx_text_number(self->value, self->spec->kind == SX_PARAM_INTEGER ? 10 : SHOWN_DIGITS);
}

static void refresh_entry(SxParamRow *self, GtkEditable *entry) {
  if (!entry)
    return;
  g_autofree char *text = entry_text(self, entry);
  if (!g_str_equal(text, gtk_editable_get_text(entry)))
    gtk_editable_set_text(entry, text);
  gtk_widget_remove_css_class(GTK_WIDGET(entry), "error");
  gtk_widget_set_visible(GTK_WIDGET(self->complaint), FALSE);
}

static void refresh_menu(SxParamRow *self) {
  guint32 chosen = 1U << (guint)self->value, listed = self->offered | chosen;
  if (listed != self->listed) {
    g_autoptr(GtkStringList) titles = gtk_string_list_new(NULL);
    for (guint choice = 0; self->spec->choices[choice]; choice++)
      if (listed >> choice & 1)
        gtk_string_list_append(titles, _(self->spec->choices[choice]->title));
    gtk_drop_down_set_model(self->menu, G_LIST_MODEL(titles));
    self->listed = listed;
  }
  gtk_drop_down_set_selected(self->menu, __builtin_popcount(listed & (chosen - 1)));
}

static void refresh(SxParamRow *self) {
  self->is_updating = TRUE;
  if (self->menu)
    refresh_menu(self);
  if (self->choose) {
    gtk_label_set_text(self->chosen, _(self->spec->choices[(guint)self->value]->title));
    g_simple_action_set_state(self->choose, g_variant_new_uint32((guint)self->value));
  }
  if (self->summary) {
    const char *summary = self->spec->choices[(guint)self->value]->summary;
    gtk_label_set_text(self->summary, summary ? _(summary) : "");
  }
  if (self->check)
    gtk_check_button_set_active(self->check, self->value != 0);
  refresh_entry(self, self->entry);
  refresh_entry(self, self->alias_entry);
  if (self->slider && !self->is_sliding)
    gtk_range_set_value(self->slider, MIN(to_position(self, self->value), G_MAXINT));
  self->is_updating = FALSE;
}

static void edit(SxParamRow *self, double value, gboolean is_sliding) {
  if (self->is_updating || value == self->value)
    return;
  self->value = value;
  self->is_sliding = is_sliding;
  refresh(self);
  g_signal_emit_by_name(self, "edited", value, is_sliding);
  self->is_sliding = FALSE;
}

static void on_chosen(SxParamRow *self) {
  if (self->is_updating)
    return;
  int choice = -1;
  for (guint place = 0; place <= gtk_drop_down_get_selected(self->menu); place++)
    choice = g_bit_nth_lsf(self->listed, choice);
  edit(self, choice, FALSE);
}

static void on_item_chosen(SxParamRow *self, GVariant *index) {
  edit(self, g_variant_get_uint32(index), FALSE);
}

static void on_toggled(SxParamRow *self) {
  edit(self, gtk_check_button_get_active(self->check), FALSE);
}

static void on_slid(SxParamRow *self) {
  double value = from_position(self, gtk_range_get_value(self->slider));
  edit(self,
       MIN(value, gtk_range_get_show_fill_level(self->slider)
                      ? gtk_range_get_fill_level(self->slider)
                      : value),
       TRUE);
}

static gboolean on_slider_event(SxParamRow *self, GdkEvent *event) {
  GdkEventType type = gdk_event_get_event_type(event);
  if (type == GDK_BUTTON_PRESS || type == GDK_TOUCH_BEGIN)
    g_signal_emit_by_name(self, "slide-began");
  return GDK_EVENT_PROPAGATE;
}

static void complain(SxParamRow *self, GtkEditable *entry, const char *message) {
  gtk_widget_add_css_class(GTK_WIDGET(entry), "error");
  gtk_label_set_text(self->complaint, message);
  gtk_widget_set_visible(GTK_WIDGET(self->complaint), TRUE);
}

static void on_typed(GtkEditable *entry, SxParamRow *self) {
  const char *text = gtk_editable_get_text(entry);
  g_autofree char *shown = entry_text(self, entry);
  double value = self->value;
  g_autoptr(GError) error = NULL;
  /* What is shown is rounded, and must not replace the value merely by being left alone. */
  if (!g_str_equal(text, shown)) {
    if (!sx_text_parse_number(text, &value)) {
      g_autofree char *message = g_strdup_printf(_("“%s” is not a number"), text);
      complain(self, entry, message);
      return;
    }
    if (entry == self->alias_entry && value <= 0) {
      g_autofree char *message =
          g_strdup_printf(_("%s must be above zero"), self->spec->alias->symbol);
      complain(self, entry, message);
      return;
    }
    if (entry == self->alias_entry)
      value = self->spec->alias->to_value(value);
  }
  if (!sx_param_check(self->spec, value, &error)) {
    complain(self, entry, error->message);
    return;
  }
  edit(self, value, FALSE);
  refresh(self);
}

static void on_entry_left(GtkEventController *controller, SxParamRow *self) {
  if (!gtk_widget_get_mapped(GTK_WIDGET(self)))
    return;
  on_typed(GTK_EDITABLE(gtk_event_controller_get_widget(controller)), self);
  refresh(self);
}

static GtkWidget *add_label(GtkBox *box, const char *text, const char *css_class) {
  GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, NULL);
  if (css_class)
    gtk_widget_add_css_class(label, css_class);
  gtk_box_append(box, label);
  return label;
}

static GtkLabel *add_paragraph(SxParamRow *self, const char *css_class) {
  GtkWidget *label = add_label(GTK_BOX(self), NULL, css_class);
  g_object_set(label, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "max-width-chars", 1, NULL);
  return GTK_LABEL(label);
}

static void name_control(gpointer control, const char *name) {
  gtk_accessible_update_property(control, GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
}

static GtkEditable *add_entry(SxParamRow *self, GtkBox *line, const char *name, int characters) {
  GtkWidget *entry = g_object_new(GTK_TYPE_ENTRY, "width-chars", characters, "max-width-chars",
                                  characters, "xalign", 1.0, "enable-undo", FALSE, NULL);
  gtk_widget_add_css_class(entry, "numeric");
  name_control(entry, name);
  g_signal_connect(entry, "activate", G_CALLBACK(on_typed), self);
  GtkEventController *focus = gtk_event_controller_focus_new();
  g_signal_connect(focus, "leave", G_CALLBACK(on_entry_left), self);
  gtk_widget_add_controller(entry, focus);
  gtk_box_append(line, entry);
  return GTK_EDITABLE(entry);
}

static void add_slider(SxParamRow *self) {
  const SxParamSpec *spec = self->spec;
  double low = to_position(self, spec->slider_minimum),
         high = to_position(self, spec->slider_maximum);
  double step = spec->kind == SX_PARAM_INTEGER ? 1 : is_logarithmic(self) ? 0.1 : (high - low) / 50;
  if (spec->flags & SX_PARAM_ALLOWS_INFINITY)
    high += INFINITY_ROOM;
  GtkWidget *slider = gtk_scale_new_with_range(GTK_ORIENTATION_HORIZONTAL, low, high, step);
  self->slider = GTK_RANGE(slider);
  gtk_range_set_round_digits(self->slider, spec->kind == SX_PARAM_INTEGER ? 0 : -1);
  gtk_widget_set_hexpand(slider, TRUE);
  name_control(slider, _(spec->label));
  g_signal_connect_swapped(slider, "value-changed", G_CALLBACK(on_slid), self);
  GtkEventController *events = gtk_event_controller_legacy_new();
  gtk_event_controller_set_propagation_phase(events, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped(events, "event", G_CALLBACK(on_slider_event), self);
  gtk_widget_add_controller(slider, events);

  GtkBox *line = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0));
  if (spec->low_word)
    add_label(line, _(spec->low_word), "hint");
  gtk_box_append(line, slider);
  if (spec->high_word)
    add_label(line, _(spec->high_word), "hint");
  gtk_box_append(GTK_BOX(self), GTK_WIDGET(line));
}

static void build_number(SxParamRow *self, GtkBox *line) {
  const SxParamSpec *spec = self->spec;
  self->entry = add_entry(self, line, _(spec->label),
                          spec->kind == SX_PARAM_INTEGER && spec->maximum > 1e7 ? 9 : 7);
  if (spec->alias) {
    gtk_widget_set_margin_start(add_label(line, spec->alias->symbol, NULL), 4);
    self->alias_entry = add_entry(self, line, spec->alias->symbol, 6);
  }
  if (spec->slider_minimum < spec->slider_maximum)
    add_slider(self);
  self->complaint = add_paragraph(self, "complaint");
}

static GtkWidget *build_drop_down(SxParamRow *self) {
  self->offered = G_MAXUINT32;
  self->menu = GTK_DROP_DOWN(gtk_drop_down_new(NULL, NULL));
  g_signal_connect_swapped(self->menu, "notify::selected", G_CALLBACK(on_chosen), self);
  return GTK_WIDGET(self->menu);
}

static GMenu *list_choices(const SxParamSpec *spec, gboolean under_more) {
  GMenu *menu = g_menu_new();
  for (guint i = 0; spec->choices[i]; i++) {
    g_autoptr(GMenuItem) item = g_menu_item_new(_(spec->choices[i]->title), NULL);
    g_menu_item_set_action_and_target(item, "row.choose", "u", i);
    if (spec->choices[i]->under_more == under_more)
      g_menu_append_item(menu, item);
  }
  return menu;
}

static GtkWidget *build_nested_menu(SxParamRow *self, GMenuModel *more) {
  g_autoptr(GSimpleActionGroup) actions = g_simple_action_group_new();
  g_autoptr(GSimpleAction) choose = self->choose =
      g_simple_action_new_stateful("choose", G_VARIANT_TYPE_UINT32, g_variant_new_uint32(0));
  g_signal_connect_swapped(choose, "change-state", G_CALLBACK(on_item_chosen), self);
  g_action_map_add_action(G_ACTION_MAP(actions), G_ACTION(choose));
  gtk_widget_insert_action_group(GTK_WIDGET(self), "row", G_ACTION_GROUP(actions));

  g_autoptr(GMenu) menu = list_choices(self->spec, FALSE);
  g_menu_append_submenu(menu, _("_More"), more);
  self->chosen = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, "ellipsize",
                              PANGO_ELLIPSIZE_END, NULL);
  GtkWidget *button = g_object_new(GTK_TYPE_MENU_BUTTON, "always-show-arrow", TRUE, "child",
                                   self->chosen, "menu-model", menu, "hexpand", FALSE, NULL);
  /* Title to the left and arrow to the right, as in the drop-downs below it. */
  gtk_widget_set_halign(gtk_widget_get_parent(GTK_WIDGET(self->chosen)), GTK_ALIGN_FILL);
  return button;
}

static void build_menu(SxParamRow *self, GtkBox *line) {
  g_autoptr(GMenu) more = list_choices(self->spec, TRUE);
  GtkWidget *menu = g_menu_model_get_n_items(G_MENU_MODEL(more)) > 0
                        ? build_nested_menu(self, G_MENU_MODEL(more))
                        : build_drop_down(self);
  gtk_widget_set_size_request(menu, 130, -1);
  name_control(menu, _(self->spec->label));
  gtk_box_append(line, menu);
  if (!(self->spec->flags & SX_PARAM_ADVANCED))
    self->summary = add_paragraph(self, "hint");
}

static void sx_param_row_class_init(SxParamRowClass *class) {
  g_signal_new("edited", SX_TYPE_PARAM_ROW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 2,
               G_TYPE_DOUBLE, G_TYPE_BOOLEAN);
  g_signal_new("slide-began", SX_TYPE_PARAM_ROW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
               G_TYPE_NONE, 0);
}

static void sx_param_row_init(SxParamRow *self) {
  gtk_orientable_set_orientation(GTK_ORIENTABLE(self), GTK_ORIENTATION_VERTICAL);
  gtk_widget_add_css_class(GTK_WIDGET(self), "parameter");
}

SxParamRow *sx_param_row_new(const SxParamSpec *spec) {
  SxParamRow *self = g_object_new(SX_TYPE_PARAM_ROW, "name", spec->id, NULL);
  self->spec = spec;
  self->value = spec->fallback;
  GtkWidget *title = NULL;
  if (spec->kind == SX_PARAM_FLAG) {
    title = gtk_check_button_new_with_label(_(spec->label));
    self->check = GTK_CHECK_BUTTON(title);
    g_signal_connect_swapped(title, "toggled", G_CALLBACK(on_toggled), self);
    gtk_box_append(GTK_BOX(self), title);
  } else {
    GtkBox *line = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6));
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(line));
    title = add_label(line, _(spec->label), NULL);
    g_object_set(title, "hexpand", TRUE, "wrap", TRUE, NULL);
    (spec->kind == SX_PARAM_CHOICE ? build_menu : build_number)(self, line);
  }
  gtk_widget_set_tooltip_text(title, spec->help ? _(spec->help) : NULL);
  refresh(self);
  return self;
}

const SxParamSpec *sx_param_row_get_spec(SxParamRow *self) {
  return self->spec;
}

void sx_param_row_set_value(SxParamRow *self, double value) {
  gboolean is_in_use = gtk_widget_get_state_flags(GTK_WIDGET(self)) & GTK_STATE_FLAG_FOCUS_WITHIN;
  /* A menu can take the focus from half-typed text without the entry being told. */
  if (value == self->value && !is_in_use)
    refresh_entry(self, self->entry);
  if (value == self->value)
    return;
  self->value = value;
  double shifted = value / pow(10, self->shift);
  if (shifted < self->spec->slider_minimum || shifted > self->spec->slider_maximum)
    sx_param_row_recentre(self);
  refresh(self);
}

void sx_param_row_set_offered(SxParamRow *self, guint32 offered) {
  if (offered == self->offered)
    return;
  self->offered = offered;
  refresh(self);
}

void sx_param_row_set_limit(SxParamRow *self, double limit) {
  self->is_updating = TRUE;
  gtk_range_set_fill_level(self->slider, limit);
  gtk_range_set_show_fill_level(self->slider, TRUE);
  self->is_updating = FALSE;
}

void sx_param_row_recentre(SxParamRow *self) {
  if (!(self->spec->flags & SX_PARAM_INVERSE_SPREAD))
    return;
  self->shift = fabs(log10(self->value)) > 1.5 ? round(log10(self->value)) : 0;
  refresh(self);
}
