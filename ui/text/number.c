#include "ui/text/number.h"

#include <math.h>
#include <string.h>

static const char *const superscripts[] = {"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};

static void append_power(GString *text, int exponent) {
  g_string_append(text, exponent < 0 ? "10⁻" : "10");
  g_autofree char *digits = g_strdup_printf("%d", ABS(exponent));
  for (const char *digit = digits; *digit; digit++)
    g_string_append(text, superscripts[*digit - '0']);
}

static void append_trimmed(GString *text, char *digits) {
  gsize length = strlen(digits);
  if (strchr(digits, '.')) {
    while (digits[length - 1] == '0')
      length--;
    length -= digits[length - 1] == '.';
  }
  g_string_append_len(text, digits, (gssize)length);
}

char *sx_text_number(double value, int significant_digits) {
  GString *text = g_string_new(value < 0 ? "−" : "");
  if (!isfinite(value))
    return g_string_free(g_string_append(text, "∞"), FALSE);

  char format[16], digits[64];
  g_snprintf(format, sizeof format, "%%.%de", significant_digits - 1);
  char *mark = strchr(g_ascii_formatd(digits, sizeof digits, format, fabs(value)), 'e');
  int exponent = (int)g_ascii_strtoll(mark + 1, NULL, 10);
  if (exponent >= -4 && exponent < MAX(6, significant_digits)) {
    g_snprintf(format, sizeof format, "%%.%df", MAX(0, significant_digits - 1 - exponent));
    append_trimmed(text, g_ascii_formatd(digits, sizeof digits, format, fabs(value)));
  } else {
    *mark = '\0';
    if (g_ascii_strtod(digits, NULL) != 1) {
      append_trimmed(text, digits);
      g_string_append(text, "×");
    }
    append_power(text, exponent);
  }
  return g_string_free(text, FALSE);
}

char *sx_text_percentage(gsize part, gsize whole) {
  gsize tenths = whole > 0 ? (2000 * part + whole) / (2 * whole) : 0;
  if (part > 0 && part < whole)
    tenths = CLAMP(tenths, 1, 999);
  if (tenths == 1000)
    return g_strdup("100\u202f%");
  return g_strdup_printf("%u.%u\u202f%%", (guint)tenths / 10, (guint)tenths % 10);
}

char *sx_text_count(guint64 count) {
  GString *text = g_string_new(NULL);
  g_string_printf(text, "%" G_GUINT64_FORMAT, count);
  if (count >= 10000)
    for (gssize place = (gssize)text->len - 3; place > 0; place -= 3)
      g_string_insert(text, place, "\u202f");
  return g_string_free(text, FALSE);
}

static char *to_ascii(const char *typed) {
  static const char *const spellings[][2] = {{" ", ""},  {"×10^", "e"}, {"10^", "1e"},
                                             {"−", "-"}, {"∞", "inf"},  {",", "."}};
  /* Normalising turns superscripts into digits, so mark where they began. */
  g_autoptr(GRegex) power = g_regex_new("[⁻⁰¹²³⁴-⁹]+", 0, 0, NULL);
  g_autofree char *marked = g_regex_replace(power, typed, -1, 0, "^\\0", 0, NULL);
  g_autofree char *plain = g_utf8_normalize(marked, -1, G_NORMALIZE_NFKC);
  GString *text = g_string_new(plain);
  for (gsize i = 0; i < G_N_ELEMENTS(spellings); i++)
    g_string_replace(text, spellings[i][0], spellings[i][1], 0);
  return g_string_free(text, FALSE);
}

gboolean sx_text_parse_number(const char *text, double *value) {
  /* The comma in 1,000 could be either kind. Hexadecimal, and powers of 210, are slips. */
  if (g_regex_match_simple("^\\W*[1-9]\\d{0,2},\\d{3}\\s*$|[xX]|[\\d.]10[\\^⁻⁰¹²³⁴-⁹]", text, 0, 0))
    return FALSE;
  g_autofree char *ascii = to_ascii(text);
  char *end = NULL;
  double number = g_ascii_strtod(ascii, &end);
  if (end > ascii && *end == '/') {
    const char *divisor = end + 1;
    number /= g_ascii_strtod(divisor, &end);
    if (!isfinite(number))
      return FALSE;
  }
  if (end == ascii || *end != '\0' || isnan(number))
    return FALSE;
  *value = number;
  return TRUE;
}
