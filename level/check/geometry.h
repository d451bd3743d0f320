/* Points and edges on the ground, in doubles: a gap is a small difference of large numbers. */
#ifndef FOGLINE_CHECK_GEOMETRY_H
#define FOGLINE_CHECK_GEOMETRY_H

#include "fogline/base.h"

#include <math.h>

typedef struct spot {
    double x, z;
} spot;

static inline spot spot_of(fogline_vec2 point) {
    return (spot){point.x, point.z};
}

static inline fogline_vec2 vec2_of(spot at) {
    return (fogline_vec2){(float)at.x, (float)at.z};
}

static inline spot spot_minus(spot a, spot b) {
    return (spot){a.x - b.x, a.z - b.z};
}

static inline spot spot_along(spot from, spot direction, double distance) {
    return (spot){from.x + direction.x * distance, from.z + direction.z * distance};
}

static inline double spot_distance(spot a, spot b) {
    const spot gap = spot_minus(a, b);
    return sqrt(gap.x * gap.x + gap.z * gap.z);
}

static inline spot nearest_on_edge(spot at, spot from, spot to) {
    const spot edge = spot_minus(to, from);
    const double squared = edge.x * edge.x + edge.z * edge.z;
    const double along = (at.x - from.x) * edge.x + (at.z - from.z) * edge.z;
    if (along >= squared) {
        return to;
    }
    return along <= 0 ? from : spot_along(from, edge, along / squared);
}

#endif
