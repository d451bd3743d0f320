/* Actors sorted by team and place, for an update to go through their neighbours in a few runs. It
 * is built afresh from a list of them; world/actor_index.h is the one that follows every move.
 *
 * Each team has two groups, so that a few far-sighted or huge actors do not widen the search for
 * the rest. A group's grid wraps around, so stragglers far away cost nothing. */
#ifndef FOGLINE_AWARENESS_PAIRS_ACTOR_GRID_H
#define FOGLINE_AWARENESS_PAIRS_ACTOR_GRID_H

#include "world/actor_index.h"

enum {
    ACTOR_GROUPS = 2 * FOGLINE_MAX_TEAMS /* group g is of team g / 2 */
};

/* The part of an actor that most pairs need, in half a cache line. */
typedef struct grid_member {
    fogline_vec3 eye;
    float reach; /* the greater of the range and the lose range */
    float bulk;  /* how much nearer than its centre it can be seen */
    uint32_t channels;
    uint32_t slot; /* NO_SLOT for a gap in a list */
    uint8_t team;
    uint8_t flags;
} grid_member;

typedef struct actor_group {
    uint32_t count;
    uint32_t first_cell;
    uint32_t columns, rows; /* powers of two */
    fogline_rect extent;
    float least_reach, most_reach;
    float most_bulk;
    uint32_t channels;
    bool is_plain; /* all have those channels, and none has a flag */
} actor_group;

typedef struct actor_grid {
    uint32_t count;
    uint8_t flags; /* of any member */
    uint64_t groups_in_use;
    double columns_per_unit, rows_per_unit;
    actor_group groups[ACTOR_GROUPS];

    grid_member *members;  /* by group, row and column */
    uint32_t *cell_starts; /* cell c has the members from cell_starts[c] to cell_starts[c + 1] */
    uint32_t *cells;       /* working memory: of each in the list */
    size_t member_capacity, start_capacity, cell_capacity;
} actor_grid;

/* For a list of up to `count`. */
fogline_status fogline_actor_grid_reserve(actor_grid *grid, const fogline_allocator *allocator,
                                          size_t count);

void fogline_actor_grid_build(actor_grid *grid, const grid_member *list, uint32_t count);

void fogline_actor_grid_free(actor_grid *grid, const fogline_allocator *allocator);

/* As fogline_actor_index_visit, with each one's bulk for its radius. */
bool fogline_actor_grid_visit(const actor_grid *grid, const actor_query *query, slot_visitor *visit,
                              void *context);

/* No search of the group with this radius goes through more members. */
double fogline_most_in_search(const actor_grid *grid, uint32_t group_index, float radius);

/* Some of a grid's rows or columns: all those below `wrapped`, and those from `first` to `end`. */
typedef struct grid_span {
    uint32_t wrapped, first, end;
} grid_span;

/* Finds runs of members, in rising order, that hold all of a group within a square. */
typedef struct run_search {
    const uint32_t *cell_starts;
    uint32_t row_length;
    grid_span rows, columns;
    uint32_t row;
    bool past_wrap; /* the row's wrapped columns are done */
} run_search;

/* `low` and `high` count cells from the first of `used`, which share `size` lines of the grid. */
static inline grid_span span_between(double low, double high, double used, uint32_t size) {
    if (high < 0 || low > used) {
        return (grid_span){0, size, size};
    }
    const int64_t first = (int64_t)max_double(low, 0);
    const int64_t count = (int64_t)min_double(high, used) - first + 1;
    if (count >= size) {
        return (grid_span){0, 0, size};
    }
    const uint32_t start = (uint32_t)first & (size - 1);
    const uint32_t end = start + (uint32_t)count;
    return end <= size ? (grid_span){0, start, end} : (grid_span){end - size, start, size};
}

static inline run_search search_group(const actor_grid *grid, uint32_t group_index,
                                      fogline_vec2 centre, float radius) {
    const actor_group *group = &grid->groups[group_index];
    const fogline_rect *extent = &group->extent;
    const double x = (double)centre.x - extent->min_x;
    const double z = (double)centre.z - extent->min_z;
    const double across = grid->columns_per_unit;
    const double down = grid->rows_per_unit;
    run_search search = {
        .cell_starts = grid->cell_starts + group->first_cell,
        .row_length = group->columns,
        .rows = span_between((z - radius) * down, (z + radius) * down,
                             ((double)extent->max_z - extent->min_z) * down, group->rows),
        .columns = span_between((x - radius) * across, (x + radius) * across,
                                ((double)extent->max_x - extent->min_x) * across, group->columns),
    };
    search.row = search.rows.wrapped > 0 ? 0 : search.rows.first;
    return search;
}

static inline bool next_member_run(run_search *search, uint32_t *first, uint32_t *end) {
    if (search->row >= search->rows.end) {
        return false;
    }
    const uint32_t *starts = search->cell_starts + (size_t)search->row * search->row_length;
    if (search->columns.wrapped > 0 && !search->past_wrap) {
        *first = starts[0];
        *end = starts[search->columns.wrapped];
        search->past_wrap = true;
        return true;
    }
    *first = starts[search->columns.first];
    *end = starts[search->columns.end];
    search->past_wrap = false;
    search->row = search->row + 1 == search->rows.wrapped ? search->rows.first : search->row + 1;
    return true;
}

#endif
