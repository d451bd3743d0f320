/* Who saw whom at the last update. It is only a cache: knowledge_store has all that must last.
 *
 * An actor is *stale* if it has changed, or a blocker within its reach has. An update looks again
 * at the pairs that have a stale actor, and keeps the others' answers. */
#ifndef FOGLINE_AWARENESS_PAIRS_PAIR_CACHE_H
#define FOGLINE_AWARENESS_PAIRS_PAIR_CACHE_H

#include "awareness/pairs/pair_scan.h"

typedef struct list_entry {
    uint64_t round;        /* in which the actor was last stale */
    uint32_t first, count; /* its sightings, in `words` */
} list_entry;

typedef struct pair_cache {
    /* What it was taken of. */
    bool is_valid;
    bool has_stale_traits;
    uint64_t actor_revision, blocker_revision;
    uint32_t watched[FOGLINE_MAX_TEAMS]; /* the teams that each team's actors looked for */
    uint64_t round;

    /* By slot. */
    grid_member *members;
    observer *observers;
    list_entry *entries;
    float *light;
    uint32_t *seen_by; /* the teams whose actors without meters see it by their viewers */
    uint8_t *is_stale;
    size_t light_capacity, member_capacity, observer_capacity, entry_capacity, seen_by_capacity,
        stale_capacity;

    actor_grid grid;
    uint32_t *owners; /* working memory: the grid's stale members */
    uint32_t *words;  /* the lists, one after another */
    size_t owner_capacity, word_count, word_capacity;
    size_t sighting_count; /* a pair that see each other is two */
    size_t pairs_tested;   /* by the last refresh */
} pair_cache;

/* Sets `has_changed` to whether any answer may have. On failure the cache is not valid. */
fogline_status fogline_pair_cache_refresh(pair_cache *cache, const knowledge_store *known,
                                          const uint32_t watched[FOGLINE_MAX_TEAMS],
                                          bool *has_changed);

void fogline_pair_cache_free(pair_cache *cache, const fogline_allocator *allocator);

/* For a change to how an actor is seen, of which the world knows nothing. */
void fogline_pair_cache_forget(pair_cache *cache, uint32_t slot);

/* Whether one's viewer perceives the other, for two slots in play. False if it has no quick answer
 * that still holds. */
bool fogline_pair_cache_find(const pair_cache *cache, const fogline_world *world, uint32_t viewer,
                             uint32_t target, bool *sees);

/* Writes the pair_key of each sighting by a viewer with a lose range, and returns their number. */
size_t fogline_list_hysteresis_pairs(const pair_cache *cache, uint64_t *keys);

static inline bool has_current_actors(const pair_cache *cache, const fogline_world *world) {
    return cache->is_valid && !cache->has_stale_traits &&
           cache->actor_revision == world->actors.revision;
}

static inline bool has_current_blockers(const pair_cache *cache, const fogline_world *world) {
    return cache->is_valid && cache->blocker_revision == world->changes.revision;
}

/* For a valid cache. */
static inline bool actor_has_changed(const pair_cache *cache, const fogline_world *world,
                                     uint32_t slot) {
    return world->actors.changed_at[slot] > cache->actor_revision || cache->is_stale[slot];
}

#endif
