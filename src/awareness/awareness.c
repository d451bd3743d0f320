/* Creating, configuring and updating. */
#include "awareness/events.h"
#include "awareness/focus.h"
#include "awareness/keys.h"
#include "awareness/noticing.h"
#include "awareness/pairs/keen_scan.h"
#include "awareness/profiles.h"
#include "awareness/reports.h"
#include "grid/grid.h"

static const fogline_awareness_options default_awareness_options = {
    .size = sizeof(fogline_awareness_options),
    .memory_seconds = INFINITY,
    .fade_seconds = 0.25F,
    .retaliation_seconds = 5,
};

static const fogline_traits default_traits = {.size = sizeof(fogline_traits), .memory_seconds = -1};

void fogline_awareness_options_init(fogline_awareness_options *options, size_t size) {
    init_sized(options, size, &default_awareness_options, sizeof default_awareness_options);
}

void fogline_traits_init(fogline_traits *traits, size_t size) {
    init_sized(traits, size, &default_traits, sizeof default_traits);
}

fogline_status fogline_awareness_create(const fogline_world *world,
                                        const fogline_awareness_options *options,
                                        fogline_awareness **awareness) {
    if (!world || !awareness) {
        return FOGLINE_ERROR_NULL;
    }
    fogline_awareness_options read = default_awareness_options;
    TRY(read_sized(&read, sizeof read, options));
    if (isnan(read.memory_seconds) || !isfinite(read.fade_seconds) ||
        isnan(read.retaliation_seconds)) {
        return FOGLINE_ERROR_NOT_FINITE;
    }
    read.memory_seconds = max_float(read.memory_seconds, 0);
    read.fade_seconds = max_float(read.fade_seconds, 0);
    read.retaliation_seconds = max_float(read.retaliation_seconds, 0);

    fogline_awareness *created = fogline_allocate(&world->allocator, 1, sizeof *created);
    if (!created) {
        return FOGLINE_ERROR_OUT_OF_MEMORY;
    }
    created->world = world;
    created->known.world = world;
    created->known.options = read;
    *awareness = created;
    return FOGLINE_OK;
}

void fogline_awareness_destroy(fogline_awareness *awareness) {
    if (!awareness) {
        return;
    }
    const fogline_allocator *allocator = &awareness->world->allocator;
    for (uint32_t team = 0; team < FOGLINE_MAX_TEAMS; team++) {
        fogline_grid_let_go(awareness->grids[team]);
    }
    fogline_knowledge_free(&awareness->known);
    fogline_pair_cache_free(&awareness->pairs, allocator);
    fogline_actor_grid_free(&awareness->departure_grid, allocator);
    RELEASE(allocator, awareness->events, awareness->event_capacity);
    RELEASE(allocator, awareness->keen.sights, awareness->keen.sight_capacity);
    RELEASE(allocator, awareness->keen.pairs, awareness->keen.pair_capacity);
    RELEASE(allocator, awareness->next_observations, awareness->next_observation_capacity);
    RELEASE(allocator, awareness->own_events, awareness->own_event_capacity);
    RELEASE(allocator, awareness->changes, awareness->change_capacity);
    RELEASE(allocator, awareness->departures, awareness->departure_capacity);
    RELEASE(allocator, awareness->next_records, awareness->next_record_capacity);
    RELEASE(allocator, awareness->key_scratch, awareness->key_scratch_capacity);
    RELEASE(allocator, awareness, 1);
}

