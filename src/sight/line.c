/* Lines and rays against the whole world: obstacles, tile layers and terrain. */
#include "sight/line.h"

#include "sight/kernels.h"

typedef struct trace_legs {
    stretch whole; /* the part that comes near any obstacle */
    int count;
} trace_legs;

static trace_legs legs_of(const fogline_world *world, const trace *trace) {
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

static double start_of_leg(const trace_legs *legs, int leg) {
    return legs->whole.first + (legs->whole.last - legs->whole.first) * leg / legs->count;
}

static fogline_vec2 ground_along(const trace *trace, double fraction) {
    return (fogline_vec2){(float)(trace->from.x + fraction * trace->dx),
                          (float)(trace->from.z + fraction * trace->dz)};
}

static fogline_rect area_of_leg(const trace *trace, const trace_legs *legs, int leg,
                                float padding) {
    return padded_area(rect_between(ground_along(trace, start_of_leg(legs, leg)),
                                    ground_along(trace, start_of_leg(legs, leg + 1))),
                       padding);
}

bool fogline_long_line_meets_obstacle(const fogline_world *world, const line_filter *filter,
                                      const fogline_vec3 *a, const fogline_vec3 *b) {
    const trace line = trace_line(*a, *b);
    const trace_legs legs = legs_of(world, &line);
    for (int leg = 0; leg < legs.count; leg++) {
        if (kernels_of(world)->leg_meets_obstacle(world, filter, a, b,
                                                  area_of_leg(&line, &legs, leg, 0))) {
            return true;
        }
    }
    return false;
}

static inline bool line_meets_obstacles(const fogline_world *world, const line_filter *filter,
                                        const fogline_vec3 *a, const fogline_vec3 *b) {
    return kernels_of(world)->line_meets_obstacle(world, filter, a, b);
}

/* Spares the exact test the layers of a world in chunks that are nowhere near. */
static bool trace_nears_layer(const trace *trace, const tile_layer *layer) {
    const fogline_rect around = rect_between(on_ground(trace->from), ground_along(trace, 1));
    return rects_meet(around, grow_rect(layer->bounds, rect_rounding(layer->bounds)));
}

static double trace_layer(const fogline_world *world, const line_filter *filter, const trace *trace,
                          const tile_layer *layer) {
    return world->layer_count == 1 || trace_nears_layer(trace, layer)
               ? fogline_trace_tiles(world, filter->channels, trace, layer)
               : MISS;
}

static NEVER_INLINE bool settle_tiles(const fogline_world *world, const line_filter *filter,
                                      const tile_layer *layer, const fogline_vec3 *a,
                                      const fogline_vec3 *b) {
    const trace line = trace_ordered(*a, *b);
    return trace_layer(world, filter, &line, layer) != MISS;
}

static bool admits_layer(const fogline_world *world, const line_filter *filter,
                         const tile_layer *layer) {
    return blocks_channels(&world->blockers[layer->slot], filter->channels);
}

/* For a layer that the filter admits. */
static inline bool line_meets_tiles(const fogline_world *world, const line_filter *filter,
                                    const tile_layer *layer, const fogline_vec3 *a,
                                    const fogline_vec3 *b) {
    if (same_point(*a, *b)) {
        return false;
    }
    const line_verdict verdict = fogline_scan_tiles(world, layer, a, b);
    return verdict == LINE_IN_DOUBT ? settle_tiles(world, filter, layer, a, b)
                                    : verdict == LINE_BLOCKED;
}

static bool line_meets_terrain(const terrain *ground, const fogline_vec3 *a,
                               const fogline_vec3 *b) {
    const trace line = trace_ordered(*a, *b);
    const line_verdict verdict =
        same_point(*a, *b) ? LINE_CLEAR : fogline_scan_terrain(ground, &line);
    return verdict == LINE_IN_DOUBT ? fogline_trace_terrain(ground, &line) != MISS
                                    : verdict == LINE_BLOCKED;
}

static NEVER_INLINE bool line_meets_some_layer(const fogline_world *world,
                                               const line_filter *filter, const fogline_vec3 *a,
                                               const fogline_vec3 *b) {
    const fogline_rect area = padded_area(rect_between(on_ground(*a), on_ground(*b)), 0);
    for (size_t i = 0; i < world->layer_count; i++) {
        const tile_layer *layer = world->layers[i];
        if (rects_meet(area, layer->bounds) && admits_layer(world, filter, layer) &&
            line_meets_tiles(world, filter, layer, a, b)) {
            return true;
        }
    }
    const terrain *ground = blocking_terrain(world, filter->channels);
    return ground && line_meets_terrain(ground, a, b);
}

bool fogline_is_blocked_among_layers(const fogline_world *world, const line_filter *filter,
                                     const fogline_vec3 *a, const fogline_vec3 *b) {
    if (world->index.grids_in_use && line_meets_obstacles(world, filter, a, b)) {
        return true;
    }
    if (world->layer_count != 1 || world->terrain) {
        return line_meets_some_layer(world, filter, a, b);
    }
    return admits_layer(world, filter, world->layers[0]) &&
           line_meets_tiles(world, filter, world->layers[0], a, b);
}

bool fogline_line_is_blocked(const fogline_world *world, const line_filter *filter,
                             const fogline_vec3 *a, const fogline_vec3 *b) {
    return line_is_blocked(world, filter, a, b);
}

/* Fewer lines than these are not worth gathering obstacles for, or sorting for tiles. */
enum {
    SMALLEST_SCORED_FAN = 12,
    SMALLEST_SORTED_FAN = 16
};

/* Returns the lines that are still clear after a verdict on a layer, or with none, the obstacles.
 */
static uint64_t settle_fan(const fogline_world *world, const line_filter *filter, fogline_vec3 eye,
                           const fan *targets, uint64_t clear, fan_verdict verdict,
                           const tile_layer *layer) {
    clear &= ~verdict.blocked;
    for (uint64_t left = clear & verdict.in_doubt; left; left &= left - 1) {
        const fogline_vec3 target = fan_target(targets, (uint32_t)lowest_bit(left));
        const bool blocked = layer ? line_meets_tiles(world, filter, layer, &eye, &target)
                                   : line_meets_obstacles(world, filter, &eye, &target);
        clear ^= (uint64_t)blocked << lowest_bit(left);
    }
    return clear;
}

uint64_t fogline_fan_is_clear(const fogline_world *world, const line_filter *filter,
                              fogline_vec3 eye, const fan *targets) {
    const sight_kernels *kernels = kernels_of(world);
    const fan_verdict unsorted = {0, UINT64_MAX};
    uint64_t clear = targets->count > 0 ? low_bits((int)targets->count) : 0;
    if (world->index.grids_in_use) {
        const fan_verdict verdict = targets->count >= SMALLEST_SCORED_FAN
                                        ? kernels->fan_meets_obstacles(world, filter, eye, targets)
                                        : unsorted;
        clear = settle_fan(world, filter, eye, targets, clear, verdict, NULL);
    }
    for (size_t i = 0; i < world->layer_count; i++) {
        const tile_layer *layer = world->layers[i];
        if (admits_layer(world, filter, layer)) {
            const fan_verdict verdict = count_bits(clear) >= SMALLEST_SORTED_FAN
                                            ? kernels->fan_meets_tiles(world, layer, eye, targets)
                                            : unsorted;
            clear = settle_fan(world, filter, eye, targets, clear, verdict, layer);
        }
    }
    const terrain *ground = blocking_terrain(world, filter->channels);
    for (uint64_t left = ground ? clear : 0; left; left &= left - 1) {
        const fogline_vec3 target = fan_target(targets, (uint32_t)lowest_bit(left));
        clear ^= (uint64_t)line_meets_terrain(ground, &eye, &target) << lowest_bit(left);
    }
    return clear;
}

/* ---- Which blockers, and where -------------------------------------------------------------- */

typedef struct blocker_search {
    const fogline_world *world;
    const line_filter *filter;
    trace judged;   /* decides what blocks */
    trace measured; /* tells where: the same, or the same line from its other end */
    blocker_visitor *visit;
    void *context;
    const double *horizon; /* nothing beyond this fraction is of interest; may be NULL */
} blocker_search;

static bool is_reversed(const blocker_search *search) {
    return !same_point(search->judged.from, search->measured.from);
}

/* A graze may be a hit one way and a miss the other. It has one place either way. */
static bool report_hit(const blocker_search *search, uint32_t slot, double judged,
                       double measured) {
    return search->visit(search->context, slot, measured != MISS ? measured : 1 - judged);
}

static bool search_solid(void *context, const solid *found) {
    const blocker_search *search = context;
    if (!filter_admits(search->filter, found->channels, found->owner)) {
        return true;
    }
    const double hit = fogline_trace_solid(search->world, &search->judged, found);
    return hit == MISS ||
           report_hit(search, found->owner, hit,
                      is_reversed(search)
                          ? fogline_trace_solid(search->world, &search->measured, found)
                          : hit);
}

static bool search_obstacles(blocker_search *search) {
    const fogline_world *world = search->world;
    const trace_legs legs = legs_of(world, &search->measured);
    for (int leg = 0; leg < legs.count; leg++) {
        if (search->horizon && start_of_leg(&legs, leg) > *search->horizon) {
            break;
        }
        const fogline_rect area = area_of_leg(&search->measured, &legs, leg, world->padding);
        if (!fogline_index_visit(&world->index, area, search_solid, search)) {
            return false;
        }
    }
    return true;
}

static bool search_layers(const blocker_search *search) {
    const fogline_world *world = search->world;
    for (size_t i = 0; i < world->layer_count; i++) {
        const tile_layer *layer = world->layers[i];
        const double hit = trace_layer(world, search->filter, &search->judged, layer);
        if (hit != MISS && !report_hit(search, layer->slot, hit,
                                       is_reversed(search) ? trace_layer(world, search->filter,
                                                                         &search->measured, layer)
                                                           : hit)) {
            return false;
        }
    }
    const terrain *ground = blocking_terrain(world, search->filter->channels);
    const double hit = ground ? fogline_trace_terrain(ground, &search->judged) : MISS;
    return hit == MISS ||
           report_hit(search, ground->slot, hit,
                      is_reversed(search) ? fogline_trace_terrain(ground, &search->measured) : hit);
}

bool fogline_visit_line_blockers(const fogline_world *world, const line_filter *filter,
                                 fogline_vec3 a, fogline_vec3 b, blocker_visitor *visit,
                                 void *context) {
    blocker_search search = {world,   filter, trace_ordered(a, b), trace_line(a, b), visit,
                             context, NULL};
    return same_point(a, b) || (search_layers(&search) && search_obstacles(&search));
}

static bool keep_nearest(void *context, uint32_t slot, double fraction) {
    first_hit *nearest = context;
    if (fraction < nearest->fraction || (fraction == nearest->fraction && slot < nearest->slot)) {
        *nearest = (first_hit){slot, fraction};
    }
    return true;
}

static first_hit search_nearest(const fogline_world *world, const line_filter *filter, trace judged,
                                trace measured) {
    first_hit nearest = {NO_SLOT, MISS};
    blocker_search search = {world,        filter,   judged,           measured,
                             keep_nearest, &nearest, &nearest.fraction};
    search_layers(&search);
    search_obstacles(&search);
    nearest.fraction = min_double(nearest.fraction, 1);
    return nearest;
}

first_hit fogline_trace_world(const fogline_world *world, const line_filter *filter,
                              const trace *ray) {
    return search_nearest(world, filter, *ray, *ray);
}

first_hit fogline_nearest_line_blocker(const fogline_world *world, const line_filter *filter,
                                       fogline_vec3 a, fogline_vec3 b) {
    return same_point(a, b) ? (first_hit){NO_SLOT, 1}
                            : search_nearest(world, filter, trace_ordered(a, b), trace_line(a, b));
}

static bool search_solid_at_point(void *context, const solid *found) {
    const blocker_search *search = context;
    return !filter_admits(search->filter, found->channels, found->owner) ||
           fogline_clearance(search->world, found, search->judged.from) >= -END_TOLERANCE ||
           search->visit(search->context, found->owner, 0);
}

bool fogline_visit_point_blockers(const fogline_world *world, const line_filter *filter,
                                  fogline_vec3 point, blocker_visitor *visit, void *context) {
    const trace spot = trace_line(point, point);
    for (size_t i = 0; i < world->layer_count; i++) {
        if (trace_layer(world, filter, &spot, world->layers[i]) != MISS &&
            !visit(context, world->layers[i]->slot, 0)) {
            return false;
        }
    }
    blocker_search search = {world, filter, spot, spot, visit, context, NULL};
    return fogline_index_visit(&world->index, padded_area(rect_around(on_ground(point), 0), 0),
                               search_solid_at_point, &search);
}
