#include "awareness/pairs/pair_scan.h"

typedef struct owner_scan {
    scan_input input;
    scan_output output;
    grid_member owner;
    line_filter filter;
    /* The lines that wait to be cast together, and what each means if it is clear. */
    fan lines;
    uint32_t sightings[FAN_SIZE];
} owner_scan;

static inline uint32_t ways_of(bool owner_sees, bool other_sees) {
    return (uint32_t)owner_sees * OWNER_SEES | (uint32_t)other_sees * OTHER_SEES;
}

static inline uint32_t ways_watched(const uint32_t *watched, uint32_t owner_team,
                                    uint32_t other_team) {
    return ways_of(watched[owner_team] >> other_team & 1, watched[other_team] >> owner_team & 1);
}

static inline void add_word(scan_output *output, uint32_t word) {
    if (output->count < output->room) {
        output->words[output->count] = word;
    }
    output->count++;
}

/* ---- One pair ------------------------------------------------------------------------------ */

/* For a member without flags. Inlined, the rule comes down to a distance. */
static inline observer plain_observer(const grid_member *member) {
    return (observer){.eye = member->eye,
                      .range = member->reach,
                      .reach_up = INFINITY,
                      .cone = {.all_round = true},
                      .filter = {member->channels, {NO_SLOT, NO_SLOT}}};
}

static inline uint32_t plain_ways_in_view(const grid_member *owner, const grid_member *other) {
    const observer from_owner = plain_observer(owner);
    const observer from_other = plain_observer(other);
    return ways_of(is_in_view(&from_owner, other->eye), is_in_view(&from_other, owner->eye));
}

static inline observer observer_of_member(const scan_input *input, const grid_member *member) {
    return member->flags != 0 ? input->observers[member->slot] : plain_observer(member);
}

static inline bool has_in_view(const scan_input *input, const grid_member *viewer,
                               const grid_member *target) {
    const actor_table *actors = &input->known->world->actors;
    observer view = observer_of_member(input, viewer);
    const bool in_view = is_in_view(&view, target->eye);
    if (in_view || (viewer->flags & HAS_LOSE_RANGE) == 0) {
        return in_view;
    }
    view.range = viewer->reach;
    return is_in_view(&view, target->eye) &&
           fogline_has_hysteresis(input->known, actor_id_at(actors, viewer->slot).value,
                                  actor_id_at(actors, target->slot).value);
}

static bool member_sees(const scan_input *input, const grid_member *viewer, uint32_t target_slot) {
    const sight_target target = target_at(input->known, target_slot);
    const observer own = observer_of_member(input, viewer);
    const observer view = fogline_observer_toward(input->known, viewer->slot, &own, &target);
    return fogline_shape_is_seen(input->known->world, &view, &target.shape);
}

/* Whether one line of the owner's fan can decide for both. */
static inline bool can_share_line(const grid_member *owner, const grid_member *other) {
    return owner->channels == other->channels &&
           (owner->flags & (SEEN_BY_ANY_PART | HAS_SIGNATURE)) == 0 &&
           (other->flags & (SEEN_BY_ANY_PART | HAS_SIGNATURE | HAS_BODY)) == 0;
}

/* Returns which of the `watched` ways wait for the shared line. A pair that has none is settled
 * here, each way by itself. */
static NEVER_INLINE uint32_t ways_in_view(owner_scan *scan, const grid_member *other,
                                          uint32_t watched) {
    const scan_input *input = &scan->input;
    const grid_member *owner = &scan->owner;
    if (can_share_line(owner, other)) {
        return watched &
               ways_of(has_in_view(input, owner, other), has_in_view(input, other, owner));
    }
    const uint32_t ways =
        ways_of((watched & OWNER_SEES) != 0 && member_sees(input, owner, other->slot),
                (watched & OTHER_SEES) != 0 && member_sees(input, other, owner->slot));
    scan->output.pairs_tested++;
    if (ways != 0) {
        add_word(&scan->output, sighting_of(other, ways));
    }
    return 0;
}

/* ---- One owner ----------------------------------------------------------------------------- */

/* The rest of the rule, for one way along a line that no hard blocker stops. */
static bool passes_one_way(const owner_scan *scan, const grid_member *viewer,
                           const grid_member *target) {
    const fogline_world *world = scan->input.known->world;
    const observer view = observer_of_member(&scan->input, viewer);
    return (!needs_light(world, &view) ||
            is_light_enough(&view, world->ambient < 1 ? scan->input.light[target->slot] : 1,
                            ground_distance(viewer->eye, target->eye))) &&
           fogline_media_pass(world, &scan->filter, &viewer->eye, &target->eye);
}

