/* A trace through hexagonal tiles. In the lattice a hexagon is where three bands overlap, each
 * bounded by whole numbers, so neighbours agree exactly on where a line leaves one for the other.
 */
#include "sight/tile_trace.h"

/* A band is where (u, v) . normal is within half_width of the centre's. */
static const struct {
    lattice_point normal;
    double half_width;
} hexagon_bands[] = {{{1, 0}, 1}, {{1, 1}, 2}, {{1, -1}, 2}};

static double band_position(lattice_point point, lattice_point normal) {
    return point.u * normal.u + point.v * normal.v;
}

/* Whether the cells on both sides of the edge that the trace runs along are solid. */
static bool edge_is_sealed(const tile_trace *trace, lattice_point centre, int band, double side,
                           double fraction) {
    /* Toward the neighbour across that edge. */
    const lattice_point normal = hexagon_bands[band].normal;
    const lattice_point across = {side * (band == 0 ? 2 : 1), side * 3 * normal.v};
    const double step = 0.5 + BESIDE;
    const lattice_point beyond = {centre.u + across.u * step, centre.v + across.v * step};
    return fogline_tiles_fill(trace, beyond, fraction);
}

static double enter_hexagon(const tile_trace *trace, site at) {
    const lattice_point centre = site_centre(&trace->layer->lattice, at);
    stretch inside = trace->in_span;
    double edge_sides[3] = {0};
    for (int band = 0; band < 3; band++) {
        const lattice_point normal = hexagon_bands[band].normal;
        const double low = band_position(centre, normal) - hexagon_bands[band].half_width;
        const double high = band_position(centre, normal) + hexagon_bands[band].half_width;
        const double start = band_position(trace->from, normal);
        const double change = band_position(trace->change, normal);
        inside = clip_stretch(inside, start, change, low, high);
        edge_sides[band] = change == 0 ? (start == high) - (start == low) : 0;
    }
    if (inside.first >= inside.last) {
        return MISS;
    }
    const double middle = (inside.first + inside.last) / 2;
    for (int band = 0; band < 3; band++) {
        if (edge_sides[band] != 0 &&
            !edge_is_sealed(trace, centre, band, edge_sides[band], middle)) {
            return MISS;
        }
    }
    return !trace->on_cap || fogline_tiles_fill(trace, centre, middle) ? inside.first : MISS;
}

static int32_t clamp_site(double value, int32_t low, int32_t high) {
    return floor_to_int(clamp_double(value, low, high));
}

/* `near` is where the trace is level with the row's hexagons. */
static double cross_hexagon_row(const tile_trace *trace, int32_t v, stretch near) {
    const site_rect sites = trace->layer->sites;
    const double entry = (trace->from.u + near.first * trace->change.u - v) / 2;
    const double exit = (trace->from.u + near.last * trace->change.u - v) / 2;
    const int32_t low = clamp_site(min_double(entry, exit), sites.low.u, sites.high.u);
    const int32_t high = clamp_site(max_double(entry, exit) + 1, sites.low.u, sites.high.u);
    for (int32_t i = 0; i <= high - low; i++) {
        const site at = {trace->change.u < 0 ? high - i : low + i, v};
        const double hit = site_is_opaque(trace->layer, at.u, v) ? enter_hexagon(trace, at) : MISS;
        if (hit != MISS) {
            return hit;
        }
    }
    return MISS;
}

double fogline_trace_hexagons(const tile_trace *trace) {
    const site_rect sites = trace->layer->sites;
    const int32_t low =
        clamp_site(min_double(trace->first.v, trace->last.v) / 3, sites.low.v, sites.high.v);
    const int32_t high =
        clamp_site(max_double(trace->first.v, trace->last.v) / 3 + 1, sites.low.v, sites.high.v);
    double first = MISS;
    for (int32_t i = 0; i <= high - low; i++) {
        const int32_t v = trace->change.v < 0 ? high - i : low + i;
        const stretch near =
            clip_stretch(trace->in_span, trace->from.v, trace->change.v, 3.0 * v - 2, 3.0 * v + 2);
        if (near.first > near.last) {
            continue;
        }
        /* Rows overlap, so a hit in one may still be beaten in the next. */
        if (near.first > first) {
            break;
        }
        first = min_double(first, cross_hexagon_row(trace, v, near));
    }
    return first;
}
