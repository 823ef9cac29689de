/* The model as a network, with its values at the probe: one neuron where it is just w·x + b, and
 * otherwise a layer of kernel units, of which those that contribute most are shown. */
#include "engine/base/shared.h"
#include "engine/kernels/kernel.h"
#include "engine/model/expansion.h"
#include "ui/render/charts/sheet.h"
#include "ui/text/number.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define MOST_UNITS 5
#define DIGITS 3
/* In units. */
#define NODE_WIDTH 48
#define NODE_HEIGHT 20
#define TOP 44

/* Something that feeds the sum. */
typedef struct {
  const char *name; /* NULL for a kernel unit, which has its point's number */
  gsize row;
  double value, weight;
  int label;        /* whose colour it has, or −1 */
  gboolean is_lump; /* the units not shown, whose sum is its weight */
} Unit;

typedef struct {
  Unit units[MOST_UNITS + 2];
  guint count;
  gboolean has_kernels;
  double score;
} Network;

static gboolean applies(const SxChart *chart, const SxChartSubject *subject) {
  const SxResult *result = subject->result;
  const SxExpansion *expansion = result->model ? sx_expansion_of(result->model->predictor) : NULL;
  return expansion && result->data->n_features == 2 &&
         (result->alphas || expansion->kernel.type->capabilities & SX_KERNEL_IS_DOT);
}

static double contribution(const Unit *unit) {
  return unit->value * unit->weight;
}

static void keep_if_strong(Network *network, Unit unit) {
  guint place = MIN(network->count, MOST_UNITS);
  for (; place > 0 && fabs(contribution(&network->units[place - 1])) < fabs(contribution(&unit));
       place--)
    network->units[place] = network->units[place - 1];
  network->units[place] = unit;
  network->count = MIN(network->count + 1, MOST_UNITS);
}

static void add_kernel_units(Network *network, const SxResult *result, const SxPoints *probe) {
  const SxExpansion *expansion = sx_expansion_of(result->model->predictor);
  const SxPoints *points = result->snapshot->problem->points;
  sx_autoshared double *column = sx_shared_array(double, points->stride);
  sx_kernel_column(&expansion->kernel, points, probe, 0, column);
  const double *shares = sx_snapshot_array(result->snapshot, SX_SHARES);
  if (!shares)
    shares = sx_snapshot_array(result->snapshot, SX_ALPHAS);
  guint n_units = 0;
  for (gsize row = 0, point = 0; row < result->data->n_rows;
       point += !result->data->is_test[row++]) {
    double share = shares[point];
    if (share == 0)
      continue;
    guint label = result->data->labels[row];
    keep_if_strong(
        network,
        (Unit){.row = row, column[point], sx_result_sign(result, label) * share, (int)label});
    n_units++;
  }
  double rest = network->score - expansion->bias;
  for (guint i = 0; i < network->count; i++)
    rest -= contribution(&network->units[i]);
  if (n_units > network->count || fabs(rest) > 1e-6 * (1 + fabs(network->score)))
    network->units[network->count++] = (Unit){_("the rest"), .value = 1, rest, -1, TRUE};
  network->units[network->count++] =
      (Unit){"b", .value = 1, .weight = expansion->bias, .label = -1};
}

static Network read_network(const SxChartSubject *subject) {
  const SxResult *result = subject->result;
  const SxScaling *scaling = result->settings->scaling;
  sx_autoshared SxPoints *probe = sx_points_new(1, 2);
  for (gsize feature = 0; feature < 2; feature++)
    *sx_points_feature(probe, feature) =
        (subject->probe[feature] - sx_scaling_offset(scaling, feature)) *
        sx_scaling_factor(scaling, feature);
  Network network = {.has_kernels = result->alphas != NULL};
  sx_predictor_score(result->model->predictor, probe, &network.score);
  if (network.has_kernels) {
    add_kernel_units(&network, result, probe);
    return network;
  }
  double w[2], b = 0;
  sx_model_get_plane(result->model, w, &b);
  network.units[network.count++] = (Unit){"x₁", .value = subject->probe[0], w[0], -1};
  network.units[network.count++] = (Unit){"x₂", .value = subject->probe[1], w[1], -1};
  network.units[network.count++] = (Unit){"b", .value = 1, b, -1};
  return network;
}

