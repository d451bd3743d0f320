#include "awareness/pairs/pair_cache.h"

#include "base/tasks.h"
#include "sense/lighting.h"

enum {
    MAX_SCAN_PARTS = 128,
    LEAST_PART_OWNERS = 64,
    PARTS_PER_WORKER = 8, /* the owners of pairs are unevenly spread */
    FIRST_WORDS_PER_ACTOR = 12,
    LONGEST_SEARCHED_LIST = 128 /* past this, a line is quicker */
};

/* ---- What is stale ------------------------------------------------------------------------- */

static bool has_signature(const actor *any) {
    float sum = 0;
    for (size_t kind = 0; kind < FOGLINE_SENSE_KINDS; kind++) {
        sum += 1 - any->options.signature.kinds[kind];
    }
    return sum > 0;
}

static void describe_member(pair_cache *cache, const knowledge_store *known, uint32_t slot) {
    const actor *actor = &known->world->actors.slots[slot];
    const fogline_viewer *viewer = &actor->viewer;
    if (!is_in_play(actor)) {
        cache->members[slot].slot = NO_SLOT;
        return;
    }
    const bool any_part = is_seen_by_any_part(known, slot);
    const bool is_narrow = viewer->cone_degrees < 360 || viewer->reach_up < INFINITY;
    const int flags = (is_narrow ? HAS_NARROW_VIEW : 0) |
                      (actor->options.lose_range > viewer->range ? HAS_LOSE_RANGE : 0) |
                      (actor->options.body.value != 0 ? HAS_BODY : 0) |
                      (any_part ? SEEN_BY_ANY_PART : 0) |
                      (has_signature(actor) ? HAS_SIGNATURE : 0) |
                      (viewer->min_light != 0 || viewer->dark_range > 0 ? MINDS_LIGHT : 0) |
                      (has_meters(actor) ? HAS_METERS : 0);
    cache->members[slot] = (grid_member){.eye = eye_of(viewer),
                                         .reach = reach_of(actor),
                                         .bulk = any_part ? actor->options.radius : 0,
                                         .channels = viewer->channels,
                                         .slot = slot,
                                         .team = (uint8_t)actor->options.team,
                                         .flags = (uint8_t)flags};
    if (flags != 0) {
        cache->observers[slot] = observer_of(known->world, viewer);
    }
}

static void follow_actors(pair_cache *cache, const knowledge_store *known) {
    const uint32_t count = known->world->actors.slot_count;
    for (uint32_t slot = 0; slot < count; slot++) {
        if (!cache->is_valid || actor_has_changed(cache, known->world, slot)) {
            cache->is_stale[slot] = true;
            describe_member(cache, known, slot);
        }
    }
    fogline_actor_grid_build(&cache->grid, cache->members, count);
}

typedef struct changed_area {
    pair_cache *cache;
    fogline_rect area;
} changed_area;

static bool mark_if_reaching(void *context, uint32_t slot) {
    const changed_area *change = context;
    const grid_member *member = &change->cache->members[slot];
    const fogline_vec2 nearest = {
        clamp_float(member->eye.x, change->area.min_x, change->area.max_x),
        clamp_float(member->eye.z, change->area.min_z, change->area.max_z)};
    /* The light on any part of it counts too. */
    change->cache->is_stale[slot] |= is_within(nearest, on_ground(member->eye),
                                               with_slack(max_float(member->reach, member->bulk)));
    return true;
}

/* Every line of a pair is within the reach of one of the two. Returns false if there is no telling
 * whom the changes reach. */
static bool follow_blockers(pair_cache *cache, const fogline_world *world) {
    const change_log *log = &world->changes;
    if (log->revision - cache->blocker_revision > CHANGE_LOG_LENGTH) {
        return false;
    }
    for (uint64_t change = cache->blocker_revision + 1; change <= log->revision; change++) {
        fogline_rect area = log->areas[change % CHANGE_LOG_LENGTH];
        area = grow_rect(area, with_slack(world->padding) + 2 * rect_rounding(area));
        const fogline_vec2 half = {(area.max_x - area.min_x) / 2, (area.max_z - area.min_z) / 2};
        const actor_query query = {UINT32_MAX,
                                   {area.min_x + half.x, area.min_z + half.z},
                                   ground_length(half.x, half.z),
                                   true};
        if (!isfinite(query.radius)) {
            return false;
        }
        fogline_actor_grid_visit(&cache->grid, &query, mark_if_reaching,
                                 &(changed_area){cache, area});
        if ((cache->grid.flags & SEEN_BY_ANY_PART) != 0) {
            fogline_actor_grid_visit(&cache->grid,
                                     &(actor_query){UINT32_MAX, query.centre, query.radius, false},
                                     mark_if_reaching, &(changed_area){cache, area});
        }
    }
    return true;
}

