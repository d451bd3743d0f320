/* Cylinders, walls and polygons as the capsules of the index. */
#ifndef FOGLINE_WORLD_OBSTACLES_H
#define FOGLINE_WORLD_OBSTACLES_H

#include "world/world.h"

/* An obstacle's geometry, in the world's memory or still in the caller's. */
typedef struct footprint {
    const fogline_vec2 *points;
    uint32_t point_count;
    float radius;
    fogline_rect bounds; /* around the points alone */
} footprint;

static inline footprint footprint_of(const blocker *obstacle) {
    if (obstacle->has_polyline) {
        const polyline *polyline = obstacle->shape.polyline;
        return (footprint){polyline->points, polyline->point_count, obstacle->radius,
                           polyline->bounds};
    }
    const fogline_vec2 *ends = obstacle->shape.ends;
    return (footprint){ends, obstacle->kind == FOGLINE_BLOCKER_WALL ? 2 : 1, obstacle->radius,
                       rect_between(ends[0], ends[1])};
}

static inline bool footprints_match(const footprint *a, const footprint *b) {
    bool match = a->point_count == b->point_count && a->radius == b->radius;
    for (uint32_t i = 0; match && i < a->point_count; i++) {
        match = a->points[i].x == b->points[i].x && a->points[i].z == b->points[i].z;
    }
    return match;
}

typedef void footprint_visitor(void *context, fogline_vec2 a, fogline_vec2 b);

/* A wall's centre lines, or a polygon's closed outline. A cylinder has one edge, of no length. */
static inline void visit_footprint_edges(const blocker *obstacle, footprint_visitor *visit,
                                         void *context) {
    const footprint shape = footprint_of(obstacle);
    for (uint32_t i = obstacle->kind == FOGLINE_BLOCKER_WALL; i < shape.point_count; i++) {
        visit(context, shape.points[(i > 0 ? i : shape.point_count) - 1], shape.points[i]);
    }
}

static inline uint32_t capsule_count_of(const blocker *obstacle, const footprint *shape) {
    return obstacle->kind == FOGLINE_BLOCKER_WALL ? shape->point_count - 1 : 1;
}

capsule fogline_capsule_of(const blocker *obstacle, const footprint *shape, uint32_t slot,
                           uint32_t number);

/* Puts all of an obstacle's capsules in the index or, when memory is short, none. */
bool fogline_file_obstacle(obstacle_index *index, const fogline_allocator *allocator,
                           const blocker *obstacle, const footprint *shape, uint32_t slot);

void fogline_unfile_obstacle(obstacle_index *index, const blocker *obstacle, uint32_t slot);

/* As the public call for that kind. */
fogline_status fogline_add_obstacle(fogline_world *world, fogline_blocker_kind kind,
                                    const fogline_vec2 *points, size_t count, float radius,
                                    const fogline_blocker_options *options, fogline_blocker_id *id);

/* Brings the span and channels in the index up to date. */
void fogline_refresh_obstacle(obstacle_index *index, const blocker *obstacle, uint32_t slot);

/* Rebuilds the index if the obstacles have outgrown its shape. If memory is short the old index
 * stays, which is slower and as right. */
void fogline_tune_index(fogline_world *world, obstacle_index *index);

#endif
