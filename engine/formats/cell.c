#include "engine/formats/cell.h"

#include "engine/data/dataset.h"

#include <string.h>

#define EXCERPT_LENGTH 40
#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* The digits of a number as an integer, and the power of ten that goes with it. */
typedef struct {
  const char *first, *end; /* the digits, with their marks */
  guint64 integer;         /* meaningless beyond 19 digits */
  gsize n_digits;
  gint64 exponent;
} Digits;

static gboolean skip_any(const char **at, const char *const *words) {
  for (; *words; words++) {
    if (**at == **words && g_str_has_prefix(*at, *words)) {
      *at += strlen(*words);
      return TRUE;
    }
  }
  return FALSE;
}

static gboolean is_blank(gunichar character) {
  return g_unichar_isspace(character) || g_unichar_iscntrl(character) || character == 0x200B ||
         character == 0xFEFF;
}

static inline void skip_padding(const char **at) {
  /* The usual cell has no padding, and is spared the Unicode tables. */
  while (**at && (**at <= '$' || **at & 0x80)) {
    gunichar character = g_utf8_get_char(*at);
    if (!is_blank(character) && g_unichar_type(character) != G_UNICODE_CURRENCY_SYMBOL)
      break;
    *at = g_utf8_next_char(*at);
  }
}

static gsize read_digits(const char **at, Digits *digits) {
  const char *start = *at, *end = start;
  guint64 integer = digits->integer;
  for (; (guchar)(*end - '0') < 10; end++)
    integer = integer * 10 + (*end - '0');
  digits->integer = integer;
  digits->n_digits += end - start;
  *at = end;
  return end - start;
}

static void read_thousands(const char **at, char decimal, Digits *digits) {
  const char *const *marks = WORDS(decimal == '.' ? "," : ".", " ", "'", "’", "\u00A0", "\u202F");
  for (const char *next = *at; skip_any(&next, marks) && strspn(next, "0123456789") == 3;) {
    read_digits(&next, digits);
    *at = next;
  }
}

static gboolean read_exponent(const char **at, Digits *digits) {
  (*at)++;
  gboolean negative = skip_any(at, WORDS("-", "−"));
  *at += !negative && **at == '+';
  Digits power = {0};
  gsize count = read_digits(at, &power);
  digits->exponent +=
      negative ? -(gint64)(power.integer % 100000) : (gint64)(power.integer % 100000);
  return count > 0 && count <= 5;
}

