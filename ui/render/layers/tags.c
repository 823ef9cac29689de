/* Small words beside points: their numbers, and how many lie at one place. Each takes the emptiest
 * side of its point, and is left out rather than printed over another. */
#include "ui/render/layers/layers.h"

#include <math.h>

#define TYPE_SIZE 12.5
#define MOST_TAGS 400
/* With more points in view no one could tell whose a number is; they return as the view closes in.
 */
#define MOST_NUMBERED 1500
/* Outlining text is slow, and with many tags the outlines would hide the points. */
#define MOST_HALOS 40
#define MOST_LISTED 3
#define CELL 3 /* units */
#define WIDE_TRAITS (SX_TRAIT_FREE | SX_TRAIT_BOUNDED)

/* What it costs to print over a cell. */
enum {
  ON_LINE = 1,
  ON_MARK = 3,
  ON_SIGNAL = 20, /* an error mark, or a point of the current step */
  ON_TAG = 255,
};

/* The rows at one place. */
typedef struct {
  const SxSpot *spot; /* any of them */
  guint count;
  guint32 rows[MOST_LISTED]; /* the first few, ascending */
  gboolean is_lit;
} Group;

typedef struct {
  const SxViewport *view;
  double cell;
  int columns, lines;
  guint8 *costs;
} Map;

typedef struct {
  int left, top, right, bottom;
} Cells;

static Cells cells_under(const Map *map, cairo_rectangle_t box) {
  double x = (box.x - map->view->left) / map->cell, y = (box.y - map->view->top) / map->cell;
  return (Cells){MAX((int)lround(x), 0), MAX((int)lround(y), 0),
                 MIN((int)lround(x + box.width / map->cell), map->columns),
                 MIN((int)lround(y + box.height / map->cell), map->lines)};
}

static void occupy(const Map *map, cairo_rectangle_t box, guint8 cost) {
  Cells cells = cells_under(map, box);
  for (int y = cells.top; y < cells.bottom; y++)
    for (int x = cells.left; x < cells.right; x++)
      map->costs[y * map->columns + x] = MAX(map->costs[y * map->columns + x], cost);
}

/* Infinite off the plot and over another tag. */
static double cost_of(const Map *map, cairo_rectangle_t box) {
  const SxViewport *view = map->view;
  if (box.x < view->left || box.x + box.width > view->left + view->width || box.y < view->top ||
      box.y + box.height > view->top + view->height)
    return INFINITY;
  Cells cells = cells_under(map, box);
  double cost = 0;
  for (int y = cells.top; y < cells.bottom; y++)
    for (int x = cells.left; x < cells.right; x++)
      cost +=
          map->costs[y * map->columns + x] == ON_TAG ? INFINITY : map->costs[y * map->columns + x];
  return cost;
}

static void occupy_curves(const Map *map, const SxCurves *curves) {
  for (guint index = 0; curves && index < sx_curves_count(curves); index++) {
    SxCurve curve = sx_curves_get(curves, index);
    for (const SxVertex *at = curve.vertices; at + 1 < curve.vertices + curve.count; at++) {
      double dx = at[1].x - at->x, dy = at[1].y - at->y;
      int count = (int)(MAX(fabs(dx), fabs(dy)) / map->cell) + 1;
      for (int i = 0; i < count; i++)
        occupy(map,
               (cairo_rectangle_t){at->x + dx * i / count - map->cell,
                                   at->y + dy * i / count - map->cell, 2 * map->cell,
                                   2 * map->cell},
               ON_LINE);
    }
  }
}

static double radius_of(const SxDrawing *canvas, const SxSpot *spot) {
  guint glyph = spot->traits & SX_TRAIT_LIT        ? SX_MARK_LIT
                : spot->traits & SX_TRAIT_SELECTED ? SX_MARK_SELECTED
                : spot->traits & WIDE_TRAITS       ? SX_MARK_FREE
                                                   : SX_MARK_CLASS + spot->label;
  return sx_glyph_reach(&canvas->marks.glyphs[glyph]);
}

