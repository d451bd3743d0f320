/* The spatial index of the actors, which is rebuilt whenever they have changed.
 *
 * Each team has two groups, so that a few far-sighted actors do not widen the search for the rest.
 * A group is sorted into a grid that wraps around, so stragglers far away cost nothing. An actor's
 * position in that order is its *place*, and neighbours along a row have neighbouring places. */
#ifndef FOGLINE_AWARENESS_CROWD_H
#define FOGLINE_AWARENESS_CROWD_H

#include "awareness/subject.h"

enum {
    CROWD_GROUPS = 2 * FOGLINE_MAX_TEAMS /* group g is of team g / 2 */
};

/* What sets a member apart from the usual actor. */
enum {
    HAS_CONE = 1,
    HAS_LOSE_RANGE = 2,
    HAS_BODY = 4,
    SEEN_BY_ANY_PART = 8
};

/* The part of an actor that most pairs need, in half a cache line. */
typedef struct crowd_member {
    fogline_vec3 eye;
    float range, reach;
    uint32_t channels;
    uint32_t slot; /* NO_SLOT for the empty slot of a roll */
    uint8_t team;
    uint8_t quirks;
} crowd_member;

typedef struct crowd_group {
    uint32_t count;
    uint32_t first_cell;
    uint32_t columns, rows; /* powers of two */
    fogline_rect extent;
    float least_reach, most_reach;
    float most_bulk;
    uint32_t channels; /* of its first */
    bool channels_differ;
    uint8_t quirks; /* of any */
} crowd_group;

typedef struct crowd {
    uint32_t count;
    uint8_t quirks; /* of any */
    uint64_t groups_in_use;
    double columns_per_unit, rows_per_unit;
    crowd_group groups[CROWD_GROUPS];

    crowd_member *roll;    /* by slot */
    crowd_member *members; /* by place */
    cone *cones;           /* by place, and set only for those that have one */
    uint32_t *places;      /* by slot */
    uint32_t *cell_starts; /* cell c has the places from cell_starts[c] to cell_starts[c + 1] */
    size_t roll_capacity, member_capacity, cone_capacity, place_capacity, cell_capacity;
} crowd;

fogline_status fogline_crowd_build(crowd *crowd, const fogline_awareness *awareness);

void fogline_crowd_free(crowd *crowd, const fogline_allocator *allocator);

/* Some of a grid's rows or columns: all those below `wrapped`, and those from `first` to `end`. */
typedef struct crowd_span {
    uint32_t wrapped, first, end;
} crowd_span;

/* Finds runs of places, in rising order, that hold all of a group within a square. */
typedef struct crowd_search {
    const uint32_t *cell_starts;
    uint32_t row_length;
    crowd_span rows, columns;
    uint32_t row;
    bool past_wrap; /* the row's wrapped columns are done */
} crowd_search;

/* `low` and `high` count cells from the first of `used`, which share `size` lines of the grid. */
static inline crowd_span span_between(double low, double high, double used, uint32_t size) {
    if (high < 0 || low > used) {
        return (crowd_span){0, size, size};
    }
    const int64_t first = (int64_t)max_double(low, 0);
    const int64_t count = (int64_t)min_double(high, used) - first + 1;
    if (count >= size) {
        return (crowd_span){0, 0, size};
    }
    const uint32_t start = (uint32_t)first & (size - 1);
    const uint32_t end = start + (uint32_t)count;
    return end <= size ? (crowd_span){0, start, end} : (crowd_span){end - size, start, size};
}

/* Widens a distance to cover the rounding of ground_length. */
static inline float with_slack(float distance) {
    return distance * 1.00001F + 1e-18F;
}

static inline crowd_search search_crowd(const crowd *crowd, uint32_t group_index,
                                        fogline_vec2 centre, float radius) {
    const crowd_group *group = &crowd->groups[group_index];
    const fogline_rect *extent = &group->extent;
    const double x = (double)centre.x - extent->min_x;
    const double z = (double)centre.z - extent->min_z;
    const double across = crowd->columns_per_unit;
    const double down = crowd->rows_per_unit;
    crowd_search search = {
        .cell_starts = crowd->cell_starts + group->first_cell,
        .row_length = group->columns,
        .rows = span_between((z - radius) * down, (z + radius) * down,
                             ((double)extent->max_z - extent->min_z) * down, group->rows),
        .columns = span_between((x - radius) * across, (x + radius) * across,
                                ((double)extent->max_x - extent->min_x) * across, group->columns),
    };
    search.row = search.rows.wrapped > 0 ? 0 : search.rows.first;
    return search;
}

static inline bool next_crowd_run(crowd_search *search, uint32_t *first, uint32_t *end) {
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
