#include "match/knowledge.h"

#include "awareness/saves/save.h"
#include "base/memory.h"
#include "base/status.h"

static const saved_member awareness_members[] = {
    SAVED(fogline_awareness_options, memory_seconds, SAVED_FLOATS),
    SAVED(fogline_awareness_options, fade_seconds, SAVED_FLOATS),
    SAVED(fogline_awareness_options, retaliation_seconds, SAVED_FLOATS),
    SAVED(fogline_awareness_options, any_part, SAVED_FLAG),
    {0},
};

static const saved_member event_members[] = {
    SAVED(fogline_event, kind, SAVED_U32),
    SAVED(fogline_event, reason, SAVED_U32),
    SAVED(fogline_event, actor, SAVED_U64),
    SAVED(fogline_event, viewer, SAVED_U64),
    SAVED(fogline_event, value, SAVED_U64),
    SAVED(fogline_event, user, SAVED_U64 | SAVED_LOCAL),
    SAVED(fogline_event, position, SAVED_FLOATS),
    SAVED(fogline_event, actor_team, SAVED_U32),
    SAVED(fogline_event, observer_team, SAVED_U32),
    {0},
};

enum {
    EVENT_BYTES = 60
};

/* ---- Saves ----------------------------------------------------------------------------------- */

void fogline_write_awareness(save_writer *writer, const fogline_awareness *awareness) {
    fogline_save_members(writer, &awareness->known.options, awareness_members);
    fogline_write_match_knowledge(writer, awareness);
    save_u32(writer, awareness->fog_teams);
    save_u32(writer, (uint32_t)awareness->sighting_count);
    save_u32(writer, (uint32_t)awareness->event_count);
    for (size_t i = 0; i < awareness->event_count; i++) {
        fogline_save_members(writer, &awareness->events[i], event_members);
    }
}

static fogline_status read_event(save_reader *reader, fogline_event *event) {
    fogline_load_members(reader, event, event_members);
    TRY(check_vec3(event->position));
    return check_saved((uint32_t)event->kind - 1 < FOGLINE_EVENT_CALMED &&
                       (uint32_t)event->reason <= FOGLINE_REASON_UNNOTICED &&
                       (event->actor.value | event->viewer.value) < BLOCKER_ID_TAG &&
                       (event->actor_team | event->observer_team) < FOGLINE_MAX_TEAMS);
}

fogline_status fogline_read_awareness(const fogline_world *world, save_reader *reader,
                                      fogline_awareness **built) {
    fogline_awareness_options options = {.size = sizeof options};
    fogline_load_members(reader, &options, awareness_members);
    TRY(fogline_awareness_create(world, &options, built));
    fogline_awareness *awareness = *built;
    reader->version = AWARENESS_SAVE_VERSION;
    TRY(fogline_load_match_knowledge(awareness, reader));
    awareness->fog_teams = load_u32(reader);
    awareness->sighting_count = load_u32(reader);
    const uint32_t count = load_u32(reader);
    TRY(check_saved(has_room_for(reader, count, EVENT_BYTES)));
    RESERVE(&world->allocator, awareness->events, awareness->event_capacity, count);
    while (awareness->event_count < count) {
        TRY(read_event(reader, &awareness->events[awareness->event_count++]));
    }
    return FOGLINE_OK;
}

/* ---- Copies ---------------------------------------------------------------------------------- */

/* A walk over the arrays, which either makes room or copies. */
typedef struct array_walk {
    const fogline_allocator *allocator; /* NULL to copy */
    bool out_of_memory;
} array_walk;

/* Copies `count` items, and zeroes any after those up to `stop`. Returns the array. */
static void *walk_array(array_walk *walk, void *items, size_t *capacity, const void *from,
                        size_t count, size_t stop, size_t size) {
    if (walk->allocator) {
        void *grown =
            count > 0 ? fogline_grow(walk->allocator, items, capacity, count, size) : items;
        walk->out_of_memory |= count > 0 && !grown;
        return grown ? grown : items;
    }
    stop = stop < *capacity ? stop : *capacity;
    if (count > 0) {
        memcpy(items, from, count * size);
    }
    if (stop > count) {
        memset((char *)items + count * size, 0, (stop - count) * size);
    }
    return items;
}

#define WALK_LIST(items, count, capacity)                                                          \
    to->items = walk_array(walk, to->items, &to->capacity, from->items, from->count, 0,            \
                           sizeof *to->items);                                                     \
    to->count = walk->allocator ? to->count : from->count

#define WALK_SLOTS(items, slots, capacity)                                                         \
    to->items =                                                                                    \
        walk_array(walk, to->items, &to->capacity, from->items,                                    \
                   from->capacity < (slots) ? from->capacity : (slots), slots, sizeof *to->items)

static void walk_arrays(array_walk *walk, fogline_awareness *to, const fogline_awareness *from) {
    const uint32_t own = to->world->actors.slot_count;
    const size_t slots =
        own > from->world->actors.slot_count ? own : from->world->actors.slot_count;
    WALK_SLOTS(known.previous, slots, known.previous_capacity);
    WALK_SLOTS(known.sight_blocks, (slots + 63) / 64, known.sight_block_capacity);
    WALK_SLOTS(known.traits, slots, known.traits_capacity);
    WALK_SLOTS(known.engagements, slots, known.engagement_capacity);
    WALK_LIST(known.records, known.record_count, known.record_capacity);
    WALK_LIST(known.hysteresis_pairs, known.hysteresis_count, known.hysteresis_capacity);
    WALK_LIST(known.observations, known.observation_count, known.observation_capacity);
    WALK_LIST(known.blips, known.blip_count, known.blip_capacity);
    WALK_LIST(known.noises, known.noise_count, known.noise_capacity);
    WALK_LIST(known.reveals, known.reveal_count, known.reveal_capacity);
    WALK_LIST(known.profiles.items, known.profiles.count, known.profiles.capacity);
    WALK_LIST(events, event_count, event_capacity);
}

fogline_status fogline_prepare_awareness_copy(fogline_awareness *to,
                                              const fogline_awareness *from) {
    array_walk walk = {&to->world->allocator, false};
    walk_arrays(&walk, to, from);
    return walk.out_of_memory ? FOGLINE_ERROR_OUT_OF_MEMORY : FOGLINE_OK;
}

void fogline_finish_awareness_copy(fogline_awareness *to, const fogline_awareness *from,
                                   fogline_grid *grid) {
    walk_arrays(&(array_walk){NULL, false}, to, from);
    knowledge_store *known = &to->known;
    known->options = from->known.options;
    known->time = from->known.time;
    known->equipped_at = from->known.equipped_at;
    known->profiles.count_after_sweep = from->known.profiles.count_after_sweep;
    memcpy(known->profiles.recent, from->known.profiles.recent, sizeof known->profiles.recent);
    for (uint32_t team = 0; grid && team < FOGLINE_MAX_TEAMS; team++) {
        (void)fogline_awareness_set_grid(to, team, sees_by_fog(from, team) ? grid : NULL);
    }
    to->fog_teams = from->fog_teams;
    to->sighting_count = from->sighting_count;
    to->pairs.is_valid = false;
}
