#include "ui/render/ticks.h"

#include "ui/text/number.h"

#include <float.h>
#include <glib/gi18n-lib.h>
#include <math.h>

/* The digits that a label has room for. */
#define MOST_DIGITS 6

static int power_of(double value) {
  return (int)floor(log10(value) + 1e-9);
}

static double round_step(double least) {
  double decade = pow(10, power_of(least));
  double ratio = least / decade;
  return decade * (ratio <= 1 ? 1 : ratio <= 2 ? 2 : ratio <= 5 ? 5 : 10);
}

/* The roundest number that leaves short labels. */
static double round_offset(double low, double high) {
  double decade = pow(10, power_of(high - low) + 2);
  return round((low + high) / 2 / decade) * decade;
}

SxTicks sx_ticks_choose(double low, double high, double most_gaps) {
  SxTicks ticks = {.step = round_step((high - low) / MAX(most_gaps, 1))};
  int last_digit = power_of(ticks.step);
  if (power_of(MAX(fabs(low), fabs(high))) - last_digit >= MOST_DIGITS - 1)
    ticks.offset = round_offset(low, high);
  low -= ticks.offset;
  high -= ticks.offset;

  int first_digit = power_of(MAX(fabs(low), fabs(high)));
  if (first_digit >= MOST_DIGITS || last_digit < 2 - MOST_DIGITS)
    ticks.power = 3 * (int)floor(MIN(first_digit, last_digit + 3) / 3.0);
  ticks.decimals = MAX(ticks.power - last_digit, 0);
  ticks.first = (gint64)ceil(low / ticks.step - 1e-9);
  ticks.count = (guint)((gint64)floor(high / ticks.step + 1e-9) - ticks.first + 1);
  return ticks;
}

static double from_offset(const SxTicks *ticks, guint index) {
  return (double)(ticks->first + index) * ticks->step;
}

double sx_ticks_value(const SxTicks *ticks, guint index) {
  return ticks->offset + from_offset(ticks, index);
}

char *sx_ticks_label(const SxTicks *ticks, guint index) {
  double value = from_offset(ticks, index) / pow(10, ticks->power);
  char format[16], digits[G_ASCII_DTOSTR_BUF_SIZE];
  g_snprintf(format, sizeof format, "%%.%df", value == 0 ? 0 : ticks->decimals);
  g_ascii_formatd(digits, sizeof digits, format, fabs(value));
  return g_strconcat(value < 0 ? "−" : "", digits, NULL);
}

/* With no digit lost, and no row of zeros. */
static char *write_in_full(double value) {
  int digits = 1;
  for (; digits < DBL_DIG; digits++) {
    double multiple = value / pow(10, power_of(value) + 1 - digits);
    if (fabs(multiple - round(multiple)) < 4 * DBL_EPSILON * multiple)
      break;
  }
  return sx_text_number(value, digits);
}

char *sx_ticks_addition(const SxTicks *ticks) {
  GString *title = g_string_new(NULL);
  if (ticks->offset != 0) {
    g_autofree char *offset = write_in_full(fabs(ticks->offset));
    g_string_append_printf(title, " %s %s", ticks->offset > 0 ? "−" : "+", offset);
  }
  if (ticks->power != 0) {
    g_autofree char *unit = sx_text_number(pow(10, ticks->power), 1);
    g_string_append_printf(title, _(", in units of %s"), unit);
  }
  return g_string_free(title, FALSE);
}
