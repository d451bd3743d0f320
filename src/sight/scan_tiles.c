/* The usual line through square tiles: wholly within the layer's span, and nowhere near a corner.
 * It steps from row to row in fixed point, and leaves everything else to the exact test. */
#include "sight/trace.h"

enum {
    FRACTION_BITS = 32,
    LONGEST_SCAN = 56
};

#define ONE_CELL 0x1p32

/* Cell coordinates are raised by this, so that they are positive and shifting rounds them down. */
#define SCAN_BIAS 0x1p20

static inline int64_t to_fixed(double cells) {
    return (int64_t)(cells * ONE_CELL);
}

static inline bool nears_grid_line(int64_t coordinate, uint32_t margin) {
    return (uint32_t)((uint32_t)coordinate + margin) < 2 * margin;
}

/* The opaque cells of a row between two coordinates, which are less than a word apart. */
static inline uint64_t cells_between(const tile_layer *layer, int32_t row, int64_t a, int64_t b) {
    const int32_t low = (int32_t)((a < b ? a : b) >> FRACTION_BITS);
    const int32_t high = (int32_t)((a < b ? b : a) >> FRACTION_BITS);
    const int32_t bias = (int32_t)SCAN_BIAS;
    return opaque_sites(layer, low - bias, row - bias) << (63 - (high - low));
}

line_verdict fogline_scan_tiles(const fogline_world *world, const tile_layer *layer,
                                const fogline_vec3 *from, const fogline_vec3 *to) {
    const blocker *owner = &world->blockers[layer->slot];
    const lattice *lattice = &layer->lattice;
    const fogline_vec3 *ends[] = {from, to};
    const fogline_vec3 *a = ends[to->z < from->z];
    const fogline_vec3 *b = ends[to->z >= from->z];
    const double per_cell = lattice->per_u / 2;
    const double u = (a->x - lattice->origin_u) * per_cell;
    const double v = (a->z - lattice->origin_v) * per_cell;
    const double du = ((double)b->x - a->x) * per_cell;
    const double dv = ((double)b->z - a->z) * per_cell;
    /* In cells: more than an end may snap to a grid line by. */
    const double snap = ((fabsf(a->x) + fabsf(a->z)) * per_cell + 2 * LONGEST_SCAN) * 0x1p-22;
    if (lattice->hexagonal || min_float(a->y, b->y) <= owner->min_y ||
        max_float(a->y, b->y) >= owner->max_y || max_double(fabs(du), dv) > LONGEST_SCAN ||
        max_double(fabs(u), fabs(v)) > SCAN_BIAS / 2 || snap > 0x1p-8) {
        return LINE_IN_DOUBT;
    }
    const int64_t first_v = to_fixed(v + SCAN_BIAS);
    const int64_t last_v = to_fixed(v + dv + SCAN_BIAS);
    const int64_t last_u = to_fixed(u + du + SCAN_BIAS);
    int64_t entry = to_fixed(u + SCAN_BIAS);
    const uint32_t margin = (uint32_t)to_fixed(snap);
    bool in_doubt = nears_grid_line(entry, margin) || nears_grid_line(last_u, margin) ||
                    nears_grid_line(first_v, margin) || nears_grid_line(last_v, margin);

    /* A shallow line turns a small shift of its ends into a long one of its crossings. */
    const double slope = du / max_double(dv, 0x1p-16);
    const uint32_t crossing_margin =
        (uint32_t)to_fixed(min_double(snap * (1 + fabs(slope)), 0.4999));
    const int64_t step = to_fixed(slope);
    int32_t row = (int32_t)(first_v >> FRACTION_BITS);
    int64_t exit = entry + to_fixed((row + 1 - (v + SCAN_BIAS)) * slope);
    uint64_t opaque = 0;
    for (const int32_t last_row = (int32_t)(last_v >> FRACTION_BITS); row < last_row && !in_doubt;
         row++) {
        opaque |= cells_between(layer, row, entry, exit);
        in_doubt = nears_grid_line(exit, crossing_margin);
        entry = exit;
        exit += step;
    }
    if (in_doubt) {
        return LINE_IN_DOUBT;
    }
    return (opaque | cells_between(layer, row, entry, last_u)) ? LINE_BLOCKED : LINE_CLEAR;
}
