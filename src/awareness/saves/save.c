/* Writes the bytes of a save, or hashes the same numbers. */
#include "awareness/saves/save.h"

#include "awareness/profiles.h"
#include "base/hash.h"

typedef struct number_sink {
    save_writer *writer;
    const knowledge_store *known;
    bool in_match; /* which keeps more */
} number_sink;

static void sink_number(number_sink *sink, uint64_t value, size_t width) {
    save_number(sink->writer, value, width);
}

static void sink_float(number_sink *sink, float value) {
    save_float(sink->writer, value == 0 && !sink->in_match ? 0 : value);
}

static void sink_time(number_sink *sink, double time) {
    uint64_t bits = 0;
    memcpy(&bits, &time, sizeof bits);
    sink_number(sink, bits, 8);
}

static void sink_point(number_sink *sink, fogline_vec3 point) {
    sink_float(sink, point.x);
    sink_float(sink, point.y);
    sink_float(sink, point.z);
}

static void sink_profile(number_sink *sink, const profile *kept) {
    for (size_t kind = 0; kind < FOGLINE_SENSE_KINDS; kind++) {
        sink_float(sink, kept->signature.kinds[kind]);
    }
    sink_number(sink, kept->sense_count, 1);
    for (const fogline_sense *sense = kept->senses; sense < kept->senses + kept->sense_count;
         sense++) {
        const float numbers[] = {sense->range,         sense->cone_degrees, sense->near_radius,
                                 sense->reach_up,      sense->min_light,    sense->dark_range,
                                 sense->notice_seconds};
        for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
            sink_float(sink, numbers[i]);
        }
        sink_number(sink, sense->channels, 4);
        sink_number(sink, sense->kind, 1);
        sink_number(sink, sense->blip, 1);
    }
}

static void sink_snapshot(number_sink *sink, const actor_snapshot *snapshot) {
    sink_number(sink, snapshot->id, 8);
    sink_number(sink, snapshot->value, 8);
    /* It may be a pointer, which differs between machines. */
    sink_number(sink, sink->writer->hashes ? 0 : snapshot->user, 8);
    sink_point(sink, snapshot->shape.eye);
    sink_float(sink, snapshot->shape.foot_y);
    sink_float(sink, snapshot->shape.radius);
    sink_float(sink, snapshot->shape.height);
    sink_float(sink, snapshot->memory_seconds);
    sink_number(sink, snapshot->shape.team, 1);
    sink_number(sink, snapshot->shape.any_part, 1);
    sink_number(sink, snapshot->shape.has_body, 1);
    sink_float(sink, snapshot->facing.x);
    sink_float(sink, snapshot->facing.z);
    sink_profile(sink, fogline_profile_at(sink->known, snapshot->profile));
}

/* Says whether item `index` belongs in a save, and writes it if there is a sink. */
typedef bool item_writer(number_sink *sink, const fogline_awareness *awareness, size_t index);

static bool sink_previous(number_sink *sink, const fogline_awareness *awareness, size_t index) {
    const previous_state *previous = &awareness->known.previous[index];
    if (sink) {
        sink_snapshot(sink, &previous->snapshot);
        sink_number(sink, previous->seen_by, 4);
        sink_float(sink, previous->reach);
    }
    if (sink && sink->in_match) {
        sink_number(sink, previous->teleport_count, 4);
    }
    return previous->snapshot.id != 0;
}

static bool sink_record(number_sink *sink, const fogline_awareness *awareness, size_t index) {
    const contact_record *record = &awareness->known.records[index];
    if (sink) {
        sink_snapshot(sink, &record->snapshot);
        sink_time(sink, record->time);
        sink_number(sink, record->team, 1);
        sink_number(sink, record->spot_in_sight, 1);
    }
    return record->knowledge == FOGLINE_KNOWLEDGE_REMEMBERED;
}

static bool sink_fading_record(number_sink *sink, const fogline_awareness *awareness,
                               size_t index) {
    sink_record(sink, awareness, index);
    if (sink) {
        sink_number(sink, awareness->known.records[index].knowledge, 1);
        sink_float(sink, awareness->known.records[index].fade);
    }
    return true;
}

static bool sink_hysteresis_pair(number_sink *sink, const fogline_awareness *awareness,
                                 size_t index) {
    const knowledge_store *known = &awareness->known;
    if (sink) {
        sink_number(sink,
                    known->previous[known->hysteresis_pairs[index] >> ID_SLOT_BITS].snapshot.id, 8);
        sink_number(sink, known->previous[id_slot(known->hysteresis_pairs[index])].snapshot.id, 8);
    }
    return true;
}

static bool sink_traits(number_sink *sink, const fogline_awareness *awareness, size_t index) {
    const actor_traits *traits = &awareness->known.traits[index];
    if (sink) {
        sink_number(sink, traits->id, 8);
        sink_number(sink, traits->value, 8);
        sink_float(sink, traits->memory_seconds);
        sink_number(sink, traits->any_part, 1);
    }
    return living_slot_of(awareness, traits->id) != NO_SLOT;
}

