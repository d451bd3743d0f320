/* Arguments drawn from a fuzzer's input: mostly ordinary, and now and then the worst there is. */
#ifndef FUZZ_HOSTILE_H
#define FUZZ_HOSTILE_H

#include "fogline/fogline.h"

#include <float.h>
#include <math.h>

enum {
    MAX_DRAWN_SIDE = 15, /* of a block of cells that keeps within the limits */
    MAX_DRAWN_CELLS = MAX_DRAWN_SIDE * MAX_DRAWN_SIDE
};

/* Gives zeros once it has run out. */
typedef struct input {
    const uint8_t *next, *end;
} input;

static inline uint8_t draw_byte(input *in) {
    return in->next < in->end ? *in->next++ : 0;
}

static inline bool draw_flag(input *in) {
    return draw_byte(in) & 1;
}

/* Ordinarily in quarters, from `least` to 56 more. */
static inline float draw_from(input *in, float least) {
    static const float extremes[] = {NAN,    INFINITY, FLT_MAX, 1e30F, 1.0001e7F, 1e7F,
                                     9.9e6F, 1e5F,     4097,    360,   1e-3F,     1e-10F,
                                     1e-30F, FLT_MIN,  1e-44F,  0};
    const uint8_t byte = draw_byte(in);
    if (byte < 224) {
        return least + (float)byte / 4;
    }
    return byte & 16 ? -extremes[byte & 15] : extremes[byte & 15];
}

static inline float draw_length(input *in) {
    return draw_from(in, 0);
}

/* Most of the time it stays as it is, so that a struct has a fair chance of being accepted. */
static inline void draw_into(input *in, float *field) {
    if (draw_byte(in) % 4 == 1) {
        *field = draw_length(in);
    }
}

static inline fogline_vec2 draw_vec2(input *in) {
    const float x = draw_from(in, -28);
    return (fogline_vec2){x, draw_from(in, -28)};
}

static inline fogline_vec3 draw_vec3(input *in) {
    const fogline_vec2 ground = draw_vec2(in);
    fogline_vec3 point = {ground.x, 1, ground.z};
    draw_into(in, &point.y);
    return point;
}

static inline int32_t draw_whole(input *in, int32_t least) {
    static const int32_t extremes[] = {INT32_MIN, INT32_MAX, -1, -FOGLINE_MAX_CELL_INDEX};
    const uint8_t byte = draw_byte(in);
    return byte < 248 ? least + byte % MAX_DRAWN_SIDE : extremes[byte % 4];
}

static inline fogline_cell_rect draw_cells(input *in) {
    fogline_cell_rect cells;
    cells.column = draw_whole(in, -10);
    cells.row = draw_whole(in, -10);
    cells.columns = draw_whole(in, 1);
    cells.rows = draw_whole(in, 1);
    return cells;
}

static inline fogline_layout draw_layout(input *in) {
    fogline_layout layout;
    fogline_layout_init(&layout, sizeof layout);
    layout.kind = (fogline_layout_kind)(draw_byte(in) % 5);
    layout.stagger = (fogline_stagger)(draw_byte(in) % 5);
    layout.cells = draw_cells(in);
    float *fields[] = {&layout.origin.x,    &layout.origin.z, &layout.cell_size, &layout.tile_width,
                       &layout.tile_height, &layout.hex_side, &layout.skew.x};
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++) {
        draw_into(in, fields[i]);
    }
    return layout;
}

static inline fogline_viewer draw_viewer(input *in) {
    fogline_viewer viewer;
    fogline_viewer_init(&viewer, sizeof viewer);
    viewer.position = draw_vec3(in);
    float *fields[] = {&viewer.eye_height, &viewer.range,        &viewer.facing.x,
                       &viewer.facing.z,   &viewer.cone_degrees, &viewer.near_radius};
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++) {
        draw_into(in, fields[i]);
    }
    return viewer;
}

#endif
