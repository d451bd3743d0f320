/* Reading what a team knows. */
#include "awareness/sample.h"

const char *fogline_reason_name(fogline_reason reason) {
    static const char *const names[] = {"none",    "range",   "cone",   "occluded", "removed",
                                        "expired", "vacated", "notFoe", "released", "unwatched"};
    return (size_t)reason < sizeof names / sizeof *names ? names[reason] : "unknown";
}

/* The index of the first note whose key is not less. */
static size_t first_note_from(const recollection *known, uint64_t key) {
    size_t low = 0;
    size_t high = known->note_count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (key_of_note(&known->notes[middle]) < key) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static const team_note *find_note(const recollection *known, uint32_t team, uint64_t id) {
    const size_t at = first_note_from(known, note_key(team, id));
    const team_note *note = at < known->note_count ? &known->notes[at] : NULL;
    return note && note->team == team && note->glimpse.id == id ? note : NULL;
}

static fogline_contact contact_from(const glimpse *glimpse, double time,
                                    fogline_knowledge knowledge, float fade) {
    return (fogline_contact){.actor = {glimpse->id},
                             .value = glimpse->value,
                             .user = glimpse->user,
                             .time = time,
                             .position = feet_of(&glimpse->figure),
                             .actor_team = glimpse->figure.team,
                             .knowledge = knowledge,
                             .fade = fade,
                             .revealed = knowledge >= FOGLINE_KNOWLEDGE_IN_SIGHT};
}

static fogline_knowledge knowledge_by_sight(const fogline_awareness *awareness, uint32_t team,
                                            uint32_t slot) {
    const subject target = fogline_subject_at(awareness, slot);
    if ((foes_of(awareness, team) & team_bit(target.figure.team)) == 0) {
        return FOGLINE_KNOWLEDGE_ALLY;
    }
    return fogline_team_sees(awareness, team, &target) ? FOGLINE_KNOWLEDGE_IN_SIGHT
                                                       : FOGLINE_KNOWLEDGE_NONE;
}

static fogline_contact contact_of(const fogline_awareness *awareness, uint32_t team, uint64_t id) {
    const recollection *known = &awareness->known;
    const team_note *note = find_note(known, team, id);
    const actor_trace *trace = find_trace(known, id);
    const bool was_in_sight = trace && (trace->seen_by & team_bit(team)) != 0;
    const bool fades = awareness->options.fade_seconds > 0;
    const float fade = note ? note->fade : (float)was_in_sight;

    const uint32_t slot = slot_of(awareness, id);
    const fogline_knowledge knowledge =
        slot != NO_SLOT ? knowledge_by_sight(awareness, team, slot) : FOGLINE_KNOWLEDGE_NONE;
    if (knowledge != FOGLINE_KNOWLEDGE_NONE) {
        const glimpse now = glimpse_at(awareness, slot);
        const bool whole = !fades || knowledge == FOGLINE_KNOWLEDGE_ALLY;
        return contact_from(&now, known->time, knowledge, whole ? 1 : fade);
    }
    if (was_in_sight) {
        /* It has been lost since the update. */
        if (fogline_why_lost(awareness, team, &trace->glimpse) != FOGLINE_REASON_REMOVED) {
            return contact_from(&trace->glimpse, known->time, FOGLINE_KNOWLEDGE_REMEMBERED,
                                fades ? fade : 0);
        }
    } else if (note) {
        return contact_from(&note->glimpse, note->time, (fogline_knowledge)note->knowledge, fade);
    }
    return (fogline_contact){.knowledge = FOGLINE_KNOWLEDGE_NONE};
}

static fogline_status check_team(const fogline_awareness *awareness, uint32_t team) {
    if (!awareness) {
        return FOGLINE_ERROR_NULL;
    }
    return team < FOGLINE_MAX_TEAMS ? FOGLINE_OK : FOGLINE_ERROR_LIMIT;
}

fogline_status fogline_awareness_get_contact(const fogline_awareness *awareness, uint32_t team,
                                             fogline_actor_id actor, fogline_contact *contact,
                                             size_t contact_size) {
    TRY(check_team(awareness, team));
    TRY(check_result(contact, contact_size));
    const fogline_contact result = contact_of(awareness, team, actor.value);
    write_result(contact, contact_size, &result, sizeof result);
    return FOGLINE_OK;
}

typedef struct contact_list {
    char *contacts;
    size_t capacity, contact_size;
    size_t count;
} contact_list;

static void list_if_known_foe(contact_list *list, const fogline_awareness *awareness, uint32_t team,
                              uint64_t id) {
    const fogline_contact contact = contact_of(awareness, team, id);
    if (contact.knowledge != FOGLINE_KNOWLEDGE_IN_SIGHT &&
        contact.knowledge != FOGLINE_KNOWLEDGE_REMEMBERED) {
        return;
    }
    if (list->count < list->capacity) {
        write_result(list->contacts + list->count * list->contact_size, list->contact_size,
                     &contact, sizeof contact);
    }
    list->count++;
}

/* Lists the team's memories in slots up to `slot`, but for that of `skipped`. */
static size_t list_memories(contact_list *list, const fogline_awareness *awareness, uint32_t team,
                            size_t next, uint32_t slot, uint64_t skipped) {
    const recollection *known = &awareness->known;
    for (; next < known->note_count; next++) {
        const team_note *note = &known->notes[next];
        if (note->team != team || id_slot(note->glimpse.id) > slot) {
            break;
        }
        if (note->knowledge == FOGLINE_KNOWLEDGE_REMEMBERED && note->glimpse.id != skipped) {
            list_if_known_foe(list, awareness, team, note->glimpse.id);
        }
    }
    return next;
}

/* The living and the remembered go in one order, so that the order betrays no removal. */
fogline_status fogline_awareness_list_contacts(const fogline_awareness *awareness, uint32_t team,
                                               fogline_contact *contacts, size_t capacity,
                                               size_t contact_size, size_t *count) {
    TRY(check_team(awareness, team));
    TRY(check_result(count, sizeof *count));
    TRY(check_optional_result(contacts, contact_size));
    const actor_table *actors = &awareness->world->actors;
    const recollection *known = &awareness->known;
    contact_list list = {(char *)contacts, contacts ? capacity : 0, contact_size, 0};
    size_t next = first_note_from(known, note_key(team, 0));
    for (uint32_t slot = 0; slot < actors->slot_count; slot++) {
        const uint64_t id = id_in_play_at(actors, slot);
        const actor_trace *trace = slot < known->trace_capacity ? &known->traces[slot] : NULL;
        next = list_memories(&list, awareness, team, next, slot, id);
        if (trace && (trace->seen_by & team_bit(team)) != 0 && trace->glimpse.id != id) {
            list_if_known_foe(&list, awareness, team, trace->glimpse.id);
        }
        if (id != 0) {
            list_if_known_foe(&list, awareness, team, id);
        }
    }
    list_memories(&list, awareness, team, next, NO_SLOT, 0);
    *count = list.count;
    return list_status(contacts, capacity, *count);
}

fogline_status fogline_awareness_read_events(const fogline_awareness *awareness, size_t first,
                                             fogline_event *events, size_t capacity,
                                             size_t event_size, size_t *count) {
    if (!awareness || !count) {
        return FOGLINE_ERROR_NULL;
    }
    TRY(capacity > 0 ? check_result(events, event_size) : FOGLINE_OK);
    const size_t left = first < awareness->event_count ? awareness->event_count - first : 0;
    *count = left < capacity ? left : capacity;
    for (size_t i = 0; i < *count; i++) {
        write_result((char *)events + i * event_size, event_size, &awareness->events[first + i],
                     sizeof(fogline_event));
    }
    return FOGLINE_OK;
}
