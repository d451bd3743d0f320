/* Fits a save to the actors that the world has now. */
#include "awareness/keys.h"
#include "awareness/saves/recognition.h"
#include "awareness/saves/save.h"

typedef struct restoration {
    const fogline_awareness *awareness;
    knowledge_store saved;
    knowledge_store fitted;

    bool in_match;
    bool renames;
    id_changes recognised;
    uint64_t *old_ids; /* sorted, with each once */
    uint64_t *new_ids;
    size_t id_count, old_id_capacity, new_id_capacity;

    contact_record *loose_records; /* not yet in order */
    uint64_t *keys, *scratch;
    size_t loose_record_capacity, key_capacity, scratch_capacity;
} restoration;

static fogline_status sort_loaded_keys(restoration *work, uint64_t *keys, size_t count) {
    RESERVE(&work->awareness->world->allocator, work->scratch, work->scratch_capacity, count);
    fogline_sort_keys(keys, work->scratch, count);
    return FOGLINE_OK;
}

/* Returns how many are left. */
static size_t drop_repeated_keys(uint64_t *keys, size_t count) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (kept == 0 || keys[i] != keys[kept - 1]) {
            keys[kept++] = keys[i];
        }
    }
    return kept;
}

/* ---- New ids ------------------------------------------------------------------------------- */

static fogline_status collect_old_ids(restoration *work, const fogline_id_change *changes,
                                      size_t change_count) {
    const knowledge_store *saved = &work->saved;
    RESERVE(&work->awareness->world->allocator, work->old_ids, work->old_id_capacity,
            saved->previous_capacity + saved->record_capacity + saved->observation_capacity +
                change_count);
    size_t count = 0;
    for (size_t i = 0; i < saved->previous_capacity; i++) {
        work->old_ids[count++] = saved->previous[i].snapshot.id;
    }
    for (size_t i = 0; i < saved->record_capacity; i++) {
        work->old_ids[count++] = saved->records[i].snapshot.id;
    }
    for (size_t i = 0; i < saved->observation_capacity; i++) {
        work->old_ids[count++] = saved->observations[i].snapshot.id;
    }
    for (size_t i = 0; i < change_count; i++) {
        work->old_ids[count++] = changes[i].saved.value;
    }
    TRY(sort_loaded_keys(work, work->old_ids, count));
    work->id_count = drop_repeated_keys(work->old_ids, count);
    return FOGLINE_OK;
}

static fogline_status assign_new_ids(restoration *work, const fogline_id_change *changes,
                                     size_t change_count) {
    const fogline_allocator *allocator = &work->awareness->world->allocator;
    RESERVE(allocator, work->new_ids, work->new_id_capacity, work->id_count);
    RESERVE(allocator, work->keys, work->key_capacity, change_count);
    for (size_t i = 0; i < change_count; i++) {
        if (living_slot_of(work->awareness, changes[i].current.value) == NO_SLOT) {
            return FOGLINE_ERROR_STALE_ID;
        }
        const size_t at = fogline_find_key(work->old_ids, work->id_count, changes[i].saved.value);
        if (work->new_ids[at] != 0) {
            return FOGLINE_ERROR_ARGUMENT;
        }
        work->new_ids[at] = changes[i].current.value;
        work->keys[i] = changes[i].current.value;
    }
    TRY(sort_loaded_keys(work, work->keys, change_count));
    if (drop_repeated_keys(work->keys, change_count) != change_count) {
        return FOGLINE_ERROR_ARGUMENT;
    }
    uint64_t spare = 0;
    for (size_t i = 0; i < work->id_count; i++) {
        work->new_ids[i] = work->new_ids[i] != 0 ? work->new_ids[i] : ++spare;
    }
    return spare < LAST_SPARE_ID ? FOGLINE_OK : FOGLINE_ERROR_LIMIT;
}

static uint64_t renamed(const restoration *work, uint64_t id) {
    if (!work->renames || id == 0) {
        return id;
    }
    const size_t at = fogline_find_key(work->old_ids, work->id_count, id);
    return at < work->id_count && work->old_ids[at] == id ? work->new_ids[at] : LAST_SPARE_ID;
}

