#ifndef FOGLINE_WORLD_SOLID_H
#define FOGLINE_WORLD_SOLID_H

#include "base/maths.h"

/* An obstacle as the index holds it: all that lies within `radius` of the segment from a to b,
 * over a span. A cylinder is one solid, with a at b, and a wall is one per segment. A polygon's
 * solid only encloses it, and its edges are in its owner's outline. */
typedef struct solid {
    fogline_vec2 a, b;
    float radius;
    float min_y, max_y;
    uint32_t channels; /* 0 while inactive */
    uint32_t owner;    /* the blocker's slot */
    bool is_polygon;
} solid;

static inline fogline_rect solid_bounds(const solid *of) {
    return grow_rect(rect_between(of->a, of->b), of->radius);
}

/* How far it extends from its midpoint, along X or Z. */
static inline float solid_reach(const solid *of) {
    return max_float(fabsf(of->b.x - of->a.x), fabsf(of->b.z - of->a.z)) / 2 + of->radius;
}

#endif
