/* Reads the bytes of a save, of any version. */
#include "awareness/profiles.h"
#include "awareness/saves/save.h"
#include "base/memory.h"
#include "base/save.h"
#include "base/status.h"

#include <float.h>

typedef struct list_source {
    save_reader reader;
    knowledge_store *saved;
    bool in_match;
    bool out_of_memory;
} list_source;

/* A value out of bounds marks the reader as overrun, so that one check at the end finds both. */
static uint64_t take_number(save_reader *reader, size_t width, uint64_t low, uint64_t high) {
    const uint64_t value = load_number(reader, width);
    reader->overrun |= value < low || value > high;
    return value;
}

static uint8_t take_team(save_reader *reader) {
    return (uint8_t)take_number(reader, 1, 0, FOGLINE_MAX_TEAMS - 1);
}

static uint64_t take_id(save_reader *reader, bool may_be_null) {
    return take_number(reader, 8, !may_be_null, make_id(id_slot(UINT64_MAX), LAST_GENERATION));
}

static float take_float(save_reader *reader, float low, float high) {
    const float value = load_float(reader);
    reader->overrun |= !(value >= low && value <= high);
    return value;
}

static double take_time(save_reader *reader) {
    const uint64_t bits = load_u64(reader);
    double time = 0;
    memcpy(&time, &bits, sizeof time);
    reader->overrun |= !(time >= 0 && isfinite(time));
    return time;
}

static fogline_vec3 take_point(save_reader *reader) {
    const float most = FOGLINE_MAX_COORDINATE;
    const float x = take_float(reader, -most, most);
    const float y = take_float(reader, -2 * most, 2 * most); /* the feet, and the eye's height */
    return (fogline_vec3){x, y, take_float(reader, -most, most)};
}

static uint32_t take_profile(list_source *source) {
    save_reader *reader = &source->reader;
    profile read = {.sense_count = 0};
    for (size_t kind = 0; kind < FOGLINE_SENSE_KINDS; kind++) {
        read.signature.kinds[kind] = take_float(reader, 0, 1);
    }
    read.sense_count = (uint32_t)take_number(reader, 1, 1, FOGLINE_MAX_SENSES + 1);
    for (uint32_t i = 0; i < read.sense_count && !reader->overrun; i++) {
        fogline_sense sense = {.size = sizeof sense};
        float *const numbers[] = {&sense.range,         &sense.cone_degrees, &sense.near_radius,
                                  &sense.reach_up,      &sense.min_light,    &sense.dark_range,
                                  &sense.notice_seconds};
        for (size_t k = 0; k < sizeof numbers / sizeof *numbers; k++) {
            *numbers[k] = load_float(reader);
        }
        sense.channels = load_u32(reader);
        sense.kind = load_u8(reader);
        sense.blip = load_flag(reader);
        reader->overrun |= fogline_read_sense(&sense, &read.senses[i]) != FOGLINE_OK;
    }
    uint32_t number = 0;
    source->out_of_memory |=
        !reader->overrun && fogline_keep_profile(source->saved, &read, &number) != FOGLINE_OK;
    return number;
}

static void take_snapshot(list_source *source, actor_snapshot *snapshot) {
    save_reader *reader = &source->reader;
    snapshot->id = take_id(reader, false);
    snapshot->value = load_u64(reader);
    snapshot->user = load_u64(reader);
    snapshot->shape.eye = take_point(reader);
    snapshot->shape.foot_y = take_float(reader, -FOGLINE_MAX_COORDINATE, FOGLINE_MAX_COORDINATE);
    snapshot->shape.radius = take_float(reader, 0, FOGLINE_MAX_COORDINATE);
    snapshot->shape.height = take_float(reader, 0, FOGLINE_MAX_COORDINATE);
    snapshot->memory_seconds = take_float(reader, 0, INFINITY);
    snapshot->shape.team = take_team(reader);
    snapshot->shape.any_part = load_flag(reader);
    snapshot->shape.has_body = load_flag(reader);
    if (reader->version >= 2) {
        snapshot->facing.x = take_float(reader, -FLT_MAX, FLT_MAX);
        snapshot->facing.z = take_float(reader, -FLT_MAX, FLT_MAX);
        snapshot->profile = take_profile(source);
    }
}

static void take_previous(list_source *source, void *item) {
    save_reader *reader = &source->reader;
    previous_state *previous = item;
    take_snapshot(source, &previous->snapshot);
    previous->seen_by = load_u32(reader);
    previous->reach = take_float(reader, 0, INFINITY);
    previous->teleport_count = source->in_match ? load_u32(reader) : 0;
}

static void take_record(list_source *source, void *item) {
    save_reader *reader = &source->reader;
    contact_record *record = item;
    take_snapshot(source, &record->snapshot);
    record->time = take_time(reader);
    record->team = take_team(reader);
    record->knowledge = FOGLINE_KNOWLEDGE_REMEMBERED;
    record->spot_in_sight = load_flag(reader);
    record->spot_was_in_sight = record->spot_in_sight;
    if (source->in_match) {
        record->knowledge = (uint8_t)take_number(reader, 1, 0, FOGLINE_KNOWLEDGE_IN_SIGHT);
        record->fade = take_float(reader, 0, 1);
    }
}

