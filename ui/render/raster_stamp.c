/* Each glyph is drawn by Cairo once for each quarter-pixel place, and then only copied. Every
 * thread that paints frames keeps its own sprites. */
#include "ui/render/pixels.h"
#include "ui/render/raster.h"

#include <math.h>
#include <string.h>

#define PHASES 4
#define BATCH 256
#define MOST_SPRITE_BYTES ((gsize)8 << 20)
/* Fewer stamps than this are not worth waking a thread for. */
#define FEW_STAMPS 500

typedef struct {
  SxGlyph glyph;
  double scale;
} SpriteKey;

/* Its pictures are square, each line padded with clear pixels to whole vectors. */
typedef struct {
  SpriteKey key;

  double x, y; /* from its point to the pictures' top left corner */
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
  double reach; /* of the largest sprite */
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
  double shift = key->glyph.shift * key->scale;
  int side = (int)ceil(2 * reach + (PHASES - 1.0) / PHASES);
  int stride = (side + SX_PIXEL_LANES - 1) / SX_PIXEL_LANES * SX_PIXEL_LANES;
  gsize bytes = sizeof(guint32) * PHASES * PHASES * side * stride;
  sprite = g_malloc0(sizeof *sprite + bytes);
  *sprite = (Sprite){*key, shift - reach, -shift - reach, side, stride};

  g_autoptr(cairo_surface_t) sheet =
      cairo_image_surface_create_for_data((guchar *)sprite->pictures, CAIRO_FORMAT_ARGB32, side,
                                          PHASES * PHASES * side, stride * (int)sizeof(guint32));
  cairo_surface_set_device_scale(sheet, key->scale, key->scale);
  g_autoptr(cairo_t) cr = cairo_create(sheet);
  cairo_set_tolerance(cr, 0.02);
  for (int down = 0; down < PHASES; down++)
    for (int across = 0; across < PHASES; across++)
      sx_glyph_draw(cr, &key->glyph, ((double)across / PHASES - sprite->x) / key->scale,
                    ((double)down / PHASES - sprite->y + (down * PHASES + across) * side) /
                        key->scale);
  cairo_surface_flush(sheet);
  cache->bytes += bytes;
  g_hash_table_add(cache->sprites, sprite);
  return sprite;
}

static inline void blend(guint32 *target, const guint32 *source, gsize count) {
  SxPixels over = {0}, under = {0};
  memcpy(&over, source, count * sizeof *source);
  memcpy(&under, target, count * sizeof *target);
  under = sx_pixels_over(over, under);
  memcpy(target, &under, count * sizeof *target);
}

static void blit(const SxRaster *band, const Sprite *sprite, const guint32 *picture, int left,
                 int top) {
  int first = MAX(band->left - left, 0), end = MIN(band->right - left, sprite->stride);
  int first_line = MAX(band->top - top, 0), end_line = MIN(band->bottom - top, sprite->side);
  int stride = sprite->stride;
  /* The specks of a crowd are one vector wide, and there are very many. */
  if (first == 0 && end == stride && stride == SX_PIXEL_LANES) {
    for (int line = first_line; line < end_line; line++)
      blend(sx_raster_line(band, top + line) + left, picture + (gsize)line * SX_PIXEL_LANES,
            SX_PIXEL_LANES);
    return;
  }
  for (int line = first_line; line < end_line; line++) {
    guint32 *target = sx_raster_line(band, top + line);
    const guint32 *source = picture + (gsize)line * stride;
    int column = first;
    for (; column + SX_PIXEL_LANES <= end; column += SX_PIXEL_LANES)
      blend(target + (left + column), source + column, SX_PIXEL_LANES);
    for (; column < end; column++)
      blend(target + (left + column), source + column, 1);
  }
}

/* In quarters of a pixel. The shift makes truncation round down for places just off the image. */
static int to_phases(double place) {
  return (int)(place * PHASES + (0.5 + (1 << 20))) - (1 << 20);
}

static void put_stamp(const SxRaster *band, const Sprite *sprite, const SxStamp *stamp) {
  int x = to_phases(stamp->x * band->scale + sprite->x), across = x & (PHASES - 1);
  int y = to_phases(stamp->y * band->scale + sprite->y), down = y & (PHASES - 1);
  gsize picture = (gsize)(down * PHASES + across) * sprite->side * sprite->stride;
  blit(band, sprite, sprite->pictures + picture, (x - across) / PHASES, (y - down) / PHASES);
}

/* Stamps land all over the image, and would otherwise spend most of their time waiting for it. */
static inline void prefetch(const SxRaster *band, const SxStamp *stamp) {
  int x = CLAMP((int)(stamp->x * band->scale), band->left, band->right - 1);
  int top = (int)(stamp->y * band->scale - 1.5);
  for (int line = MAX(top, band->top); line < MIN(top + 4, band->bottom); line++)
    __builtin_prefetch(sx_raster_line(band, line) + x, 1);
}

/* Whether a stamp touches the band is unpredictable, so they are sifted without branches first. */
static void stamp_band(const SxRaster *shared_band, gpointer data) {
  const Stamping job = *(const Stamping *)data;
  const SxRaster band = *shared_band; /* no pixel can alias a local copy */
  float middle = (float)((band.top + band.bottom) / 2.0 / band.scale);
  float within = (float)(((band.bottom - band.top) / 2.0 + job.reach + 1) / band.scale);
  guint32 inside[BATCH] = {0};
  for (gsize first = 0; first < job.count; first += BATCH) {
    gsize count = 0;
    for (gsize i = first; i < MIN(first + BATCH, job.count); i++) {
      inside[count] = i;
      count += fabsf(job.stamps[i].y - middle) < within;
    }
    for (gsize i = 0; i < count; i++)
      prefetch(&band, &job.stamps[inside[i]]);
    for (gsize i = 0; i < count; i++)
      put_stamp(&band, job.sprites[job.stamps[inside[i]].glyph], &job.stamps[inside[i]]);
  }
}

void sx_raster_stamp(const SxRaster *raster, const SxGlyph *glyphs, guint n_glyphs,
                     const SxStamp *stamps, gsize count, SxPool *pool) {
  Cache *cache = open_cache();
  g_autofree const Sprite **sprites = g_new0(const Sprite *, n_glyphs);
  Stamping job = {sprites, stamps, count};
  for (gsize i = 0; i < count; i++) {
    guint32 glyph = stamps[i].glyph;
    if (sprites[glyph])
      continue;
    sprites[glyph] = get_sprite(cache, &(SpriteKey){glyphs[glyph], raster->scale});
    job.reach = MAX(job.reach, -sprites[glyph]->y);
  }
  sx_raster_for_bands(raster, count < FEW_STAMPS ? NULL : pool, 4, stamp_band, &job);
}
