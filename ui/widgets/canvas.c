#include "ui/widgets/canvas.h"

#include "engine/base/shared.h"
#include "ui/render/theme.h"
#include "ui/widgets/ghost.h"
#include "ui/widgets/pointer.h"

#include <adwaita.h>
#include <math.h>

#define LEAST_WIDTH 400
#define LEAST_HEIGHT 280
/* Type and marks grow once the canvas is larger than this, as it is on a projector. */
#define USUAL_WIDTH 950.0
#define USUAL_HEIGHT 680.0
#define MOST_MAGNIFICATION 1.6
/* Room for a mark with all its rings. */
#define MARK_REACH 48

struct _SxCanvas {
  GtkWidget parent;
  SxEditor *editor;
  SxPlayer *player;
  SxPointer *pointer;
  SxGhostRun *ghost;
  GtkWidget *menu;
  const SxPicture *picture;
  GskRenderNode *node; /* of the picture; made when first drawn */
};

G_DEFINE_FINAL_TYPE(SxCanvas, sx_canvas, GTK_TYPE_WIDGET)

static void restyle(SxCanvas *self) {
  SxPlotStyle style = sx_widget_plot_style(GTK_WIDGET(self));
  if (!self->player || style.width == 0 || style.height == 0)
    return;
  double room = MIN(style.width / USUAL_WIDTH, style.height / USUAL_HEIGHT);
  style.magnify = CLAMP(round(10 * room) / 10, 1, MOST_MAGNIFICATION);
  style.interactive = TRUE;
  style.selected = sx_editor_get_selected_ids(self->editor);
  style.n_selected = sx_editor_get_selection(self->editor).count;
  style.lifted = sx_pointer_get_marks(self->pointer).lifted;
  style.ghost = sx_ghost_run_get(self->ghost);
  sx_player_set_style(self->player, &style, gtk_widget_get_scale_factor(GTK_WIDGET(self)));
}

static void on_ghost_changed(gpointer canvas) {
  restyle(canvas);
}

static void update_ghost(SxCanvas *self) {
  sx_ghost_run_update(self->ghost);
}