fogline_status fogline_awareness_set_traits(fogline_awareness *awareness, fogline_actor_id actor,
                                            const fogline_traits *traits) {
    if (!awareness) {
        return FOGLINE_ERROR_NULL;
    }
    fogline_traits read = default_traits;
    TRY(read_sized(&read, sizeof read, traits));
    if (isnan(read.memory_seconds)) {
        return FOGLINE_ERROR_NOT_FINITE;
    }
    const uint32_t slot = living_slot_of(awareness, actor.value);
    if (slot == NO_SLOT) {
        return FOGLINE_ERROR_STALE_ID;
    }
    knowledge_store *known = &awareness->known;
    RESERVE(&awareness->world->allocator, known->traits, known->traits_capacity,
            awareness->world->actors.slot_count);
    const bool was_any_part = is_seen_by_any_part(known, slot);
    known->traits[slot] = (actor_traits){
        actor.value, read.value, read.memory_seconds < 0 ? -1 : read.memory_seconds, read.any_part};
    if (is_seen_by_any_part(known, slot) != was_any_part) {
        fogline_pair_cache_forget(&awareness->pairs, slot);
    }
    if (slot < known->previous_capacity) {
        known->previous[slot].revision = 0;
    }
    return FOGLINE_OK;
}

fogline_status fogline_awareness_get_traits(const fogline_awareness *awareness,
                                            fogline_actor_id actor, fogline_traits *traits,
                                            size_t traits_size) {
    if (!awareness) {
        return FOGLINE_ERROR_NULL;
    }
    TRY(check_result(traits, traits_size));
    if (living_slot_of(awareness, actor.value) == NO_SLOT) {
        return FOGLINE_ERROR_STALE_ID;
    }
    const actor_traits *found = find_traits(&awareness->known, actor.value);
    fogline_traits result = default_traits;
    if (found) {
        result.memory_seconds = found->memory_seconds;
        result.any_part = found->any_part;
        result.value = found->value;
    }
    init_sized(traits, traits_size, &result, sizeof result);
    return FOGLINE_OK;
}

fogline_status fogline_awareness_set_grid(fogline_awareness *awareness, uint32_t team,
                                          fogline_grid *grid) {
    TRY(check_team(awareness, team));
    if (grid && grid->world != awareness->world) {
        return FOGLINE_ERROR_ARGUMENT;
    }
    if (grid) {
        grid->owner_count++;
    }
    if ((grid != NULL) != sees_by_fog(awareness, team)) {
        awareness->fog_teams ^= team_bit(team);
        awareness->pairs.is_valid = false;
    }
    fogline_grid_let_go(awareness->grids[team]);
    awareness->grids[team] = grid;
    return FOGLINE_OK;
}

/* ---- The update ---------------------------------------------------------------------------- */

/* A team looks for its own foes, and for those of every team that it lends its eyes to. */
static void find_watched(const fogline_awareness *awareness, uint32_t *watched) {
    for (uint32_t team = 0; team < FOGLINE_MAX_TEAMS; team++) {
        for (uint32_t left = eyes_of(awareness, team); left != 0; left &= left - 1) {
            watched[lowest_bit(left)] |=
                strangers_to(awareness, team) & ~team_bit((uint32_t)lowest_bit(left));
        }
    }
}

static bool has_lose_ranges(const fogline_awareness *awareness) {
    return (awareness->pairs.grid.flags & HAS_LOSE_RANGE) != 0;
}

static fogline_status reserve_hysteresis(fogline_awareness *awareness) {
    const fogline_allocator *allocator = &awareness->world->allocator;
    knowledge_store *known = &awareness->known;
    /* A sighting has two ways at most, so these grow only when the cache does. */
    const size_t room = 2 * awareness->pairs.word_capacity;
    RESERVE(allocator, known->hysteresis_pairs, known->hysteresis_capacity, room);
    RESERVE(allocator, awareness->key_scratch, awareness->key_scratch_capacity, room);
    return FOGLINE_OK;
}

/* Whether a keen viewer has used its lose range on one that its team no longer casts lines at. */
static bool has_lapsed_hysteresis(const fogline_awareness *awareness) {
    const knowledge_store *known = &awareness->known;
    for (size_t i = 0; awareness->keen.is_in_use && i < known->hysteresis_count; i++) {
        const uint64_t key = known->hysteresis_pairs[i];
        const uint32_t team = known->previous[key >> ID_SLOT_BITS].snapshot.shape.team;
        const uint32_t other = known->previous[id_slot(key)].snapshot.shape.team;
        if (team != other && (awareness->pairs.watched[team] & team_bit(other)) == 0) {
            return true;
        }
    }
    return false;
}