/* An actor that has been added again brings its own `user`, which may be a pointer. */
static void rename_snapshot(const restoration *work, actor_snapshot *snapshot) {
    snapshot->id = renamed(work, snapshot->id);
    const uint32_t slot = living_slot_of(work->awareness, snapshot->id);
    if (work->renames && slot != NO_SLOT) {
        snapshot->user = work->awareness->world->actors.slots[slot].options.user;
    }
}

/* ---- Fitting ------------------------------------------------------------------------------- */

/* Whether the id is an actor of this world, living or since removed. */
static bool has_had_slot(const restoration *work, uint64_t id) {
    return actor_id_was_issued(&work->awareness->world->actors, id);
}

static fogline_status add_loose_record(restoration *work, const contact_record *record) {
    RESERVE(&work->awareness->world->allocator, work->loose_records, work->loose_record_capacity,
            work->fitted.record_count + 1);
    work->loose_records[work->fitted.record_count++] = *record;
    return FOGLINE_OK;
}

/* A save does not say how often an actor has teleported. One that stands where it was saved has not
 * since; of another, only this awareness's own last update can tell. */
static uint32_t teleports_before_save(const restoration *work, const actor_snapshot *saved) {
    actor_track track = {.position = feet_of(&saved->shape)};
    find_track(&work->awareness->world->actors, saved->id, &track);
    if (same_point(track.position, feet_of(&saved->shape))) {
        return track.teleport_count;
    }
    const previous_state *own = find_previous(&work->awareness->known, saved->id);
    return own ? own->teleport_count : track.teleport_count - 1;
}

static fogline_status fit_previous(restoration *work, previous_state previous) {
    rename_snapshot(work, &previous.snapshot);
    if (has_had_slot(work, previous.snapshot.id)) {
        previous_state *fitted = &work->fitted.previous[id_slot(previous.snapshot.id)];
        if (fitted->snapshot.id != 0) {
            return FOGLINE_ERROR_SAVE_CORRUPT;
        }
        fitted->snapshot = previous.snapshot;
        fitted->reach = previous.reach;
        fitted->teleport_count = work->in_match ? previous.teleport_count
                                                : teleports_before_save(work, &previous.snapshot);
        fogline_set_seen_by(&work->fitted, id_slot(previous.snapshot.id), previous.seen_by);
        return FOGLINE_OK;
    }
    /* It did not come back. Those that saw it remember it until they see that it is gone. */
    for (uint32_t left = previous.seen_by; left != 0; left &= left - 1) {
        TRY(add_loose_record(work, &(contact_record){.snapshot = previous.snapshot,
                                                     .time = work->saved.time,
                                                     .team = (uint8_t)lowest_bit(left),
                                                     .knowledge = FOGLINE_KNOWLEDGE_REMEMBERED}));
    }
    return FOGLINE_OK;
}

static fogline_status order_records(restoration *work) {
    const fogline_allocator *allocator = &work->awareness->world->allocator;
    knowledge_store *fitted = &work->fitted;
    const size_t count = fitted->record_count;
    RESERVE(allocator, fitted->records, fitted->record_capacity, count);
    RESERVE(allocator, work->keys, work->key_capacity, count);
    for (size_t i = 0; i < count; i++) {
        work->keys[i] = key_of_record(&work->loose_records[i]);
    }
    TRY(sort_loaded_keys(work, work->keys, count));
    if (drop_repeated_keys(work->keys, count) != count) {
        return FOGLINE_ERROR_SAVE_CORRUPT;
    }
    for (size_t i = 0; i < count; i++) {
        const contact_record *record = &work->loose_records[i];
        fitted->records[fogline_find_key(work->keys, count, key_of_record(record))] = *record;
    }
    return FOGLINE_OK;
}

static fogline_status fit_states_and_records(restoration *work) {
    TRY(fogline_reserve_previous(&work->fitted));
    for (size_t i = 0; i < work->saved.previous_capacity; i++) {
        TRY(fit_previous(work, work->saved.previous[i]));
    }
    for (size_t i = 0; i < work->saved.record_capacity; i++) {
        contact_record record = work->saved.records[i];
        rename_snapshot(work, &record.snapshot);
        const previous_state *previous = find_previous(&work->fitted, record.snapshot.id);
        if (previous && (previous->seen_by & team_bit(record.team)) != 0 &&
            record.knowledge == FOGLINE_KNOWLEDGE_REMEMBERED) {
            return FOGLINE_ERROR_SAVE_CORRUPT; /* both in sight and remembered */
        }
        TRY(add_loose_record(work, &record));
    }
    return order_records(work);
}

