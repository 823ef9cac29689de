#include "ui/widgets/picture.h"

#include "engine/base/shared.h"
#include "ui/render/theme.h"
#include "ui/text/summary.h"

#include <adwaita.h>

#define BYTES_PER_PIXEL 4

static void clear_look(gpointer block) {
  const SxPlotStyle *style = &((SxLook *)block)->style;
  sx_shared_unref(style->selected);
  sx_shared_unref(style->ghost.frame);
  sx_shared_unref(style->ghost.source);
}

const SxLook *sx_look_new(const SxPlotStyle *style, int scale) {
  SxLook *look = sx_shared_new(sizeof *look, clear_look);
  *look = (SxLook){*style, scale};
  sx_shared_ref(style->selected);
  sx_shared_ref(style->ghost.frame);
  sx_shared_ref(style->ghost.source);
  return look;
}

SxPlotStyle sx_widget_plot_style(GtkWidget *widget) {
  AdwStyleManager *manager = adw_style_manager_get_default();
  SxPlotStyle style = {
      .width = gtk_widget_get_width(widget),
      .height = gtk_widget_get_height(widget),
      .theme = (adw_style_manager_get_dark(manager) ? SX_THEME_DARK : 0) |
               (adw_style_manager_get_high_contrast(manager) ? SX_THEME_HIGH_CONTRAST : 0),
  };
  const char *family = pango_font_description_get_family(
      pango_context_get_font_description(gtk_widget_get_pango_context(widget)));
  g_strlcpy(style.font, family ? family : "", sizeof style.font);
  return style;
}

void sx_widget_follow_theme(GtkWidget *widget) {
  g_signal_connect_object(adw_style_manager_get_default(), "notify",
                          G_CALLBACK(gtk_widget_queue_draw), widget, G_CONNECT_SWAPPED);
}

static void clear_picture(gpointer block) {
  SxPicture *picture = block;
  sx_shared_unref(picture->look);
  g_bytes_unref(picture->pixels);
  g_free(picture->equation);
}

static cairo_surface_t *wrap_pixels(guchar *pixels, const SxLook *look, cairo_format_t format) {
  int width = look->style.width * look->scale, height = look->style.height * look->scale;
  cairo_surface_t *image =
      cairo_image_surface_create_for_data(pixels, format, width, height, width * BYTES_PER_PIXEL);
  cairo_surface_set_device_scale(image, look->scale, look->scale);
  return image;
}

gconstpointer sx_picture_paint(const SxFrame *frame, gconstpointer look, SxPool *pool) {
  SxPicture *picture = sx_shared_new(sizeof *picture, clear_picture);
  picture->look = sx_shared_ref(look);
  picture->equation = sx_text_equation(frame->result);

  const SxPlotStyle *style = &picture->look->style;
  int scale = picture->look->scale;
  gsize size = (gsize)style->width * style->height * scale * scale * BYTES_PER_PIXEL;
  guchar *pixels = g_malloc(size);
  g_autoptr(cairo_surface_t) image = wrap_pixels(pixels, picture->look, CAIRO_FORMAT_ARGB32);
  sx_plot_paint(image, frame, style, pool);
  cairo_surface_finish(image);
  picture->pixels = g_bytes_new_take(pixels, size);
  return picture;
}

GskRenderNode *sx_picture_to_node(const SxPicture *picture, GskRenderer *renderer) {
  const SxLook *look = picture->look;
  graphene_rect_t bounds = GRAPHENE_RECT_INIT(0, 0, look->style.width, look->style.height);
  int width = look->style.width * look->scale, height = look->style.height * look->scale;
  if (!GSK_IS_CAIRO_RENDERER(renderer)) {
    g_autoptr(GdkTexture) texture = gdk_memory_texture_new(
        width, height, GDK_MEMORY_DEFAULT, picture->pixels, (gsize)width * BYTES_PER_PIXEL);
    return gsk_texture_node_new(texture, &bounds);
  }
  /* Without a GPU, GTK 4.8 takes a texture through floats, which doubles the cost of a frame. */
  GskRenderNode *node = gsk_cairo_node_new(&bounds);
  g_autoptr(cairo_t) cr = gsk_cairo_node_get_draw_context(node);
  g_autoptr(cairo_surface_t) image =
      wrap_pixels((guchar *)g_bytes_get_data(picture->pixels, NULL), look, CAIRO_FORMAT_RGB24);
  cairo_set_source_surface(cr, image, 0, 0);
  cairo_paint(cr);
  return node;
}
