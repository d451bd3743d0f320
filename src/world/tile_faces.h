/* The faces of a tile layer: the sides of its opaque cells that have an open neighbour. */
#ifndef FOGLINE_WORLD_TILE_FACES_H
#define FOGLINE_WORLD_TILE_FACES_H

#include "world/tiles.h"

/* A lattice's corners and neighbours, looked up once for many cells. */
typedef struct cell_shape {
    size_t sides;
    const lattice_point *corners; /* from the centre */
    const site *across;           /* to the neighbour over the side that begins at each */
} cell_shape;

static inline cell_shape cell_shape_of(const lattice *lattice) {
    static const site square[] = {{0, 1}, {-1, 0}, {0, -1}, {1, 0}};
    static const site hexagon[] = {{0, 1}, {-1, 1}, {-1, 0}, {0, -1}, {1, -1}, {1, 0}};
    cell_shape shape = {.across = lattice->hexagonal ? hexagon : square};
    shape.sides = fogline_corner_offsets(lattice, &shape.corners);
    return shape;
}

/* A bit for each side of an opaque cell that is a face. */
static inline uint32_t faces_of_cell(const tile_layer *layer, const cell_shape *shape, site at) {
    uint32_t faces = 0;
    for (size_t side = 0; side < shape->sides; side++) {
        faces |= (uint32_t)!site_is_opaque(layer, at.u + shape->across[side].u,
                                           at.v + shape->across[side].v)
                 << side;
    }
    return faces;
}

/* At a scale of 1 the corner itself, and at less a point toward the centre. */
static inline fogline_vec2 ground_corner(const tile_layer *layer, const cell_shape *shape, site at,
                                         size_t corner, double scale) {
    const lattice_point centre = site_centre(&layer->lattice, at);
    const lattice_point offset = shape->corners[corner < shape->sides ? corner : 0];
    return ground_point_of(
        &layer->lattice, (lattice_point){centre.u + scale * offset.u, centre.v + scale * offset.v});
}

typedef void site_visitor(void *context, site at);

/* Visits the opaque sites of a row, from one u to another. */
static inline void visit_opaque_sites(const tile_layer *layer, int32_t v, int32_t first,
                                      int32_t last, site_visitor *visit, void *context) {
    last = min_int(last, layer->sites.high.u);
    for (int32_t u = max_int(first, layer->sites.low.u); u <= last; u += 64) {
        for (uint64_t left = opaque_sites(layer, u, v) & low_bits(min_int(last + 1 - u, 64)); left;
             left &= left - 1) {
            visit(context, (site){u + lowest_bit(left), v});
        }
    }
}

/* Visits at least the opaque sites that come within `reach` of the line from a to b. */
void fogline_visit_sites_along(const tile_layer *layer, fogline_vec2 a, fogline_vec2 b, float reach,
                               site_visitor *visit, void *context);

#endif
