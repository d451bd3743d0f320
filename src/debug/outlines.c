/* The outlines of blockers, for debug drawing. */
#include "debug/pen.h"

#include "world/obstacles.h"
#include "world/tile_faces.h"

enum {
    HALF_CIRCLE_STEPS = 8,
    MOST_TERRAIN_SQUARES = 64
};

#define THINNEST_OUTLINED 0.02F /* a wall of less radius is one line */

typedef struct outliner {
    debug_pen *pen;
    const blocker *drawn;
    cell_shape cells;
    float lift; /* the ground under the cell in hand, for a layer that follows it */
} outliner;

static fogline_vec3 foot_of_outline(const outliner *outline, fogline_vec2 place) {
    const float bottom = outline->drawn->min_y + outline->lift;
    const float ground = fogline_world_ground_height(outline->pen->world, place);
    return at_height(place, isfinite(bottom)
                                ? bottom
                                : min_float(ground, outline->drawn->max_y + outline->lift));
}

static void draw_edge(const outliner *outline, fogline_vec2 a, fogline_vec2 b, bool with_post) {
    const float top = outline->drawn->max_y + outline->lift;
    draw_line(outline->pen, foot_of_outline(outline, a), foot_of_outline(outline, b));
    if (isfinite(top)) {
        draw_line(outline->pen, at_height(a, top), at_height(b, top));
    }
    if (isfinite(top) && with_post) {
        draw_line(outline->pen, foot_of_outline(outline, a), at_height(a, top));
    }
}

/* Half a circle round `end`, and the side that leads on to the other end. */
static void draw_half_capsule(const outliner *outline, fogline_vec2 end, fogline_vec2 other,
                              double turns) {
    const float radius = outline->drawn->radius;
    fogline_vec2 last = point_on_circle(end, radius, turns);
    for (int step = 1; step <= HALF_CIRCLE_STEPS; step++) {
        const fogline_vec2 next =
            point_on_circle(end, radius, turns + 0.5 * step / HALF_CIRCLE_STEPS);
        draw_edge(outline, last, next, step % 4 == 1);
        last = next;
    }
    if (end.x != other.x || end.z != other.z) {
        draw_edge(outline, last, point_on_circle(other, radius, turns + 0.5), true);
    }
}

static void draw_segment(void *context, fogline_vec2 a, fogline_vec2 b) {
    const outliner *outline = context;
    const blocker *drawn = outline->drawn;
    if (!rects_meet(grow_rect(rect_between(a, b), drawn->radius), outline->pen->area)) {
        return;
    }
    const double right = fogline_turns_of((double)b.x - a.x, (double)b.z - a.z) + 0.25;
    if (drawn->kind == FOGLINE_BLOCKER_CYLINDER || drawn->radius >= THINNEST_OUTLINED) {
        draw_half_capsule(outline, a, b, right);
        draw_half_capsule(outline, b, a, right + 0.5);
    } else {
        draw_edge(outline, a, b, true);
    }
    if (drawn->mode == FOGLINE_MODE_ONE_WAY) {
        const fogline_vec2 middle = {(a.x + b.x) / 2, (a.z + b.z) / 2};
        const float length = drawn->radius + ground_length(b.x - a.x, b.z - a.z) / 8;
        draw_edge(outline, middle, point_on_circle(middle, length, right), false);
    }
}

static void draw_faces(void *context, site at) {
    outliner *outline = context;
    const tile_layer *layer = outline->drawn->shape.layer;
    const uint32_t faces = faces_of_cell(layer, &outline->cells, at);
    if (outline->drawn->follows_ground) {
        outline->lift =
            fogline_world_ground_height(outline->pen->world, site_to_ground(&layer->lattice, at));
    }
    for (size_t side = 0; faces >> side; side++) {
        if (faces >> side & 1) {
            draw_edge(outline, ground_corner(layer, &outline->cells, at, side, 1),
                      ground_corner(layer, &outline->cells, at, side + 1, 1), true);
        }
    }
}

static void draw_tiles(outliner *outline) {
    const tile_layer *layer = outline->drawn->shape.layer;
    if (!rects_meet(layer->bounds, outline->pen->area)) {
        return;
    }
    const fogline_cell_rect sites =
        fogline_sites_around(&layer->lattice, shared_rect(layer->bounds, outline->pen->area), 0.7);
    outline->cells = cell_shape_of(&layer->lattice);
    for (int32_t v = sites.row; v < sites.row + sites.rows; v++) {
        visit_opaque_sites(layer, v, sites.column, sites.column + sites.columns - 1, draw_faces,
                           outline);
    }
}

static fogline_vec3 terrain_corner(const terrain *ground, int32_t column, int32_t row) {
    const fogline_terrain *grid = &ground->grid;
    return (fogline_vec3){grid->origin.x + (float)column * grid->spacing.x,
                          (float)terrain_height(ground, column, row),
                          grid->origin.z + (float)row * grid->spacing.z};
}

static void draw_terrain(debug_pen *pen, const terrain *ground) {
    const fogline_terrain *grid = &ground->grid;
    if (!rects_meet(terrain_bounds(grid), pen->area)) {
        return;
    }
    const fogline_rect area = shared_rect(terrain_bounds(grid), pen->area);
    const site first = {floor_to_int((area.min_x - grid->origin.x) * ground->per_x),
                        floor_to_int((area.min_z - grid->origin.z) * ground->per_z)};
    const site last = {
        min_int(ceil_to_int((area.max_x - grid->origin.x) * ground->per_x), grid->columns - 1),
        min_int(ceil_to_int((area.max_z - grid->origin.z) * ground->per_z), grid->rows - 1)};
    const int32_t step =
        (max_int(last.u - first.u, last.v - first.v) - 1) / MOST_TERRAIN_SQUARES + 1;
    for (int32_t v = first.v; v < last.v + step; v += step) {
        for (int32_t u = first.u; u < last.u + step; u += step) {
            const site at = {min_int(u, last.u), min_int(v, last.v)};
            if (u < last.u) {
                draw_line(pen, terrain_corner(ground, at.u, at.v),
                          terrain_corner(ground, min_int(u + step, last.u), at.v));
            }
            if (v < last.v) {
                draw_line(pen, terrain_corner(ground, at.u, at.v),
                          terrain_corner(ground, at.u, min_int(v + step, last.v)));
            }
        }
    }
}

void fogline_draw_blocker(debug_pen *pen, const blocker *drawn) {
    outliner outline = {.pen = pen, .drawn = drawn};
    if (drawn->kind == FOGLINE_BLOCKER_TERRAIN) {
        draw_terrain(pen, pen->world->terrain);
    } else if (drawn->kind == FOGLINE_BLOCKER_TILES) {
        draw_tiles(&outline);
    } else {
        visit_footprint_edges(drawn, draw_segment, &outline);
    }
}
