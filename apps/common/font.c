#include "common/font.h"

#include "common/complain.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A glyph is strokes with spaces between, and a stroke is points of two characters: x, then y, as
 * digits of base 36. A point after ~ pulls the stroke into a curve. Capitals run from y = 0 down
 * to the baseline at c, small letters start at 3, and tails end at g. */
#define CAP_UNITS 12
#define ACCENT_UNITS 4
#define TAIL_UNITS 4
#define WIDEST_UNITS 12
#define CURVE_STEPS 6

#define ASCII_GLYPHS 96
#define BOX_GLYPH 95

// clang-format off
static const char *const ascii[ASCII_GLYPHS] = {
    "", "0008 0b0c", "0003 3033", "301c 705c 1484 0878",                           /* ! " # */
    "72~6141~0103~0546~7779~7b3b~1b0a 404d",                                       /* $ */
    "0c90 20~0002~0424~4442~4020 78~585a~5c7c~9c9a~9878",                          /* % */
    "9c24~0040~7054~4516~0709~0c3c~7c87", "0003", "30~0307~0b3e", "00~3337~3b0e",  /* & ' ( ) */
    "3036 0165 0561", "434b 0787", "1b1c0e", "0757", "0b0c", "500d",               /* * + , - . / */
    "30~000507~0c3c4c~7c7775~704030", "12404c 1c7c", "02~1040~7073~75470c7c",      /* 0 1 2 */
    "02~1030~7073~7535~7578~7c3c~1c0a", "5c500979", "601005~2434~7478~7c3c~1c0a",  /* 3 4 5 */
    "61~5040~000608~0c4c~7c78~7545~1507", "00702c",                                /* 6 7 */
    "35~1513~103040~6063~654535~0508~0c3c4c~7c78~7545",                            /* 8 */
    "1b~2c3c~7c7674~7030~0004~0737~6775", "0405 0b0c", "1415 1b1c0e", "73077b",    /* 9 : ; < */
    "0575 0979", "03770b", "02~1030~6063~6545~3638 3b3c",                          /* = > ? */
    "8478~7a9a~bab6~b161~0107~0d6d8d 85~7464~3437~3a5a~6a78", "0c50ac 2888",       /* @ A */
    "05000c4c~8c88~8545 0040~7073~754505", "92~8050~000507~0c5c~8c9a",             /* B C */
    "000c4c~9c9795~904000", "70000c7c 0666", "70000c 0666",                        /* D E F */
    "92~8050~000507~0c5c~8c9a9656", "000c 808c 0686", "000c", "5059~5c2c~1c0a",    /* G H I J */
    "000c 8007 358c", "000c7c", "0c0059a0ac", "0c008c80",                          /* K L M N */
    "40~000507~0c4c5c~9c9795~905040", "0c0040~8083~874707",                        /* O P */
    "40~000507~0c4c5c~9c9795~905040 599e", "0c0040~8083~864606 468c",              /* Q R */
    "82~7040~0003~0546~8789~8c4c~1c0a", "0080 404c", "0008~0c4c~8c8880", "005ca0", /* S T U V */
    "003c619cc0", "008c 800c", "004780 474c", "00800c8c", "30000e3e", "005d",      /* W X Y Z [ \ */
    "00303e0e", "053065", "0e7e", "0022", "14~2333~63666c 6737~070a~0c3c~5c6a",    /* ] ^ _ ` a */
    "000c 05~1343~737778~7c4c~1c0a", "64~5333~030708~0c3c~5c6b",                   /* b c */
    "707c 75~6333~030708~0c3c~6c7a", "0777~7343~030708~0c4c~6c7b",                 /* d e */
    "5040~20222c 0353", "737c~7g3g~2g1f 75~6333~030708~0c3c~6c7a",                 /* f g */
    "000c 05~1333~63666c", "040c 0001", "242e~2g0g 2021", "000c 6309 276c",        /* h i j k */
    "000a~0c2c", "030c 05~1333~53555c 55~6383~a3a5ac", "030c 05~1333~63666c",      /* l m n */
    "33~030708~0c3c4c~7c7877~734333", "030g 05~1343~737778~7c4c~1c0a",             /* o p */
    "737g 75~6333~030708~0c3c~6c7a", "030c 06~1343",                               /* q r */
    "64~5333~0305~0737~686a~6c3c~1c0b", "212a~2c4c5c 0353", "0309~0c3c~5c6a 636c", /* s t u */
    "034c83", "032c548ca3", "036c 630c", "034c 833e~2g1g", "03630c6c",             /* v w x y z */
    "40~202225~2707~27292c~2e4e", "000e", "00~202225~2747~27292c~2e0e",            /* { | } */
    "08~2547~6986", "01616c0c01",                                                  /* ~ box */
};
// clang-format on

