/* A layout's cells as *sites* of a plain lattice, which is all that sight needs to know of them.
 *
 * Squares: site (u, v) covers [u, u + 1] x [v, v + 1], in cells from the origin along X and Z. It
 * is the cell's own column and row, except in a staggered layout. Hexagons: v counts the shifted
 * lines of cells and u runs along them, in axial form: the neighbours are (+-1, 0), (0, +-1), (1,
 * -1) and (-1, 1). */
#ifndef FOGLINE_BASE_LATTICE_H
#define FOGLINE_BASE_LATTICE_H

#include "base/maths.h"
#include "fogline/layout.h"

typedef struct site {
    int32_t u, v;
} site;

/* Both corners are included. */
typedef struct site_rect {
    site low, high;
} site_rect;

/* A ground point, scaled so that every corner and centre of a cell has whole coordinates. A
 * square's centre is (2u + 1, 2v + 1). A hexagon's is (2u + v, 3v), with its corners at
 * (0, +-2) and (+-1, +-1) from there. */
typedef struct lattice_point {
    double u, v;
} lattice_point;

typedef struct lattice {
    bool hexagonal;
    bool staggered;  /* squares with staggered indices */
    bool by_columns; /* columns are shifted, not rows. For hexagons, u then runs along Z */
    int32_t even;    /* 1 if the even lines are shifted */
    double origin_u, origin_v; /* on the ground, along the axes of u and v */
    double step_u, step_v;     /* ground units per lattice unit */
    double per_u, per_v;       /* their inverses */
} lattice;

/* Whether u runs along Z, and v along X. */
static inline bool swaps_axes(const lattice *lattice) {
    return lattice->hexagonal && lattice->by_columns;
}

/* Whether a caller's block, which may be empty, lies within a checked one. */
static inline bool block_holds(fogline_cell_rect outer, fogline_cell_rect inner) {
    return inner.columns >= 0 && inner.rows >= 0 && inner.column >= outer.column &&
           inner.row >= outer.row &&
           (int64_t)inner.column + inner.columns <= outer.column + outer.columns &&
           (int64_t)inner.row + inner.rows <= outer.row + outer.rows;
}

/* Copies a caller's layout at this release's size, and checks it. */
fogline_status fogline_read_layout(const fogline_layout *given, fogline_layout *layout);

lattice fogline_lattice_of(const fogline_layout *layout);

/* How many whole cells the shifts of the lines before this one add up to. */
static inline int32_t drift_of(const lattice *lattice, int32_t line) {
    return half_down(line + lattice->even);
}

site fogline_site_of_cell(const lattice *lattice, fogline_cell cell);

fogline_cell fogline_cell_of_site(const lattice *lattice, site at);

/* The box around the sites of a block of cells, which is not empty. */
site_rect fogline_sites_of_cells(const lattice *lattice, fogline_cell_rect cells);

/* The ground rectangle around a block of cells, which is not empty. */
fogline_rect fogline_bounds_of_cells(const lattice *lattice, fogline_cell_rect cells);

/* A coordinate within a float's rounding of a whole number becomes that number. So the centres and
 * corners that fogline/layout.h gives are exact here, whatever the origin and the cell size. */
lattice_point fogline_lattice_point_of(const lattice *lattice, fogline_vec2 ground);

static inline fogline_vec2 ground_point_of(const lattice *lattice, lattice_point point) {
    const float u = (float)(lattice->origin_u + point.u * lattice->step_u);
    const float v = (float)(lattice->origin_v + point.v * lattice->step_v);
    return swaps_axes(lattice) ? (fogline_vec2){v, u} : (fogline_vec2){u, v};
}

/* The same ground point in another lattice, without rounding it to floats. */
lattice_point fogline_convert_lattice_point(const lattice *from, const lattice *to,
                                            lattice_point point);

/* The site that holds the point. Far outside any layout, the result is clamped. */
site fogline_site_at(const lattice *lattice, lattice_point point);

/* A block of sites that holds those whose centres are in an area, or within a margin of cells. */
fogline_cell_rect fogline_sites_around(const lattice *lattice, fogline_rect area, double margin);

static inline lattice_point site_centre(const lattice *lattice, site at) {
    if (lattice->hexagonal) {
        return (lattice_point){2.0 * at.u + at.v, 3.0 * at.v};
    }
    return (lattice_point){2.0 * at.u + 1, 2.0 * at.v + 1};
}

/* The centre of a site, with the bits of fogline_layout_cell_to_ground. */
static inline fogline_vec2 site_to_ground(const lattice *lattice, site at) {
    return ground_point_of(lattice, site_centre(lattice, at));
}

/* A cell's corners from its centre, in order. Returns 4 or 6. */
size_t fogline_corner_offsets(const lattice *lattice, const lattice_point **offsets);

static inline size_t count_sides(const lattice *lattice) {
    return lattice->hexagonal ? 6 : 4;
}

static inline lattice_point corner_of(const lattice *lattice, site at, size_t corner) {
    const lattice_point *offsets = NULL;
    const size_t count = fogline_corner_offsets(lattice, &offsets);
    const lattice_point centre = site_centre(lattice, at);
    return (lattice_point){centre.u + offsets[corner % count].u,
                           centre.v + offsets[corner % count].v};
}

#endif
