/* The insides of fogline_awareness. Its files build on one another in this order:
 *
 *   knowledge                         what lasts, and is saved
 *   look, team_fog                    one viewer and one target; a team's cells
 *   pairs/                            all pairs, for an update
 *   search, sight, loss               an actor's or a team's sight at any moment
 *   pairs/keen_scan, noticing         the other senses, and meters, for an update
 *   events, contacts, reports, questions, targeting, focus, telemetry, saves/, awareness */
#ifndef FOGLINE_AWARENESS_STATE_H
#define FOGLINE_AWARENESS_STATE_H

#include "awareness/pairs/pair_cache.h"
#include "awareness/team_fog.h"

/* A slot whose actor has come into or gone out of some team's sight. */
typedef struct sight_change {
    uint32_t slot;
    uint32_t seen_by;
} sight_change;

/* What the keen actors of each team make of one slot. */
typedef struct keen_sight {
    /* Those without meters. */
    uint32_t seen_at_once;
    uint32_t blips[FOGLINE_SENSE_KINDS];
    /* With all others that do not keep to themselves. */
    uint32_t seen_by;
    uint32_t noticed_blips[FOGLINE_SENSE_KINDS];
    /* The slot's own impressions, if it has meters. */
    uint32_t first_pair, pair_count;
} keen_sight;

/* An impression on an actor that has meters. */
typedef struct metered_pair {
    uint32_t target;
    impression found;
} metered_pair;

/* It is only a cache, and is as fresh as the pair cache. */
typedef struct keen_cache {
    bool is_in_use;
    keen_sight *sights;  /* by slot */
    metered_pair *pairs; /* each viewer's in the order of the targets' slots */
    size_t sight_capacity, pair_count, pair_capacity;
} keen_cache;

struct fogline_awareness {
    const fogline_world *world;
    knowledge_store known;
    pair_cache pairs;
    keen_cache keen;
    uint32_t allies[FOGLINE_MAX_TEAMS];     /* at the last update */
    uint32_t strangers[FOGLINE_MAX_TEAMS];  /* likewise */
    uint32_t fog_teams;                     /* those that see by the tile fog */
    fogline_grid *grids[FOGLINE_MAX_TEAMS]; /* theirs, of which it is an owner */

    fogline_event *events;
    size_t event_count, event_capacity;
    size_t sighting_count, pairs_tested;

    /* An update's working memory. */
    sight_change *changes;
    grid_member *departures; /* the actors that have left play, as they were */
    actor_grid departure_grid;
    contact_record *next_records;
    uint64_t *key_scratch;
    observation *next_observations;
    fogline_event *own_events; /* those of single actors */
    size_t next_observation_count, next_observation_capacity;
    size_t own_event_count, own_event_capacity;
    size_t change_count, change_capacity, departure_capacity;
    size_t next_record_count, next_record_capacity;
    size_t key_scratch_capacity;
};

static inline const actor *actor_at(const fogline_awareness *awareness, uint32_t slot) {
    ASSERT(slot < awareness->world->actors.slot_count);
    return &awareness->world->actors.slots[slot];
}

/* Active or not. */
static inline uint32_t living_slot_of(const fogline_awareness *awareness, uint64_t id) {
    return find_actor(&awareness->world->actors, (fogline_actor_id){id});
}

/* NO_SLOT unless it is in play. */
static inline uint32_t slot_of(const fogline_awareness *awareness, uint64_t id) {
    const uint32_t slot = living_slot_of(awareness, id);
    return slot != NO_SLOT && is_in_play(actor_at(awareness, slot)) ? slot : NO_SLOT;
}

/* For an id from a caller, whose `awareness` may be NULL. The actor may be inactive. */
static inline fogline_status locate_asker(const fogline_awareness *awareness, fogline_actor_id id,
                                          uint32_t *slot) {
    if (!awareness) {
        return FOGLINE_ERROR_NULL;
    }
    *slot = living_slot_of(awareness, id.value);
    return *slot != NO_SLOT ? FOGLINE_OK : FOGLINE_ERROR_STALE_ID;
}

static inline fogline_status check_team(const fogline_awareness *awareness, uint32_t team) {
    if (!awareness) {
        return FOGLINE_ERROR_NULL;
    }
    return team < FOGLINE_MAX_TEAMS ? FOGLINE_OK : FOGLINE_ERROR_LIMIT;
}

static inline uint32_t strangers_to(const fogline_awareness *awareness, uint32_t team) {
    return strangers_to_team(&awareness->world->actors, team);
}

static inline bool is_stranger_to(const fogline_awareness *awareness, uint32_t team,
                                  uint32_t other) {
    return (strangers_to(awareness, team) & team_bit(other)) != 0;
}

static inline uint32_t foes_of(const fogline_awareness *awareness, uint32_t team) {
    return foes_of_team(&awareness->world->actors, team);
}

static inline bool is_foe_of(const fogline_awareness *awareness, uint32_t team, uint32_t other) {
    return (foes_of(awareness, team) & team_bit(other)) != 0;
}

static inline uint32_t allies_of(const fogline_awareness *awareness, uint32_t team) {
    return awareness->world->actors.allies[team];
}

static inline bool sees_by_fog(const fogline_awareness *awareness, uint32_t team) {
    return (awareness->fog_teams & team_bit(team)) != 0;
}

/* The teams whose sight a team has. Its cells have the allies' sight in them already. */
static inline uint32_t informants_of(const fogline_awareness *awareness, uint32_t team) {
    return sees_by_fog(awareness, team) ? team_bit(team) : awareness->world->actors.allies[team];
}

/* Those of them that cast lines. */
static inline uint32_t eyes_of(const fogline_awareness *awareness, uint32_t team) {
    return informants_of(awareness, team) & ~awareness->fog_teams;
}

/* Whether the team's sight comes from the same lines as at the last update, if nothing has moved.
 */
static inline bool has_same_eyes(const fogline_awareness *awareness, uint32_t team) {
    return awareness->allies[team] == awareness->world->actors.allies[team] &&
           awareness->strangers[team] == strangers_to(awareness, team) &&
           has_current_blockers(&awareness->pairs, awareness->world);
}

#endif
