/* The insides of fogline_awareness. */
#ifndef FOGLINE_AWARENESS_STATE_H
#define FOGLINE_AWARENESS_STATE_H

#include "awareness/survey.h"
#include "base/memory.h"
#include "base/sized.h"
#include "base/status.h"
#include "fogline/targeting.h"

/* Makes room in an array, or returns from the calling function. */
#define RESERVE(allocator, items, capacity, needed)                                                \
    do {                                                                                           \
        void *reserved = fogline_grow(allocator, items, &(capacity), needed, sizeof *(items));     \
        if (!reserved) {                                                                           \
            return FOGLINE_ERROR_OUT_OF_MEMORY;                                                    \
        }                                                                                          \
        (items) = reserved;                                                                        \
    } while (0)

#define RELEASE(allocator, items, capacity)                                                        \
    fogline_release(allocator, items, capacity, sizeof *(items))

/* An actor as it was at some update. */
typedef struct glimpse {
    uint64_t id;
    uint64_t value;
    uint64_t user;
    figure figure;
    float memory_seconds;
} glimpse;

/* A slot at the last update. It outlives its actor until the next. */
typedef struct actor_trace {
    glimpse glimpse;  /* its id is 0 if the slot was empty */
    uint32_t seen_by; /* the teams that had it in sight as a foe */
    float reach;
} actor_trace;

/* What a team keeps of a foe that it remembers, or that is still fading in or out. */
typedef struct team_note {
    glimpse glimpse;
    double time;
    float fade;
    uint8_t team;
    uint8_t knowledge; /* a fogline_knowledge */
    bool spot_in_sight;
    bool spot_was_in_sight; /* at the update before */
} team_note;

typedef struct actor_traits {
    uint64_t id; /* of the actor that they were set for */
    uint64_t value;
    float memory_seconds;
    bool any_part;
} actor_traits;

typedef struct focus_state {
    uint64_t target;
    double time;
    fogline_vec3 position;
    fogline_reason reason; /* none while it lasts */
} focus_state;

typedef struct attack_report {
    uint64_t attacker;
    double time;
} attack_report;

enum {
    FOCUS_KINDS = 2
};

typedef struct engagement {
    uint64_t id; /* of the actor that it was set for */
    focus_state focus[FOCUS_KINDS];
    fogline_target_filter lock_filter;
    attack_report attacks[FOGLINE_MAX_ATTACKERS]; /* the latest first */
} engagement;

/* All that a save holds. The arrays by slot may be shorter than the world's. */
typedef struct recollection {
    double time;
    actor_trace *traces;     /* by slot */
    actor_traits *traits;    /* by slot */
    engagement *engagements; /* by slot */
    team_note *notes;        /* in rising order of note_key */
    uint64_t *holds;         /* the sorted hold_key of each sighting by one with a lose range */
    size_t trace_capacity, traits_capacity, engagement_capacity;
    size_t note_count, note_capacity;
    size_t hold_count, hold_capacity;
} recollection;

typedef struct team_mask {
    const uint8_t *cells;
    fogline_layout layout;
    uint8_t visible;
} team_mask;

/* A slot whose actor has come into or gone out of some team's sight. */
typedef struct slot_news {
    uint32_t slot;
    uint32_t seen_by;
} slot_news;

struct fogline_awareness {
    const fogline_world *world;
    fogline_awareness_options options;
    uint32_t masked_teams;
    team_mask masks[FOGLINE_MAX_TEAMS];

    recollection known;
    survey survey;
    fogline_event *events;
    size_t event_count, event_capacity;
    size_t sighting_count, pairs_tested;

    /* An update's working memory. */
    slot_news *news;
    uint32_t *departures; /* the slots whose actors have left play */
    team_note *next_notes;
    uint64_t *hold_scratch;
    size_t news_count, news_capacity;
    size_t departure_count, departure_capacity;
    size_t next_note_count, next_note_capacity;
    size_t hold_scratch_capacity;
};

void fogline_recollection_free(recollection *known, const fogline_allocator *allocator);

static inline uint64_t hold_key(uint32_t viewer_slot, uint32_t target_slot) {
    return (uint64_t)viewer_slot << ID_SLOT_BITS | target_slot;
}

/* Orders by team, slot and generation. */
static inline uint64_t note_key(uint32_t team, uint64_t id) {
    return (uint64_t)team << 53 | (uint64_t)id_slot(id) << 29 | id >> ID_SLOT_BITS;
}

