#include "engine/formats/classes.h"

#include "engine/base/shared.h"
#include "engine/formats/cell.h"

#include <glib/gi18n-lib.h>
#include <string.h>

struct SxClasses {
  gboolean decimal_commas;
  GHashTable *by_cell; /* to the class, so that each spelling is looked into once */
  GPtrArray *keys, *names;
};

SxClasses *sx_classes_new(gboolean decimal_commas) {
  SxClasses *classes = g_new(SxClasses, 1);
  *classes =
      (SxClasses){decimal_commas, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                  g_ptr_array_new_with_free_func(g_free), g_ptr_array_new_with_free_func(g_free)};
  return classes;
}

void sx_classes_free(SxClasses *classes) {
  g_hash_table_unref(classes->by_cell);
  g_ptr_array_unref(classes->keys);
  g_ptr_array_unref(classes->names);
  g_free(classes);
}

/* Numbers get the plain spelling by which the rest of the program knows them for numbers. */
static char *name_of(const char *cell, gboolean decimal_commas) {
  g_autofree char *name = sx_cell_name(cell);
  g_autoptr(GString) plain = g_string_new(name);
  g_string_replace(plain, "−", "-", 0);
  if (decimal_commas)
    g_string_replace(plain, ",", ".", 1);
  double number = 0;
  return g_strdup(sx_class_name_as_number(plain->str, &number) ? plain->str : name);
}

static char *key_of(const char *name) {
  g_autofree char *tidy = name_of(name, FALSE);
  g_autofree char *key = g_utf8_normalize(tidy, -1, G_NORMALIZE_NFKC);
  char digits[G_ASCII_DTOSTR_BUF_SIZE];
  double number = 0;
  if (sx_class_name_as_number(key, &number))
    return g_strdup(g_ascii_dtostr(digits, sizeof digits, number == 0 ? 0 : number));
  return g_steal_pointer(&key);
}

static int learn(SxClasses *classes, const char *cell) {
  if (sx_cell_lacks_label(cell))
    return SX_NO_LABEL;
  g_autofree char *name = name_of(cell, classes->decimal_commas);
  g_autofree char *key = key_of(name);
  guint label = 0;
  if (g_ptr_array_find_with_equal_func(classes->keys, key, g_str_equal, &label)) {
    char *known = classes->names->pdata[label];
    if (strlen(name) == strlen(known) ? strcmp(name, known) < 0 : strlen(name) < strlen(known)) {
      classes->names->pdata[label] = name;
      name = known;
    }
    return (int)label;
  }
  if (classes->keys->len == SX_MAX_CLASSES)
    return SX_TOO_MANY_CLASSES;
  g_ptr_array_add(classes->keys, g_steal_pointer(&key));
  g_ptr_array_add(classes->names, g_steal_pointer(&name));
  return (int)classes->keys->len - 1;
}

int sx_classes_add(SxClasses *classes, const char *cell) {
  gpointer known = NULL;
  if (g_hash_table_lookup_extended(classes->by_cell, cell, NULL, &known))
    return GPOINTER_TO_INT(known);
  int label = learn(classes, cell);
  g_hash_table_insert(classes->by_cell, g_strdup(cell), GINT_TO_POINTER(label));
  return label;
}

guint sx_classes_count(const SxClasses *classes) {
  return classes->names->len;
}

const char *sx_classes_name(const SxClasses *classes, guint label) {
  return classes->names->pdata[label];
}

int sx_classes_match(const char *const *names, const char *name) {
  g_autofree char *wanted = key_of(name);
  int match = -1;
  for (int i = 0; names[i]; i++) {
    g_autofree char *key = key_of(names[i]);
    if (g_str_equal(names[i], name) || (match < 0 && g_str_equal(key, wanted)))
      match = i;
  }
  return match;
}

const char *const *sx_classes_sort(const SxClasses *classes, guint8 *ranks) {
  guint count = sx_classes_count(classes);
  const char *const *names = (const char *const *)classes->names->pdata;
  double numbers[SX_MAX_CLASSES];
  gboolean all_numbers = TRUE;
  for (guint i = 0; i < count; i++)
    all_numbers &= sx_class_name_as_number(names[i], &numbers[i]);

  /* By code point, which is the same in every locale. */
  const char *sorted[SX_MAX_CLASSES];
  for (guint i = 0; i < count; i++) {
    ranks[i] = 0;
    for (guint j = 0; j < count; j++)
      ranks[i] += all_numbers ? numbers[j] < numbers[i] : strcmp(names[j], names[i]) < 0;
    sorted[ranks[i]] = names[i];
  }
  return sx_shared_strings(sorted, count);
}

void sx_classes_note_twins(const char *const *names, SxNotes *notes) {
  g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  for (; *names; names++) {
    g_autofree char *folded = g_utf8_casefold(*names, -1);
    GString *key = g_string_new(folded);
    g_string_replace(key, " ", "", 0);
    const char *twin = g_hash_table_lookup(seen, key->str);
    if (twin)
      sx_notes_add(notes, _("“%s” and “%s” look alike, but were read as two classes."), twin,
                   *names);
    g_hash_table_insert(seen, g_string_free(key, FALSE), (gpointer)*names);
  }
}