static bool sink_engagement(number_sink *sink, const fogline_awareness *awareness, size_t index) {
    const engagement *engaged = &awareness->known.engagements[index];
    if (sink) {
        sink_number(sink, engaged->id, 8);
        for (size_t kind = 0; kind < FOCUS_KINDS; kind++) {
            sink_number(sink, engaged->focus[kind].target, 8);
            sink_time(sink, engaged->focus[kind].time);
            sink_point(sink, engaged->focus[kind].position);
            sink_number(sink, engaged->focus[kind].reason, 1);
        }
        sink_number(sink, engaged->lock_filter.teams, 4);
        sink_float(sink, engaged->lock_filter.range);
        sink_number(sink, engaged->lock_filter.shared, 1);
        sink_number(sink, engaged->lock_filter.channels, 4);
        for (size_t i = 0; i < FOGLINE_MAX_ATTACKERS; i++) {
            sink_number(sink, engaged->attacks[i].attacker, 8);
            sink_time(sink, engaged->attacks[i].time);
        }
    }
    return living_slot_of(awareness, engaged->id) != NO_SLOT;
}

static bool sink_observation(number_sink *sink, const fogline_awareness *awareness, size_t index) {
    const observation *noted = &awareness->known.observations[index];
    if (sink) {
        sink_number(sink, noted->viewer, 8);
        sink_snapshot(sink, &noted->snapshot);
        sink_time(sink, noted->time);
        sink_point(sink, noted->suspected);
        sink_float(sink, noted->meter);
        const uint8_t bytes[] = {noted->now.kinds,         noted->now.blip_kinds,
                                 noted->now.instant_kinds, noted->now.instant_blip_kinds,
                                 noted->is_noticed,        noted->is_identified,
                                 noted->is_remembered,     noted->spot_was_in_sight};
        sink_number(sink, load_bytes(bytes), 8);
    }
    return living_slot_of(awareness, noted->viewer) != NO_SLOT;
}

static bool sink_blip(number_sink *sink, const fogline_awareness *awareness, size_t index) {
    const blip_record *blip = &awareness->known.blips[index];
    if (sink) {
        sink_number(sink, blip->id, 8);
        sink_point(sink, blip->position);
        sink_number(sink, blip->team, 1);
        for (size_t kind = 0; kind < FOGLINE_SENSE_KINDS; kind++) {
            sink_number(sink, blip->teams[kind], 4);
        }
    }
    return true;
}

static bool sink_report(number_sink *sink, const timed_report *report) {
    if (sink) {
        sink_number(sink, report->actor, 8);
        sink_time(sink, report->time);
        sink_time(sink, report->until);
        sink_point(sink, report->position);
        sink_number(sink, report->team, 1);
        sink_number(sink, report->kinds, 1);
    }
    return true;
}

static bool sink_noise(number_sink *sink, const fogline_awareness *awareness, size_t index) {
    return sink_report(sink, &awareness->known.noises[index]);
}

static bool sink_reveal(number_sink *sink, const fogline_awareness *awareness, size_t index) {
    return sink_report(sink, &awareness->known.reveals[index]);
}

static void sink_list(number_sink *sink, const fogline_awareness *awareness, size_t length,
                      item_writer *item) {
    size_t count = 0;
    for (size_t i = 0; i < length; i++) {
        count += item(NULL, awareness, i);
    }
    sink_number(sink, count, 4);
    for (size_t i = 0; i < length; i++) {
        if (item(NULL, awareness, i)) {
            item(sink, awareness, i);
        }
    }
}

static void sink_awareness(number_sink *sink, const fogline_awareness *awareness) {
    const knowledge_store *known = &awareness->known;
    sink->known = known;
    sink_time(sink, known->time);
    sink_list(sink, awareness, known->previous_capacity, sink_previous);
    sink_list(sink, awareness, known->record_count,
              sink->in_match ? sink_fading_record : sink_record);
    sink_list(sink, awareness, known->hysteresis_count, sink_hysteresis_pair);
    sink_list(sink, awareness, known->traits_capacity, sink_traits);
    sink_list(sink, awareness, known->engagement_capacity, sink_engagement);
    sink_list(sink, awareness, known->observation_count, sink_observation);
    sink_list(sink, awareness, known->blip_count, sink_blip);
    sink_list(sink, awareness, known->noise_count, sink_noise);
    sink_list(sink, awareness, known->reveal_count, sink_reveal);
}

static void write_awareness(save_writer *writer, const void *awareness) {
    sink_awareness(&(number_sink){.writer = writer}, awareness);
}

void fogline_write_match_knowledge(save_writer *writer, const fogline_awareness *awareness) {
    sink_awareness(&(number_sink){.writer = writer, .in_match = true}, awareness);
}

fogline_status fogline_awareness_save(const fogline_awareness *awareness, void *buffer,
                                      size_t capacity, size_t *size) {
    if (!awareness || !size) {
        return FOGLINE_ERROR_NULL;
    }
    return fogline_write_save(SAVE_OF_AWARENESS, AWARENESS_SAVE_VERSION, write_awareness, awareness,
                              buffer, capacity, size);
}

uint64_t fogline_awareness_hash(const fogline_awareness *awareness) {
    if (!awareness) {
        return 0;
    }
    save_writer hasher = {.hashes = true, .hash = HASH_START};
    write_awareness(&hasher, awareness);
    return hasher.hash;
}