static double convert(const Digits *digits) {
  static const double powers[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                  1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                  1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
  /* Both operands are exact, so the one rounding is the right one (Clinger, 1990). */
  if (digits->n_digits <= 19 && digits->integer <= G_GUINT64_CONSTANT(1) << 53 &&
      ABS(digits->exponent) < (gint64)G_N_ELEMENTS(powers))
    return digits->exponent < 0 ? (double)digits->integer / powers[-digits->exponent]
                                : (double)digits->integer * powers[digits->exponent];

  char small[80];
  gsize size = digits->n_digits + 32, length = 0;
  g_autofree char *large = size > sizeof small ? g_malloc(size) : NULL;
  char *plain = large ? large : small;
  for (const char *at = digits->first; at < digits->end; at++)
    if (g_ascii_isdigit(*at))
      plain[length++] = *at;
  plain[length++] = 'e';
  plain[length++] = digits->exponent < 0 ? '-' : '+';
  for (gint64 unit = 1000000000; unit > 0; unit /= 10)
    plain[length++] = (char)('0' + ABS(digits->exponent) / unit % 10);
  plain[length] = '\0';
  return g_ascii_strtod(plain, NULL);
}

static gboolean read_number(const char *cell, char decimal, double *value) {
  const char *at = cell;
  gboolean negative = FALSE, is_bracketed = FALSE;
  if (!g_ascii_isdigit(*at)) {
    skip_padding(&at);
    /* Brackets are how Excel's number formats show a minus in Chinese, and to accountants. */
    is_bracketed = *at == '(';
    negative = skip_any(&at, WORDS("-", "−", "–", "("));
    at += !negative && *at == '+';
    skip_padding(&at);
  }

  Digits digits = {.first = at};
  gsize whole = read_digits(&at, &digits);
  if (*at && *at != decimal && whole > 0 && whole <= 3 && *digits.first != '0')
    read_thousands(&at, decimal, &digits);
  /* "1." and ".5" are numbers, but "1," and ",5" are the debris of a list. */
  if (*at == decimal && (decimal == '.' || (whole > 0 && g_ascii_isdigit(at[1])))) {
    at++;
    digits.exponent = -(gint64)read_digits(&at, &digits);
  }
  digits.end = at;
  if (digits.n_digits == 0 || ((*at == 'e' || *at == 'E') && !read_exponent(&at, &digits)))
    return FALSE;

  skip_padding(&at);
  if (*at == '%') {
    digits.exponent -= 2;
    at++;
  }
  /* "(3,4)" is a point. */
  if (is_bracketed && (*at++ != ')' || decimal == ','))
    return FALSE;
  skip_padding(&at);
  if (*at)
    return FALSE;
  if (value)
    *value = negative ? -convert(&digits) : convert(&digits);
  return TRUE;
}

gboolean sx_cell_number(const char *cell, char decimal, double *value) {
  if (read_number(cell, decimal, value))
    return TRUE;
  /* Chinese and Japanese keyboards type full-width digits and signs, which all start so. */
  if (!strstr(cell, "\xEF\xBC"))
    return FALSE;
  g_autofree char *narrow = g_utf8_normalize(cell, -1, G_NORMALIZE_NFKC);
  return read_number(narrow, decimal, value);
}

gboolean sx_cell_is_number(const char *cell) {
  return sx_cell_number(cell, '.', NULL) || sx_cell_number(cell, ',', NULL);
}

static gboolean is_among(const char *text, const char *const *words) {
  for (; *words; words++)
    if ((*text | 0x20) == (**words | 0x20) && g_ascii_strcasecmp(text, *words) == 0)
      return TRUE;
  return FALSE;
}

gboolean sx_cell_lacks_label(const char *cell) {
  while (*cell && is_blank(g_utf8_get_char(cell)))
    cell = g_utf8_next_char(cell);
  /* "Na" is sodium. */
  return !*cell || g_str_equal(cell, "NA") ||
         is_among(cell, WORDS("?", "n/a", "#n/a", "<na>", "nan", "null", "\\N"));
}

gboolean sx_cell_lacks_number(const char *cell) {
  return sx_cell_lacks_label(cell) ||
         is_among(cell, WORDS("na", "n.a.", "none", "-", "--", "–", "—", ".", "inf", "-inf"));
}

/* A lone sign is no formula, and "+" and "-" are common classes. */
static gboolean needs_guard(const char *name) {
  double number = 0;
  name += strspn(name, "'");
  const char *start = name + strspn(name, " \t\r\n");
  return *name && (sx_cell_lacks_label(name) ||
                   (strchr("=+-@", *start) && start[1] && !sx_class_name_as_number(name, &number)));
}

char *sx_cell_guard(const char *name) {
  return g_strconcat(needs_guard(name) ? "'" : "", name, NULL);
}

char *sx_cell_name(const char *cell) {
  g_autofree char *composed = g_utf8_normalize(cell, -1, G_NORMALIZE_NFC);
  GString *name = g_string_new(NULL);
  gboolean after_gap = FALSE;
  for (const char *at = composed; *at; at = g_utf8_next_char(at)) {
    gunichar character = g_utf8_get_char(at);
    if (!is_blank(character)) {
      if (after_gap && name->len > 0)
        g_string_append_c(name, ' ');
      g_string_append_unichar(name, character);
    }
    after_gap = is_blank(character);
  }
  if (name->str[0] == '\'' && needs_guard(name->str))
    g_string_erase(name, 0, 1);
  return g_string_free(name, FALSE);
}

char *sx_cell_excerpt(const char *cell) {
  GString *excerpt = g_string_new(NULL);
  for (guint count = 0; *cell && count < EXCERPT_LENGTH; count++, cell = g_utf8_next_char(cell)) {
    gunichar character = g_utf8_get_char(cell);
    g_string_append_unichar(excerpt, g_unichar_iscntrl(character) ? ' ' : character);
  }
  g_string_append(excerpt, *cell ? "…" : "");
  return g_string_free(excerpt, FALSE);
}

gboolean sx_name_suggests_label(const char *name) {
  return is_among(name, WORDS("class", "classes", "label", "labels", "target", "outcome", "species",
                              "category", "diagnosis", "类别", "标签", "分类", "标记", "类"));
}

gboolean sx_name_suggests_remarks(const char *name) {
  return is_among(name, WORDS("note", "notes", "remark", "remarks", "comment", "comments", "备注"));
}

gboolean sx_cell_suggests_summary(const char *cell) {
  return is_among(cell, WORDS("total", "totals", "total:", "grand total", "sum", "mean", "average",
                              "合计", "总计", "汇总", "平均", "平均值"));
}

gboolean sx_name_suggests_id(const char *name) {
  if (is_among(name,
               WORDS("id", "idx", "index", "no", "no.", "nr", "nr.", "#", "№", "row", "rowid",
                     "rownames", "row.names", "rownumber", "obs", "Unnamed: 0", "Unnamed: 0.1")))
    return TRUE;
  static const char *const endings[] = {" id", "_id",    ".id",  "-id",  " no",  " no.",
                                        "_no", "_index", "编号", "序号", "学号", NULL};
  g_autofree char *lower = g_ascii_strdown(name, -1);
  for (const char *const *ending = endings; *ending; ending++)
    if (g_str_has_suffix(lower, *ending))
      return TRUE;
  /* "PassengerId", but not "acid" or "ACID". */
  gsize length = strlen(name);
  return g_str_has_prefix(lower, "id_") || g_str_has_prefix(lower, "id ") ||
         (length > 2 && g_str_has_suffix(lower, "id") && name[length - 2] == 'I' &&
          g_ascii_islower(name[length - 3]));
}
