#include "awareness/pairs/actor_grid.h"

#include "awareness/arrays.h"
#include "base/bits.h"
#include "world/index.h"

enum {
    /* A row's cells are read as one run, so narrow ones trim a search at no cost. */
    GROUP_COLUMNS_PER_ROW_HEIGHT = 4,
    CELLS_PER_MEMBER = 4,
    FAR_SIGHT_FACTOR = 4
};

/* Near the geometric mean, which one actor that sees for ever hardly moves: the bits of a float are
 * close to its logarithm. */
static float typical_reach(const grid_member *list, uint32_t count) {
    uint64_t sum = 0;
    uint32_t seeing = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (list[i].slot != NO_SLOT && list[i].reach > 0) {
            const float reach = clamp_float(list[i].reach, 1e-3F, FOGLINE_MAX_COORDINATE);
            sum += (index_word){.number = reach}.bits;
            seeing++;
        }
    }
    return seeing > 0 ? (index_word){.bits = (uint32_t)(sum / seeing)}.number : 1;
}

/* Leaves each member's group in `cells`. */
static void form_groups(actor_grid *grid, const grid_member *list, uint32_t count, float far_off) {
    uint64_t in_use = 0;
    uint8_t flags = 0;
    for (uint32_t i = 0; i < count; i++) {
        const grid_member member = list[i];
        if (member.slot == NO_SLOT) {
            continue;
        }
        const fogline_rect spot = {member.eye.x, member.eye.z, member.eye.x, member.eye.z};
        const uint32_t index = 2U * member.team + (max_float(member.reach, member.bulk) > far_off);
        actor_group *group = &grid->groups[index];
        if ((in_use >> index & 1) == 0) {
            in_use |= (uint64_t)1 << index;
            *group = (actor_group){.extent = spot,
                                   .least_reach = member.reach,
                                   .channels = member.channels,
                                   .is_plain = true};
        }
        group->count++;
        group->extent = join_rects(group->extent, spot);
        group->least_reach = min_float(group->least_reach, member.reach);
        group->most_reach = max_float(group->most_reach, member.reach);
        group->most_bulk = max_float(group->most_bulk, member.bulk);
        group->is_plain &= (member.flags == 0) & (member.channels == group->channels);
        flags |= member.flags;
        grid->cells[i] = index;
    }
    grid->groups_in_use = in_use;
    grid->flags = flags;
}

/* Grows a group's grid until it covers the group or has its share of cells. */
static void shape_group(const actor_grid *grid, actor_group *group) {
    const double columns = (group->extent.max_x - group->extent.min_x) * grid->columns_per_unit;
    const double rows = (group->extent.max_z - group->extent.min_z) * grid->rows_per_unit;
    group->columns = 1;
    group->rows = 1;
    while (2 * group->columns * group->rows <= CELLS_PER_MEMBER * group->count) {
        const bool widen = group->columns <= columns;
        const bool deepen = group->rows <= rows;
        if (widen && (!deepen || group->columns < GROUP_COLUMNS_PER_ROW_HEIGHT * group->rows)) {
            group->columns *= 2;
        } else if (deepen) {
            group->rows *= 2;
        } else {
            return;
        }
    }
}

/* Returns how many cells all the groups have. */
static uint32_t lay_out_groups(actor_grid *grid) {
    uint32_t cell_count = 0;
    grid->count = 0;
    for (uint64_t left = grid->groups_in_use; left != 0; left &= left - 1) {
        actor_group *group = &grid->groups[lowest_bit(left)];
        shape_group(grid, group);
        grid->count += group->count;
        group->first_cell = cell_count;
        cell_count += group->columns * group->rows;
    }
    return cell_count;
}

static uint32_t cell_in_group(const actor_grid *grid, const actor_group *group, fogline_vec3 at) {
    const int64_t column = (int64_t)(((double)at.x - group->extent.min_x) * grid->columns_per_unit);
    const int64_t row = (int64_t)(((double)at.z - group->extent.min_z) * grid->rows_per_unit);
    return group->first_cell + ((uint32_t)row & (group->rows - 1)) * group->columns +
           ((uint32_t)column & (group->columns - 1));
}

