/* Each frame holds only the pixels that changed, with a palette of its own. The palette is chosen
 * here because giflib's quantiser keeps five bits a channel, which turns a soft field into a few
 * hard bands and white paper grey. */
#include "ui/render/gif.h"

#include <gif_lib.h>
#include <math.h>

#define UNCHANGED 255 /* the transparent index, after the colours */
#define NO_COLOUR G_MAXUINT32

struct SxGif {
  GifFileType *file;
  int width, height;
  guint32 *shown; /* the previous frame */
};

typedef struct {
  guint32 rgb;
  guint32 count;
  int miss;     /* the squared distance to the nearest colour in the palette */
  guint8 index; /* of that colour */
} Shade;

static int append(GifFileType *file, const GifByteType *data, int length) {
  g_byte_array_append(file->UserData, data, length);
  return length;
}

SxGif *sx_gif_new(GByteArray *bytes, int width, int height) {
  GifFileType *file = EGifOpen(bytes, append, NULL);
  if (!file)
    return NULL;
  EGifSetGifVersion(file, true);
  EGifPutScreenDesc(file, width, height, 8, 0, NULL);
  EGifPutExtensionLeader(file, APPLICATION_EXT_FUNC_CODE);
  EGifPutExtensionBlock(file, 11, "NETSCAPE2.0");
  EGifPutExtensionBlock(file, 3, (const guint8[]){1, 0, 0}); /* loop for ever */
  EGifPutExtensionTrailer(file);

  SxGif *gif = g_new(SxGif, 1);
  *gif = (SxGif){file, width, height, g_new(guint32, (gsize)width * height)};
  memset(gif->shown, 0xff, (gsize)width * height * sizeof *gif->shown);
  return gif;
}

void sx_gif_close(SxGif *gif) {
  EGifCloseFile(gif->file, NULL);
  g_free(gif->shown);
  g_free(gif);
}

/* Lists the colours of the changed pixels, and gives each pixel its place in that list. */
static GArray *take_changes(SxGif *gif, const guint32 *pixels, guint32 *places) {
  GArray *shades = g_array_new(FALSE, FALSE, sizeof(Shade));
  g_autoptr(GHashTable) known = g_hash_table_new(NULL, NULL);
  guint32 previous = NO_COLOUR, place = 0;
  for (gsize i = 0; i < (gsize)gif->width * gif->height; i++) {
    guint32 rgb = pixels[i] & 0xffffff;
    places[i] = NO_COLOUR;
    if (rgb == gif->shown[i])
      continue;
    if (rgb != previous) {
      gpointer found;
      if (!g_hash_table_lookup_extended(known, GUINT_TO_POINTER(rgb), NULL, &found)) {
        found = GUINT_TO_POINTER(shades->len);
        g_hash_table_insert(known, GUINT_TO_POINTER(rgb), found);
        g_array_append_vals(shades, &(Shade){rgb, .miss = G_MAXINT}, 1);
      }
      place = GPOINTER_TO_UINT(found);
    }
    gif->shown[i] = previous = rgb;
    places[i] = place;
    g_array_index(shades, Shade, place).count++;
  }
  return shades;
}

static int squared_distance(guint32 one, guint32 other) {
  int sum = 0;
  for (int shift = 0; shift < 24; shift += 8) {
    int difference = (int)(one >> shift & 0xff) - (int)(other >> shift & 0xff);
    sum += difference * difference;
  }
  return sum;
}

/* Again and again takes the colour that is missed most, so large areas come out exact. */
static void choose_palette(Shade *shades, guint count, GifColorType *palette) {
  for (guint index = 0; index < MIN(count, UNCHANGED); index++) {
    const Shade *worst = shades;
    for (guint i = 1; i < count; i++)
      if ((gint64)shades[i].count * shades[i].miss > (gint64)worst->count * worst->miss)
        worst = &shades[i];
    guint32 rgb = worst->rgb;
    palette[index] = (GifColorType){rgb >> 16, rgb >> 8 & 0xff, rgb & 0xff};
    for (guint i = 0; i < count; i++) {
      int miss = squared_distance(shades[i].rgb, rgb);
      if (miss < shades[i].miss) {
        shades[i].miss = miss;
        shades[i].index = index;
      }
    }
  }
}

gboolean sx_gif_add(SxGif *gif, cairo_surface_t *image, double seconds) {
  cairo_surface_flush(image);
  gsize n_pixels = (gsize)gif->width * gif->height;
  g_autofree guint32 *places = g_new(guint32, n_pixels);
  g_autoptr(GArray) shades =
      take_changes(gif, (const guint32 *)cairo_image_surface_get_data(image), places);
  GifColorType colours[256] = {0};
  choose_palette((Shade *)shades->data, shades->len, colours);
  g_autofree GifPixelType *indices = g_new(GifPixelType, n_pixels);
  for (gsize i = 0; i < n_pixels; i++)
    indices[i] = places[i] == NO_COLOUR ? UNCHANGED : g_array_index(shades, Shade, places[i]).index;

  GifByteType control[4];
  EGifGCBToExtension(
      &(GraphicsControlBlock){DISPOSE_DO_NOT, false, (int)lround(seconds * 100), UNCHANGED},
      control);
  ColorMapObject palette = {256, 8, false, colours};
  return EGifPutExtension(gif->file, GRAPHICS_EXT_FUNC_CODE, sizeof control, control) &&
         EGifPutImageDesc(gif->file, 0, 0, gif->width, gif->height, false, &palette) &&
         EGifPutLine(gif->file, indices, (int)n_pixels);
}