static void draw_node(const SxSheet *sheet, SxVertex at, const char *text, SxColour edge) {
  double radius = NODE_HEIGHT * sheet->unit / 2;
  SxLabel label = sx_sheet_label(sheet, text);
  double reach =
      MAX(NODE_WIDTH * sheet->unit, sx_label_measure(&label).width + 6 * sheet->unit) / 2 - radius;
  cairo_arc(sheet->cr, at.x + reach, at.y, radius, -G_PI / 2, G_PI / 2);
  cairo_arc(sheet->cr, at.x - reach, at.y, radius, G_PI / 2, 3 * G_PI / 2);
  cairo_close_path(sheet->cr);
  sx_colour_use(sheet->cr, sx_colour_mix(sheet->theme->paper, edge, 0.12));
  cairo_fill_preserve(sheet->cr);
  sx_sheet_stroke(sheet, edge, 1.25, FALSE);
  sx_sheet_write(sheet, text, sheet->theme->ink, at.x, at.y, 0.5, 0.5);
}

static void draw_value(const SxSheet *sheet, SxVertex at, double value, SxColour edge) {
  g_autofree char *text =
      sx_text_number(fabs(value) < 5e-4 ? 0 : value, fabs(value) < 0.1 ? DIGITS - 1 : DIGITS);
  draw_node(sheet, at, text, edge);
}

static void draw_link(const SxSheet *sheet, SxVertex from, SxVertex to, SxColour colour,
                      double width) {
  cairo_move_to(sheet->cr, from.x, from.y);
  cairo_line_to(sheet->cr, to.x, to.y);
  sx_sheet_stroke(sheet, colour, width, FALSE);
}

static SxColour side_colour(const SxSheet *sheet, const SxResult *result, double score) {
  return sx_theme_class(sheet->theme, result->model->labels[sx_class_of_score(score)]);
}

typedef struct {
  double input, unit, weight, sum, middle, pitch;
} Layout;

static SxVertex unit_place(const Layout *layout, const Network *network, guint index) {
  return (SxVertex){layout->unit,
                    layout->middle + (index - (network->count - 1) / 2.0) * layout->pitch};
}

static SxVertex input_place(const Layout *layout, guint feature) {
  return (SxVertex){layout->input, layout->middle + (feature - 0.5) * 2 * layout->pitch};
}

static void draw_links(const SxSheet *sheet, const Layout *layout, const Network *network,
                       const SxResult *result) {
  double strongest = 1e-300, half = NODE_WIDTH * sheet->unit / 2;
  for (guint i = 0; i < network->count; i++)
    strongest = MAX(strongest, fabs(contribution(&network->units[i])));
  for (guint i = 0; i < network->count; i++) {
    const Unit *unit = &network->units[i];
    SxVertex at = unit_place(layout, network, i), bend = {layout->weight + half, at.y};
    for (guint feature = 0; feature < 2 && (!unit->name || unit->is_lump); feature++)
      draw_link(sheet, input_place(layout, feature), (SxVertex){at.x - half, at.y},
                sheet->theme->rule, 0.75);
    cairo_move_to(sheet->cr, at.x, at.y);
    cairo_line_to(sheet->cr, bend.x, bend.y);
    cairo_line_to(sheet->cr, layout->sum - half, layout->middle);
    sx_sheet_stroke(sheet, side_colour(sheet, result, contribution(unit)),
                    0.6 + 2.4 * fabs(contribution(unit)) / strongest, FALSE);
  }
}

