#include "awareness/crowd.h"

#include "awareness/state.h"

enum {
    /* A row's cells are read as one run, so narrow ones trim a search at no cost. */
    CROWD_COLUMNS_PER_ROW_HEIGHT = 4,
    CROWD_CELLS_PER_ACTOR = 4,
    FAR_SIGHT_FACTOR = 4
};

/* Near the geometric mean, which one actor that sees for ever hardly moves: the bits of a float
 * are close to its logarithm. */
static float typical_reach(const actor_table *actors) {
    uint64_t sum = 0;
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < actors->slot_count; slot++) {
        const float reach = reach_of(&actors->slots[slot]);
        if (actors->slots[slot].alive && reach > 0) {
            sum += (index_word){.number = clamp_float(reach, 1e-3F, FOGLINE_MAX_COORDINATE)}.bits;
            count++;
        }
    }
    return count > 0 ? (index_word){.bits = (uint32_t)(sum / count)}.number : 1;
}

/* Leaves each living slot's group in `places`. */
static void form_groups(crowd *crowd, const fogline_awareness *awareness, float far_reach) {
    const actor_table *actors = &awareness->world->actors;
    crowd->groups_in_use = 0;
    crowd->has_lose_ranges = false;
    for (uint32_t slot = 0; slot < actors->slot_count; slot++) {
        const actor *actor = &actors->slots[slot];
        if (!actor->alive) {
            crowd->places[slot] = NO_SLOT;
            continue;
        }
        const float reach = reach_of(actor);
        const fogline_rect spot = rect_around(on_ground(actor->viewer.position), 0);
        const uint32_t index = 2 * actor->options.team + (reach > far_reach);
        crowd_group *group = &crowd->groups[index];
        if (!get_bit(&crowd->groups_in_use, index)) {
            put_bit(&crowd->groups_in_use, index, true);
            *group = (crowd_group){.extent = spot, .least_reach = reach};
        }
        group->count++;
        group->extent = join_rects(group->extent, spot);
        group->least_reach = min_float(group->least_reach, reach);
        group->most_reach = max_float(group->most_reach, reach);
        if (is_seen_by_any_part(awareness, slot)) {
            group->most_bulk = max_float(group->most_bulk, actor->options.radius);
        }
        crowd->has_lose_ranges |= reach > actor->viewer.range;
        crowd->places[slot] = index;
    }
}

/* Grows the grid until it covers the group or has its share of cells. */
static void shape_grid(const crowd *crowd, crowd_group *group) {
    const double columns = (group->extent.max_x - group->extent.min_x) * crowd->columns_per_unit;
    const double rows = (group->extent.max_z - group->extent.min_z) * crowd->rows_per_unit;
    group->columns = 1;
    group->rows = 1;
    while (2 * group->columns * group->rows <= CROWD_CELLS_PER_ACTOR * group->count) {
        const bool widen = group->columns <= columns;
        const bool deepen = group->rows <= rows;
        if (widen && (!deepen || group->columns < CROWD_COLUMNS_PER_ROW_HEIGHT * group->rows)) {
            group->columns *= 2;
        } else if (deepen) {
            group->rows *= 2;
        } else {
            return;
        }
    }
}

/* Returns how many cells all the grids have. */
static uint32_t lay_out_grids(crowd *crowd) {
    uint32_t cell_count = 0;
    for (uint64_t left = crowd->groups_in_use; left != 0; left &= left - 1) {
        crowd_group *group = &crowd->groups[lowest_bit(left)];
        shape_grid(crowd, group);
        group->first_cell = cell_count;
        cell_count += group->columns * group->rows;
    }
    return cell_count;
}

static uint32_t crowd_cell_at(const crowd *crowd, const crowd_group *group, fogline_vec3 point) {
    const int64_t column =
        (int64_t)(((double)point.x - group->extent.min_x) * crowd->columns_per_unit);
    const int64_t row = (int64_t)(((double)point.z - group->extent.min_z) * crowd->rows_per_unit);
    return group->first_cell + ((uint32_t)row & (group->rows - 1)) * group->columns +
           ((uint32_t)column & (group->columns - 1));
}

/* A counting sort. `places` goes from holding groups to cells, and then to places. */
static void sort_into_cells(crowd *crowd, const fogline_awareness *awareness, uint32_t cell_count) {
    const actor_table *actors = &awareness->world->actors;
    uint32_t *starts = crowd->cell_starts;
    uint32_t *places = crowd->places;
    memset(starts, 0, ((size_t)cell_count + 2) * sizeof *starts);
    for (uint32_t slot = 0; slot < actors->slot_count; slot++) {
        if (places[slot] != NO_SLOT) {
            places[slot] = crowd_cell_at(crowd, &crowd->groups[places[slot]],
                                         actors->slots[slot].viewer.position);
            starts[places[slot] + 2]++;
        }
    }
    for (uint32_t cell = 0; cell < cell_count; cell++) {
        starts[cell + 2] += starts[cell + 1];
    }
    for (uint32_t slot = 0; slot < actors->slot_count; slot++) {
        if (places[slot] != NO_SLOT) {
            const uint32_t place = starts[places[slot] + 1]++;
            places[slot] = place;
            describe_subject(awareness, slot, &crowd->subjects[place]);
            crowd->subjects[place].place = place;
            crowd->centres[place] = on_ground(actors->slots[slot].viewer.position);
        }
    }
}

fogline_status fogline_crowd_build(crowd *crowd, const fogline_awareness *awareness) {
    const actor_table *actors = &awareness->world->actors;
    const fogline_allocator *allocator = &awareness->world->allocator;
    const size_t count = actors->alive_count;
    RESERVE(allocator, crowd->subjects, crowd->subject_capacity, count);
    RESERVE(allocator, crowd->centres, crowd->centre_capacity, count);
    RESERVE(allocator, crowd->places, crowd->place_capacity, actors->slot_count);
    RESERVE(allocator, crowd->cell_starts, crowd->cell_capacity, CROWD_CELLS_PER_ACTOR * count + 2);

    const float reach = typical_reach(actors);
    crowd->count = actors->alive_count;
    crowd->rows_per_unit = 1.0 / reach;
    crowd->columns_per_unit = CROWD_COLUMNS_PER_ROW_HEIGHT * crowd->rows_per_unit;
    form_groups(crowd, awareness, FAR_SIGHT_FACTOR * reach);
    sort_into_cells(crowd, awareness, lay_out_grids(crowd));
    return FOGLINE_OK;
}

void fogline_crowd_free(crowd *crowd, const fogline_allocator *allocator) {
    RELEASE(allocator, crowd->subjects, crowd->subject_capacity);
    RELEASE(allocator, crowd->centres, crowd->centre_capacity);
    RELEASE(allocator, crowd->places, crowd->place_capacity);
    RELEASE(allocator, crowd->cell_starts, crowd->cell_capacity);
}
