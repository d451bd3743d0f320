#include "awareness/survey.h"

#include "awareness/sample.h"
#include "base/tasks.h"
#include "sight/line.h"

enum {
    LEAST_PART_PLACES = 64,
    PARTS_PER_WORKER = 8, /* the owners of pairs are unevenly spread */
    FIRST_ROOM_PER_PLACE = 8
};

/* One owner's search for its pairs. */
typedef struct owner_scan {
    const fogline_awareness *awareness;
    const subject *owner;
    survey_part tally;
    uint32_t *sightings; /* of its part */
    uint32_t waiting_count;
    uint32_t waiting[FAN_SIZE]; /* the places of those that are near enough to matter */
} owner_scan;

static inline bool faces_within_range(const fogline_awareness *awareness, const subject *viewer,
                                      const subject *target, float distance) {
    const fogline_vec3 *from = &viewer->figure.eye;
    const fogline_vec3 *to = &target->figure.eye;
    bool within = distance <= viewer->range;
    if (viewer->reach > viewer->range && !within) {
        within = distance <= viewer->reach && fogline_is_held(awareness, viewer, target);
    }
    return cone_holds(&viewer->cone, to->x - from->x, to->z - from->z, distance) && within;
}

/* Whether the line between the eyes, by the owner's own filter, decides both ways. */
static inline bool shares_one_line(const subject *owner, const subject *other) {
    return !owner->figure.any_part && !other->figure.any_part && other->body == NO_SLOT &&
           owner->channels == other->channels;
}

static uint32_t look_both_ways(const fogline_awareness *awareness, const subject *owner,
                               const subject *other) {
    const bool owner_sees = is_watching(&awareness->survey, owner, other) &&
                            fogline_look(awareness, owner, other) == FOGLINE_REASON_NONE;
    const bool other_sees = is_watching(&awareness->survey, other, owner) &&
                            fogline_look(awareness, other, owner) == FOGLINE_REASON_NONE;
    return (owner_sees ? OWNER_SEES : 0U) | (other_sees ? OTHER_SEES : 0U);
}

/* Who would see whom if the line were clear. */
static inline uint32_t face_both_ways(const fogline_awareness *awareness, const subject *owner,
                                      const subject *other) {
    const float distance = distance_between(owner, other);
    const uint32_t owner_faces = is_watching(&awareness->survey, owner, other) &&
                                 faces_within_range(awareness, owner, other, distance);
    const uint32_t other_faces = is_watching(&awareness->survey, other, owner) &&
                                 faces_within_range(awareness, other, owner, distance);
    return owner_faces * OWNER_SEES | other_faces * OTHER_SEES;
}

static void settle_waiting(owner_scan *scan) {
    const fogline_awareness *awareness = scan->awareness;
    const subject *owner = scan->owner;
    fan lines;
    uint32_t sightings[FAN_SIZE];
    uint32_t count = 0;
    uint64_t settled = 0; /* those that do not wait for their line in the fan */
    for (uint32_t i = 0; i < scan->waiting_count; i++) {
        const subject *other = &awareness->survey.crowd.subjects[scan->waiting[i]];
        if (!owns_pair(owner, other)) {
            continue;
        }
        uint32_t ways = 0;
        fogline_vec3 end = other->figure.eye;
        if (shares_one_line(owner, other)) {
            ways = face_both_ways(awareness, owner, other);
        } else {
            ways = look_both_ways(awareness, owner, other);
            scan->tally.pairs_tested += ways == 0;
            settled |= (uint64_t)(ways != 0) << count;
            end = owner->figure.eye;
        }
        lines.x[count] = end.x;
        lines.y[count] = end.y;
        lines.z[count] = end.z;
        sightings[count] = other->place << SIGHTING_SHIFT | ways;
        count += ways != 0;
    }
    scan->waiting_count = 0;
    if (count == 0) {
        return;
    }
    lines.count = count;
    scan->tally.pairs_tested += count;
    const line_filter filter = {owner->channels, {owner->body, NO_SLOT}};
    uint64_t seen = settled;
    if (settled != low_bits((int)count)) {
        seen |= fogline_fan_is_clear(awareness->world, &filter, owner->figure.eye, &lines);
    }
    for (; seen != 0; seen &= seen - 1) {
        if (scan->tally.count < awareness->survey.part_room) {
            scan->sightings[scan->tally.count] = sightings[lowest_bit(seen)];
        }
        scan->tally.count++;
    }
}