/* Returns how many. Once most are stale all are taken, since a scan of all searches less. */
static uint32_t list_owners(pair_cache *cache, bool all) {
    const actor_grid *grid = &cache->grid;
    uint32_t count = 0;
    for (uint32_t i = 0; !all && i < grid->count; i++) {
        cache->owners[count] = i;
        count += cache->is_stale[grid->members[i].slot];
        all = count > grid->count / 2;
    }
    for (uint32_t i = 0; all && i < grid->count; i++) {
        cache->owners[i] = i;
    }
    return all ? grid->count : count;
}

/* ---- The lists ----------------------------------------------------------------------------- */

static void drop_stale_pairs(pair_cache *cache) {
    uint32_t *words = cache->words;
    const uint8_t *is_stale = cache->is_stale;
    size_t kept = 0;
    for (size_t at = 0, end = 0; at < cache->word_count; at = end) {
        const uint32_t owner = words[at];
        end = at + LIST_HEADER + words[at + 1];
        if (is_stale[owner]) {
            continue;
        }
        const size_t first = kept + LIST_HEADER;
        size_t next = first;
        for (size_t i = at + LIST_HEADER; i < end; i++) {
            const uint32_t sighting = words[i];
            words[next] = sighting;
            next += !is_stale[sighting_slot(sighting)];
        }
        words[kept] = owner;
        words[kept + 1] = (uint32_t)(next - first);
        kept = next;
    }
    cache->word_count = kept;
}

typedef struct scan_job {
    scan_input input;
    const uint32_t *owners;
    uint32_t owner_count, part_owners, part_count;
    scan_output parts[MAX_SCAN_PARTS];
} scan_job;

static void scan_part(void *data, uint32_t index) {
    scan_job *job = data;
    const uint32_t first = index * job->part_owners;
    const uint32_t count =
        index + 1 < job->part_count ? job->part_owners : job->owner_count - first;
    fogline_scan_pairs(&job->input, job->owners + first, count, &job->parts[index]);
}

static void divide_into_parts(scan_job *job, const fogline_tasks *tasks) {
    const size_t workers = count_workers(tasks);
    uint32_t parts = MAX_SCAN_PARTS;
    if (workers < MAX_SCAN_PARTS / PARTS_PER_WORKER) {
        parts = workers == 1 ? 1 : (uint32_t)workers * PARTS_PER_WORKER;
    }
    job->part_owners =
        (uint32_t)max_int((int32_t)(job->owner_count / parts + 1), LEAST_PART_OWNERS);
    job->part_count = job->owner_count / job->part_owners + 1;
}

/* The parts share the room after the kept lists. Returns the most words that one needed. */
static size_t run_parts(pair_cache *cache, scan_job *job) {
    const size_t room = (cache->word_capacity - cache->word_count) / job->part_count;
    for (uint32_t i = 0; i < job->part_count; i++) {
        job->parts[i] =
            (scan_output){.words = cache->words + cache->word_count + i * room, .room = room};
    }
    run_tasks(&job->input.known->world->tasks, scan_part, job, job->part_count);
    size_t most = 0;
    for (uint32_t i = 0; i < job->part_count; i++) {
        most = job->parts[i].count > most ? job->parts[i].count : most;
    }
    return most;
}

/* If a part runs out of room, all run again. */
static fogline_status add_lists(pair_cache *cache, scan_job *job) {
    const fogline_world *world = job->input.known->world;
    divide_into_parts(job, &world->tasks);
    for (size_t most = 0; (most = run_parts(cache, job)) > job->parts[0].room;) {
        const uint64_t needed = cache->word_count + 2 * (uint64_t)most * job->part_count;
        if (needed > UINT32_MAX) {
            return FOGLINE_ERROR_OUT_OF_MEMORY;
        }
        RESERVE(&world->allocator, cache->words, cache->word_capacity, (size_t)needed);
    }
    for (const scan_output *part = job->parts; part < job->parts + job->part_count; part++) {
        memmove(cache->words + cache->word_count, part->words, part->count * sizeof *part->words);
        cache->word_count += part->count;
        cache->pairs_tested += part->pairs_tested;
    }
    return FOGLINE_OK;
}