/* The caches must not outlast the pairs that they were made with, or a loaded game, which has no
 * caches, would see otherwise. */
static void renew_hysteresis(fogline_awareness *awareness) {
    knowledge_store *known = &awareness->known;
    awareness->pairs.is_valid = !has_lapsed_hysteresis(awareness);
    known->hysteresis_count = 0;
    if (has_lose_ranges(awareness)) {
        known->hysteresis_count =
            fogline_list_hysteresis_pairs(&awareness->pairs, known->hysteresis_pairs);
        fogline_sort_keys(known->hysteresis_pairs, awareness->key_scratch, known->hysteresis_count);
    }
}

/* All of an update that can fail. It changes nothing but the cache and spare room. */
static fogline_status prepare_update(fogline_awareness *awareness, float elapsed,
                                     bool has_new_teams, bool *pairs_have_changed) {
    uint32_t watched[FOGLINE_MAX_TEAMS] = {0};
    find_watched(awareness, watched);
    TRY(fogline_pair_cache_refresh(&awareness->pairs, &awareness->known, watched,
                                   pairs_have_changed));
    TRY(has_lose_ranges(awareness) ? reserve_hysteresis(awareness) : FOGLINE_OK);
    TRY(fogline_reserve_previous(&awareness->known));
    TRY(fogline_renew_profiles(&awareness->known));
    TRY(*pairs_have_changed || has_new_teams ? fogline_scan_keen_actors(awareness) : FOGLINE_OK);
    TRY(fogline_advance_meters(awareness, elapsed, *pairs_have_changed));
    return fogline_find_sight_changes(awareness);
}

fogline_status fogline_awareness_update(fogline_awareness *awareness, float elapsed) {
    if (!awareness) {
        return FOGLINE_ERROR_NULL;
    }
    if (!isfinite(elapsed)) {
        return FOGLINE_ERROR_NOT_FINITE;
    }
    elapsed = max_float(elapsed, 0);
    bool pairs_have_changed = false;
    bool has_new_teams = false;
    for (uint32_t team = 0; team < FOGLINE_MAX_TEAMS; team++) {
        has_new_teams |= awareness->allies[team] != allies_of(awareness, team) ||
                         awareness->strangers[team] != strangers_to(awareness, team);
    }
    const fogline_status status =
        prepare_update(awareness, elapsed, has_new_teams, &pairs_have_changed);
    if (status != FOGLINE_OK) {
        awareness->pairs.is_valid = false;
        return status;
    }
    for (uint32_t team = 0; team < FOGLINE_MAX_TEAMS; team++) {
        awareness->allies[team] = allies_of(awareness, team);
        awareness->strangers[team] = strangers_to(awareness, team);
    }
    fogline_keep_observations(awareness);
    fogline_write_events(awareness, elapsed,
                         pairs_have_changed || has_new_teams || awareness->fog_teams != 0);
    awareness->known.time += elapsed;
    fogline_expire_reports(&awareness->known);
    fogline_advance_engagements(awareness);
    /* Last, because why something was lost depends on what was seen before. */
    fogline_keep_states(awareness);
    if (pairs_have_changed) {
        renew_hysteresis(awareness);
    }
    awareness->sighting_count = awareness->pairs.sighting_count;
    awareness->pairs_tested = awareness->pairs.pairs_tested;
    return FOGLINE_OK;
}

fogline_status fogline_awareness_get_info(const fogline_awareness *awareness,
                                          fogline_awareness_info *info, size_t info_size) {
    if (!awareness) {
        return FOGLINE_ERROR_NULL;
    }
    TRY(check_result(info, info_size));
    const fogline_awareness_info result = {awareness->known.time, awareness->event_count,
                                           awareness->sighting_count, awareness->pairs_tested};
    write_result(info, info_size, &result, sizeof result);
    return FOGLINE_OK;
}