static void scan_group(owner_scan *scan, uint32_t group_index) {
    const crowd *crowd = &scan->awareness->survey.crowd;
    const subject *owner = scan->owner;
    const fogline_vec2 centre = on_ground(owner->figure.eye);
    const float bulk = max_float(bulk_of(&owner->figure), crowd->groups[group_index].most_bulk);
    const float radius = with_slack(owner->reach + bulk);
    crowd_search search = search_crowd(crowd, group_index, centre, radius);
    uint32_t place = 0;
    uint32_t end = 0;
    while (next_crowd_run(&search, &place, &end)) {
        uint32_t count = scan->waiting_count;
        for (; place < end; place++) {
            const float dx = crowd->centres[place].x - centre.x;
            const float dz = crowd->centres[place].z - centre.z;
            scan->waiting[count] = place;
            count += dx * dx + dz * dz <= radius * radius;
            if (count == FAN_SIZE) {
                scan->waiting_count = count;
                settle_waiting(scan);
                count = 0;
            }
        }
        scan->waiting_count = count;
    }
}

static bool may_own_pairs_in(const survey *survey, const subject *owner, uint32_t group_index) {
    const uint32_t team = group_index / 2;
    const float least_reach = survey->crowd.groups[group_index].least_reach;
    const bool either_watches = (survey->watched[owner->figure.team] & team_bit(team)) != 0 ||
                                (survey->watched[team] & team_bit(owner->figure.team)) != 0;
    return either_watches && (owner->reach > least_reach ||
                              (owner->reach == least_reach && owner->figure.team < team));
}

static void survey_one_part(void *data, uint32_t index) {
    fogline_awareness *awareness = data;
    survey *survey = &awareness->survey;
    owner_scan scan = {.awareness = awareness,
                       .sightings = survey->sightings + index * survey->part_room};
    const uint32_t first = index * survey->part_places;
    for (uint32_t place = first;
         place < first + survey->part_places && place < survey->crowd.count &&
         scan.tally.count <= FOGLINE_MAX_SIGHTINGS;
         place++) {
        const size_t before = scan.tally.count;
        scan.owner = &survey->crowd.subjects[place];
        for (uint64_t left = survey->crowd.groups_in_use; left != 0; left &= left - 1) {
            if (may_own_pairs_in(survey, scan.owner, (uint32_t)lowest_bit(left))) {
                scan_group(&scan, (uint32_t)lowest_bit(left));
            }
        }
        settle_waiting(&scan);
        survey->entries[place] =
            (survey_entry){(uint32_t)before, (uint32_t)(scan.tally.count - before), 0};
    }
    survey->parts[index] = scan.tally;
}

static void divide_into_parts(survey *survey, const fogline_tasks *tasks) {
    const size_t workers = count_workers(tasks);
    uint32_t parts = MAX_SURVEY_PARTS;
    if (workers < MAX_SURVEY_PARTS / PARTS_PER_WORKER) {
        parts = workers == 1 ? 1 : (uint32_t)workers * PARTS_PER_WORKER;
    }
    const uint32_t count = survey->crowd.count;
    survey->part_places = (uint32_t)max_int((int32_t)(count / parts + 1), LEAST_PART_PLACES);
    survey->part_count = count / survey->part_places + 1;
}

/* Tasks cannot allocate, so a part that runs out of room counts on, and all run again. */
static fogline_status find_sightings(fogline_awareness *awareness) {
    survey *survey = &awareness->survey;
    const fogline_world *world = awareness->world;
    divide_into_parts(survey, &world->tasks);
    uint64_t room = (uint64_t)FIRST_ROOM_PER_PLACE * survey->part_places;
    for (;;) {
        if (room * survey->part_count > UINT32_MAX) {
            return FOGLINE_ERROR_OUT_OF_MEMORY;
        }
        RESERVE(&world->allocator, survey->sightings, survey->sighting_capacity,
                (size_t)room * survey->part_count);
        survey->part_room = survey->sighting_capacity / survey->part_count;
        run_tasks(&world->tasks, survey_one_part, awareness, survey->part_count);

        uint64_t total = 0;
        size_t most = 0;
        for (uint32_t i = 0; i < survey->part_count; i++) {
            total += survey->parts[i].count;
            most = survey->parts[i].count > most ? survey->parts[i].count : most;
        }
        if (total > FOGLINE_MAX_SIGHTINGS) {
            return FOGLINE_ERROR_LIMIT;
        }
        if (most <= survey->part_room) {
            return FOGLINE_OK;
        }
        room = 2 * (uint64_t)most;
    }
}

