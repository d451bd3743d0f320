/* A trace in a tile layer's lattice, and what the square and hexagonal tests share. Corners have
 * whole coordinates there, so a line through one is recognised exactly. */
#ifndef FOGLINE_SIGHT_TILE_TRACE_H
#define FOGLINE_SIGHT_TILE_TRACE_H

#include "sight/trace.h"

typedef struct tile_trace {
    const fogline_world *world;
    const tile_layer *layer;
    uint32_t channels;
    bool open_diagonals;
    bool on_cap; /* level with the layer's top or bottom, where it needs another layer to block */

    lattice_point from, change;
    double y, dy;
    stretch in_span;
    lattice_point first, last; /* the ends of that stretch */
} tile_trace;

/* Whether the union of the layers is solid at the trace's height at `fraction`, over a point that
 * is on no cell's edge. */
bool fogline_tiles_fill(const tile_trace *trace, lattice_point point, double fraction);

/* How far to step off an edge, in lattice units, to ask what lies beside it. */
#define BESIDE (1.0 / 32)

double fogline_trace_squares(const tile_trace *trace);

double fogline_trace_hexagons(const tile_trace *trace);

#endif