static void occupy_drawn(const Map *map, const SxDrawing *canvas) {
  const SxField *field = canvas->frame->field;
  if (field)
    occupy_curves(map, field->boundary);
  for (guint side = 0; side < 2 && field && canvas->drawn.margins; side++)
    occupy_curves(map, field->margins[side]);
  if (canvas->frame->regions)
    occupy_curves(map, canvas->frame->regions->borders);
  for (gsize i = 0; i < canvas->n_spots; i++) {
    const SxSpot *spot = &canvas->spots[i];
    if (canvas->marks.is_crowded && !(spot->traits & SX_TRAIT_LIT))
      continue;
    double radius = 0.85 * radius_of(canvas, spot);
    occupy(map, (cairo_rectangle_t){spot->x - radius, spot->y - radius, 2 * radius, 2 * radius},
           spot->traits & SX_TRAIT_LIT ? ON_SIGNAL : ON_MARK);
    const SxGlyph *cross = &canvas->marks.glyphs[SX_MARK_ERROR];
    if (spot->traits & SX_TRAIT_ERROR)
      occupy(map,
             (cairo_rectangle_t){spot->x + cross->shift - cross->radius,
                                 spot->y - cross->shift - cross->radius, 2 * cross->radius,
                                 2 * cross->radius},
             ON_SIGNAL);
  }
}

static void join_group(Group *group, const SxSpot *spot) {
  if (!group->spot || spot->traits & SX_TRAIT_LIT || (!group->is_lit && spot->traits & WIDE_TRAITS))
    group->spot = spot;
  group->is_lit |= (spot->traits & SX_TRAIT_LIT) != 0;
  guint32 row = spot->row;
  for (guint i = 0; i < MOST_LISTED; i++) {
    guint32 other = i < group->count ? group->rows[i] : G_MAXUINT32;
    group->rows[i] = MIN(row, other);
    row = MAX(row, other);
  }
  group->count++;
}

static gsize count_lit(const SxDrawing *canvas) {
  gsize count = 0;
  for (gsize i = 0; i < canvas->n_spots; i++)
    count += (canvas->spots[i].traits & SX_TRAIT_LIT) != 0;
  return count;
}

/* The places to tag, lit ones first. A large working set is lit without its numbers. */
static GArray *find_groups(const SxDrawing *canvas, gboolean numbered) {
  const guint32 *first_twin = canvas->result->first_twin;
  GArray *groups = g_array_new(FALSE, TRUE, sizeof(Group));
  g_autofree guint16 *slots = g_new0(guint16, canvas->result->data->n_rows);
  /* In a crowd, counts would bury the points; they return as the view closes in. */
  gboolean counted = canvas->marks.radius >= 2.5 * canvas->unit;
  gboolean names_lit = count_lit(canvas) <= SX_MAX_EVENT_POINTS;
  for (guint pass = 0; pass < 2; pass++)
    for (const SxSpot *spot = canvas->spots; spot < canvas->spots + canvas->n_spots; spot++) {
      gboolean wanted = pass == 0 ? names_lit && spot->traits & SX_TRAIT_LIT
                                  : numbered || (counted && spot->traits & SX_TRAIT_TWIN);
      if (wanted && !slots[first_twin[spot->row]] && groups->len < MOST_TAGS)
        slots[first_twin[spot->row]] = g_array_set_size(groups, groups->len + 1)->len;
    }
  for (gsize i = 0; i < canvas->n_spots && groups->len > 0; i++)
    if (slots[first_twin[canvas->spots[i].row]])
      join_group(&g_array_index(groups, Group, slots[first_twin[canvas->spots[i].row]] - 1),
                 &canvas->spots[i]);
  return groups;
}

