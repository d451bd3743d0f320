#include "awareness/crowd.h"

#include "awareness/state.h"

enum {
    /* A row's cells are read as one run, so narrow ones trim a search at no cost. */
    CROWD_COLUMNS_PER_ROW_HEIGHT = 4,
    CROWD_CELLS_PER_ACTOR = 4,
    FAR_SIGHT_FACTOR = 4
};

static crowd_member member_at(const fogline_awareness *awareness, uint32_t slot) {
    const actor *actor = &awareness->world->actors.slots[slot];
    const int quirks = (actor->viewer.cone_degrees < 360 ? HAS_CONE : 0) |
                       (actor->options.lose_range > actor->viewer.range ? HAS_LOSE_RANGE : 0) |
                       (actor->options.body.value != 0 ? HAS_BODY : 0) |
                       (is_seen_by_any_part(awareness, slot) ? SEEN_BY_ANY_PART : 0);
    return (crowd_member){.eye = eye_of(&actor->viewer),
                          .range = actor->viewer.range,
                          .reach = reach_of(actor),
                          .channels = actor->viewer.channels,
                          .slot = is_in_play(actor) ? slot : NO_SLOT,
                          .team = (uint8_t)actor->options.team,
                          .quirks = (uint8_t)quirks};
}

/* Returns the typical reach. That is near the geometric mean, which one actor that sees for ever
 * hardly moves: the bits of a float are close to its logarithm. */
static float call_roll(crowd *crowd, const fogline_awareness *awareness) {
    uint64_t sum = 0;
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < awareness->world->actors.slot_count; slot++) {
        const crowd_member member = member_at(awareness, slot);
        crowd->roll[slot] = member;
        if (member.slot != NO_SLOT && member.reach > 0) {
            const float reach = clamp_float(member.reach, 1e-3F, FOGLINE_MAX_COORDINATE);
            sum += (index_word){.number = reach}.bits;
            count++;
        }
    }
    return count > 0 ? (index_word){.bits = (uint32_t)(sum / count)}.number : 1;
}

/* Leaves each living slot's group in `places`. */
static void form_groups(crowd *crowd, const actor_table *actors, float far_reach) {
    uint64_t in_use = 0;
    uint8_t quirks = 0;
    for (uint32_t slot = 0; slot < actors->slot_count; slot++) {
        const crowd_member member = crowd->roll[slot];
        if (member.slot == NO_SLOT) {
            crowd->places[slot] = NO_SLOT;
            continue;
        }
        const fogline_rect spot = {member.eye.x, member.eye.z, member.eye.x, member.eye.z};
        const uint32_t index = 2U * member.team + (member.reach > far_reach);
        crowd_group *group = &crowd->groups[index];
        if ((in_use >> index & 1) == 0) {
            in_use |= (uint64_t)1 << index;
            *group = (crowd_group){
                .extent = spot, .least_reach = member.reach, .channels = member.channels};
        }
        group->count++;
        group->extent = join_rects(group->extent, spot);
        group->least_reach = min_float(group->least_reach, member.reach);
        group->most_reach = max_float(group->most_reach, member.reach);
        group->channels_differ |= member.channels != group->channels;
        group->quirks |= member.quirks;
        quirks |= member.quirks;
        if ((member.quirks & SEEN_BY_ANY_PART) != 0) {
            group->most_bulk = max_float(group->most_bulk, actors->slots[slot].options.radius);
        }
        crowd->places[slot] = index;
    }
    crowd->groups_in_use = in_use;
    crowd->quirks = quirks;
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
    crowd->count = 0;
    for (uint64_t left = crowd->groups_in_use; left != 0; left &= left - 1) {
        crowd_group *group = &crowd->groups[lowest_bit(left)];
        shape_grid(crowd, group);
        crowd->count += group->count;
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
static void sort_into_cells(crowd *crowd, const actor_table *actors, uint32_t cell_count) {
    uint32_t *starts = crowd->cell_starts;
    uint32_t *places = crowd->places;
    memset(starts, 0, ((size_t)cell_count + 2) * sizeof *starts);
    for (uint32_t slot = 0; slot < actors->slot_count; slot++) {
        if (places[slot] != NO_SLOT) {
            places[slot] =
                crowd_cell_at(crowd, &crowd->groups[places[slot]], crowd->roll[slot].eye);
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
            crowd->members[place] = crowd->roll[slot];
            if ((crowd->roll[slot].quirks & HAS_CONE) != 0) {
                crowd->cones[place] = fogline_cone_of(&actors->slots[slot].viewer);
            }
        }
    }
}

fogline_status fogline_crowd_build(crowd *crowd, const fogline_awareness *awareness) {
    const actor_table *actors = &awareness->world->actors;
    const fogline_allocator *allocator = &awareness->world->allocator;
    const size_t count = actors->alive_count;
    RESERVE(allocator, crowd->roll, crowd->roll_capacity, actors->slot_count);
    RESERVE(allocator, crowd->members, crowd->member_capacity, count);
    RESERVE(allocator, crowd->cones, crowd->cone_capacity, count);
    RESERVE(allocator, crowd->places, crowd->place_capacity, actors->slot_count);
    RESERVE(allocator, crowd->cell_starts, crowd->cell_capacity, CROWD_CELLS_PER_ACTOR * count + 2);

    const float reach = call_roll(crowd, awareness);

    crowd->rows_per_unit = 1.0 / reach;
    crowd->columns_per_unit = CROWD_COLUMNS_PER_ROW_HEIGHT * crowd->rows_per_unit;
    form_groups(crowd, actors, FAR_SIGHT_FACTOR * reach);
    sort_into_cells(crowd, actors, lay_out_grids(crowd));
    return FOGLINE_OK;
}

void fogline_crowd_free(crowd *crowd, const fogline_allocator *allocator) {
    RELEASE(allocator, crowd->roll, crowd->roll_capacity);
    RELEASE(allocator, crowd->members, crowd->member_capacity);
    RELEASE(allocator, crowd->cones, crowd->cone_capacity);
    RELEASE(allocator, crowd->places, crowd->place_capacity);
    RELEASE(allocator, crowd->cell_starts, crowd->cell_capacity);
}
