#include "awareness/news.h"

#include "awareness/sample.h"
#include "base/tasks.h"

enum {
    SPOTS_PER_TASK = 256
};

/* ---- Gathering ----------------------------------------------------------------------------- */

/* The alliances turned around, so that an actor's sightings are shared out in a few steps. */
typedef struct sharing {
    uint32_t listeners[FOGLINE_MAX_TEAMS]; /* the teams that have this team's sight */
    uint32_t opponents[FOGLINE_MAX_TEAMS]; /* the teams to which this team is a foe */
} sharing;

static sharing sharing_of(const fogline_awareness *awareness) {
    sharing result;
    for (uint32_t team = 0; team < FOGLINE_MAX_TEAMS; team++) {
        result.listeners[team] = 0;
        result.opponents[team] = UINT32_MAX;
    }
    for (uint32_t team = 0; team < FOGLINE_MAX_TEAMS; team++) {
        for (uint32_t left = informants_of(awareness, team); left != 0; left &= left - 1) {
            result.listeners[lowest_bit(left)] |= team_bit(team);
        }
        for (uint32_t left = ~foes_of(awareness, team); left != 0; left &= left - 1) {
            result.opponents[lowest_bit(left)] &= ~team_bit(team);
        }
    }
    return result;
}

static uint32_t teams_seeing(const fogline_awareness *awareness, const sharing *sharing,
                             uint32_t slot) {
    const actor *actor = &awareness->world->actors.slots[slot];
    const survey *survey = &awareness->survey;
    uint32_t informants = survey->entries[survey->crowd.places[slot]].seen_by;
    if (awareness->masked_teams != 0) {
        informants |= fogline_masks_showing(awareness, UINT32_MAX, actor->viewer.position);
    }
    uint32_t teams = 0;
    for (; informants != 0; informants &= informants - 1) {
        teams |= sharing->listeners[lowest_bit(informants)];
    }
    return teams & sharing->opponents[actor->options.team];
}

fogline_status fogline_gather_news(fogline_awareness *awareness) {
    const actor_table *actors = &awareness->world->actors;
    const fogline_allocator *allocator = &awareness->world->allocator;
    recollection *known = &awareness->known;
    RESERVE(allocator, known->traces, known->trace_capacity, actors->slot_count);
    RESERVE(allocator, awareness->news, awareness->news_capacity, actors->slot_count);

    RESERVE(allocator, awareness->departures, awareness->departure_capacity, actors->slot_count);

    const sharing sharing = sharing_of(awareness);
    size_t changes = 0;
    awareness->news_count = 0;
    awareness->departure_count = 0;
    for (uint32_t slot = 0; slot < actors->slot_count; slot++) {
        const uint64_t id = id_in_play_at(actors, slot);
        const uint32_t now = id != 0 ? teams_seeing(awareness, &sharing, slot) : 0;
        const uint32_t before = known->traces[slot].seen_by;
        const uint64_t id_before = known->traces[slot].glimpse.id;
        const uint32_t kept = id_before == id ? now & before : 0;
        if (id_before != id && id_before != 0) {
            awareness->departures[awareness->departure_count++] = slot;
        }
        if ((now | before) != kept) {
            awareness->news[awareness->news_count++] = (slot_news){slot, now};
            changes += (size_t)(count_bits(now ^ kept) + count_bits(before ^ kept));
        }
    }

    /* One for each actor besides, so that the ebb and flow of a game needs no more. */
    const size_t needed = known->note_count + changes;
    const size_t notes = needed > actors->alive_count ? needed : actors->alive_count;
    RESERVE(allocator, known->notes, known->note_capacity, notes);
    RESERVE(allocator, awareness->next_notes, awareness->next_note_capacity, notes);
    /* A foe can be lost and forgotten in one update. */
    RESERVE(allocator, awareness->events, awareness->event_capacity, 2 * notes);
    return FOGLINE_OK;
}

void fogline_retrace_actors(fogline_awareness *awareness) {
    const actor_table *actors = &awareness->world->actors;
    actor_trace *traces = awareness->known.traces;
    for (uint32_t slot = 0; slot < actors->slot_count; slot++) {
        if (is_in_play(&actors->slots[slot])) {
            traces[slot].reach = reach_of(&actors->slots[slot]);
            traces[slot].glimpse = glimpse_at(awareness, slot);
        } else {
            traces[slot].glimpse.id = 0;
        }
    }
    for (size_t i = 0; i < awareness->news_count; i++) {
        traces[awareness->news[i].slot].seen_by = awareness->news[i].seen_by;
    }
}

/* ---- Remembered spots ---------------------------------------------------------------------- */

static bool spot_is_in_sight(const fogline_awareness *awareness, const team_note *note) {
    const subject spot = fogline_spot_of(awareness, &note->glimpse.figure);
    return fogline_team_sees(awareness, note->team, &spot);
}