static void tally_sightings(survey *survey) {
    const subject *subjects = survey->crowd.subjects;
    size_t count = 0;
    for (uint32_t place = 0; place < survey->crowd.count; place++) {
        const uint32_t own_count = survey->entries[place].count;
        const uint32_t *sightings = sightings_of(survey, place);
        const uint32_t team = subjects[place].figure.team;
        uint32_t seen_by = 0;
        for (uint32_t i = 0; i < own_count; i++) {
            const uint32_t other = sightings[i] >> SIGHTING_SHIFT;
            const uint32_t owner_sees = sightings[i] / OWNER_SEES & 1;
            const uint32_t other_sees = sightings[i] / OTHER_SEES & 1;
            survey->entries[other].seen_by |= owner_sees << team;
            seen_by |= other_sees << subjects[other].figure.team;
            count += owner_sees + other_sees;
        }
        survey->entries[place].seen_by |= seen_by;
    }
    survey->sighting_count = count;
    survey->pairs_tested = 0;
    for (uint32_t i = 0; i < survey->part_count; i++) {
        survey->pairs_tested += survey->parts[i].pairs_tested;
    }
}

/* A team looks for its own foes, and for those of every team that it lends its eyes to. */
static void find_watched(const fogline_awareness *awareness, uint32_t *watched) {
    const uint32_t *allies = awareness->world->actors.allies;
    memset(watched, 0, FOGLINE_MAX_TEAMS * sizeof *watched);
    for (uint32_t team = 0; team < FOGLINE_MAX_TEAMS; team++) {
        for (uint32_t left = eyes_of(awareness, team); left != 0; left &= left - 1) {
            watched[lowest_bit(left)] |= ~allies[team];
        }
    }
}

fogline_status fogline_survey_refresh(fogline_awareness *awareness, bool *taken) {
    survey *survey = &awareness->survey;
    const fogline_world *world = awareness->world;
    const uint32_t *allies = world->actors.allies;
    *taken =
        !survey_is_current(awareness) || memcmp(allies, survey->allies, sizeof survey->allies) != 0;
    if (!*taken) {
        return FOGLINE_OK;
    }
    survey->valid = false;
    memcpy(survey->allies, allies, sizeof survey->allies);
    find_watched(awareness, survey->watched);
    RESERVE(&world->allocator, survey->entries, survey->entry_capacity, world->actors.alive_count);
    TRY(fogline_crowd_build(&survey->crowd, awareness));
    TRY(find_sightings(awareness));
    tally_sightings(survey);
    survey->actor_revision = world->actors.revision;
    survey->blocker_revision = world->changes.revision;
    survey->valid = true;
    return FOGLINE_OK;
}

bool fogline_survey_saw(const survey *survey, const subject *viewer, const subject *target) {
    const bool viewer_owns = owns_pair(viewer, target);
    const uint32_t owner = viewer_owns ? viewer->place : target->place;
    const uint32_t other = viewer_owns ? target->place : viewer->place;
    const uint32_t *sightings = sightings_of(survey, owner);
    uint32_t count = survey->entries[owner].count;
    for (; count > 1; count -= count / 2) {
        sightings += sightings[count / 2] >> SIGHTING_SHIFT <= other ? count / 2 : 0;
    }
    return count == 1 && *sightings >> SIGHTING_SHIFT == other &&
           (*sightings & (viewer_owns ? OWNER_SEES : OTHER_SEES)) != 0;
}

void fogline_survey_free(survey *survey, const fogline_allocator *allocator) {
    fogline_crowd_free(&survey->crowd, allocator);
    RELEASE(allocator, survey->entries, survey->entry_capacity);
    RELEASE(allocator, survey->sightings, survey->sighting_capacity);
}
