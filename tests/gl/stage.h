/* An overlay, a renderer and a framebuffer, with the renderer's GL calls counted. */
#ifndef GL_STAGE_H
#define GL_STAGE_H

#include "overlay/fixture.h"
#include "support/camera.h"
#include "support/headless/headless.h"

enum {
    WIDTH = 160,
    HEIGHT = 120,
    PIXELS = WIDTH * HEIGHT
};

typedef struct call_counts {
    int draws;
    int texels_sent;
    int objects; /* textures, samplers, vertex arrays, programs and shaders not yet deleted */
} call_counts;

typedef struct stage {
    fixture f;
    headless headless;
    fogline_gl *gl;
    call_counts calls;
    uint8_t drawn[PIXELS]; /* the alpha after the last stage_draw_ call, top row first */
} stage;

extern const camera isometric_camera, perspective_camera, low_camera;

/* One may be open at a time. `options` may be NULL. */
stage *stage_open(headless_api api, const fogline_lookup_options *options);

/* Also checks that GL saw no error, and that every object was deleted once. */
void stage_close(stage *stage);

/* Clears to transparent, draws the overlay and reads it back. */
void stage_draw_overlay(stage *stage, GLuint depth_texture);

void stage_draw_tiles(stage *stage, fogline_gl_tiles *tiles, const fogline_gl_tile_style *style,
                      GLuint depth_texture);

/* Checks `drawn` against the rasteriser, to within 2/255. */
void stage_assert_matches_rasteriser(const stage *stage, const float *depth);

#endif
