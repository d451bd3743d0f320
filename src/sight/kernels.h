/* The loops that run on the wide-float type. Each is written once, under kernels/, and compiled for
 * every instruction set. */
#ifndef FOGLINE_SIGHT_KERNELS_H
#define FOGLINE_SIGHT_KERNELS_H

#include "base/compiler.h"
#include "fogline/lookup.h"
#include "sight/trace.h"

#include <string.h>

enum {
    MAX_LANES = 8,
    RAY_TABLE_SIZE = 2 * FOGLINE_MAX_RAYS + 2 * MAX_LANES
};

/* A lookup's directions. They go round twice, so that an arc across angle 0 is one run. */
typedef struct ray_table {
    float x[RAY_TABLE_SIZE], z[RAY_TABLE_SIZE];
    uint32_t count;
} ray_table;

/* Level rays from an eye. */
typedef struct ray_fill {
    const fogline_world *world;
    line_filter filter;
    const ray_table *rays;
    fogline_vec3 eye;
    float range;
    bool ignores_spans; /* as if every obstacle were endlessly tall */
    float *distances;   /* RAY_TABLE_SIZE of them; those past the first lap are scratch */
} ray_fill;

static inline trace trace_of_ray(const ray_fill *fill, uint32_t ray) {
    return trace_ray(fill->eye, (fogline_vec3){fill->rays->x[ray], 0, fill->rays->z[ray]},
                     fill->range);
}

static inline void shorten_ray(const ray_fill *fill, uint32_t ray, double fraction) {
    fill->distances[ray] = (float)min_double(fill->distances[ray], fraction * fill->range);
}

/* Where a solid must reach to block a line within the area. */
static inline fogline_rect padded_area(fogline_rect area, float padding) {
    return grow_rect(area, padding + (padding * ROUNDING + rect_rounding(area)));
}

/* How much of the index one search of a line covers. See legs.h. */
enum {
    ROWS_PER_LEG = 4
};

bool fogline_long_line_meets_obstacle(const fogline_world *world, const line_filter *filter,
                                      const fogline_vec3 *a, const fogline_vec3 *b);

/* A bit for each of a fan's lines. */
typedef struct fan_verdict {
    uint64_t blocked;
    uint64_t in_doubt; /* left to be tested on its own */
} fan_verdict;

typedef struct sight_kernels {
    bool (*line_meets_obstacle)(const fogline_world *world, const line_filter *filter,
                                const fogline_vec3 *a, const fogline_vec3 *b);
    /* The same, among the solids near `leg`, which is around the line or a part of it. */
    bool (*leg_meets_obstacle)(const fogline_world *world, const line_filter *filter,
                               const fogline_vec3 *a, const fogline_vec3 *b, fogline_rect leg);
    /* These two take at least MAX_LANES lines.  */
    fan_verdict (*fan_meets_obstacles)(const fogline_world *world, const line_filter *filter,
                                       fogline_vec3 eye, const fan *targets);
    fan_verdict (*fan_meets_tiles)(const fogline_world *world, const tile_layer *layer,
                                   fogline_vec3 eye, const fan *targets);
    /* Sets the distances: to the first obstacle, or the range. */
    void (*fill_obstacles)(const ray_fill *fill);
    /* Shortens them by a layer that the filter admits. */
    void (*fill_tiles)(const ray_fill *fill, const tile_layer *layer);
    /* Returns whether any pixel changed. */
    bool (*encode_pixels)(const float *distances, uint32_t count, float range, uint8_t *pixels);
} sight_kernels;

extern const sight_kernels fogline_scalar_kernels, fogline_sse2_kernels, fogline_avx2_kernels,
    fogline_neon_kernels, fogline_wasm_kernels;

static inline const sight_kernels *kernels_of(const fogline_world *world) {
    static const sight_kernels *const by_simd[] = {
#if defined(FOGLINE_HAS_X86_KERNELS)
        [FOGLINE_SIMD_SSE2] = &fogline_sse2_kernels,
        [FOGLINE_SIMD_AVX2] = &fogline_avx2_kernels,
#elif defined(FOGLINE_HAS_NEON_KERNELS)
        [FOGLINE_SIMD_NEON] = &fogline_neon_kernels,
#endif
#if defined(FOGLINE_HAS_WASM_KERNELS)
        [FOGLINE_SIMD_WASM] = &fogline_wasm_kernels,
#else
        [FOGLINE_SIMD_SCALAR] = &fogline_scalar_kernels,
#endif
    };
    return by_simd[world->simd];
}

bool fogline_is_blocked_among_layers(const fogline_world *world, const line_filter *filter,
                                     const fogline_vec3 *a, const fogline_vec3 *b);

/* The body of fogline_line_is_blocked. */
static inline bool line_is_blocked(const fogline_world *world, const line_filter *filter,
                                   const fogline_vec3 *a, const fogline_vec3 *b) {
    return world->layer_count > 0 || world->terrain
               ? fogline_is_blocked_among_layers(world, filter, a, b)
               : kernels_of(world)->line_meets_obstacle(world, filter, a, b);
}

#endif
