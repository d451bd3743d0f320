#include "tiled/shapes.h"

#include <math.h>

/* The sides of a polygon that stands for an ellipse, which stray by under 0.5% of its radius. */
#define ROUND_SIDES 32

/* Points in the shape's own coordinates. */
typedef struct figure {
    fogline_blocker_kind kind;
    double radius; /* on the ground */
    const pixels *points;
    size_t count;
    pixels room[ROUND_SIDES + 4];
} figure;

static double length_of(pixels direction) {
    return sqrt(direction.x * direction.x + direction.y * direction.y);
}

/* The radius of the circle that an ellipse of these half-axes becomes, or 0 if it becomes none. */
static double circle_radius(affine to_ground, pixels half) {
    const pixels u = carry_direction(to_ground, (pixels){half.x, 0});
    const pixels v = carry_direction(to_ground, (pixels){0, half.y});
    const double radius = (length_of(u) + length_of(v)) / 2;
    const bool round = fabs(length_of(u) - length_of(v)) <= 0.005 * radius &&
                       fabs(u.x * v.x + u.y * v.y) <= 0.005 * radius * radius;
    return round ? radius : 0;
}

static void add_point(figure *out, pixels point) {
    const pixels last = out->room[out->count > 0 ? out->count - 1 : 0];
    if (out->count == 0 || point.x != last.x || point.y != last.y) {
        out->room[out->count++] = point;
    }
}

/* An ellipse or a capsule: four quarters of an ellipse, `apart` from the centre either way. */
static void trace_rounded(figure *out, pixels centre, pixels apart, pixels half) {
    for (int quarter = 0; quarter < 4; quarter++) {
        const pixels hub = {centre.x + (quarter == 0 || quarter == 3 ? apart.x : -apart.x),
                            centre.y + (quarter < 2 ? apart.y : -apart.y)};
        for (int i = 0; i <= ROUND_SIDES / 4; i++) {
            const fogline_vec2 to = fogline_direction_at(90.0 * quarter + 360.0 * i / ROUND_SIDES);
            add_point(out, (pixels){hub.x + half.x * to.x, hub.y + half.y * to.z});
        }
    }
    /* The last point repeats the first, unless a straight side lies between. */
    out->count -= apart.y == 0;
}

static void outline_rounded(const tiled_shape *shape, affine to_ground, figure *out) {
    const pixels centre = fogline_shape_centre(shape);
    const pixels extent = {fabs(centre.x), fabs(centre.y)};
    const double least = fmin(extent.x, extent.y);
    const pixels half = shape->kind == SHAPE_CAPSULE ? (pixels){least, least} : extent;
    const pixels apart = {extent.x - half.x, extent.y - half.y};
    out->radius = circle_radius(to_ground, half);
    if (out->radius == 0) {
        trace_rounded(out, centre, apart, half);
        return;
    }
    add_point(out, (pixels){centre.x - apart.x, centre.y - apart.y});
    add_point(out, (pixels){centre.x + apart.x, centre.y + apart.y});
    out->kind = out->count == 1 ? FOGLINE_BLOCKER_CYLINDER : FOGLINE_BLOCKER_WALL;
}

static void outline(const tiled_shape *shape, affine to_ground, figure *out) {
    const pixels size = shape->size;
    out->kind = FOGLINE_BLOCKER_POLYGON;
    out->radius = 0;
    out->points = out->room;
    out->count = 0;
    out->room[0] = (pixels){0, 0};
    if (shape->kind == SHAPE_POLYGON || shape->kind == SHAPE_POLYLINE) {
        out->points = shape->points;
        out->count = shape->point_count;
        if (shape->kind == SHAPE_POLYLINE || out->count < 3) {
            out->kind = FOGLINE_BLOCKER_WALL;
        }
    } else if (shape->kind == SHAPE_POINT || size.x == 0 || size.y == 0) {
        out->kind = FOGLINE_BLOCKER_WALL;
        add_point(out, (pixels){0, 0});
        add_point(out, shape->kind == SHAPE_POINT ? (pixels){0, 0} : size);
    } else if (shape->kind == SHAPE_RECTANGLE) {
        add_point(out, (pixels){0, 0});
        add_point(out, (pixels){size.x, 0});
        add_point(out, size);
        add_point(out, (pixels){0, size.y});
    } else {
        outline_rounded(shape, to_ground, out);
    }
}

void fogline_build_shape(const place *at, const tiled_shape *shape, affine to_ground,
                         const properties *set, const char *name) {
    figure drawn;
    outline(shape, to_ground, &drawn);
    if (drawn.kind == FOGLINE_BLOCKER_WALL && drawn.count < 2) {
        return;
    }
    if (drawn.kind == FOGLINE_BLOCKER_WALL && drawn.radius == 0) {
        drawn.radius = fogline_property_or(set, PROPERTY_THICKNESS, 0) / 2;
    }
    fogline_vec2 *points = fogline_build_points(at, drawn.count);
    for (size_t i = 0; points && i < drawn.count; i++) {
        points[i] = carry_to_ground(to_ground, drawn.points[i]);
    }
    (void)fogline_build_obstacle(at, (level_obstacle){fogline_traits_from(set, name), drawn.kind,
                                                      (float)drawn.radius, points, drawn.count});
}

bool fogline_shape_fills_cell(const tiled_shape *shape, affine to_ground,
                              const fogline_layout *layout, fogline_cell cell) {
    fogline_vec2 corners[6];
    const size_t count = fogline_layout_cell_corners(layout, cell, corners);
    figure drawn;
    outline(shape, to_ground, &drawn);
    if (drawn.kind != FOGLINE_BLOCKER_POLYGON || drawn.count != count) {
        return false;
    }
    unsigned met = 0;
    for (size_t i = 0; i < count; i++) {
        const fogline_vec2 point = carry_to_ground(to_ground, drawn.points[i]);
        for (size_t j = 0; j < count; j++) {
            const float miss = fabsf(point.x - corners[j].x) + fabsf(point.z - corners[j].z);
            met |= miss <= 0.02F ? 1U << j : 0;
        }
    }
    return met == (1U << count) - 1;
}

pixels fogline_shape_centre(const tiled_shape *shape) {
    const bool boxed = shape->kind != SHAPE_POLYGON && shape->kind != SHAPE_POLYLINE;
    return boxed ? (pixels){shape->size.x / 2, shape->size.y / 2} : (pixels){0, 0};
}
