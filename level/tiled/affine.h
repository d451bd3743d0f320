/* Affine maps of the plane, which carry a shape from its own pixels to the ground. */
#ifndef FOGLINE_LEVEL_AFFINE_H
#define FOGLINE_LEVEL_AFFINE_H

#include "base/builder.h"
#include "tiled/model.h"

/* Where the two axes and the origin go. */
typedef struct affine {
    pixels x_axis, y_axis, origin;
} affine;

static inline pixels carry_direction(affine map, pixels direction) {
    return (pixels){map.x_axis.x * direction.x + map.y_axis.x * direction.y,
                    map.x_axis.y * direction.x + map.y_axis.y * direction.y};
}

static inline pixels carry(affine map, pixels point) {
    const pixels moved = carry_direction(map, point);
    return (pixels){moved.x + map.origin.x, moved.y + map.origin.y};
}

static inline fogline_vec2 carry_to_ground(affine map, pixels point) {
    const pixels ground = carry(map, point);
    /* Adding zero turns a negative zero into the plain one. */
    return (fogline_vec2){(float)ground.x + 0.0F, (float)ground.y + 0.0F};
}

/* `first`, and then `second`. */
static inline affine chain(affine first, affine second) {
    return (affine){carry_direction(second, first.x_axis), carry_direction(second, first.y_axis),
                    carry(second, first.origin)};
}

static inline affine moving(double x, double y) {
    return (affine){{1, 0}, {0, 1}, {x, y}};
}

static inline affine scaling(double x, double y) {
    return (affine){{x, 0}, {0, y}, {0, 0}};
}

/* Clockwise on the screen. */
static inline affine turning(double degrees) {
    const fogline_vec2 to = fogline_direction_at(degrees);
    return (affine){{to.x, to.z}, {-to.z, to.x}, {0, 0}};
}

static inline affine inverse_of(affine map) {
    const double area = map.x_axis.x * map.y_axis.y - map.y_axis.x * map.x_axis.y;
    const affine linear = {{map.y_axis.y / area, -map.x_axis.y / area},
                           {-map.y_axis.x / area, map.x_axis.x / area},
                           {0, 0}};
    return chain(moving(-map.origin.x, -map.origin.y), linear);
}

#endif