static void on_player_changed(SxCanvas *self) {
  update_ghost(self);
  const SxDelivery *delivery = sx_player_get_delivery(self->player);
  if (!delivery || delivery->picture == self->picture)
    return;
  sx_shared_set(&self->picture, delivery->picture);
  g_clear_pointer(&self->node, gsk_render_node_unref);
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static cairo_t *begin_patch(GtkSnapshot *snapshot, SxPixel centre, double reach) {
  return gtk_snapshot_append_cairo(
      snapshot,
      &GRAPHENE_RECT_INIT((float)floor(centre.column - reach), (float)floor(centre.line - reach),
                          (float)ceil(2 * reach), (float)ceil(2 * reach)));
}

/* The picture leaves the dragged point out, so that it can be drawn where it is by now. */
static void draw_lifted_point(SxCanvas *self, GtkSnapshot *snapshot) {
  const SxPlotStyle *style = &self->picture->look->style;
  const SxFrame *frame = sx_player_get_delivery(self->player)->frame;
  const SxDataset *data = sx_editor_get_data(self->editor);
  gsize row_then = sx_dataset_find(frame->result->data, style->lifted);
  gsize row_now = sx_dataset_find(data, style->lifted);
  if (row_then == SX_NO_ROW || row_now == SX_NO_ROW)
    return;
  SxPixel pixel = sx_place_of_row(&frame->viewport, data, row_now);
  g_autoptr(cairo_t) cr = begin_patch(snapshot, pixel, MARK_REACH * style->magnify);
  sx_plot_draw_point(cr, frame, style, row_then, pixel.column, pixel.line);
}

static GdkRGBA to_rgba(SxColour colour, float alpha) {
  return (GdkRGBA){(float)(colour >> 16 & 0xff) / 255, (float)(colour >> 8 & 0xff) / 255,
                   (float)(colour & 0xff) / 255, alpha};
}

static void draw_outline(GtkSnapshot *snapshot, graphene_rect_t rect, float radius,
                         SxColour colour) {
  GskRoundedRect outline;
  gsk_rounded_rect_init_from_rect(&outline, &rect, radius);
  GdkRGBA fill = to_rgba(colour, 0.1F), edge = to_rgba(colour, 0.8F);
  gtk_snapshot_push_rounded_clip(snapshot, &outline);
  gtk_snapshot_append_color(snapshot, &fill, &outline.bounds);
  gtk_snapshot_pop(snapshot);
  gtk_snapshot_append_border(snapshot, &outline, (float[]){1, 1, 1, 1},
                             (GdkRGBA[]){edge, edge, edge, edge});
}

static void draw_pointer_marks(SxCanvas *self, GtkSnapshot *snapshot, const SxTheme *theme) {
  SxPointerMarks marks = sx_pointer_get_marks(self->pointer);
  float column = (float)round(marks.at.column), line = (float)round(marks.at.line);
  float left = (float)round(marks.corner.column), top = (float)round(marks.corner.line);
  float radius = (float)marks.brush_radius;
  if (marks.has_box)
    draw_outline(snapshot, GRAPHENE_RECT_INIT(left, top, column - left, line - top), 0,
                 theme->accent);
  if (radius > 0)
    draw_outline(snapshot,
                 GRAPHENE_RECT_INIT(column - radius, line - radius, 2 * radius, 2 * radius), radius,
                 sx_editor_get_tool(self->editor) == SX_TOOL_SPRAY
                     ? sx_theme_class(theme, sx_editor_get_label(self->editor))
                     : theme->soft_ink);
}

static void sx_canvas_snapshot(GtkWidget *widget, GtkSnapshot *snapshot) {
  SxCanvas *self = SX_CANVAS(widget);
  SxPlotStyle now = sx_widget_plot_style(widget);
  const SxTheme *theme = sx_theme_get(now.theme);
  const SxPlotStyle *painted = self->picture ? &self->picture->look->style : NULL;
  if (!painted || painted->width < now.width || painted->height < now.height) {
    GdkRGBA paper = to_rgba(theme->paper, 1);
    gtk_snapshot_append_color(snapshot, &paper, &GRAPHENE_RECT_INIT(0, 0, now.width, now.height));
  }
  if (!painted)
    return;
  if (!self->node)
    self->node =
        sx_picture_to_node(self->picture, gtk_native_get_renderer(gtk_widget_get_native(widget)));
  gtk_snapshot_append_node(snapshot, self->node);
  if (painted->lifted)
    draw_lifted_point(self, snapshot);
  draw_pointer_marks(self, snapshot, theme);
}

static void sx_canvas_measure(GtkWidget *widget, GtkOrientation orientation, int for_size,
                              int *minimum, int *natural, int *minimum_baseline,
                              int *natural_baseline) {
  *minimum = *natural = orientation == GTK_ORIENTATION_HORIZONTAL ? LEAST_WIDTH : LEAST_HEIGHT;
}

static void sx_canvas_size_allocate(GtkWidget *widget, int width, int height, int baseline) {
  SxCanvas *self = SX_CANVAS(widget);
  const SxPlotStyle *style = sx_player_get_style(self->player);
  if (!style || style->width != width || style->height != height)
    restyle(self);
  gtk_popover_present(GTK_POPOVER(self->menu));
}

static void open_menu_by_key(GtkWidget *widget, const char *action, GVariant *parameter) {
  SxCanvas *self = SX_CANVAS(widget);
  const SxViewport *viewport = sx_player_get_viewport(self->player);
  SxRows selection = sx_editor_get_selection(self->editor);
  SxPixel pixel = {0};
  if (selection.count > 0)
    pixel = sx_place_of_row(viewport, sx_editor_get_data(self->editor), selection.indices[0]);
  sx_canvas_open_menu(self,
                      sx_place_is_inside(viewport, pixel) ? pixel : sx_canvas_get_centre(self));
}

static void sx_canvas_dispose(GObject *object) {
  SxCanvas *self = SX_CANVAS(object);
  g_clear_pointer(&self->menu, gtk_widget_unparent);
  g_clear_pointer(&self->ghost, sx_ghost_run_free);
  g_clear_object(&self->player);
  G_OBJECT_CLASS(sx_canvas_parent_class)->dispose(object);
}

static void sx_canvas_finalize(GObject *object) {
  SxCanvas *self = SX_CANVAS(object);
  g_autofree SxPointer *pointer = self->pointer;
  g_clear_object(&self->editor);
  g_clear_pointer(&self->node, gsk_render_node_unref);
  sx_shared_unref(self->picture);
  G_OBJECT_CLASS(sx_canvas_parent_class)->finalize(object);
}

static void sx_canvas_class_init(SxCanvasClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = sx_canvas_dispose;
  G_OBJECT_CLASS(class)->finalize = sx_canvas_finalize;
  widget_class->measure = sx_canvas_measure;
  widget_class->size_allocate = sx_canvas_size_allocate;
  widget_class->snapshot = sx_canvas_snapshot;
  gtk_widget_class_set_css_name(widget_class, "canvas");
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_IMG);
  gtk_widget_class_install_action(widget_class, "canvas.menu", NULL, open_menu_by_key);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Menu, 0, "canvas.menu", NULL);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_F10, GDK_SHIFT_MASK, "canvas.menu",
                                      NULL);
}

