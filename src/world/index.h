/* The spatial index of the obstacles: a grid that wraps around, so that it needs no bounds.
 *
 * A solid is filed under the cell of its midpoint, and a search widens its area by the furthest
 * that any solid reaches from its cell. A long solid is filed under several cells along it. One
 * that is too long or too fat for that goes to a coarser grid. The cells of a row are stored
 * together, field by field, so a search reads a few contiguous runs. Cell sizes follow the
 * obstacles: see index_tuning.c.
 *
 * A search finds a superset, and may find a solid twice. No result depends on the index's shape. */
#ifndef FOGLINE_WORLD_INDEX_H
#define FOGLINE_WORLD_INDEX_H

#include "world/solid.h"

enum {
    STRIP_COLUMNS = 64,
    /* A kernel may read this many lanes past the end of a run, and ignores them. */
    STRIP_OVERHANG = 8,
    MAX_INDEX_GRIDS = 12
};

enum solid_field {
    FIELD_AX,
    FIELD_AZ,
    FIELD_BX,
    FIELD_BZ,
    FIELD_RADIUS,
    FIELD_MIN_Y,
    FIELD_MAX_Y,
    FIELD_CHANNELS,
    FIELD_OWNER,
    FIELD_COUNT
};

/* Set in FIELD_OWNER for a polygon. */
#define POLYGON_FLAG 0x80000000U

typedef union index_word {
    float number;
    uint32_t bits;
} index_word;

/* STRIP_COLUMNS neighbouring cells of one row. */
typedef struct strip {
    uint32_t capacity;
    uint32_t starts[STRIP_COLUMNS + 1]; /* cell c has the entries from starts[c] to starts[c + 1] */
    index_word words[];                 /* an array of `capacity` for each field */
} strip;

typedef struct index_grid {
    strip **strips;    /* row by row; NULL where nothing has been filed */
    uint32_t row_mask; /* rows, and strips in a row, are powers of two */
    uint32_t strip_mask;
    uint32_t strip_shift;
    uint32_t entry_count;
    float row_height;
    float rows_per_unit, columns_per_unit;
    float reach_limit; /* solids that reach further from their cell are split, or go elsewhere */
    float reach;       /* the furthest that one has reached */
    float longest;     /* the largest solid's size, which bounds the rounding errors */
} index_grid;

typedef struct obstacle_index {
    index_grid grids[MAX_INDEX_GRIDS]; /* each eight times as coarse as the last */
    uint32_t grids_in_use;             /* a bit for each that has entries */
    size_t solid_count;
    size_t entry_count;
    fogline_rect extent; /* around the midpoints filed since the last tuning */

    /* What the grids were tuned for. */
    size_t tuned_solid_count;
    fogline_rect tuned_extent;
    size_t edits_since_tuning;
} obstacle_index;

/* Returns whether to go on. */
typedef bool solid_visitor(void *context, const solid *solid);

/* Visits every solid whose bounds meet the area, inactive ones too, and may visit one again.
 * Returns false if the visitor stopped it. */
bool fogline_index_visit(const obstacle_index *index, fogline_rect area, solid_visitor *visit,
                         void *context);

#endif
