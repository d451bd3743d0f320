/* Finds, for one actor after another, whom it sees and who sees it.
 *
 * Each pair is looked at by just one of the two, its *owner*. Where only one is stale, that is the
 * owner. Otherwise it is the one with the greater reach, or else of the lower team, which finds the
 * other within its own reach. */
#ifndef FOGLINE_AWARENESS_PAIRS_PAIR_SCAN_H
#define FOGLINE_AWARENESS_PAIRS_PAIR_SCAN_H

#include "awareness/look.h"
#include "awareness/pairs/actor_grid.h"

/* A member's flags: what sets it apart from the usual actor. */
enum {
    HAS_NARROW_VIEW = 1, /* a cone, or a limit to its reach upward */
    HAS_LOSE_RANGE = 2,
    HAS_BODY = 4,
    SEEN_BY_ANY_PART = 8,
    HAS_SIGNATURE = 16,
    MINDS_LIGHT = 32, /* in some other way than that it needs any */
    HAS_METERS = 64   /* what its viewer perceives, it does not yet see */
};

/* A *sighting* is a word with the slot and team of the other of a pair, and these *ways*. An
 * owner's *list* is its own slot, how many sightings it has, and those. */
enum {
    OWNER_SEES = 1,
    OTHER_SEES = 2,
    LIST_HEADER = 2
};

static inline uint32_t sighting_of(const grid_member *other, uint32_t ways) {
    return other->slot << 8 | (uint32_t)other->team << 2 | ways;
}

static inline uint32_t sighting_slot(uint32_t sighting) {
    return sighting >> 8;
}

static inline uint32_t sighting_team(uint32_t sighting) {
    return sighting >> 2 & (FOGLINE_MAX_TEAMS - 1);
}

static inline bool outranks(const grid_member *owner, float other_reach, uint32_t other_team) {
    return (owner->reach > other_reach) |
           ((owner->reach == other_reach) & (owner->team < other_team));
}

/* What a scan reads. */
typedef struct scan_input {
    const knowledge_store *known;
    const actor_grid *grid;
    const grid_member *members; /* by slot */
    const observer *observers;  /* by slot, and set only for the members that have flags */
    const uint8_t *is_stale;    /* by slot; NULL if all are */
    const uint32_t *watched;    /* for each team, those that its actors look for */
    const float *light;         /* by slot, at the eye. Not set in full ambient light */
} scan_input;

/* One task's lists. Tasks cannot allocate, so `count` goes on past the room. */
typedef struct scan_output {
    uint32_t *words;
    size_t count, room;
    size_t pairs_tested;
} scan_output;

/* Adds a list for each of the owners that has a sighting. They are indices of the grid's members.
 */
void fogline_scan_pairs(const scan_input *input, const uint32_t *owners, size_t count,
                        scan_output *output);

/* Whether more than FOGLINE_MAX_SIGHTINGS pairs would need a look. It casts no line. */
bool fogline_has_too_many_pairs(const actor_grid *grid, const uint32_t *watched);

#endif
