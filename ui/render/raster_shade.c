/* Every lattice node gets a tone. A cell whose corners are alike is one flat colour, so most of
 * the work is copying lines; only cells on a border or a steep slope are done pixel by pixel. */
#include "ui/render/pixels.h"
#include "ui/render/raster.h"

#include <math.h>
#include <string.h>

/* Tones on each side of the boundary: neighbours differ by less than the eye can see. */
#define TONES 56
/* Scores are looked up from −REACH to REACH margins. */
#define REACH 5
#define ENTRIES_PER_MARGIN 64
#define HALF_TABLE (REACH * ENTRIES_PER_MARGIN)
#define PLAIN_STRENGTH 0.6

typedef struct {
  const SxField *field;
  const SxRegions *regions;
  const SxLattice *lattice;
  int alike; /* the largest difference between tones in a flat cell */
  SxColour palette[256];
  double gain;
  guint8 tones[2 * HALF_TABLE];
} Shader;

/* Pale between the margins, with a visible step at them, and slowly deeper beyond. */
static double strength_at(double margins) {
  return margins < 1 ? 0.14 + 0.2 * margins : 1 - 0.46 * exp(-0.7 * (margins - 1));
}

static void prepare_field(Shader *shader, const SxModel *model, const SxTheme *theme) {
  double margin = shader->field->margin;
  shader->lattice = &shader->field->lattice;
  shader->alike = 2;
  shader->gain = margin > 0 ? ENTRIES_PER_MARGIN / margin : G_MAXDOUBLE;
  for (int side = 0; side < 2; side++) {
    SxColour colour = sx_theme_class(theme, model->labels[side]);
    int sign = side ? 1 : -1;
    for (int tone = 1; tone <= TONES; tone++)
      shader->palette[TONES + sign * tone] =
          sx_colour_mix(theme->paper, colour, theme->tint * tone / TONES);
    for (int entry = 0; entry < HALF_TABLE; entry++) {
      double strength =
          margin > 0 ? strength_at((entry + 0.5) / ENTRIES_PER_MARGIN) : PLAIN_STRENGTH;
      shader->tones[side ? HALF_TABLE + entry : HALF_TABLE - 1 - entry] =
          TONES + sign * (int)lround(strength * TONES);
    }
  }
}

static void prepare_regions(Shader *shader, const SxModel *model, const SxTheme *theme) {
  shader->lattice = &shader->regions->crossings->lattice;
  for (guint i = 0; i < model->predictor->n_classes; i++) {
    /* Where colours come round again, regions differ in depth. */
    static const double depths[] = {1, 1.65, 0.5, 2.2};
    double depth = depths[model->labels[i] / SX_CLASS_COLOURS % G_N_ELEMENTS(depths)];
    shader->palette[i] = sx_colour_mix(theme->paper, sx_theme_class(theme, model->labels[i]),
                                       theme->tint * PLAIN_STRENGTH * depth);
  }
}

static inline int entry_of(double score, double gain) {
  double steps = fabs(score * gain);
  steps = steps < HALF_TABLE - 1 ? steps : HALF_TABLE - 1;
  /* The side comes from the score itself, which may be far too small to survive a sum. */
  return (int)(HALF_TABLE + (score < 0 ? -1e-6 - steps : steps));
}

static void find_tones(const Shader *shader, guint line, int *restrict entries,
                       guint8 *restrict tones) {
  gsize columns = shader->lattice->columns;
  if (shader->regions) {
    memcpy(tones, shader->regions->classes + line * columns, columns);
    return;
  }
  const double *scores = shader->field->scores + line * columns;
  for (gsize column = 0; column < columns; column++)
    entries[column] = entry_of(scores[column], shader->gain);
  for (gsize column = 0; column < columns; column++)
    tones[column] = shader->tones[entries[column]];
}

/* The first pixel whose centre lies in a cell or after it. */
static int first_pixel(double origin, double step, guint cell, double scale, int low, int high) {
  int pixel = (int)ceil((origin + cell * step) * scale - 0.5);
  return cell == 0 ? low : CLAMP(pixel, low, high);
}

static guint8 tone_between(const Shader *shader, const double *upper, double across, double down) {
  const double *lower = upper + shader->lattice->columns;
  double above = upper[0] + across * (upper[1] - upper[0]);
  double below = lower[0] + across * (lower[1] - lower[0]);
  return shader->tones[entry_of(above + down * (below - above), shader->gain)];
}