static void begin_round(pair_cache *cache, uint32_t slot_count, bool all) {
    cache->round++;
    for (uint32_t slot = 0; slot < slot_count; slot++) {
        if (all || cache->is_stale[slot]) {
            cache->entries[slot] = (list_entry){.round = cache->round};
        }
    }
    memset(cache->is_stale, 0, slot_count);
    memset(cache->seen_by, 0, slot_count * sizeof *cache->seen_by);
}

static void tally_lists(pair_cache *cache) {
    const uint32_t *words = cache->words;
    const bool any_has_meters = (cache->grid.flags & HAS_METERS) != 0;
    uint32_t *seen_by = cache->seen_by;
    size_t count = 0;
    for (size_t at = 0; at < cache->word_count;) {
        const uint32_t owner = words[at];
        const uint32_t team = cache->members[owner].team;
        list_entry *entry = &cache->entries[owner];
        entry->count = words[at + 1];
        at += LIST_HEADER;
        entry->first = (uint32_t)at;
        uint32_t owner_seen_by = 0;
        for (const size_t end = at + entry->count; at < end; at++) {
            const uint32_t sighting = words[at];
            uint32_t owner_sees = sighting / OWNER_SEES & 1;
            uint32_t other_sees = sighting / OTHER_SEES & 1;
            if (any_has_meters) {
                owner_sees &= (cache->members[owner].flags & HAS_METERS) == 0;
                other_sees &= (cache->members[sighting_slot(sighting)].flags & HAS_METERS) == 0;
            }
            seen_by[sighting_slot(sighting)] |= owner_sees << team;
            owner_seen_by |= other_sees << sighting_team(sighting);
            count += owner_sees + other_sees;
        }
        seen_by[owner] |= owner_seen_by;
    }
    cache->sighting_count = count;
}

/* ---- Refreshing ---------------------------------------------------------------------------- */

static fogline_status reserve_cache(pair_cache *cache, const fogline_world *world) {
    const fogline_allocator *allocator = &world->allocator;
    const size_t count = world->actors.slot_count;
    RESERVE(allocator, cache->members, cache->member_capacity, count);
    RESERVE(allocator, cache->observers, cache->observer_capacity, count);
    RESERVE(allocator, cache->entries, cache->entry_capacity, count);
    RESERVE(allocator, cache->light, cache->light_capacity, count);
    RESERVE(allocator, cache->seen_by, cache->seen_by_capacity, count);
    RESERVE(allocator, cache->is_stale, cache->stale_capacity, count);
    RESERVE(allocator, cache->owners, cache->owner_capacity, count);
    RESERVE(allocator, cache->words, cache->word_capacity, FIRST_WORDS_PER_ACTOR * count);
    return fogline_actor_grid_reserve(&cache->grid, allocator, count);
}

static fogline_status redo_stale_pairs(pair_cache *cache, const knowledge_store *known) {
    const fogline_world *world = known->world;
    TRY(reserve_cache(cache, world));
    if (!has_current_actors(cache, world)) {
        follow_actors(cache, known);
        if (fogline_has_too_many_pairs(&cache->grid, cache->watched)) {
            return FOGLINE_ERROR_LIMIT;
        }
    }
    scan_job job;
    job.owners = cache->owners;
    job.owner_count = list_owners(cache, !cache->is_valid || !follow_blockers(cache, world));
    const bool all = job.owner_count == cache->grid.count;
    job.input = (scan_input){known,
                             &cache->grid,
                             cache->members,
                             cache->observers,
                             all ? NULL : cache->is_stale,
                             cache->watched,
                             cache->light};
    for (uint32_t i = 0; world->ambient < 1 && i < job.owner_count; i++) {
        const grid_member *member = &cache->grid.members[job.owners[i]];
        cache->light[member->slot] = fogline_light_at(world, member->eye);
    }
    cache->word_count = all ? 0 : cache->word_count;
    drop_stale_pairs(cache);
    TRY(add_lists(cache, &job));
    begin_round(cache, world->actors.slot_count, all);
    tally_lists(cache);
    return FOGLINE_OK;
}