static void look_at_spots(void *data, uint32_t index) {
    fogline_awareness *awareness = data;
    const size_t first = (size_t)index * SPOTS_PER_TASK;
    for (size_t i = first; i < first + SPOTS_PER_TASK && i < awareness->known.note_count; i++) {
        team_note *note = &awareness->known.notes[i];
        if (note->knowledge == FOGLINE_KNOWLEDGE_REMEMBERED) {
            note->spot_in_sight = spot_is_in_sight(awareness, note);
        }
    }
}

/* ---- Telling ------------------------------------------------------------------------------- */

/* One walk through the notes and the news, which are in the same order. */
typedef struct bulletin {
    fogline_awareness *awareness;
    size_t next_note; /* the first of the old ones that is not dealt with */
    double now;
    float fade_step;
} bulletin;

static fogline_event *add_event(fogline_awareness *awareness, fogline_event_kind kind,
                                fogline_reason reason, const team_note *note) {
    fogline_event *event = &awareness->events[awareness->event_count++];
    *event = (fogline_event){.kind = kind,
                             .reason = reason,
                             .actor = {note->glimpse.id},
                             .value = note->glimpse.value,
                             .user = note->glimpse.user,
                             .position = feet_of(&note->glimpse.figure),
                             .actor_team = note->glimpse.figure.team,
                             .observer_team = note->team};
    return event;
}

static fogline_reason why_forgotten(const bulletin *bulletin, const team_note *note) {
    const fogline_awareness *awareness = bulletin->awareness;
    const uint32_t foes = foes_of(awareness, note->team);
    const uint32_t slot = slot_of(awareness, note->glimpse.id);
    if ((foes & team_bit(note->glimpse.figure.team)) == 0 ||
        (slot != NO_SLOT &&
         (foes & team_bit(awareness->world->actors.slots[slot].options.team)) == 0)) {
        return FOGLINE_REASON_NOT_FOE;
    }
    /* The spot must have left sight first, or a foe that steps round a corner would be forgotten
     * at once. */
    if (note->spot_in_sight && !note->spot_was_in_sight) {
        return FOGLINE_REASON_VACATED;
    }
    const bool expired = bulletin->now - note->time >= note->glimpse.memory_seconds;
    return expired ? FOGLINE_REASON_EXPIRED : FOGLINE_REASON_NONE;
}

/* Ages a note, and keeps it if there is anything left to remember or to fade. */
static void carry_note(bulletin *bulletin, team_note note) {
    fogline_awareness *awareness = bulletin->awareness;
    if (note.knowledge == FOGLINE_KNOWLEDGE_REMEMBERED) {
        const fogline_reason reason = why_forgotten(bulletin, &note);
        if (reason != FOGLINE_REASON_NONE) {
            add_event(awareness, FOGLINE_EVENT_FORGOTTEN, reason, &note);
            note.knowledge = FOGLINE_KNOWLEDGE_NONE;
        }
        note.spot_was_in_sight = note.spot_in_sight;
    }
    const bool in_sight = note.knowledge == FOGLINE_KNOWLEDGE_IN_SIGHT;
    note.fade = clamp_float(note.fade + (in_sight ? 1 : -1) * bulletin->fade_step, 0, 1);
    if (note.knowledge == FOGLINE_KNOWLEDGE_REMEMBERED || note.fade != (in_sight ? 1 : 0)) {
        awareness->next_notes[awareness->next_note_count++] = note;
    }
}

/* Carries the notes before `key`. Takes out the one at it, if any, and gives its fade. */
static void advance_to(bulletin *bulletin, uint64_t key, float *fade) {
    const recollection *known = &bulletin->awareness->known;
    for (; bulletin->next_note < known->note_count; bulletin->next_note++) {
        const team_note *note = &known->notes[bulletin->next_note];
        const uint64_t own_key = key_of_note(note);
        if (own_key > key) {
            return;
        }
        if (own_key == key) {
            *fade = note->fade;
        } else {
            carry_note(bulletin, *note);
        }
    }
}

/* Whether one of the team's viewers that had the figure within reach has left play since. */
static bool viewer_has_departed(const fogline_awareness *awareness, uint32_t team,
                                const figure *target) {
    for (size_t i = 0; i < awareness->departure_count; i++) {
        const actor_trace *viewer = &awareness->known.traces[awareness->departures[i]];
        const figure *was = &viewer->glimpse.figure;
        if ((informants_of(awareness, team) & team_bit(was->team)) != 0 &&
            ground_length(target->eye.x - was->eye.x, target->eye.z - was->eye.z) -
                    bulk_of(target) <=
                viewer->reach) {
            return true;
        }
    }
    return false;
}

