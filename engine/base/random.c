#include "engine/base/random.h"

#include <math.h>

guint64 sx_random_bits(SxRandom *random) {
  guint64 bits = random->state += 0x9e3779b97f4a7c15U;
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
  return bits ^ (bits >> 31);
}

double sx_random_uniform(SxRandom *random, double low, double high) {
  return low + (high - low) * (double)(sx_random_bits(random) >> 11) * 0x1p-53;
}

double sx_random_normal(SxRandom *random) {
  double radius = sqrt(-2 * log(1 - sx_random_uniform(random, 0, 1)));
  return radius * cos(sx_random_uniform(random, 0, 2 * G_PI));
}

gsize sx_random_below(SxRandom *random, gsize limit) {
  return sx_random_bits(random) % limit;
}

void sx_random_shuffle(SxRandom *random, guint32 *items, gsize count) {
  for (gsize left = count; left > 1; left--) {
    gsize pick = sx_random_below(random, left);
    guint32 item = items[pick];
    items[pick] = items[left - 1];
    items[left - 1] = item;
  }
}