fogline_status fogline_pair_cache_refresh(pair_cache *cache, const knowledge_store *known,
                                          const uint32_t watched[FOGLINE_MAX_TEAMS],
                                          bool *has_changed) {
    const fogline_world *world = known->world;
    cache->is_valid &= memcmp(watched, cache->watched, sizeof cache->watched) == 0;
    memcpy(cache->watched, watched, sizeof cache->watched);
    cache->pairs_tested = 0;
    *has_changed = !has_current_actors(cache, world) || !has_current_blockers(cache, world);
    const fogline_status status = *has_changed ? redo_stale_pairs(cache, known) : FOGLINE_OK;
    cache->is_valid = status == FOGLINE_OK;
    cache->has_stale_traits = false;
    cache->actor_revision = world->actors.revision;
    cache->blocker_revision = world->changes.revision;
    return status;
}

void fogline_pair_cache_free(pair_cache *cache, const fogline_allocator *allocator) {
    RELEASE(allocator, cache->members, cache->member_capacity);
    RELEASE(allocator, cache->observers, cache->observer_capacity);
    RELEASE(allocator, cache->entries, cache->entry_capacity);
    RELEASE(allocator, cache->light, cache->light_capacity);
    RELEASE(allocator, cache->seen_by, cache->seen_by_capacity);
    RELEASE(allocator, cache->is_stale, cache->stale_capacity);
    RELEASE(allocator, cache->owners, cache->owner_capacity);
    RELEASE(allocator, cache->words, cache->word_capacity);
    fogline_actor_grid_free(&cache->grid, allocator);
}

void fogline_pair_cache_forget(pair_cache *cache, uint32_t slot) {
    cache->has_stale_traits = true;
    if (slot < cache->stale_capacity) {
        cache->is_stale[slot] = true;
    }
}

/* ---- Reading ------------------------------------------------------------------------------- */

bool fogline_pair_cache_find(const pair_cache *cache, const fogline_world *world, uint32_t viewer,
                             uint32_t target, bool *sees) {
    if (!has_current_blockers(cache, world) || actor_has_changed(cache, world, viewer) ||
        actor_has_changed(cache, world, target)) {
        return false;
    }
    const grid_member *from = &cache->members[viewer];
    const grid_member *to = &cache->members[target];
    const uint64_t round = cache->entries[viewer].round;
    const bool viewer_owns = round == cache->entries[target].round
                                 ? outranks(from, to->reach, to->team)
                                 : round > cache->entries[target].round;
    const list_entry *list = &cache->entries[viewer_owns ? viewer : target];
    if ((cache->watched[from->team] & team_bit(to->team)) == 0 ||
        list->count > LONGEST_SEARCHED_LIST) {
        return false;
    }
    const uint32_t wanted = sighting_of(viewer_owns ? to : from, OWNER_SEES | OTHER_SEES);
    const uint32_t other_way = viewer_owns ? OTHER_SEES : OWNER_SEES;
    uint32_t found = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        found |= (cache->words[(size_t)list->first + i] | other_way) == wanted;
    }
    *sees = found != 0;
    return true;
}

size_t fogline_list_hysteresis_pairs(const pair_cache *cache, uint64_t *keys) {
    const uint32_t *words = cache->words;
    size_t count = 0;
    for (size_t at = 0; at < cache->word_count; at += LIST_HEADER + words[at + 1]) {
        const uint32_t owner = words[at];
        for (uint32_t i = 0; i < words[at + 1]; i++) {
            const uint32_t sighting = words[at + LIST_HEADER + i];
            const uint32_t other = sighting_slot(sighting);
            if ((sighting & OWNER_SEES) != 0 &&
                (cache->members[owner].flags & HAS_LOSE_RANGE) != 0) {
                keys[count++] = pair_key(owner, other);
            }
            if ((sighting & OTHER_SEES) != 0 &&
                (cache->members[other].flags & HAS_LOSE_RANGE) != 0) {
                keys[count++] = pair_key(other, owner);
            }
        }
    }
    return count;
}