static fogline_status fit_hysteresis_pairs(restoration *work) {
    knowledge_store *fitted = &work->fitted;
    RESERVE(&work->awareness->world->allocator, fitted->hysteresis_pairs,
            fitted->hysteresis_capacity, work->saved.hysteresis_count);
    for (size_t i = 0; i < work->saved.hysteresis_count; i++) {
        const uint64_t viewer = renamed(work, work->saved.hysteresis_pairs[2 * i]);
        const uint64_t target = renamed(work, work->saved.hysteresis_pairs[2 * i + 1]);
        if (find_previous(fitted, viewer) && find_previous(fitted, target)) {
            fitted->hysteresis_pairs[fitted->hysteresis_count++] =
                pair_key(id_slot(viewer), id_slot(target));
        }
    }
    return sort_loaded_keys(work, fitted->hysteresis_pairs, fitted->hysteresis_count);
}

static fogline_status fit_traits(restoration *work) {
    const fogline_world *world = work->awareness->world;
    knowledge_store *fitted = &work->fitted;
    for (size_t i = 0; i < work->saved.traits_capacity; i++) {
        actor_traits traits = work->saved.traits[i];
        traits.id = renamed(work, traits.id);
        if (living_slot_of(work->awareness, traits.id) != NO_SLOT) {
            RESERVE(&world->allocator, fitted->traits, fitted->traits_capacity,
                    world->actors.slot_count);
            fitted->traits[id_slot(traits.id)] = traits;
        }
    }
    return FOGLINE_OK;
}

static fogline_status fit_engagements(restoration *work) {
    const fogline_world *world = work->awareness->world;
    knowledge_store *fitted = &work->fitted;
    for (size_t i = 0; i < work->saved.engagement_capacity; i++) {
        engagement engaged = work->saved.engagements[i];
        engaged.id = renamed(work, engaged.id);
        if (living_slot_of(work->awareness, engaged.id) == NO_SLOT) {
            continue;
        }
        for (size_t kind = 0; kind < FOCUS_KINDS; kind++) {
            engaged.focus[kind].target = renamed(work, engaged.focus[kind].target);
        }
        for (size_t attack = 0; attack < FOGLINE_MAX_ATTACKERS; attack++) {
            engaged.attacks[attack].attacker = renamed(work, engaged.attacks[attack].attacker);
        }
        RESERVE(&world->allocator, fitted->engagements, fitted->engagement_capacity,
                world->actors.slot_count);
        fitted->engagements[id_slot(engaged.id)] = engaged;
    }
    return FOGLINE_OK;
}

static bool observation_is_before(const void *a, const void *b) {
    return observation_precedes(a, b);
}

static fogline_status fit_observations(restoration *work) {
    knowledge_store *fitted = &work->fitted;
    RESERVE(&fitted->world->allocator, fitted->observations, fitted->observation_capacity,
            work->saved.observation_capacity);
    for (size_t i = 0; i < work->saved.observation_capacity; i++) {
        observation noted = work->saved.observations[i];
        noted.viewer = renamed(work, noted.viewer);
        rename_snapshot(work, &noted.snapshot);
        if (living_slot_of(work->awareness, noted.viewer) != NO_SLOT) {
            fitted->observations[fitted->observation_count++] = noted;
        }
    }
    observation held;
    observation other;
    sort_items(fitted->observations, fitted->observation_count, sizeof held, sizeof held, &held,
               &other, observation_is_before);
    for (size_t i = 1; i < fitted->observation_count; i++) {
        if (!observation_precedes(&fitted->observations[i - 1], &fitted->observations[i])) {
            return FOGLINE_ERROR_SAVE_CORRUPT;
        }
    }
    return FOGLINE_OK;
}

static bool reveal_precedes(const void *first, const void *second) {
    const timed_report *a = first;
    const timed_report *b = second;
    return a->actor != b->actor ? id_key(a->actor) < id_key(b->actor) : a->team < b->team;
}

/* Leaves out those of actors that have not come back. Returns how many are left. */
static size_t fit_reports(const restoration *work, timed_report *reports, size_t count,
                          bool may_be_of_team) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        reports[kept] = reports[i];
        const uint64_t id = reports[kept].actor = renamed(work, reports[i].actor);
        kept += id == 0 ? may_be_of_team : has_had_slot(work, id);
    }
    return kept;
}

