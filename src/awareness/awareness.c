/* Creating, configuring and updating. */
#include "awareness/focus.h"
#include "awareness/keys.h"
#include "awareness/news.h"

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
    created->options = read;
    *awareness = created;
    return FOGLINE_OK;
}

void fogline_recollection_free(recollection *known, const fogline_allocator *allocator) {
    RELEASE(allocator, known->traces, known->trace_capacity);
    RELEASE(allocator, known->traits, known->traits_capacity);
    RELEASE(allocator, known->engagements, known->engagement_capacity);
    RELEASE(allocator, known->notes, known->note_capacity);
    RELEASE(allocator, known->holds, known->hold_capacity);
}

void fogline_awareness_destroy(fogline_awareness *awareness) {
    if (!awareness) {
        return;
    }
    const fogline_allocator *allocator = &awareness->world->allocator;
    fogline_recollection_free(&awareness->known, allocator);
    fogline_survey_free(&awareness->survey, allocator);
    RELEASE(allocator, awareness->events, awareness->event_capacity);
    RELEASE(allocator, awareness->news, awareness->news_capacity);
    RELEASE(allocator, awareness->departures, awareness->departure_capacity);
    RELEASE(allocator, awareness->next_notes, awareness->next_note_capacity);
    RELEASE(allocator, awareness->hold_scratch, awareness->hold_scratch_capacity);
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
    recollection *known = &awareness->known;
    RESERVE(&awareness->world->allocator, known->traits, known->traits_capacity,
            awareness->world->actors.slot_count);
    const bool was_any_part = is_seen_by_any_part(awareness, slot);
    known->traits[slot] = (actor_traits){
        actor.value, read.value, read.memory_seconds < 0 ? -1 : read.memory_seconds, read.any_part};
    if (is_seen_by_any_part(awareness, slot) != was_any_part) {
        awareness->survey.valid = false;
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

fogline_status fogline_awareness_set_mask(fogline_awareness *awareness, uint32_t team,
                                          const fogline_layout *layout, const uint8_t *cells,
                                          uint8_t visible) {
    if (!awareness || (cells && !layout)) {
        return FOGLINE_ERROR_NULL;
    }
    if (team >= FOGLINE_MAX_TEAMS) {
        return FOGLINE_ERROR_LIMIT;
    }
    team_mask mask = {.cells = cells, .visible = visible};
    if (cells) {
        TRY(fogline_read_layout(layout, &mask.layout));
    }
    if ((cells != NULL) != (awareness->masks[team].cells != NULL)) {
        awareness->masked_teams ^= team_bit(team);
        awareness->survey.valid = false;
    }
    awareness->masks[team] = mask;
    return FOGLINE_OK;
}

/* ---- The update ---------------------------------------------------------------------------- */

static fogline_status make_room_for_holds(fogline_awareness *awareness) {
    const survey *survey = &awareness->survey;
    const fogline_allocator *allocator = &awareness->world->allocator;
    recollection *known = &awareness->known;
    if ((survey->crowd.quirks & HAS_LOSE_RANGE) == 0) {
        return FOGLINE_OK;
    }
    /* A pair makes two holds at most, so these grow only when the survey does. */
    const size_t room = 2 * survey->sighting_capacity;
    RESERVE(allocator, known->holds, known->hold_capacity, room);
    RESERVE(allocator, awareness->hold_scratch, awareness->hold_scratch_capacity, room);
    return FOGLINE_OK;
}

static void add_hold(recollection *known, const crowd_member *viewer, const crowd_member *target) {
    if (viewer->reach > viewer->range) {
        known->holds[known->hold_count++] = hold_key(viewer->slot, target->slot);
    }
}

static void renew_holds(fogline_awareness *awareness) {
    const survey *survey = &awareness->survey;
    const crowd_member *members = survey->crowd.members;
    recollection *known = &awareness->known;
    known->hold_count = 0;
    if ((survey->crowd.quirks & HAS_LOSE_RANGE) == 0) {
        return;
    }
    for (uint32_t place = 0; place < survey->crowd.count; place++) {
        const uint32_t *sightings = sightings_of(survey, place);
        for (uint32_t i = 0; i < survey->entries[place].count; i++) {
            const crowd_member *other = &members[sightings[i] >> SIGHTING_SHIFT];
            if ((sightings[i] & OWNER_SEES) != 0) {
                add_hold(known, &members[place], other);
            }
            if ((sightings[i] & OTHER_SEES) != 0) {
                add_hold(known, other, &members[place]);
            }
        }
    }
    fogline_sort_keys(known->holds, awareness->hold_scratch, known->hold_count);
}

/* All of an update that can fail. It changes nothing but the survey and spare room. */
static fogline_status prepare_update(fogline_awareness *awareness, bool *surveyed) {
    TRY(fogline_survey_refresh(awareness, surveyed));
    TRY(make_room_for_holds(awareness));
    return fogline_gather_news(awareness);
}

fogline_status fogline_awareness_update(fogline_awareness *awareness, float elapsed) {
    if (!awareness) {
        return FOGLINE_ERROR_NULL;
    }
    if (!isfinite(elapsed)) {
        return FOGLINE_ERROR_NOT_FINITE;
    }
    elapsed = max_float(elapsed, 0);
    bool surveyed = false;
    const fogline_status status = prepare_update(awareness, &surveyed);
    if (status != FOGLINE_OK) {
        awareness->survey.valid = false;
        return status;
    }
    fogline_tell_news(awareness, elapsed, surveyed || awareness->masked_teams != 0);
    awareness->known.time += elapsed;
    fogline_advance_engagements(awareness);
    /* Last, because why something was lost depends on what was held before. */
    fogline_retrace_actors(awareness);
    if (surveyed) {
        renew_holds(awareness);
    }
    awareness->sighting_count = awareness->survey.sighting_count;
    awareness->pairs_tested = surveyed ? awareness->survey.pairs_tested : 0;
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