static void take_hysteresis_pair(list_source *source, void *item) {
    save_reader *reader = &source->reader;
    uint64_t *pair = item;
    pair[0] = take_id(reader, false);
    pair[1] = take_id(reader, false);
}

static void take_traits(list_source *source, void *item) {
    save_reader *reader = &source->reader;
    actor_traits *traits = item;
    traits->id = take_id(reader, false);
    traits->value = load_u64(reader);
    traits->memory_seconds = take_float(reader, -1, INFINITY);
    traits->any_part = load_flag(reader);
}

static void take_engagement(list_source *source, void *item) {
    save_reader *reader = &source->reader;
    engagement *engaged = item;
    engaged->id = take_id(reader, false);
    for (size_t kind = 0; kind < FOCUS_KINDS; kind++) {
        focus_state *focus = &engaged->focus[kind];
        focus->target = take_id(reader, true);
        focus->time = take_time(reader);
        focus->position = take_point(reader);
        focus->reason = (fogline_reason)take_number(reader, 1, 0, FOGLINE_REASON_UNNOTICED);
    }
    engaged->lock_filter.teams = load_u32(reader);
    engaged->lock_filter.range = take_float(reader, 0, INFINITY);
    engaged->lock_filter.shared = load_flag(reader);
    engaged->lock_filter.channels = reader->version >= 2 ? load_u32(reader) : 0;
    for (size_t i = 0; i < FOGLINE_MAX_ATTACKERS; i++) {
        engaged->attacks[i].attacker = take_id(reader, true);
        engaged->attacks[i].time = take_time(reader);
    }
}

static void take_observation(list_source *source, void *item) {
    save_reader *reader = &source->reader;
    observation *noted = item;
    noted->viewer = take_id(reader, false);
    take_snapshot(source, &noted->snapshot);
    noted->time = take_time(reader);
    noted->suspected = take_point(reader);
    noted->meter = take_float(reader, 0, 1);
    noted->now.kinds = load_u8(reader);
    noted->now.blip_kinds = load_u8(reader);
    noted->now.instant_kinds = load_u8(reader);
    noted->now.instant_blip_kinds = load_u8(reader);
    noted->is_noticed = load_flag(reader);
    noted->is_identified = load_flag(reader);
    noted->is_remembered = load_flag(reader);
    noted->spot_was_in_sight = load_flag(reader);
}

static void take_blip(list_source *source, void *item) {
    save_reader *reader = &source->reader;
    blip_record *blip = item;
    blip->id = take_id(reader, false);
    blip->position = take_point(reader);
    blip->team = take_team(reader);
    for (size_t kind = 0; kind < FOGLINE_SENSE_KINDS; kind++) {
        blip->teams[kind] = load_u32(reader);
    }
}

static void take_report(list_source *source, void *item) {
    save_reader *reader = &source->reader;
    timed_report *report = item;
    report->actor = take_id(reader, true);
    report->time = take_time(reader);
    const uint64_t until = load_u64(reader);
    memcpy(&report->until, &until, sizeof until);
    reader->overrun |= !(report->until >= report->time);
    report->position = take_point(reader);
    report->team = take_team(reader);
    report->kinds = load_u8(reader);
}

/* No item takes more than twice its saved bytes in memory, which bounds what a count can claim. */
static void *take_list(list_source *source, size_t *count, size_t item_size,
                       void (*take)(list_source *, void *)) {
    save_reader *reader = &source->reader;
    *count = (size_t)take_number(reader, 4, 0, reader->left / (item_size / 2));
    if (reader->overrun || source->out_of_memory) {
        return NULL;
    }
    char *items = fogline_allocate(&source->saved->world->allocator, *count, item_size);
    source->out_of_memory = !items;
    for (size_t i = 0; items && i < *count; i++) {
        take(source, items + i * item_size);
    }
    return items;
}

fogline_status fogline_read_knowledge(save_reader *reader, bool in_match, knowledge_store *saved) {
    list_source source = {.reader = *reader, .saved = saved, .in_match = in_match};
    saved->time = take_time(&source.reader);
    saved->previous =
        take_list(&source, &saved->previous_capacity, sizeof(previous_state), take_previous);
    saved->records =
        take_list(&source, &saved->record_capacity, sizeof(contact_record), take_record);
    saved->hysteresis_pairs =
        take_list(&source, &saved->hysteresis_count, 2 * sizeof(uint64_t), take_hysteresis_pair);
    saved->hysteresis_capacity = 2 * saved->hysteresis_count;
    saved->traits = take_list(&source, &saved->traits_capacity, sizeof(actor_traits), take_traits);
    saved->engagements =
        take_list(&source, &saved->engagement_capacity, sizeof(engagement), take_engagement);
    if (source.reader.version >= 2) {
        saved->observations =
            take_list(&source, &saved->observation_capacity, sizeof(observation), take_observation);
        saved->blips = take_list(&source, &saved->blip_capacity, sizeof(blip_record), take_blip);
        saved->noises =
            take_list(&source, &saved->noise_capacity, sizeof(timed_report), take_report);
        saved->reveals =
            take_list(&source, &saved->reveal_capacity, sizeof(timed_report), take_report);
    }
    *reader = source.reader;
    if (source.out_of_memory) {
        return FOGLINE_ERROR_OUT_OF_MEMORY;
    }
    return in_match ? check_saved(!reader->overrun) : close_save(reader);
}
