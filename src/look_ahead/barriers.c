/* The blockers in a corridor, as segments in its frame. */
#include "look_ahead/barriers.h"

#include "trace/media.h"
#include "trace/nearby.h"
#include "world/obstacles.h"
#include "world/tile_faces.h"

typedef struct barrier_search barrier_search;

struct barrier_search {
    const corridor *way;
    interval stretch;
    const blocker *owner; /* in hand */
    void (*take)(barrier_search *search, frame_point a, frame_point b);
    cell_shape cells;
    barrier_set *found;
    double clearance; /* the least gap between either disc and the outline in hand */
};

static void offer_edge(void *context, fogline_vec2 from, fogline_vec2 to) {
    barrier_search *search = context;
    const frame_point a = in_frame(&search->way->frame, from);
    const frame_point b = in_frame(&search->way->frame, to);
    const double bulk = (double)search->owner->radius + search->way->world->padding;
    const double reach = search->way->half_width + bulk;
    if (min_double(a.aside, b.aside) <= reach && max_double(a.aside, b.aside) >= -reach &&
        min_double(a.ahead, b.ahead) <= search->stretch.last + bulk &&
        max_double(a.ahead, b.ahead) >= search->stretch.first - bulk) {
        search->take(search, a, b);
    }
}

static void offer_faces(void *context, site at) {
    barrier_search *search = context;
    const tile_layer *layer = search->owner->shape.layer;
    const cell_shape *cells = &search->cells;
    const uint32_t faces = faces_of_cell(layer, cells, at);
    /* Where sight passes between corners, they are drawn back, so that they do not touch. */
    const uint32_t tips =
        search->owner->open_diagonals ? faces & (faces << 1 | faces >> (cells->sides - 1)) : 0;
    for (size_t side = 0; faces >> side; side++) {
        const size_t next = (side + 1) % cells->sides;
        if (faces >> side & 1) {
            offer_edge(search, ground_corner(layer, cells, at, side, tips >> side & 1 ? 0.9 : 1),
                       ground_corner(layer, cells, at, next, tips >> next & 1 ? 0.9 : 1));
        }
    }
}

static fogline_vec2 place_ahead(const corridor *way, double ahead) {
    return (fogline_vec2){(float)(way->frame.origin_x + way->frame.forward_x * ahead),
                          (float)(way->frame.origin_z + way->frame.forward_z * ahead)};
}

static fogline_rect area_of_stretch(const corridor *way, interval stretch) {
    const fogline_rect axis =
        rect_between(place_ahead(way, stretch.first), place_ahead(way, stretch.last));
    return padded_area(grow_rect(axis, (float)way->half_width), way->world->padding);
}

/* The centre lines of a wall or cylinder, or the outline of a polygon or of tiles. */
static void offer_blocker(barrier_search *search) {
    const blocker *owner = search->owner;
    const corridor *way = search->way;
    if (owner->kind == FOGLINE_BLOCKER_TILES) {
        const float reach =
            (float)way->half_width + rect_rounding(area_of_stretch(way, search->stretch));
        search->cells = cell_shape_of(&owner->shape.layer->lattice);
        fogline_visit_sites_along(owner->shape.layer, place_ahead(way, search->stretch.first),
                                  place_ahead(way, search->stretch.last), reach, offer_faces,
                                  search);
        return;
    }
    visit_footprint_edges(owner, offer_edge, search);
}

static void take_clearance(barrier_search *search, frame_point a, frame_point b) {
    const corridor *way = search->way;
    const double radius = search->owner->radius;
    const double from_eye = fabs(gap_to_edge((frame_point){0, 0}, a, b) - radius) - way->eye.radius;
    const double from_target =
        fabs(gap_to_edge((frame_point){way->frame.length, 0}, a, b) - radius) - way->target.radius;
    search->clearance = min_double(search->clearance, min_double(from_eye, from_target));
}

/* Exact up to twice the padding. */
static double clearance_of_outline(const corridor *way, const blocker *owner) {
    corridor wider = *way;
    wider.half_width += 2 * way->world->padding;
    barrier_search search = {.way = &wider,
                             .stretch = whole_stretch(&wider),
                             .owner = owner,
                             .take = take_clearance,
                             .clearance = MISS};
    offer_blocker(&search);
    return search.clearance;
}

/* ---- Solid blockers -------------------------------------------------------------------------- */

