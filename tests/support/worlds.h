/* Shorthand for tests that set up small worlds. Each fails the test if its call fails. */
#ifndef SUPPORT_WORLDS_H
#define SUPPORT_WORLDS_H

#include "support/test.h"

/* Runs the statement after it once for each instruction set that this machine has. */
#define FOR_EACH_SIMD(name)                                                                        \
    for (fogline_simd(name) = FOGLINE_SIMD_SCALAR; (name) != FOGLINE_SIMD_BEST;                    \
         (name) = next_simd(name))

static inline fogline_simd next_simd(fogline_simd after) {
    for (int simd = (int)after + 1; simd <= FOGLINE_SIMD_WASM; simd++) {
        if (fogline_simd_is_available((fogline_simd)simd)) {
            return (fogline_simd)simd;
        }
    }
    return FOGLINE_SIMD_BEST;
}

static inline fogline_world_options options_for(fogline_simd simd, float padding) {
    fogline_world_options options;
    fogline_world_options_init(&options, sizeof options);
    options.simd = simd;
    options.padding = padding;
    return options;
}

static inline fogline_world *world_with(fogline_simd simd, float padding) {
    const fogline_world_options options = options_for(simd, padding);
    fogline_world *world = NULL;
    assert_ok(fogline_world_create(&options, &world));
    return world;
}

static inline fogline_world *default_world(void) {
    return world_with(FOGLINE_SIMD_BEST, 0.08F);
}

static inline fogline_blocker_options spanning(float min_y, float max_y) {
    fogline_blocker_options options;
    fogline_blocker_options_init(&options, sizeof options);
    options.min_y = min_y;
    options.max_y = max_y;
    return options;
}

static inline fogline_blocker_id add_thin_wall(fogline_world *world, float ax, float az, float bx,
                                               float bz) {
    fogline_blocker_id id = {0};
    assert_ok(fogline_world_add_wall(world, (fogline_vec2[]){{ax, az}, {bx, bz}}, 2, 0, NULL, &id));
    return id;
}

static inline fogline_layout square_layout(int32_t columns, int32_t rows) {
    fogline_layout layout;
    fogline_layout_init(&layout, sizeof layout);
    layout.cells = (fogline_cell_rect){0, 0, columns, rows};
    return layout;
}

static inline fogline_vec3 at_eye_height(float x, float z) {
    return (fogline_vec3){x, FOGLINE_EYE_HEIGHT, z};
}

/* With its eye at the point. */
static inline fogline_viewer viewer_from(fogline_vec3 eye) {
    fogline_viewer viewer;
    fogline_viewer_init(&viewer, sizeof viewer);
    viewer.position = eye;
    viewer.eye_height = 0;
    return viewer;
}

/* Asks both ways, and requires the same answer. */
static inline bool sees(const fogline_world *world, fogline_vec3 a, fogline_vec3 b) {
    bool there = false;
    bool back = true;
    assert_ok(fogline_sight_clear(world, a, b, NULL, &there));
    assert_ok(fogline_sight_clear(world, b, a, NULL, &back));
    assert_int_equal(there, back);
    return there;
}

static inline fogline_hit cast_ray(const fogline_world *world, fogline_vec3 origin,
                                   fogline_vec3 direction, float max_distance) {
    fogline_hit hit;
    assert_ok(
        fogline_sight_cast_ray(world, origin, direction, max_distance, NULL, &hit, sizeof hit));
    return hit;
}

/* One fill of a lookup. */
static inline void cast_lookup(const fogline_world *world, const fogline_viewer *viewer,
                               uint32_t ray_count, float *distances) {
    fogline_lookup_options options;
    fogline_lookup_options_init(&options, sizeof options);
    options.ray_count = ray_count;
    fogline_lookup *lookup = NULL;
    fogline_lookup_info info;
    assert_ok(fogline_lookup_create(world, &options, &lookup));
    assert_ok(fogline_lookup_update(lookup, viewer, 0, NULL));
    assert_ok(fogline_lookup_get_info(lookup, &info, sizeof info));
    memcpy(distances, info.distances, ray_count * sizeof *distances);
    fogline_lookup_destroy(lookup);
}

static inline fogline_vec3 ray_direction(uint32_t ray, uint32_t ray_count) {
    const double angle = 6.283185307179586 * ray / ray_count;
    return (fogline_vec3){(float)cos(angle), 0, (float)sin(angle)};
}

#endif