static void draw_units(const SxSheet *sheet, const Layout *layout, const Network *network) {
  const SxTheme *theme = sheet->theme;
  double half = NODE_WIDTH * sheet->unit / 2;
  for (guint i = 0; i < network->count; i++) {
    const Unit *unit = &network->units[i];
    SxVertex at = unit_place(layout, network, i);
    g_autofree char *weight = sx_text_number(unit->weight, DIGITS);
    g_autofree char *factor = g_strconcat(unit->is_lump ? "" : "× ", weight, NULL);
    sx_sheet_write(sheet, factor, theme->ink, at.x + half + 4 * sheet->unit, at.y - sheet->unit, 0,
                   1);
    if (unit->is_lump) {
      draw_node(sheet, at, unit->name, theme->soft_ink);
      continue;
    }
    draw_value(sheet, at, unit->value,
               unit->label < 0 ? theme->soft_ink : sx_theme_class(theme, unit->label));
    g_autofree char *number = sx_text_count(unit->row + 1);
    SxLabel name = sx_sheet_label(sheet, unit->name ? unit->name : number);
    sx_label_draw_haloed(sheet->cr, &name, theme->soft_ink, theme->paper,
                         at.x - half - 3 * sheet->unit, at.y, 1, 0.5);
    cairo_new_path(sheet->cr);
  }
}

static void draw(const SxChart *chart, cairo_t *cr, const SxChartSubject *subject,
                 const SxPlotStyle *style) {
  const SxResult *result = subject->result;
  Network network = read_network(subject);
  SxSheet sheet = sx_sheet_new(cr, style);
  const SxTheme *theme = sheet.theme;
  double unit = sheet.unit, half = (NODE_WIDTH / 2.0 + 3) * unit, top = TOP * unit;
  Layout layout = {half, network.has_kernels ? 0.42 * style->width : 2 * half,
                   .sum = style->width - half, (top + style->height) / 2,
                   MIN((style->height - top) / network.count, 48 * unit)};
  layout.weight = layout.unit + 2 * half;
  double headings = unit_place(&layout, &network, 0).y - 35 * unit;

  sx_sheet_title(&sheet, network.has_kernels ? _("The network, at the pointer")
                                             : _("The neuron, at the pointer"));
  sx_sheet_write(&sheet, network.has_kernels ? "K(xᵢ,x)" : _("input"), theme->soft_ink, layout.unit,
                 headings, 0.5, 0);
  sx_sheet_write(&sheet, network.has_kernels ? "αᵢyᵢ" : _("weight"), theme->soft_ink, layout.weight,
                 headings, 0.5, 0);
  draw_links(&sheet, &layout, &network, result);
  draw_units(&sheet, &layout, &network);
  for (guint feature = 0; feature < 2 && network.has_kernels; feature++) {
    SxVertex at = input_place(&layout, feature);
    draw_value(&sheet, at, subject->probe[feature], theme->soft_ink);
    sx_sheet_write(&sheet, feature ? "x₂" : "x₁", theme->soft_ink, at.x, at.y - 11 * unit, 0.5, 1);
  }

  SxVertex sum = {layout.sum, layout.middle}, sign = {layout.sum, layout.middle + 52 * unit};
  SxColour colour = side_colour(&sheet, result, network.score);
  draw_link(&sheet, sum, sign, colour, 1.5);
  draw_value(&sheet, sum, network.score, colour);
  draw_node(&sheet, sign, sx_class_of_score(network.score) ? "+1" : "−1", colour);
  sx_sheet_write(&sheet, "Σ = f(x)", theme->soft_ink, sum.x, sum.y - 12 * unit, 0.5, 1);
  sx_sheet_write(&sheet, _("sign"), theme->soft_ink, sign.x, sign.y + 11 * unit, 0.5, 0);
}

const SxChart sx_network_diagram = {"network", 260, applies, draw};