/* "7", "7, 12", "7 (×5)" or "×2". */
static char *describe(const Group *group, gboolean numbered) {
  gboolean listed = numbered && !group->is_lit && group->count <= MOST_LISTED;
  guint32 row = group->is_lit ? group->spot->row : group->rows[0];
  GString *text = g_string_new(NULL);
  if (numbered || group->is_lit)
    g_string_printf(text, "%u", row + 1);
  for (guint i = 1; listed && i < group->count; i++)
    g_string_append_printf(text, ", %u", group->rows[i] + 1);
  if (!listed && group->count > 1)
    g_string_append_printf(text, text->len > 0 ? " (×%u)" : "×%u", group->count);
  return g_string_free(text, FALSE);
}

static gboolean find_room(const Map *map, const SxSpot *spot, double radius, SxExtent size,
                          cairo_rectangle_t *room) {
  static const SxVertex sides[] = {{1, -1}, {-1, -1}, {1, 1},  {-1, 1},
                                   {1, 0},  {-1, 0},  {0, -1}, {0, 1}};
  double least = INFINITY;
  for (guint i = 0; i < G_N_ELEMENTS(sides) && least > 0; i++) {
    double gap = (sides[i].x * sides[i].y != 0 ? 0.78 : 1.15) * radius;
    cairo_rectangle_t box = {spot->x + sides[i].x * gap + (sides[i].x - 1) / 2 * size.width,
                             spot->y + sides[i].y * gap + (sides[i].y - 1) / 2 * size.height,
                             size.width, size.height};
    double cost = cost_of(map, box);
    if (cost < least) {
      least = cost;
      *room = box;
    }
  }
  return least < INFINITY;
}

static void draw_tag(SxDrawing *canvas, const Map *map, const Group *group, gboolean numbered,
                     gboolean haloed) {
  g_autofree char *text = describe(group, numbered);
  SxLabel label = sx_drawing_label(canvas, text, TYPE_SIZE);
  label.size = round(CLAMP(2.3 * canvas->marks.radius, 0.8 * label.size, 1.12 * label.size));
  if (group->is_lit)
    label = sx_drawing_label(canvas, text, 1.15 * TYPE_SIZE);
  label.bold = group->is_lit || !numbered;
  cairo_rectangle_t room = {0};
  SxExtent size = {sx_label_measure(&label).width + canvas->unit, 0.85 * label.size};
  if (!text[0] || !find_room(map, group->spot, radius_of(canvas, group->spot), size, &room))
    return;
  double space = 0.45 * label.size; /* or two numbers would read as one */
  occupy(map, (cairo_rectangle_t){room.x - space, room.y, room.width + 2 * space, room.height},
         ON_TAG);
  double x = room.x + room.width / 2, y = room.y + room.height / 2;
  if (haloed || group->is_lit)
    sx_label_draw_haloed(canvas->cr, &label, canvas->theme->ink,
                         sx_colour_fade(canvas->theme->paper, 0.7), x, y, 0.5, 0.5);
  else
    sx_label_draw(canvas->cr, &label, canvas->theme->ink, x, y, 0.5, 0.5);
  canvas->drawn.counts |= strstr(text, "×") != NULL;
}

void sx_layer_tags(SxDrawing *canvas) {
  gboolean numbered = sx_drawing_shows(canvas, SX_SHOW_NUMBERS) && canvas->n_spots <= MOST_NUMBERED;
  if (!numbered && !(canvas->drawn.traits & (SX_TRAIT_LIT | SX_TRAIT_TWIN)))
    return;
  g_autoptr(GArray) groups = find_groups(canvas, numbered);
  Map map = {canvas->view, CELL * canvas->unit};
  map.columns = (int)ceil(canvas->view->width / map.cell);
  map.lines = (int)ceil(canvas->view->height / map.cell);
  g_autofree guint8 *costs = map.costs = g_new0(guint8, (gsize)map.columns * map.lines);
  occupy_drawn(&map, canvas);
  for (guint i = 0; i < groups->len; i++)
    draw_tag(canvas, &map, &g_array_index(groups, Group, i), numbered, groups->len <= MOST_HALOS);
}
