#include "awareness/pairs/keen_scan.h"

#include "awareness/arrays.h"
#include "awareness/look.h"
#include "base/status.h"
#include "sense/senses.h"

typedef struct keen_scan {
    fogline_awareness *awareness;
    uint32_t slot, team;
    bool has_meters;
    /* Whether distance and cone alone decide for all its other senses, as for radar or hearing. */
    bool is_unhindered;
    observer senses[FOGLINE_MAX_SENSES];
    fogline_status status;
} keen_scan;

static inline impression impression_by_distance(const keen_scan *scan, const actor *viewer,
                                                const grid_member *target) {
    impression found = {0};
    for (uint32_t i = 0; i < viewer->sense_count; i++) {
        const fogline_sense *sense = &viewer->senses[i];
        const uint8_t bit =
            (uint8_t)((uint32_t)is_in_view(&scan->senses[i], target->eye) << sense->kind);
        *(sense->blip ? &found.blip_kinds : &found.kinds) |= bit;
    }
    return found;
}

static fogline_status keep_metered_pair(keen_scan *scan, uint32_t target, impression found) {
    keen_cache *keen = &scan->awareness->keen;
    if (keen->pair_count >= FOGLINE_MAX_SIGHTINGS) {
        return FOGLINE_ERROR_LIMIT;
    }
    RESERVE(&scan->awareness->world->allocator, keen->pairs, keen->pair_capacity,
            keen->pair_count + 1);
    keen->pairs[keen->pair_count++] = (metered_pair){target, found};
    return FOGLINE_OK;
}

static NEVER_INLINE impression look_closely(const keen_scan *scan, uint32_t slot) {
    const knowledge_store *known = &scan->awareness->known;
    const sight_target target = target_at(known, slot);
    return fogline_impression_of(known, scan->slot, !scan->has_meters, &target);
}

static inline void look_at_member(keen_scan *scan, const actor *viewer, const grid_member *member) {
    const bool is_plain =
        scan->is_unhindered && (member->flags & (SEEN_BY_ANY_PART | HAS_SIGNATURE)) == 0;
    const impression found =
        is_plain ? impression_by_distance(scan, viewer, member) : look_closely(scan, member->slot);
    if (scan->has_meters) {
        if ((found.kinds | found.blip_kinds) != 0 && scan->status == FOGLINE_OK) {
            scan->status = keep_metered_pair(scan, member->slot, found);
        }
        return;
    }
    keen_sight *sight = &scan->awareness->keen.sights[member->slot];
    sight->seen_at_once |= (uint32_t)(found.kinds != 0) << scan->team;
    for (uint32_t left = found.blip_kinds; left != 0; left &= left - 1) {
        sight->blips[lowest_bit(left)] |= team_bit(scan->team);
    }
}

static inline bool target_precedes(const void *a, const void *b) {
    return ((const metered_pair *)a)->target < ((const metered_pair *)b)->target;
}

static void look_at_group(keen_scan *scan, const actor *viewer, uint32_t group) {
    const actor_grid *grid = &scan->awareness->pairs.grid;
    const fogline_vec2 centre = on_ground(viewer->viewer.position);
    const float radius = with_slack(reach_of_senses(viewer, true) + grid->groups[group].most_bulk);
    run_search runs = search_group(grid, group, centre, radius);
    for (uint32_t i = 0, end = 0; next_member_run(&runs, &i, &end);) {
        /* About half are in reach, so they are picked out without a branch. */
        while (i < end) {
            uint32_t near[64];
            uint32_t count = 0;
            for (const uint32_t stop = end - i < 64 ? end : i + 64; i < stop; i++) {
                near[count] = i;
                count += is_within(on_ground(grid->members[i].eye), centre, radius);
            }
            for (uint32_t k = 0; k < count; k++) {
                look_at_member(scan, viewer, &grid->members[near[k]]);
            }
        }
    }
}

static fogline_status scan_actor(fogline_awareness *awareness, uint32_t slot, uint32_t watched) {
    const fogline_world *world = awareness->world;
    const actor *viewer = actor_at(awareness, slot);
    keen_scan scan;
    scan.awareness = awareness;
    scan.slot = slot;
    scan.team = viewer->options.team;
    scan.has_meters = has_meters(viewer);
    scan.is_unhindered = !scan.has_meters;
    scan.status = FOGLINE_OK;
    const observer first = observer_of(world, &viewer->viewer);
    for (uint32_t i = 0; i < viewer->sense_count; i++) {
        scan.senses[i] = observer_with(world, &first, viewer->viewer.facing, &viewer->senses[i]);
        scan.is_unhindered &=
            viewer->senses[i].channels == 0 && !needs_light(world, &scan.senses[i]);
    }
    keen_cache *keen = &awareness->keen;
    const size_t start = keen->pair_count;
    for (uint64_t left = awareness->pairs.grid.groups_in_use; left != 0; left &= left - 1) {
        if (watched >> lowest_bit(left) / 2 & 1) {
            look_at_group(&scan, viewer, (uint32_t)lowest_bit(left));
        }
    }
    keen->sights[slot].first_pair = (uint32_t)start;
    keen->sights[slot].pair_count = (uint32_t)(keen->pair_count - start);
    metered_pair held;
    metered_pair other;
    if (keen->pair_count > start) {
        sort_items(keen->pairs + start, keen->pair_count - start, sizeof held, sizeof held, &held,
                   &other, target_precedes);
    }
    return scan.status;
}

fogline_status fogline_scan_keen_actors(fogline_awareness *awareness) {
    const actor_table *actors = &awareness->world->actors;
    keen_cache *keen = &awareness->keen;
    keen->pair_count = 0;
    keen->is_in_use = actors->keen_count > 0;
    if (!keen->is_in_use) {
        return FOGLINE_OK;
    }
    RESERVE(&awareness->world->allocator, keen->sights, keen->sight_capacity, actors->slot_count);
    memset(keen->sights, 0, actors->slot_count * sizeof *keen->sights);

    /* A team looks for the strangers to every team that shares its sight, other than itself. */
    uint32_t watched[FOGLINE_MAX_TEAMS] = {0};
    for (uint32_t team = 0; team < FOGLINE_MAX_TEAMS; team++) {
        for (uint32_t left = allies_of(awareness, team); left != 0; left &= left - 1) {
            watched[lowest_bit(left)] |=
                strangers_to(awareness, team) & ~team_bit((uint32_t)lowest_bit(left));
        }
    }
    const actor_index *index = &actors->keen_index;
    const actor_grid *grid = &awareness->pairs.grid;
    /* In the grid's order, so that each finds its neighbours and their walls in the cache. */
    for (const grid_member *member = grid->members; member < grid->members + grid->count;
         member++) {
        if (member->slot < index->entry_capacity && index->entries[member->slot].is_filed) {
            TRY(scan_actor(awareness, member->slot, watched[member->team]));
        }
    }
    return FOGLINE_OK;
}