static void take_barrier(barrier_search *search, frame_point a, frame_point b) {
    const corridor *way = search->way;
    const blocker *owner = search->owner;
    const double radius = owner->radius;
    const double padding = is_obstacle(owner) ? way->world->padding : 0;
    const double to_eye = gap_to_edge((frame_point){0, 0}, a, b) - radius;
    const double to_target = gap_to_edge((frame_point){way->frame.length, 0}, a, b) - radius;
    /* One that is in a blocker, or on a bare edge, may come out on either side. */
    const double least = radius > 0 ? -END_TOLERANCE : LEEWAY;
    if (to_eye < least || to_target < least + way->target.who->girth ||
        !spans_corridor(way, owner, min_double(a.ahead, b.ahead) - radius - padding,
                        max_double(a.ahead, b.ahead) + radius + padding)) {
        return;
    }
    barrier_set *found = search->found;
    /* Padding shrinks near the ends of a line, and for a polygon all at once. */
    const double clearance =
        owner->kind == FOGLINE_BLOCKER_POLYGON
            ? search->clearance
            : min_double(to_eye - way->eye.radius, to_target - way->target.radius);
    const barrier made = {a, b,
                          max_double(radius + clamp_double(clearance / 2, 0, padding) - LEEWAY, 0),
                          found->count, false};
    for (const barrier *old = found->items; radius > 0 && old < found->items + found->count;
         old++) {
        if (old->a.ahead == a.ahead && squared_gap(old->a, a) + squared_gap(old->b, b) == 0 &&
            old->radius == made.radius) {
            return;
        }
    }
    found->has_overflowed |= found->count == MOST_BARRIERS;
    if (!found->has_overflowed) {
        found->items[found->count++] = made;
    }
}

/* Whether either begins within a polygon or tiles, whose outline then does not keep it in. */
static bool holds_either(const corridor *way, const blocker *owner) {
    for (int i = 0; i < 2; i++) {
        const fogline_vec3 at = (i == 0 ? way->eye : way->target).who->at;
        const tile_layer *layer = owner->kind == FOGLINE_BLOCKER_TILES ? owner->shape.layer : NULL;
        const site under =
            layer ? fogline_site_at(&layer->lattice,
                                    fogline_lattice_point_of(&layer->lattice, on_ground(at)))
                  : (site){0, 0};
        const fogline_vec3 in_span = {at.x, clamp_float(at.y, owner->min_y, owner->max_y), at.z};
        if (layer ? site_is_opaque(layer, under.u, under.v)
                  : fogline_holders_in(way->world, owner, in_span).count > 0) {
            return true;
        }
    }
    return false;
}

typedef struct obstacle_search {
    barrier_search edges;
    uint32_t polygons[MOST_BARRIERS]; /* those that have been met, as the index may repeat one */
    uint32_t polygon_count;
} obstacle_search;

static bool is_new_polygon(obstacle_search *search, uint32_t slot) {
    for (uint32_t i = 0; i < search->polygon_count; i++) {
        if (search->polygons[i] == slot) {
            return false;
        }
    }
    if (search->polygon_count == MOST_BARRIERS) {
        search->edges.found->has_overflowed = true;
        return false;
    }
    search->polygons[search->polygon_count++] = slot;
    return true;
}

static bool offer_capsule(void *context, const capsule *met) {
    obstacle_search *search = context;
    const corridor *way = search->edges.way;
    const blocker *owner = search->edges.owner = &way->world->blockers[met->owner];
    if (!filter_admits(way->filter, met->channels, met->owner) || owner->has_been_body) {
        return true;
    }
    if (!met->is_polygon) {
        offer_edge(&search->edges, met->a, met->b);
    } else if (is_new_polygon(search, met->owner) && !holds_either(way, owner)) {
        search->edges.clearance = clearance_of_outline(way, owner);
        offer_blocker(&search->edges);
    }
    return !search->edges.found->has_overflowed;
}

void fogline_gather_barriers(const corridor *way, interval stretch, barrier_set *found) {
    found->count = 0;
    found->has_overflowed = found->has_ring = false;
    obstacle_search search;
    search.edges =
        (barrier_search){.way = way, .stretch = stretch, .take = take_barrier, .found = found};
    search.polygon_count = 0;
    const fogline_rect area = area_of_stretch(way, stretch);
    fogline_index_visit(&way->world->index, area, offer_capsule, &search);
    const vicinity near = vicinity_of_layers(way->filter, area, -INFINITY, INFINITY);
    const tile_layer *layer = NULL;
    for (size_t cursor = 0; (layer = next_layer_in(way->world, &near, &cursor));) {
        search.edges.owner = &way->world->blockers[layer->slot];
        if (!holds_either(way, search.edges.owner)) {
            offer_blocker(&search.edges);
        }
    }
}

/* ---- Brush and veils ------------------------------------------------------------------------- */

/* Returns whether to go on. */
static bool try_cover(void *context, uint32_t slot) {
    const corridor *way = context;
    const blocker *medium = &way->world->blockers[slot];
    if ((medium->mode != FOGLINE_MODE_BRUSH && medium->mode != FOGLINE_MODE_VEIL) ||
        medium->follows_ground || medium->has_been_body ||
        !spans_corridor(way, medium, 0, way->frame.length)) {
        return true;
    }
    const holders of_target = fogline_holders_in(way->world, medium, way->target.who->at);
    const holders of_eye = fogline_holders_in(way->world, medium, way->eye.who->at);
    return of_target.count == 0 || is_among(&of_eye, of_target.patches[0]) ||
           clearance_of_outline(way, medium) <= 0;
}

bool fogline_target_stays_covered(const corridor *way) {
    corridor context = *way;
    return way->world->has_media &&
           !fogline_visit_media(way->world, way->filter,
                                rect_around(on_ground(way->target.who->at), 0), try_cover,
                                &context);
}
