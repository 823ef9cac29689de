#include "engine/base/numbers.h"

/* A scheme looks up several names in each of hundreds of machines, and mostly misses. */
static gboolean is_named(const char *known, const char *name) {
  return known == name || (known[0] == name[0] && g_str_equal(known, name));
}

static guint find(const SxNumbers *numbers, const char *name) {
  guint index = 0;
  while (index < numbers->count && !is_named(numbers->entries[index].name, name))
    index++;
  return index;
}

void sx_numbers_set(SxNumbers *numbers, const char *name, double value) {
  guint index = find(numbers, name);
  g_assert(index < SX_MAX_NUMBERS);
  numbers->count = MAX(numbers->count, index + 1);
  numbers->entries[index].name = name;
  numbers->entries[index].value = value;
}

gboolean sx_numbers_has(const SxNumbers *numbers, const char *name) {
  return find(numbers, name) < numbers->count;
}

double sx_numbers_get(const SxNumbers *numbers, const char *name) {
  guint index = find(numbers, name);
  return index < numbers->count ? numbers->entries[index].value : 0;
}