static inline uint64_t key_of_note(const team_note *note) {
    return note_key(note->team, note->glimpse.id);
}

/* These three give NULL unless the record is of this very actor. */
static inline const actor_trace *find_trace(const recollection *known, uint64_t id) {
    const uint32_t slot = id_slot(id);
    const bool found = id != 0 && slot < known->trace_capacity;
    return found && known->traces[slot].glimpse.id == id ? &known->traces[slot] : NULL;
}

static inline const actor_traits *find_traits(const recollection *known, uint64_t id) {
    const uint32_t slot = id_slot(id);
    const bool found = slot < known->traits_capacity && known->traits[slot].id == id;
    return found ? &known->traits[slot] : NULL;
}

static inline const engagement *find_engagement(const recollection *known, uint64_t id) {
    const uint32_t slot = id_slot(id);
    const bool found = slot < known->engagement_capacity && known->engagements[slot].id == id;
    return found ? &known->engagements[slot] : NULL;
}

/* Active or not. */
static inline uint32_t living_slot_of(const fogline_awareness *awareness, uint64_t id) {
    return find_actor(&awareness->world->actors, (fogline_actor_id){id});
}

/* NO_SLOT unless it is in play. */
static inline uint32_t slot_of(const fogline_awareness *awareness, uint64_t id) {
    const uint32_t slot = living_slot_of(awareness, id);
    return slot != NO_SLOT && is_in_play(&awareness->world->actors.slots[slot]) ? slot : NO_SLOT;
}

/* 0 unless it is in play. */
static inline uint64_t id_in_play_at(const actor_table *actors, uint32_t slot) {
    return is_in_play(&actors->slots[slot]) ? actor_id_at(actors, slot).value : 0;
}

/* The status of a call that has listed `count` things. */
static inline fogline_status list_status(const void *items, size_t capacity, size_t count) {
    return items && count > capacity ? FOGLINE_ERROR_BUFFER_SIZE : FOGLINE_OK;
}

static inline uint32_t foes_of(const fogline_awareness *awareness, uint32_t team) {
    return ~awareness->world->actors.allies[team];
}

/* The teams whose sight a team has. A mask has the allies' sight in it already. */
static inline uint32_t informants_of(const fogline_awareness *awareness, uint32_t team) {
    const bool masked = (awareness->masked_teams & team_bit(team)) != 0;
    return masked ? team_bit(team) : awareness->world->actors.allies[team];
}

/* Those of them that cast lines. */
static inline uint32_t eyes_of(const fogline_awareness *awareness, uint32_t team) {
    return informants_of(awareness, team) & ~awareness->masked_teams;
}

static inline bool crowd_is_current(const fogline_awareness *awareness) {
    return awareness->survey.valid &&
           awareness->survey.actor_revision == awareness->world->actors.revision;
}

static inline bool survey_is_current(const fogline_awareness *awareness) {
    return crowd_is_current(awareness) &&
           awareness->survey.blocker_revision == awareness->world->changes.revision;
}

/* The slot is alive, here and below. */
static inline bool is_seen_by_any_part(const fogline_awareness *awareness, uint32_t slot) {
    const actor_traits *traits =
        find_traits(&awareness->known, actor_id_at(&awareness->world->actors, slot).value);
    return awareness->options.any_part || (traits && traits->any_part);
}

static inline figure figure_at(const fogline_awareness *awareness, uint32_t slot) {
    const actor *actor = &awareness->world->actors.slots[slot];
    return (figure){.eye = eye_of(&actor->viewer),
                    .foot_y = actor->viewer.position.y,
                    .radius = actor->options.radius,
                    .height = actor->options.height,
                    .team = (uint8_t)actor->options.team,
                    .any_part = is_seen_by_any_part(awareness, slot),
                    .has_body = actor->options.body.value != 0};
}

static inline glimpse glimpse_at(const fogline_awareness *awareness, uint32_t slot) {
    const uint64_t id = actor_id_at(&awareness->world->actors, slot).value;
    const actor_traits *traits = find_traits(&awareness->known, id);
    const bool has_own_memory = traits && traits->memory_seconds >= 0;
    return (glimpse){id, traits ? traits->value : 0,
                     awareness->world->actors.slots[slot].options.user, figure_at(awareness, slot),
                     has_own_memory ? traits->memory_seconds : awareness->options.memory_seconds};
}

#endif
