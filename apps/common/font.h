/* A small proportional font, as anti-aliased bitmaps of any size. It has ASCII and the accented
 * letters of Latin-1; any other character is drawn as a box. */
#ifndef COMMON_FONT_H
#define COMMON_FONT_H

#include <stddef.h>
#include <stdint.h>

#define FONT_GLYPHS 160

typedef struct font {
    int cell_width, cell_height; /* pixels; the same for every glyph */
    int left, baseline;          /* where the pen is within a cell */
    int cap_height;
    int advances[FONT_GLYPHS]; /* how far each glyph moves the pen */
    /* 0 to 255. The cells lie one below the other, so this is a picture cell_width wide and
     * FONT_GLYPHS * cell_height high, top row first. */
    uint8_t *coverage;
} font;

/* `cap_height` is the height of a capital and `weight` the width of a stroke, both in pixels.
 * A weight of an eighth of the height is regular. */
font font_create(int cap_height, float weight);

void font_destroy(font *font);

/* The glyph of the UTF-8 character at *text, which is not the end. Moves past it. */
size_t font_next_glyph(const char **text);

int font_text_width(const font *font, const char *text);

#endif