/* A counting sort. */
static void sort_into_cells(actor_grid *grid, const grid_member *list, uint32_t count,
                            uint32_t cell_count) {
    uint32_t *starts = grid->cell_starts;
    uint32_t *cells = grid->cells;
    memset(starts, 0, ((size_t)cell_count + 2) * sizeof *starts);
    for (uint32_t i = 0; i < count; i++) {
        if (list[i].slot != NO_SLOT) {
            cells[i] = cell_in_group(grid, &grid->groups[cells[i]], list[i].eye);
            starts[cells[i] + 2]++;
        }
    }
    for (uint32_t cell = 2, sum = 0; cell < cell_count + 2; cell++) {
        sum += starts[cell];
        starts[cell] = sum;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (list[i].slot != NO_SLOT) {
            grid->members[starts[cells[i] + 1]++] = list[i];
        }
    }
}

fogline_status fogline_actor_grid_reserve(actor_grid *grid, const fogline_allocator *allocator,
                                          size_t count) {
    RESERVE(allocator, grid->members, grid->member_capacity, count);
    RESERVE(allocator, grid->cells, grid->cell_capacity, count);
    RESERVE(allocator, grid->cell_starts, grid->start_capacity, CELLS_PER_MEMBER * count + 2);
    return FOGLINE_OK;
}

void fogline_actor_grid_build(actor_grid *grid, const grid_member *list, uint32_t count) {
    const float reach = typical_reach(list, count);
    grid->rows_per_unit = 1.0 / reach;
    grid->columns_per_unit = GROUP_COLUMNS_PER_ROW_HEIGHT * grid->rows_per_unit;
    form_groups(grid, list, count, FAR_SIGHT_FACTOR * reach);
    sort_into_cells(grid, list, count, lay_out_groups(grid));
}

void fogline_actor_grid_free(actor_grid *grid, const fogline_allocator *allocator) {
    RELEASE(allocator, grid->members, grid->member_capacity);
    RELEASE(allocator, grid->cells, grid->cell_capacity);
    RELEASE(allocator, grid->cell_starts, grid->start_capacity);
}

static bool visit_group(const actor_grid *grid, uint32_t index, const actor_query *query,
                        slot_visitor *visit, void *context) {
    const actor_group *group = &grid->groups[index];
    const float most = query->adds_reach ? group->most_reach : group->most_bulk;
    run_search runs = search_group(grid, index, query->centre, with_slack(query->radius + most));
    for (uint32_t i = 0, end = 0; next_member_run(&runs, &i, &end);) {
        for (; i < end; i++) {
            const grid_member *member = &grid->members[i];
            const float own = query->adds_reach ? member->reach : member->bulk;
            if (is_within(on_ground(member->eye), query->centre, with_slack(query->radius + own)) &&
                !visit(context, member->slot)) {
                return false;
            }
        }
    }
    return true;
}

bool fogline_actor_grid_visit(const actor_grid *grid, const actor_query *query, slot_visitor *visit,
                              void *context) {
    for (uint64_t left = grid->groups_in_use; left != 0; left &= left - 1) {
        const uint32_t index = (uint32_t)lowest_bit(left);
        if ((query->teams >> index / 2 & 1) != 0 &&
            !visit_group(grid, index, query, visit, context)) {
            return false;
        }
    }
    return true;
}

double fogline_most_in_search(const actor_grid *grid, uint32_t group_index, float radius) {
    const actor_group *group = &grid->groups[group_index];
    const uint32_t *starts = grid->cell_starts + group->first_cell;
    int32_t fullest = 1;
    for (uint32_t cell = 0; cell < group->columns * group->rows; cell++) {
        fullest = max_int(fullest, (int32_t)(starts[cell + 1] - starts[cell]));
    }
    const double cells =
        (2 * grid->columns_per_unit * radius + 2) * (2 * grid->rows_per_unit * radius + 2);
    return min_double(cells * fullest, group->count);
}
