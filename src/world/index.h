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

#include "base/maths.h"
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
    strip **strips;      /* row by row, and NULL where nothing has been filed */
    uint32_t row_mask;   /* the rows, less one: they are a power of two */
    uint32_t strip_mask; /* the same for the strips in a row */
    float rows_per_unit, columns_per_unit;
    float reach_limit; /* solids that reach further from their cell are split, or go elsewhere */
    float reach;       /* the furthest that one has reached */
    float largest;     /* the largest solid's size, which bounds the rounding errors */
    size_t entry_count;
} index_grid;

/* The finest grid's dimensions. */
typedef struct index_shape {
    float row_height;
    float reach_limit;
    uint32_t rows, strips; /* powers of two */
} index_shape;

static inline index_shape default_index_shape(void) {
    return (index_shape){12, 4, 1, 1};
}

typedef struct obstacle_index {
    uint32_t grids_in_use;             /* a bit for each that has entries */
    index_grid grids[MAX_INDEX_GRIDS]; /* each eight times as coarse as the last */
    size_t solid_count;
    fogline_rect extent; /* around every solid filed since the index was made */

    /* What it was made for. */
    size_t tuned_solid_count;
    fogline_rect tuned_extent;
    size_t inserts_since_tuning;
} obstacle_index;

void fogline_index_init(obstacle_index *index, index_shape shape);

void fogline_index_free(obstacle_index *index, const fogline_allocator *allocator);

/* False, with nothing filed, when memory is short. */
bool fogline_index_insert(obstacle_index *index, const fogline_allocator *allocator,
                          const solid *added);

/* These take a solid with the geometry and owner of one that is filed. */
void fogline_index_remove(obstacle_index *index, const solid *filed);

void fogline_index_refresh(obstacle_index *index, const solid *filed);

/* Returns whether to go on. */
typedef bool solid_visitor(void *context, const solid *solid);

/* Visits every solid whose bounds meet the area, inactive ones too, and may visit one again.
 * Returns false if the visitor stopped it. */
bool fogline_index_visit(const obstacle_index *index, fogline_rect area, solid_visitor *visit,
                         void *context);

/* Whether a search of the area would read at most that many entries. */
bool fogline_index_is_sparse(const obstacle_index *index, fogline_rect area, size_t limit);

/* ---- Searching, for loops that must be inlined ------------------------------------------------
 *
 *     window = index_window_of(grid, area);
 *     for (at = first_run(&window); is_in_window(&window, at); at = next_run(&window, at))
 *         run = run_at(grid, &window, at);
 */

/* Rows and columns before they wrap around. Both ends are included. */
typedef struct index_window {
    int32_t first_row, last_row;
    int32_t first_column, last_column;
} index_window;

typedef struct index_cursor {
    int32_t row, column;
} index_cursor;

/* Entries that lie together. Field f of entry i is words[f * stride + i]. */
typedef struct index_run {
    const index_word *words;
    size_t stride;
    uint32_t count;
} index_run;

/* Keeps the cell numbers positive, so that truncating rounds them down. */
#define CELL_BIAS 0x1p30

/* The coordinate is within three times FOGLINE_MAX_COORDINATE, and cells are 1/32 or wider. */
static inline int32_t cell_number(float coordinate, float cells_per_unit) {
    return (int32_t)((double)(coordinate * cells_per_unit) + CELL_BIAS);
}

/* A bit for each grid that is worth searching. */
static inline uint32_t grids_near(const obstacle_index *index, fogline_rect area) {
    return rects_meet(index->extent, area) ? index->grids_in_use : 0;
}

/* The cells that hold every solid which meets the area. The area meets the index's extent. */
static inline index_window index_window_of(const index_grid *grid, fogline_rect area) {
    const float far = 2 * FOGLINE_MAX_COORDINATE;
    area = grow_rect(area, grid->reach);
    index_window window = {
        cell_number(max_float(area.min_z, -far), grid->rows_per_unit),
        cell_number(min_float(area.max_z, far), grid->rows_per_unit),
        cell_number(max_float(area.min_x, -far), grid->columns_per_unit),
        cell_number(min_float(area.max_x, far), grid->columns_per_unit),
    };
    /* Once around is enough. */
    const int32_t column_mask = (int32_t)(grid->strip_mask * STRIP_COLUMNS + STRIP_COLUMNS - 1);
    window.last_row = min_int(window.last_row, window.first_row + (int32_t)grid->row_mask);
    window.last_column = min_int(window.last_column, window.first_column + column_mask);
    return window;
}

static inline strip **strip_at(const index_grid *grid, index_cursor cell) {
    const size_t row = (uint32_t)cell.row & grid->row_mask;
    const size_t place = (uint32_t)cell.column / STRIP_COLUMNS & grid->strip_mask;
    return &grid->strips[row * (grid->strip_mask + 1) + place];
}

static inline index_cursor first_run(const index_window *window) {
    return (index_cursor){window->first_row, window->first_column};
}

static inline bool is_in_window(const index_window *window, index_cursor cursor) {
    return cursor.row <= window->last_row;
}

static inline index_cursor next_run(const index_window *window, index_cursor cursor) {
    const int32_t next_strip = (cursor.column | (STRIP_COLUMNS - 1)) + 1;
    const bool ends_row = next_strip > window->last_column;
    return (index_cursor){cursor.row + ends_row, ends_row ? window->first_column : next_strip};
}

static inline index_run run_at(const index_grid *grid, const index_window *window,
                               index_cursor cursor) {
    const strip *found = *strip_at(grid, cursor);
    if (!found) {
        return (index_run){0};
    }
    const int32_t last = min_int(window->last_column, cursor.column | (STRIP_COLUMNS - 1));
    const uint32_t start = found->starts[cursor.column & (STRIP_COLUMNS - 1)];
    const uint32_t end = found->starts[(last & (STRIP_COLUMNS - 1)) + 1];
    return (index_run){found->words + start, found->capacity, end - start};
}

static inline solid solid_in_run(const index_run *run, size_t i) {
    const index_word *words = run->words + i;
    const size_t stride = run->stride;
    const uint32_t owner = words[FIELD_OWNER * stride].bits;
    return (solid){
        .a = {words[FIELD_AX * stride].number, words[FIELD_AZ * stride].number},
        .b = {words[FIELD_BX * stride].number, words[FIELD_BZ * stride].number},
        .radius = words[FIELD_RADIUS * stride].number,
        .min_y = words[FIELD_MIN_Y * stride].number,
        .max_y = words[FIELD_MAX_Y * stride].number,
        .channels = words[FIELD_CHANNELS * stride].bits,
        .owner = owner & ~POLYGON_FLAG,
        .is_polygon = (owner & POLYGON_FLAG) != 0,
    };
}

#endif