/* U+00C0 to U+00FF, as a plain letter and an accent. '?' stands for the box. */
static const char plain_letters[] = "AAAAAA?CEEEEIIIIDNOOOOOxOUUUUY??"
                                    "aaaaaa?ceeeeiiii?nooooo?ouuuuy?y";
static const char accent_marks[] = "`'^~:o ,`'^:`'^: ~`'^~: /`'^:'  "
                                   "`'^~:o ,`'^:`'^: ~`'^~: /`'^:' :";

static const char *accent_strokes(char mark) {
    static const char marks[] = "`'^~:o,/";
    static const char *const strokes[] = {"2042",      "4022",         "123052",  "02~1031~5260",
                                          "1112 5152", "30~1132~5130", "3c~5f2f", "720d"};
    const char *found = strchr(marks, mark);
    return found ? strokes[found - marks] : "";
}

typedef struct pen_point {
    float x, y;
} pen_point;

typedef struct pen {
    const font *font;
    uint8_t *cell;
    float unit, weight; /* pixels */
    pen_point origin;   /* the pixel position of the point 00 */
} pen;

static int digit_value(char digit) {
    return digit <= '9' ? digit - '0' : digit - 'a' + 10;
}

/* Whole pixels from the origin keep upright and level strokes sharp. */
static pen_point read_point(const pen *pen, const char **strokes) {
    const float x = roundf((float)digit_value((*strokes)[0]) * pen->unit);
    const float y = roundf((float)digit_value((*strokes)[1]) * pen->unit);
    *strokes += 2;
    return (pen_point){pen->origin.x + x, pen->origin.y + y};
}

static void draw_line(const pen *pen, pen_point from, pen_point to) {
    const pen_point along = {to.x - from.x, to.y - from.y};
    const float squared = fmaxf(along.x * along.x + along.y * along.y, 1e-6F);
    const int last_row =
        (int)fminf(fmaxf(from.y, to.y) + pen->weight, (float)pen->font->cell_height - 1);
    for (int y = (int)fmaxf(fminf(from.y, to.y) - pen->weight, 0); y <= last_row; y++) {
        for (int x = 0; x < pen->font->cell_width; x++) {
            const pen_point at = {(float)x + 0.5F - from.x, (float)y + 0.5F - from.y};
            const float t = fminf(fmaxf((at.x * along.x + at.y * along.y) / squared, 0), 1);
            const float gap = hypotf(at.x - t * along.x, at.y - t * along.y);
            const float ink = 255 * fminf(pen->weight / 2 + 0.5F - gap, 1);
            uint8_t *pixel = &pen->cell[y * pen->font->cell_width + x];
            *pixel = (uint8_t)fmaxf(*pixel, ink);
        }
    }
}