static void paint_cell(const Shader *shader, const SxRaster *box, guint column, guint line) {
  const SxLattice *lattice = shader->lattice;
  SxCell cell = {0};
  const double *upper = NULL;
  if (shader->regions)
    cell = sx_crossings_cell(shader->regions->crossings, column, line);
  else
    upper = shader->field->scores + (gsize)line * lattice->columns + column;
  double per_pixel = 1 / (box->scale * lattice->step);
  for (int y = box->top; y < box->bottom; y++) {
    double down = (y + 0.5 - lattice->top * box->scale) * per_pixel - line;
    for (int x = box->left; x < box->right; x++) {
      double across = (x + 0.5 - lattice->left * box->scale) * per_pixel - column;
      guint8 tone =
          upper ? tone_between(shader, upper, across, down) : sx_cell_side_at(&cell, across, down);
      sx_raster_line(box, y)[x] = shader->palette[tone];
    }
  }
}

/* Whole vectors spill over into the next cell, which paints over them; `pixels` has room. */
static void paint_flat(const Shader *shader, const SxRaster *strip, const int *restrict starts,
                       const guint8 *restrict tones, guint32 *restrict pixels) {
  guint n_cells = shader->lattice->columns - 1;
  for (guint column = 0; column < n_cells; column++) {
    SxPixels colour = (SxPixels){0} + shader->palette[tones[column]];
    for (int x = starts[column]; x < starts[column + 1]; x += SX_PIXEL_LANES)
      memcpy(pixels + x, &colour, sizeof colour);
  }
  for (int y = strip->top; y < strip->bottom; y++)
    memcpy(sx_raster_line(strip, y) + strip->left, pixels + strip->left,
           (strip->right - strip->left) * sizeof *pixels);
}

static void paint_uneven(const Shader *shader, SxRaster strip, const int *starts, guint line,
                         const guint8 *upper, const guint8 *lower, guint8 *is_uneven) {
  gsize n_cells = shader->lattice->columns - 1;
  guint8 alike = shader->alike;
#pragma omp simd
  for (gsize i = 0; i < n_cells; i++) {
    guint8 least = MIN(MIN(upper[i], upper[i + 1]), MIN(lower[i], lower[i + 1]));
    guint8 most = MAX(MAX(upper[i], upper[i + 1]), MAX(lower[i], lower[i + 1]));
    is_uneven[i] = (guint8)(most - least) > alike;
  }
  for (guint8 *at = is_uneven; (at = memchr(at, TRUE, is_uneven + n_cells - at)); at++) {
    guint column = at - is_uneven;
    strip.left = starts[column];
    strip.right = starts[column + 1];
    paint_cell(shader, &strip, column, line);
  }
}

static void shade_band(const SxRaster *band, gpointer data) {
  const Shader *shader = data;
  const SxLattice *lattice = shader->lattice;
  gsize columns = lattice->columns;
  g_autofree int *starts = g_new(int, columns);
  for (guint column = 0; column + 1 < columns; column++)
    starts[column] =
        first_pixel(lattice->left, lattice->step, column, band->scale, band->left, band->right);
  starts[columns - 1] = band->right;

  g_autofree guint8 *tones = g_new(guint8, 3 * columns);
  g_autofree guint32 *pixels = g_new(guint32, band->right + SX_PIXEL_LANES);
  g_autofree int *entries = g_new(int, columns);
  SxRaster strip = *band;
  guint known = G_MAXUINT;
  for (guint line = 0; strip.top < band->bottom; line++, strip.top = strip.bottom) {
    strip.bottom = line + 2 == lattice->lines ? band->bottom
                                              : first_pixel(lattice->top, lattice->step, line + 1,
                                                            band->scale, band->top, band->bottom);
    if (strip.top == strip.bottom)
      continue;
    guint8 *upper = tones + line % 2 * columns, *lower = tones + (line + 1) % 2 * columns;
    if (known != line)
      find_tones(shader, line, entries, upper);
    find_tones(shader, known = line + 1, entries, lower);
    paint_flat(shader, &strip, starts, upper, pixels);
    paint_uneven(shader, strip, starts, line, upper, lower, tones + 2 * columns);
  }
}

void sx_raster_shade(const SxRaster *raster, const SxFrame *frame, const SxTheme *theme,
                     SxPool *pool) {
  Shader shader = {frame->field, frame->regions};
  if (frame->regions)
    prepare_regions(&shader, frame->result->model, theme);
  else
    prepare_field(&shader, frame->result->model, theme);
  sx_raster_for_bands(raster, pool, 4, shade_band, &shader);
}
