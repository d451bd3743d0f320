/* A long trace searches the index in legs, so that its cost follows its length and not the area of
 * the box around it. */
#ifndef FOGLINE_SIGHT_LEGS_H
#define FOGLINE_SIGHT_LEGS_H

#include "sight/kernels.h"

typedef struct trace_legs {
    stretch whole; /* the part that comes near any obstacle */
    int count;
} trace_legs;

static inline trace_legs legs_of(const fogline_world *world, const trace *trace) {
    const obstacle_index *index = &world->index;
    if (!index->grids_in_use) {
        return (trace_legs){{0, 0}, 0};
    }
    const fogline_rect extent = padded_area(index->extent, world->padding);
    stretch whole =
        clip_stretch((stretch){0, 1}, trace->from.x, trace->dx, extent.min_x, extent.max_x);
    whole = clip_stretch(whole, trace->from.z, trace->dz, extent.min_z, extent.max_z);
    if (whole.first > whole.last) {
        return (trace_legs){whole, 0};
    }
    const index_grid *grid = &index->grids[lowest_bit(index->grids_in_use)];
    const double length = (whole.last - whole.first) * max_double(fabs(trace->dx), fabs(trace->dz));
    const double count = length * grid->rows_per_unit / ROWS_PER_LEG + 1;
    /* Past this, one leg that reads the whole grid is cheaper. */
    const double most = (grid->row_mask + 1.0) * (grid->strip_mask + 1.0) * ROWS_PER_LEG;
    return (trace_legs){whole, count < most ? (int)count : 1};
}

static inline double start_of_leg(const trace_legs *legs, int leg) {
    return legs->whole.first + (legs->whole.last - legs->whole.first) * leg / legs->count;
}

static inline fogline_vec2 ground_along(const trace *trace, double fraction) {
    return (fogline_vec2){(float)(trace->from.x + fraction * trace->dx),
                          (float)(trace->from.z + fraction * trace->dz)};
}

static inline fogline_rect area_of_leg(const trace *trace, const trace_legs *legs, int leg,
                                       float padding) {
    return padded_area(rect_between(ground_along(trace, start_of_leg(legs, leg)),
                                    ground_along(trace, start_of_leg(legs, leg + 1))),
                       padding);
}

#endif