/* These keep their arrays. */
static void take_over_lists(restoration *work) {
    knowledge_store *saved = &work->saved;
    knowledge_store *fitted = &work->fitted;
    fitted->profiles = saved->profiles;
    fitted->blips = saved->blips;
    fitted->noises = saved->noises;
    fitted->reveals = saved->reveals;
    fitted->blip_count = fitted->blip_capacity = saved->blip_capacity;
    fitted->noise_capacity = saved->noise_capacity;
    fitted->reveal_capacity = saved->reveal_capacity;
    saved->profiles.items = NULL;
    saved->blips = NULL;
    saved->noises = saved->reveals = NULL;

    for (size_t i = 0; i < fitted->blip_count; i++) {
        fitted->blips[i].id = renamed(work, fitted->blips[i].id);
    }
    fitted->noise_count = fit_reports(work, fitted->noises, fitted->noise_capacity, true);
    fitted->reveal_count = fit_reports(work, fitted->reveals, fitted->reveal_capacity, false);
    timed_report held;
    timed_report other;
    sort_items(fitted->reveals, fitted->reveal_count, sizeof held, sizeof held, &held, &other,
               reveal_precedes);
}

static fogline_status restore_knowledge(restoration *work, save_reader *reader,
                                        const fogline_id_change *changes, size_t change_count) {
    TRY(fogline_read_knowledge(reader, work->in_match, &work->saved));
    if (!changes && !work->in_match) {
        TRY(fogline_recognise_actors(work->awareness, &work->saved, &work->recognised));
        change_count = work->recognised.count;
        changes = change_count > 0 ? work->recognised.items : NULL;
    }
    work->renames = changes != NULL;
    if (work->renames) {
        TRY(collect_old_ids(work, changes, change_count));
        const fogline_status status = assign_new_ids(work, changes, change_count);
        TRY(work->recognised.count > 0 ? as_load_status(status) : status);
    }
    work->fitted.time = work->saved.time;
    TRY(fit_states_and_records(work));
    TRY(fit_hysteresis_pairs(work));
    TRY(fit_traits(work));
    TRY(fit_observations(work));
    take_over_lists(work);
    return fit_engagements(work);
}

static fogline_status load_knowledge(fogline_awareness *awareness, save_reader *reader,
                                     bool in_match, const fogline_id_change *changes,
                                     size_t change_count) {
    const knowledge_store empty = {.world = awareness->world, .options = awareness->known.options};
    restoration work = {
        .awareness = awareness, .saved = empty, .fitted = empty, .in_match = in_match};
    const fogline_status status = restore_knowledge(&work, reader, changes, change_count);
    if (status == FOGLINE_OK) {
        const knowledge_store replaced = awareness->known;
        awareness->known = work.fitted;
        work.fitted = replaced;
        awareness->pairs.is_valid = false;
        awareness->event_count = 0;
    }
    const fogline_allocator *allocator = &awareness->world->allocator;
    fogline_knowledge_free(&work.saved);
    fogline_knowledge_free(&work.fitted);
    RELEASE(allocator, work.recognised.items, work.recognised.capacity);
    RELEASE(allocator, work.old_ids, work.old_id_capacity);
    RELEASE(allocator, work.new_ids, work.new_id_capacity);
    RELEASE(allocator, work.loose_records, work.loose_record_capacity);
    RELEASE(allocator, work.keys, work.key_capacity);
    RELEASE(allocator, work.scratch, work.scratch_capacity);
    return status;
}

fogline_status fogline_load_match_knowledge(fogline_awareness *awareness, save_reader *reader) {
    return load_knowledge(awareness, reader, true, NULL, 0);
}

fogline_status fogline_awareness_load(fogline_awareness *awareness, const void *bytes, size_t size,
                                      const fogline_id_change *changes, size_t change_count) {
    if (!awareness || !bytes || (!changes && change_count > 0)) {
        return FOGLINE_ERROR_NULL;
    }
    if (change_count > FOGLINE_MAX_ACTORS) {
        return FOGLINE_ERROR_LIMIT;
    }
    save_reader reader;
    TRY(fogline_open_save(SAVE_OF_AWARENESS, AWARENESS_SAVE_VERSION, bytes, size, &reader));
    return load_knowledge(awareness, &reader, false, changes, change_count);
}
