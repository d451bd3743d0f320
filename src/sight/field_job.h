/* One field in the making, and the three ways to make it. They give the same cells:
 *
 * - field_lines.c asks clear(A, B) for each cell, and serves any world.
 * - field_beams.c follows light through rows of square tiles, where those are all that is near.
 * - field_shadows.c looks up the shadows of such tiles, for a short range from a cell's centre.
 *
 * Their masks hold sites, with u as the column and v as the row. */
#ifndef FOGLINE_SIGHT_FIELD_JOB_H
#define FOGLINE_SIGHT_FIELD_JOB_H

#include "sight/field.h"

/* A layer whose tiles lie on the map's sites. */
typedef struct aligned_layer {
    const tile_layer *layer;
    site shift; /* from a site of the map to the layer's */
} aligned_layer;

enum {
    MAX_ALIGNED_LAYERS = 16
};

typedef struct field_job {
    const fogline_world *world;
    const field_map *map;
    const field_eye *eye;
    field_scratch *scratch;

    site home;    /* the eye's */
    bool centred; /* the eye is at the very centre of a square */
    double u, v;  /* the eye, in sites: a centre has whole numbers */
    /* In cells. Centres nearer than the first are in range, and those past the second are not. */
    double sure_radius, outer_radius;

    /* Where tiles are all that can block. */
    bool open_diagonals;
    size_t layer_count;
    aligned_layer layers[MAX_ALIGNED_LAYERS];
} field_job;

/* The distance between two lines of hexagons, in cells. */
#define HEXAGON_PITCH 0.8660254037844386

static inline double outer_radius_of(const field_map *map, float range) {
    /* No two coordinates are further apart than this, and it keeps the sums finite. */
    const double longest = 16.0 * FOGLINE_MAX_COORDINATE;
    return min_double(range, longest) * map->cells_per_unit * (1 + 1e-6) + map->slack;
}

/* How far along u or v a radius in cells can reach. */
static inline double reach_in_sites(const field_map *map, double radius) {
    return map->lattice.hexagonal ? radius / HEXAGON_PITCH : radius;
}

/* The columns from `first` up to `stop`. */
typedef struct column_span {
    int32_t first, stop;
} column_span;

/* The part of a span of row v that is in range. */
column_span fogline_span_in_range(const field_job *job, int32_t v, column_span span);

static inline bool site_is_in_cone(const field_job *job, site at) {
    if (job->eye->cone.all_round) {
        return true;
    }
    const fogline_vec2 centre = site_to_ground(&job->map->lattice, at);
    const float dx = centre.x - job->eye->point.x;
    const float dz = centre.z - job->eye->point.z;
    return cone_holds(&job->eye->cone, dx, dz, ground_length(dx, dz));
}

/* Whether the line from the eye to the site's target point is clear. */
bool fogline_site_is_clear(const field_job *job, site at);

/* Each fills a mask whose words are unset, and may trim it. */

void fogline_trace_lines(const field_job *job, const cell_mask *mask);

/* The eye is in the mask, on an open tile and at least BEAM_EYE_MARGIN cells from its sides. */
void fogline_trace_beams(const field_job *job, cell_mask *mask);

#define BEAM_EYE_MARGIN (1.0 / 4096)

/* A beam splits only around a tile that lies wholly within it, and that takes at least 1 / distance
 * of the half turn. So there are fewer than pi times the distance. */
static inline size_t most_beams(fogline_cell_rect sites) {
    return 4 * ((size_t)sites.columns + (size_t)sites.rows);
}

/* The rows of scratch that beams take, each a little longer than the mask's. */
enum {
    BEAM_SCRATCH_ROWS = 3,
    BEAM_SPARE_WORDS = 2
};

/* The eye is in the mask, centred on an open tile and all round, and the mask within its reach. */
void fogline_look_up_shadows(const field_job *job, cell_mask *mask);

/* NULL when memory is short. */
shadow_tables *fogline_shadow_tables_create(const fogline_allocator *allocator);

void fogline_shadow_tables_destroy(const fogline_allocator *allocator, shadow_tables *tables);

#endif
