#include "ui/render/theme.h"

/* Classes are blue, orange, green, pink, yellow, sky, red and grey: Okabe and Ito's hues, which
 * stay apart under the common kinds of colour blindness, made darker or lighter for each paper. */
static const SxTheme themes[] = {
    [0] = {.paper = 0xffffffff,
           .ink = 0xff1c1f26,
           .soft_ink = 0xff565c68,
           .rule = 0xffa9aeb8,
           .grid = 0x1c1c1f26,
           .accent = 0xff3584e4,
           .spotlight = 0xd8ffe94a,
           .spotlight_edge = 0xffc79a00,
           .fault = 0xffb8123f,
           .rival = 0xff7a3fc4,
           .note = 0xfffff3cf,
           .note_ink = 0xff5c4100,
           .classes = {0xff1170be, 0xffee8208, 0xff009e73, 0xffcc62a4, 0xffcfae00, 0xff4db4ea,
                       0xffc93a1c, 0xff666a73},
           .tint = 0.27,
           .weight = 1},
    [SX_THEME_DARK] = {.paper = 0xff1d1e22,
                       .ink = 0xfff3f4f6,
                       .soft_ink = 0xffb0b5bf,
                       .rule = 0xff5c616b,
                       .grid = 0x20f3f4f6,
                       .accent = 0xff78aeed,
                       .spotlight = 0x70ffe94a,
                       .spotlight_edge = 0xffffe94a,
                       .fault = 0xffff7a9c,
                       .rival = 0xffc9a2ff,
                       .note = 0xff4a3c12,
                       .note_ink = 0xffffe9a8,
                       .classes = {0xff4a9df2, 0xffffa033, 0xff26c596, 0xffe88ac4, 0xfff0e04a,
                                   0xff9be0ff, 0xfff2613f, 0xffaeb2bb},
                       .tint = 0.3,
                       .weight = 1},
    [SX_THEME_HIGH_CONTRAST] = {.paper = 0xffffffff,
                                .ink = 0xff000000,
                                .soft_ink = 0xff000000,
                                .rule = 0xff000000,
                                .grid = 0x48000000,
                                .accent = 0xff0b4fb3,
                                .spotlight = 0xffffe800,
                                .spotlight_edge = 0xff000000,
                                .fault = 0xff9c0038,
                                .rival = 0xff5a14b0,
                                .note = 0xffffe680,
                                .note_ink = 0xff000000,
                                .classes = {0xff0050b0, 0xffe06c00, 0xff007a55, 0xffb83890,
                                            0xffb89c00, 0xff1c9ad6, 0xffb01e00, 0xff404040},
                                .tint = 0.22,
                                .weight = 1.35},
    [SX_THEME_DARK |
        SX_THEME_HIGH_CONTRAST] = {.paper = 0xff000000,
                                   .ink = 0xffffffff,
                                   .soft_ink = 0xffffffff,
                                   .rule = 0xffffffff,
                                   .grid = 0x50ffffff,
                                   .accent = 0xff9cc8ff,
                                   .spotlight = 0x80ffee00,
                                   .spotlight_edge = 0xffffee00,
                                   .fault = 0xffffa8c4,
                                   .rival = 0xffd9b8ff,
                                   .note = 0xffffe680,
                                   .note_ink = 0xff000000,
                                   .classes = {0xff5cb0ff, 0xffffa826, 0xff2ee0a8, 0xffff9ad8,
                                               0xfffff04d, 0xffb8ecff, 0xffff6e4a, 0xffd0d0d0},
                                   .tint = 0.3,
                                   .weight = 1.35},
};

const SxTheme *sx_theme_get(SxThemeFlags flags) {
  return &themes[flags % G_N_ELEMENTS(themes)];
}

SxColour sx_colour_mix(SxColour one, SxColour other, double share) {
  SxColour mixed = 0;
  for (int shift = 0; shift < 32; shift += 8) {
    double level = (one >> shift & 0xff) * (1 - share) + (other >> shift & 0xff) * share + 0.5;
    mixed |= (SxColour)level << shift;
  }
  return mixed;
}

SxColour sx_colour_fade(SxColour colour, double opacity) {
  return sx_colour_mix(colour & 0xffffff, colour, opacity);
}

void sx_colour_use(cairo_t *cr, SxColour colour) {
  cairo_set_source_rgba(cr, (colour >> 16 & 0xff) / 255.0, (colour >> 8 & 0xff) / 255.0,
                        (colour & 0xff) / 255.0, (colour >> 24) / 255.0);
}