static void draw_curve(const pen *pen, pen_point from, pen_point pull, pen_point to) {
    pen_point last = from;
    for (int step = 1; step <= CURVE_STEPS; step++) {
        const float t = (float)step / CURVE_STEPS;
        const float s = 1 - t;
        const pen_point next = {s * s * from.x + 2 * s * t * pull.x + t * t * to.x,
                                s * s * from.y + 2 * s * t * pull.y + t * t * to.y};
        draw_line(pen, last, next);
        last = next;
    }
}

/* Returns the width in pixels, between the strokes' centres. */
static float draw_strokes(const pen *pen, const char *strokes) {
    float right = pen->origin.x;
    while (*strokes) {
        pen_point last = read_point(pen, &strokes);
        right = fmaxf(right, last.x);
        while (*strokes && *strokes != ' ') {
            const bool curved = *strokes == '~';
            strokes += curved;
            const pen_point pull = curved ? read_point(pen, &strokes) : last;
            const pen_point next = read_point(pen, &strokes);
            if (curved) {
                draw_curve(pen, last, pull, next);
            } else {
                draw_line(pen, last, next);
            }
            right = fmaxf(right, next.x);
            last = next;
        }
        strokes += *strokes == ' ';
    }
    return right - pen->origin.x;
}

static float draw_accented(pen pen, char letter, char mark) {
    const char *strokes = letter == 'i' ? "040c" : ascii[letter == '?' ? BOX_GLYPH : letter - ' '];
    const float width = draw_strokes(&pen, strokes);
    pen.origin.x += roundf(width / 2 - 3 * pen.unit);
    if (!strchr(",/", mark)) {
        pen.origin.y -= roundf((letter < 'a' ? ACCENT_UNITS : 1) * pen.unit);
    }
    draw_strokes(&pen, accent_strokes(mark));
    return width;
}

font font_create(int cap_height, float weight) {
    const float unit = (float)(cap_height - 1) / CAP_UNITS;
    const int rim = (int)ceilf(weight);
    font result = {.left = (int)ceilf(3 * unit) + rim, .cap_height = cap_height};
    result.cell_width = result.left + (int)ceilf(WIDEST_UNITS * unit) + 2 * rim;
    result.baseline = (int)ceilf(ACCENT_UNITS * unit) + rim + cap_height;
    result.cell_height = result.baseline + (int)ceilf(TAIL_UNITS * unit) + rim;
    const size_t cell_size = (size_t)result.cell_width * (size_t)result.cell_height;
    result.coverage = allocate(FONT_GLYPHS, cell_size);

    const pen_point origin = {(float)result.left + 0.5F,
                              (float)(result.baseline - cap_height) + 0.5F};
    for (size_t glyph = 0; glyph < FONT_GLYPHS; glyph++) {
        const pen pen = {&result, result.coverage + glyph * cell_size, unit, weight, origin};
        const float width = glyph < ASCII_GLYPHS
                                ? draw_strokes(&pen, ascii[glyph])
                                : draw_accented(pen, plain_letters[glyph - ASCII_GLYPHS],
                                                accent_marks[glyph - ASCII_GLYPHS]);
        result.advances[glyph] = (int)roundf(width + weight + (glyph ? 1.8F : 3.6F) * unit);
    }
    return result;
}

void font_destroy(font *font) {
    free(font->coverage);
    font->coverage = NULL;
}

size_t font_next_glyph(const char **text) {
    const unsigned char *bytes = (const unsigned char *)*text;
    size_t length = 1;
    while (bytes[0] >= 0x80 && (bytes[length] & 0xC0U) == 0x80) {
        length++;
    }
    *text += length;
    if (bytes[0] == 0xC3 && length == 2) {
        return ASCII_GLYPHS + (bytes[1] & 0x3FU);
    }
    return bytes[0] >= ' ' && bytes[0] < 0x80 ? (size_t)(bytes[0] - ' ') : BOX_GLYPH;
}

int font_text_width(const font *font, const char *text) {
    int width = 0;
    while (*text && width < INT16_MAX) {
        width += font->advances[font_next_glyph(&text)];
    }
    return width;
}