static void tell_lost(bulletin *bulletin, uint32_t team, const glimpse *last) {
    fogline_awareness *awareness = bulletin->awareness;
    team_note note = {.glimpse = *last,
                      .time = awareness->known.time,
                      .fade = 1,
                      .team = (uint8_t)team,
                      .knowledge = FOGLINE_KNOWLEDGE_REMEMBERED};
    advance_to(bulletin, note_key(team, last->id), &note.fade);
    fogline_reason reason = fogline_why_lost(awareness, team, last);
    if (reason == FOGLINE_REASON_RANGE && viewer_has_departed(awareness, team, &last->figure)) {
        reason = FOGLINE_REASON_UNWATCHED;
    }
    add_event(awareness, FOGLINE_EVENT_LOST, reason, &note);
    if (reason != FOGLINE_REASON_REMOVED && reason != FOGLINE_REASON_NOT_FOE) {
        note.spot_in_sight = spot_is_in_sight(awareness, &note);
        note.spot_was_in_sight = note.spot_in_sight;
        carry_note(bulletin, note);
    }
}

typedef struct spotter_hunt {
    const fogline_awareness *awareness;
    subject target;
    best_actor nearest;
} spotter_hunt;

static bool note_spotter(void *context, const subject *viewer) {
    spotter_hunt *hunt = context;
    const float distance = distance_between(viewer, &hunt->target);
    if (would_be_best(&hunt->nearest, viewer->id, distance) &&
        fogline_sees(hunt->awareness, viewer, &hunt->target)) {
        hunt->nearest = (best_actor){viewer->id, distance};
    }
    return true;
}

static void tell_spotted(bulletin *bulletin, uint32_t team, uint32_t slot) {
    fogline_awareness *awareness = bulletin->awareness;
    team_note note = {.glimpse = glimpse_at(awareness, slot),
                      .team = (uint8_t)team,
                      .knowledge = FOGLINE_KNOWLEDGE_IN_SIGHT};
    advance_to(bulletin, note_key(team, note.glimpse.id), &note.fade);
    spotter_hunt hunt = {awareness, fogline_subject_at(awareness, slot), {0, 0}};
    fogline_visit_viewers_of(awareness, eyes_of(awareness, team), &hunt.target, note_spotter,
                             &hunt);
    add_event(awareness, FOGLINE_EVENT_SPOTTED, FOGLINE_REASON_NONE, &note)->viewer.value =
        hunt.nearest.id;
    carry_note(bulletin, note);
}

static void tell_team(bulletin *bulletin, uint32_t team) {
    const fogline_awareness *awareness = bulletin->awareness;
    for (size_t i = 0; i < awareness->news_count; i++) {
        const slot_news *news = &awareness->news[i];
        const actor_trace *trace = &awareness->known.traces[news->slot];
        const bool before = trace->seen_by >> team & 1;
        const bool now = news->seen_by >> team & 1;
        if (before == now &&
            (!now || trace->glimpse.id == id_in_play_at(&awareness->world->actors, news->slot))) {
            continue;
        }
        if (before) {
            tell_lost(bulletin, team, &trace->glimpse);
        }
        if (now) {
            tell_spotted(bulletin, team, news->slot);
        }
    }
}

static void swap_notes(fogline_awareness *awareness) {
    recollection *known = &awareness->known;
    team_note *const notes = known->notes;
    const size_t capacity = known->note_capacity;
    known->notes = awareness->next_notes;
    known->note_capacity = awareness->next_note_capacity;
    known->note_count = awareness->next_note_count;
    awareness->next_notes = notes;
    awareness->next_note_capacity = capacity;
}

void fogline_tell_news(fogline_awareness *awareness, float elapsed, bool sight_changed) {
    const recollection *known = &awareness->known;
    if (sight_changed) {
        run_tasks(&awareness->world->tasks, look_at_spots, awareness,
                  (uint32_t)((known->note_count + SPOTS_PER_TASK - 1) / SPOTS_PER_TASK));
    }
    uint32_t teams = 0;
    for (size_t i = 0; i < awareness->news_count; i++) {
        teams |= awareness->news[i].seen_by | known->traces[awareness->news[i].slot].seen_by;
    }
    const float fade_seconds = awareness->options.fade_seconds;
    bulletin bulletin = {.awareness = awareness,
                         .now = known->time + elapsed,
                         .fade_step = fade_seconds > 0 ? min_float(elapsed / fade_seconds, 1) : 1};
    awareness->event_count = 0;
    awareness->next_note_count = 0;
    for (; teams != 0; teams &= teams - 1) {
        tell_team(&bulletin, (uint32_t)lowest_bit(teams));
    }
    while (bulletin.next_note < known->note_count) {
        carry_note(&bulletin, known->notes[bulletin.next_note++]);
    }
    swap_notes(awareness);
}
