/* The shadows of a tile layer that is not aligned: other cells than the map's, or a span that lines
 * may leave. Each face between an opaque tile and an open one is a caster. */
#include "field/patch.h"
#include "trace/pieces.h"
#include "world/patches.h"
#include "world/tile_faces.h"

#include <stdlib.h>

typedef struct face_search {
    patch_job *job;
    const tile_layer *layer;
    caster_body body;
    lattice_point eye;
    bool is_inside_span; /* the eye is, so a line meets a face from the front before any other */
} face_search;

static fogline_vec2 corner_in_frame(const face_search *search, lattice_point corner) {
    const lattice *lattice = &search->layer->lattice;
    const double u = (corner.u - search->eye.u) * lattice->step_u;
    const double v = (corner.v - search->eye.v) * lattice->step_v;
    const field_map *map = search->job->field->map;
    return swaps_axes(lattice) ? offset_in_frame(map, v, u) : offset_in_frame(map, u, v);
}

/* Positive on the side of the tile, for corners in the order of fogline_corner_offsets. */
static double side_of_eye(const face_search *search, lattice_point a, lattice_point b) {
    return (b.u - a.u) * (search->eye.v - a.v) - (b.v - a.v) * (search->eye.u - a.u);
}

static void add_side(const face_search *search, lattice_point a, lattice_point b,
                     caster_body body) {
    add_caster(search->job, corner_in_frame(search, a), corner_in_frame(search, b), body);
}

static void add_face(const face_search *search, lattice_point a, lattice_point b) {
    if (!search->is_inside_span || side_of_eye(search, a, b) < 0) {
        add_side(search, a, b, search->body);
    }
}

static void add_face_of_tile(const face_search *search, site at, size_t side) {
    const lattice *lattice = &search->layer->lattice;
    add_face(search, corner_of(lattice, at, side), corner_of(lattice, at, side + 1));
}

/* ---- Squares --------------------------------------------------------------------------------- */

/* A strip's bits have a neighbour on each side. */
enum {
    STRIP_TILES = 62
};

/* The faces along grid line v, joined where they follow each other. */
static void add_row_faces(const face_search *search, int32_t u, int32_t v, uint64_t faces,
                          bool tile_is_after) {
    while (faces) {
        /* Adding the lowest bit carries through the first run. */
        const uint64_t carried = faces + (faces & (0 - faces));
        const lattice_point first = {2.0 * (u + lowest_bit(faces)), 2.0 * v};
        const lattice_point last = {2.0 * (u + lowest_bit(carried)), 2.0 * v};
        add_face(search, tile_is_after ? first : last, tile_is_after ? last : first);
        faces &= carried;
    }
}

/* The faces on one side of each column that are still being followed down the rows. */
typedef struct column_faces {
    uint64_t open;
    int32_t first_rows[64];
} column_faces;

static void follow_column_faces(const face_search *search, column_faces *columns, int32_t u,
                                int32_t v, uint64_t faces, bool tile_is_after) {
    for (uint64_t ended = columns->open & ~faces; ended; ended &= ended - 1) {
        const int bit = lowest_bit(ended);
        const lattice_point first = {2.0 * (u + bit + !tile_is_after),
                                     2.0 * columns->first_rows[bit]};
        const lattice_point last = {first.u, 2.0 * v};
        add_face(search, tile_is_after ? last : first, tile_is_after ? first : last);
    }
    for (uint64_t begun = faces & ~columns->open; begun; begun &= begun - 1) {
        columns->first_rows[lowest_bit(begun)] = v;
    }
    columns->open = faces;
}

static void add_square_faces(const face_search *search, fogline_cell_rect strip) {
    const int32_t u = strip.column - 1;
    const int32_t stop = strip.row + strip.rows;
    const uint64_t inside = low_bits(strip.columns) << 1;
    column_faces left;
    column_faces right;
    left.open = right.open = 0;
    uint64_t before = opaque_sites(search->layer, u, strip.row - 1);
    for (int32_t v = strip.row; v <= stop; v++) {
        const uint64_t row = opaque_sites(search->layer, u, v);
        const uint64_t tiles = v < stop ? row & inside : 0;
        add_row_faces(search, u, v, tiles & ~before, true);
        add_row_faces(search, u, v, before & ~row & inside, false);
        follow_column_faces(search, &left, u, v, tiles & ~(row << 1), true);
        follow_column_faces(search, &right, u, v, tiles & ~(row >> 1), false);
        before = row;
    }
}

/* ---- Hexagons -------------------------------------------------------------------------------- */

static void add_hexagon_faces(const face_search *search, fogline_cell_rect strip) {
    const tile_layer *layer = search->layer;
    const cell_shape cells = cell_shape_of(&layer->lattice);
    for (int32_t v = strip.row; v < strip.row + strip.rows; v++) {
        const uint64_t tiles = opaque_sites(layer, strip.column, v) & low_bits(strip.columns);
        for (size_t side = 0; tiles && side < 6; side++) {
            const site step = cells.across[side];
            for (uint64_t left = tiles & ~opaque_sites(layer, strip.column + step.u, v + step.v);
                 left; left &= left - 1) {
                add_face_of_tile(search, (site){strip.column + lowest_bit(left), v}, side);
            }
        }
    }
}

/* ---- Tiles that each have their own span or patch ---------------------------------------------
 */

static bool touches_eye(const face_search *search, site at) {
    const lattice *lattice = &search->layer->lattice;
    for (size_t i = 0; i < count_sides(lattice); i++) {
        if (side_of_eye(search, corner_of(lattice, at, i), corner_of(lattice, at, i + 1)) < 0) {
            return false;
        }
    }
    return true;
}

