#include "cli/picture/inks.h"

/* Seen and hidden differ in shape too, for those who cannot tell the colours apart. */
const ink_style ink_styles[INK_COUNT] = {
    [INK_VIEWER] = {"viewer", SYMBOL_DISC, 0x1668D9, 1},
    [INK_START] = {"start", SYMBOL_DISC, 0x1668D9, 1},
    [INK_ACTOR] = {"actor", SYMBOL_RING, 0x4A5566, 1},
    [INK_SEEN] = {"actor, seen", SYMBOL_DISC, 0xD1342B, 1},
    [INK_HIDDEN] = {"actor, hidden", SYMBOL_RING, 0x4A5566, 1},
    [INK_GAZE] = {"sees the viewer", SYMBOL_DASHES, 0xD1342B, 0.85F},
    [INK_PROBLEM] = {"problem", SYMBOL_RING, 0xE0182D, 1},
    [INK_LEAK] = {"leaking sight", SYMBOL_DASHES, 0xE0182D, 1},
    [INK_PATH] = {"path", SYMBOL_LINE, 0x1668D9, 0.9F},
    [INK_IN_SIGHT] = {"in sight", SYMBOL_PATCH, 0xFFEBB0, 0.86F},
    [INK_SHADE] = {"shade", SYMBOL_PATCH, 0x07101A, 1},
    [INK_FOG] = {"fog", SYMBOL_PATCH, 0x07101A, 1},
    [INK_EXPLORED] = {"explored", SYMBOL_PATCH, 0x0B1626, 0.24F},
    [INK_UNSEEN] = {"unseen", SYMBOL_PATCH, 0x0B1626, 0.72F},
    [INK_WALL] = {"wall", SYMBOL_PATCH, 0x2A323E, 1},
    [INK_SOME_CHANNELS] = {"some channels", SYMBOL_PATCH, 0x4E9FC7, 0.9F},
    [INK_LOW_COVER] = {"low cover", SYMBOL_PATCH, 0x7FA06C, 1},
    [INK_OVERHEAD] = {"overhead", SYMBOL_PATCH, 0x51456E, 0.2F},
    [INK_INACTIVE] = {"switched off", SYMBOL_DASHES, 0x2A323E, 0.45F},
    [INK_SHUT_DOOR] = {"shut door", SYMBOL_LINE, 0xD9730D, 1},
    [INK_OPEN_DOOR] = {"open door", SYMBOL_DASHES, 0x0B8F6B, 1},
    [INK_CONTOUR] = {"contour", SYMBOL_LINE, 0x6B5738, 0.4F},
    [INK_LABEL] = {NULL, SYMBOL_PATCH, 0x1C242F, 0.86F},
};

void draw_token(canvas *canvas, dot at, double radius, ink ink) {
    canvas_add_line(canvas, at, at, radius * 1.25);
    canvas_paint(canvas, HALO_COLOUR, 1);
    canvas_add_line(canvas, at, at, radius);
    canvas_paint(canvas, ink_styles[ink].colour, 1);
    if (ink_styles[ink].symbol == SYMBOL_RING) {
        canvas_add_line(canvas, at, at, radius * 0.58);
        canvas_paint(canvas, HALO_COLOUR, 1);
    }
}