static NEVER_INLINE uint32_t keep_passing_ways(const owner_scan *scan, uint32_t sighting) {
    const grid_member *other = &scan->input.members[sighting_slot(sighting)];
    return sighting_of(
        other, ways_of((sighting & OWNER_SEES) != 0 && passes_one_way(scan, &scan->owner, other),
                       (sighting & OTHER_SEES) != 0 && passes_one_way(scan, other, &scan->owner)));
}

/* This is the one place where a line answers for both of its directions, as hard blockers allow. */
static void cast_shared_lines(owner_scan *scan) {
    const fogline_world *world = scan->input.known->world;
    const bool is_mutual =
        !world->has_media && world->ambient == 1 && (scan->input.grid->flags & MINDS_LIGHT) == 0;
    scan_output output = scan->output;
    output.pairs_tested += scan->lines.count;
    for (uint64_t clear =
             fogline_fan_is_unblocked(world, &scan->filter, scan->owner.eye, &scan->lines);
         clear != 0; clear &= clear - 1) {
        uint32_t sighting = scan->sightings[lowest_bit(clear)];
        if (is_mutual ||
            ((sighting = keep_passing_ways(scan, sighting)) & (OWNER_SEES | OTHER_SEES)) != 0) {
            add_word(&output, sighting);
        }
    }
    scan->output = output;
    scan->lines.count = 0;
}

/* What is known beforehand of an owner's pairs with a group. Each kind gets a loop of its own. */
typedef enum pairing {
    ANY_PAIRS,
    PLAIN_PAIRS,      /* distance and the shared line decide them */
    OWNED_PLAIN_PAIRS /* and all are the owner's */
} pairing;

/* Adds lines to the members from `first` to `end`, for which the fan has room. About half are in
 * reach, so the plain loops do not branch on that. */
static ALWAYS_INLINE void add_lines(owner_scan *scan, const grid_member *first,
                                    const grid_member *end, uint32_t watched, float radius,
                                    pairing kind) {
    const grid_member owner = scan->owner;
    const uint8_t *is_stale = scan->input.is_stale;
    size_t count = scan->lines.count;
    for (const grid_member *other = first; other < end; other++) {
        const bool is_owned =
            kind == OWNED_PLAIN_PAIRS ||
            (outranks(&owner, other->reach, other->team) | (is_stale && !is_stale[other->slot]));
        if (kind == ANY_PAIRS &&
            !(is_owned & is_within(on_ground(other->eye), on_ground(owner.eye), radius))) {
            continue;
        }
        const uint32_t ways = kind == ANY_PAIRS ? ways_in_view(scan, other, watched)
                                                : watched & plain_ways_in_view(&owner, other);
        scan->lines.x[count] = other->eye.x;
        scan->lines.y[count] = other->eye.y;
        scan->lines.z[count] = other->eye.z;
        scan->sightings[count] = sighting_of(other, ways);
        count += is_owned & (ways != 0);
    }
    scan->lines.count = (uint32_t)count;
}

static ALWAYS_INLINE void scan_group(owner_scan *scan, uint32_t group_index, uint32_t watched,
                                     float radius, pairing kind) {
    const grid_member *members = scan->input.grid->members;
    run_search runs =
        search_group(scan->input.grid, group_index, on_ground(scan->owner.eye), radius);
    for (uint32_t i = 0, end = 0; i < end || next_member_run(&runs, &i, &end);) {
        const uint32_t room = FAN_SIZE - scan->lines.count;
        const uint32_t stop = end - i < room ? end : i + room;
        add_lines(scan, members + i, members + stop, watched, radius, kind);
        i = stop;
        if (scan->lines.count == FAN_SIZE) {
            cast_shared_lines(scan);
        }
    }
}

/* How far from an owner its pairs with a group can be, given the greatest reach in them. */
static inline float pair_radius(float reach, float own_bulk, const actor_group *group) {
    return with_slack(reach + max_float(own_bulk, group->most_bulk));
}

static void scan_owner(owner_scan *scan) {
    const fogline_world *world = scan->input.known->world;
    const actor_grid *grid = scan->input.grid;
    const grid_member *owner = &scan->owner;
    const bool all_are_stale = !scan->input.is_stale;
    scan->filter = (line_filter){owner->channels, {NO_SLOT, NO_SLOT}};
    if ((owner->flags & HAS_BODY) != 0) {
        scan->filter.ignore[0] = find_blocker(world, world->actors.slots[owner->slot].options.body);
    }
    for (uint64_t left = grid->groups_in_use; left != 0; left &= left - 1) {
        const uint32_t index = (uint32_t)lowest_bit(left);
        const actor_group *group = &grid->groups[index];
        const uint32_t watched = ways_watched(scan->input.watched, owner->team, index / 2);
        if (watched == 0 || (all_are_stale && !outranks(owner, group->least_reach, index / 2))) {
            continue;
        }
        const float reach = max_float(owner->reach, all_are_stale ? 0 : group->most_reach);
        const float radius = pair_radius(reach, owner->bulk, group);
        if (owner->flags != 0 || !group->is_plain || owner->channels != group->channels) {
            scan_group(scan, index, watched, radius, ANY_PAIRS);
        } else if (outranks(owner, group->most_reach, index / 2)) {
            scan_group(scan, index, watched, radius, OWNED_PLAIN_PAIRS);
        } else {
            scan_group(scan, index, watched, radius, PLAIN_PAIRS);
        }
    }
    if (scan->lines.count > 0) {
        cast_shared_lines(scan);
    }
}