static fogline_cell_rect tiles_near(const patch_job *job, const tile_layer *layer) {
    const site_rect own = layer->sites;
    return shared_cells((fogline_cell_rect){own.low.u, own.low.v, own.high.u + 1 - own.low.u,
                                            own.high.v + 1 - own.low.v},
                        fogline_sites_around(&layer->lattice, job->near.area, 1));
}

static void add_faces_of_tile(face_search *search, const blocker *owner, const cell_shape *cells,
                              site at, bool any_height) {
    const field_job *field = search->job->field;
    if (owner->follows_ground && !any_height) {
        const interval span = fogline_span_of_tile(field->world, owner, at);
        search->body = body_in_frame(field, 0, 0, (float)span.first, (float)span.last);
    }
    for (uint32_t left = faces_of_cell(search->layer, cells, at); left; left &= left - 1) {
        add_face_of_tile(search, at, (size_t)lowest_bit(left));
    }
}

bool fogline_cast_patch_faces(patch_job *job, const blocker *owner, const holders *left_out,
                              bool any_height) {
    const tile_layer *layer = owner->shape.layer;
    face_search search = {job, layer,
                          any_height ? (caster_body){.low = -INFINITY, .high = INFINITY}
                                     : body_in_frame(job->field, 0, 0, owner->min_y, owner->max_y),
                          fogline_lattice_point_of(&layer->lattice, job->field->near.eye), true};
    const site home = fogline_site_at(&layer->lattice, search.eye);
    const fogline_cell_rect tiles = tiles_near(job, layer);
    const cell_shape cells = cell_shape_of(&layer->lattice);
    bool is_outside = true;
    for (int32_t v = tiles.row; v < tiles.row + tiles.rows; v++) {
        for (int32_t done = 0; done < tiles.columns; done += 64) {
            for (uint64_t left = opaque_sites(layer, tiles.column + done, v) &
                                 bits_between(0, tiles.columns - done);
                 left; left &= left - 1) {
                const site at = {tiles.column + done + lowest_bit(left), v};
                if (left_out->count == 0 || !is_among(left_out, patch_at_site(layer, at))) {
                    is_outside &=
                        abs(at.u - home.u) > 1 || abs(v - home.v) > 1 || !touches_eye(&search, at);
                    add_faces_of_tile(&search, owner, &cells, at, any_height);
                }
            }
        }
    }
    return is_outside;
}

/* ---- The tiles at the eye -------------------------------------------------------------------- */

/* A line can enter a tile that the eye touches or is in without crossing a face from the front. It
 * then ends in the tile, or passes a far side at some height. Returns whether the tile is such a
 * one. */
static bool cast_tile_at_eye(const face_search *search, site at) {
    const lattice *lattice = &search->layer->lattice;
    if (!touches_eye(search, at)) {
        return false;
    }
    fogline_rect bounds = nowhere();
    for (size_t i = 0; i < count_sides(lattice); i++) {
        const lattice_point a = corner_of(lattice, at, i);
        const lattice_point b = corner_of(lattice, at, i + 1);
        bounds = join_rects(bounds, rect_around(ground_point_of(lattice, a), 0));
        if (side_of_eye(search, a, b) > 0) {
            add_side(search, a, b, (caster_body){.low = -INFINITY, .high = INFINITY});
        }
    }
    doubt_cells_in(search->job, bounds);
    return true;
}

static void cast_tiles_at_eye(const face_search *search) {
    const site home = fogline_site_at(&search->layer->lattice, search->eye);
    bool touches = false;
    for (int32_t v = home.v - 1; v <= home.v + 1; v++) {
        for (uint64_t left = opaque_sites(search->layer, home.u - 1, v) & 7; left;
             left &= left - 1) {
            touches |= cast_tile_at_eye(search, (site){home.u - 1 + lowest_bit(left), v});
        }
    }
    /* On a sealed corner, it does not see into the open cells either. */
    const field_job *field = search->job->field;
    if (touches && !is_open_to(field, field->viewer->eye)) {
        doubt_all_cells(search->job->patch);
    }
}

void fogline_cast_tile_faces(patch_job *job, const tile_layer *layer) {
    const field_job *field = job->field;
    const cell_patch *patch = job->patch;
    const blocker *owner = &field->world->blockers[layer->slot];
    const caster_body body = body_in_frame(field, 0, 0, owner->min_y, owner->max_y);
    if (body.low > max_float(patch->targets.high, 0) + patch->height_margin ||
        body.high < min_float(patch->targets.low, 0) - patch->height_margin) {
        return;
    }
    const face_search search = {job, layer, body,
                                fogline_lattice_point_of(&layer->lattice, field->near.eye),
                                span_holds_eye(patch, body)};
    const fogline_cell_rect tiles = tiles_near(job, layer);
    for (int32_t done = 0; done < tiles.columns; done += STRIP_TILES) {
        const fogline_cell_rect strip = {tiles.column + done, tiles.row,
                                         min_int(tiles.columns - done, STRIP_TILES), tiles.rows};
        (layer->lattice.hexagonal ? add_hexagon_faces : add_square_faces)(&search, strip);
    }
    if (search.is_inside_span) {
        cast_tiles_at_eye(&search);
        return;
    }
    const fogline_rect area = shared_rect(padded_area(layer->bounds, 0), job->near.area);
    const fogline_vec2 middle = {(area.min_x + area.max_x) / 2, (area.min_z + area.max_z) / 2};
    const float radius = ground_length(area.max_x - middle.x, area.max_z - middle.z);
    fogline_cast_caps(
        job, &(filled_shape){layer, {middle, middle, .radius = radius + rect_rounding(area)}},
        body);
}
