/* Each glyph is drawn by Cairo once for each quarter-pixel place, and then only copied. Every
 * thread that paints frames keeps its own sprites. */
#include "ui/render/raster.h"

#include <math.h>
#include <string.h>

#define PHASES 4
#define LANES 4
#define MOST_SPRITE_BYTES ((gsize)8 << 20)
/* Fewer stamps than this are not worth waking a thread for. */
#define FEW_STAMPS 500

typedef guint32 Pixels __attribute__((vector_size(4 * LANES)));
typedef guint16 Channels __attribute__((vector_size(4 * LANES)));

typedef struct {
  SxGlyph glyph;
  double scale;
} SpriteKey;

/* Its pictures are square, each line padded with clear pixels to whole vectors. */
typedef struct {
  SpriteKey key;
  double reach;
  int side, stride;
  guint32 pictures[];
} Sprite;

typedef struct {
  GHashTable *sprites;
  gsize bytes;
} Cache;

typedef struct {
  const Sprite *const *sprites;
  const SxStamp *stamps;
  gsize count;
} Stamping;

static guint hash_key(gconstpointer data) {
  const SpriteKey *key = data;
  return g_double_hash(&key->glyph.radius) + key->glyph.label * 31 + key->glyph.colour +
         key->glyph.kind * 4099;
}

static gboolean keys_equal(gconstpointer one, gconstpointer other) {
  return memcmp(one, other, sizeof(SpriteKey)) == 0;
}

static void free_cache(gpointer data) {
  Cache *cache = data;
  g_hash_table_unref(cache->sprites);
  g_free(cache);
}

/* Sprites that were borrowed from it before are no longer valid. */
static Cache *open_cache(void) {
  static GPrivate current = G_PRIVATE_INIT(free_cache);
  Cache *cache = g_private_get(&current);
  if (!cache || cache->bytes > MOST_SPRITE_BYTES) {
    cache = g_new(Cache, 1);
    *cache = (Cache){g_hash_table_new_full(hash_key, keys_equal, g_free, NULL)};
    g_private_replace(&current, cache);
  }
  return cache;
}

static const Sprite *get_sprite(Cache *cache, const SpriteKey *key) {
  Sprite *sprite = g_hash_table_lookup(cache->sprites, key);
  if (sprite)
    return sprite;
  double reach = sx_glyph_reach(&key->glyph) * key->scale;
  int side = (int)ceil(2 * reach + (PHASES - 1.0) / PHASES);
  int stride = (side + LANES - 1) / LANES * LANES;
  gsize bytes = sizeof(guint32) * PHASES * PHASES * side * stride;
  sprite = g_malloc0(sizeof *sprite + bytes);
  *sprite = (Sprite){*key, reach, side, stride};

  g_autoptr(cairo_surface_t) sheet =
      cairo_image_surface_create_for_data((guchar *)sprite->pictures, CAIRO_FORMAT_ARGB32, side,
                                          PHASES * PHASES * side, stride * (int)sizeof(guint32));
  cairo_surface_set_device_scale(sheet, key->scale, key->scale);
  g_autoptr(cairo_t) cr = cairo_create(sheet);
  cairo_set_tolerance(cr, 0.02);
  for (int down = 0; down < PHASES; down++)
    for (int across = 0; across < PHASES; across++)
      sx_glyph_draw(cr, &key->glyph, (reach + (double)across / PHASES) / key->scale,
                    (reach + (double)down / PHASES + (down * PHASES + across) * side) / key->scale);
  cairo_surface_flush(sheet);
  cache->bytes += bytes;
  g_hash_table_add(cache->sprites, sprite);
  return sprite;
}

/* Premultiplied “over”, on alternate channels. */
static inline void blend(guint32 *target, const guint32 *source, gsize count) {
  Pixels over = {0}, under = {0};
  memcpy(&over, source, count * sizeof *source);
  memcpy(&under, target, count * sizeof *target);
  Pixels clear = ~over >> 24;
  Channels factor = (Channels)(clear | clear << 16);
  Channels even = ((Channels)under & 0xff) * factor + 128,
           odd = ((Channels)under >> 8) * factor + 128;
  under = over + (Pixels)((even + (even >> 8)) >> 8 | ((odd + (odd >> 8)) & 0xff00));
  memcpy(target, &under, count * sizeof *target);
}

static void blit(const SxRaster *band, const Sprite *sprite, const guint32 *picture, int left,
                 int top) {
  int first = MAX(band->left - left, 0), end = MIN(band->right - left, sprite->stride);
  int last_line = MIN(band->bottom - top, sprite->side), stride = sprite->stride;
  for (int line = MAX(band->top - top, 0); line < last_line; line++) {
    guint32 *target = sx_raster_line(band, top + line);
    const guint32 *source = picture + (gsize)line * stride;
    int column = first;
    for (; column + LANES <= end; column += LANES)
      blend(target + (left + column), source + column, LANES);
    for (; column < end; column++)
      blend(target + (left + column), source + column, 1);
  }
}

/* In quarters of a pixel. The shift makes truncation round down for places just off the image. */
static int to_phases(double place) {
  return (int)(place * PHASES + (0.5 + (1 << 20))) - (1 << 20);
}

static void stamp_band(const SxRaster *shared_band, gpointer data) {
  const Stamping *job = data;
  const SxRaster band = *shared_band; /* no pixel can alias a local copy */
  for (const SxStamp *stamp = job->stamps; stamp < job->stamps + job->count; stamp++) {
    const Sprite *sprite = job->sprites[stamp->glyph];
    int y = to_phases(stamp->y * band.scale - sprite->reach), down = y & (PHASES - 1);
    int top = (y - down) / PHASES;
    if (top >= band.bottom || top + sprite->side <= band.top)
      continue;
    int x = to_phases(stamp->x * band.scale - sprite->reach), across = x & (PHASES - 1);
    gsize picture = (gsize)(down * PHASES + across) * sprite->side * sprite->stride;
    blit(&band, sprite, sprite->pictures + picture, (x - across) / PHASES, top);
  }
}

void sx_raster_stamp(const SxRaster *raster, const SxGlyph *glyphs, guint n_glyphs,
                     const SxStamp *stamps, gsize count, SxPool *pool) {
  Cache *cache = open_cache();
  g_autofree const Sprite **sprites = g_new0(const Sprite *, n_glyphs);
  for (gsize i = 0; i < count; i++)
    if (!sprites[stamps[i].glyph])
      sprites[stamps[i].glyph] =
          get_sprite(cache, &(SpriteKey){glyphs[stamps[i].glyph], raster->scale});
  sx_raster_for_bands(raster, count < FEW_STAMPS ? NULL : pool, 1, stamp_band,
                      &(Stamping){sprites, stamps, count});
}