void fogline_scan_pairs(const scan_input *input, const uint32_t *owners, size_t count,
                        scan_output *output) {
    owner_scan scan = {.input = *input, .output = *output};
    for (size_t i = 0; i < count; i++) {
        const size_t start = scan.output.count;
        scan.owner = input->grid->members[owners[i]];
        scan.output.count += LIST_HEADER;
        scan_owner(&scan);
        const size_t found = scan.output.count - start - LIST_HEADER;
        if (found == 0) {
            scan.output.count = start;
        } else if (scan.output.count <= scan.output.room) {
            scan.output.words[start] = scan.owner.slot;
            scan.output.words[start + 1] = (uint32_t)found;
        }
    }
    *output = scan.output;
}

/* ---- The limit ----------------------------------------------------------------------------- */

/* At least as many as there are pairs, from the fullest cells alone. */
static double bound_pairs(const actor_grid *grid) {
    double bound = 0;
    for (uint64_t others = grid->groups_in_use; others != 0; others &= others - 1) {
        const uint32_t index = (uint32_t)lowest_bit(others);
        /* The teams' usual groups are taken together, and so are their far-sighted ones. */
        actor_group owners[2] = {{0}};
        for (uint64_t left = grid->groups_in_use; left != 0; left &= left - 1) {
            const actor_group *group = &grid->groups[lowest_bit(left)];
            actor_group *all = &owners[lowest_bit(left) % 2];
            all->count += (uint32_t)lowest_bit(left) / 2 != index / 2 ? group->count : 0;
            all->most_reach = max_float(all->most_reach, group->most_reach);
            all->most_bulk = max_float(all->most_bulk, group->most_bulk);
        }
        for (const actor_group *all = owners; all < owners + 2; all++) {
            const float radius = pair_radius(all->most_reach, all->most_bulk, &grid->groups[index]);
            bound += all->count > 0 ? all->count * fogline_most_in_search(grid, index, radius) : 0;
        }
    }
    return bound;
}

static uint32_t count_pairs_with(const actor_grid *grid, grid_member owner, uint32_t index) {
    const actor_group *group = &grid->groups[index];
    const fogline_vec2 centre = on_ground(owner.eye);
    const float radius = pair_radius(owner.reach, owner.bulk, group);
    const fogline_rect box = group->extent;
    const fogline_vec2 far_corner = {2 * centre.x < box.min_x + box.max_x ? box.max_x : box.min_x,
                                     2 * centre.z < box.min_z + box.max_z ? box.max_z : box.min_z};
    if (outranks(&owner, group->most_reach, index / 2) && is_within(far_corner, centre, radius)) {
        return group->count;
    }
    run_search runs = search_group(grid, index, centre, radius);
    uint32_t count = 0;
    for (uint32_t i = 0, end = 0; next_member_run(&runs, &i, &end);) {
        for (; i < end; i++) {
            const grid_member *other = &grid->members[i];
            count += (uint32_t)is_within(on_ground(other->eye), centre, radius) &
                     (uint32_t)outranks(&owner, other->reach, index / 2);
        }
    }
    return count;
}

bool fogline_has_too_many_pairs(const actor_grid *grid, const uint32_t *watched) {
    if ((uint64_t)grid->count * grid->count / 2 <= FOGLINE_MAX_SIGHTINGS ||
        bound_pairs(grid) <= FOGLINE_MAX_SIGHTINGS) {
        return false;
    }
    uint64_t count = 0;
    for (uint32_t i = 0; i < grid->count && count <= FOGLINE_MAX_SIGHTINGS; i++) {
        const grid_member *owner = &grid->members[i];
        for (uint64_t left = grid->groups_in_use; left != 0; left &= left - 1) {
            const uint32_t index = (uint32_t)lowest_bit(left);
            if (ways_watched(watched, owner->team, index / 2) != 0 &&
                outranks(owner, grid->groups[index].least_reach, index / 2)) {
                count += count_pairs_with(grid, *owner, index);
            }
        }
    }
    return count > FOGLINE_MAX_SIGHTINGS;
}