static void sx_canvas_init(SxCanvas *self) {
  gtk_widget_set_focusable(GTK_WIDGET(self), TRUE);
  gtk_widget_set_overflow(GTK_WIDGET(self), GTK_OVERFLOW_HIDDEN);
}

void sx_canvas_bind(SxCanvas *self, SxEditor *editor, guint run, SxPool *pool, GMenuModel *menu) {
  self->editor = g_object_ref(editor);
  self->player = sx_player_new(sx_editor_get_session(editor), run, pool, GTK_WIDGET(self));
  self->pointer = sx_pointer_new(self, editor, restyle);
  self->ghost = sx_ghost_run_new(editor, self->player, pool, GTK_WIDGET(self), on_ghost_changed);
  self->menu = gtk_popover_menu_new_from_model(menu);
  gtk_popover_set_has_arrow(GTK_POPOVER(self->menu), FALSE);
  gtk_widget_set_halign(self->menu, GTK_ALIGN_START);
  gtk_widget_set_parent(self->menu, GTK_WIDGET(self));

  GConnectFlags swapped = G_CONNECT_SWAPPED;
  g_signal_connect_object(self->player, "changed", G_CALLBACK(on_player_changed), self, swapped);
  g_signal_connect_object(editor, "selection-changed", G_CALLBACK(restyle), self, swapped);
  g_signal_connect_object(editor, "notify::ghost", G_CALLBACK(update_ghost), self, swapped);
  g_signal_connect_object(editor, "notify", G_CALLBACK(gtk_widget_queue_draw), self, swapped);
  g_signal_connect_object(adw_style_manager_get_default(), "notify", G_CALLBACK(restyle), self,
                          swapped);
  g_signal_connect(self, "notify::scale-factor", G_CALLBACK(restyle), NULL);
}

SxEditor *sx_canvas_get_editor(SxCanvas *self) {
  return self->editor;
}

SxPlayer *sx_canvas_get_player(SxCanvas *self) {
  return self->player;
}

SxPixel sx_canvas_get_centre(SxCanvas *self) {
  const SxViewport *viewport = sx_player_get_viewport(self->player);
  return (SxPixel){viewport->left + viewport->width / 2, viewport->top + viewport->height / 2};
}

SxPlanePoint sx_canvas_point_at(SxCanvas *self, SxPixel pixel) {
  SxPlanePoint point =
      sx_place_point(sx_player_get_viewport(self->player), pixel, sx_editor_get_snap(self->editor));
  point.label = sx_editor_get_label(self->editor);
  return point;
}

void sx_canvas_open_menu(SxCanvas *self, SxPixel pixel) {
  gtk_popover_set_pointing_to(GTK_POPOVER(self->menu),
                              &(GdkRectangle){(int)pixel.column, (int)pixel.line, 1, 1});
  gtk_popover_popup(GTK_POPOVER(self->menu));
}
