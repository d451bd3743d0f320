/* Who saw whom at the last update. It is only a cache: fogline_awareness has all that must last.
 *
 * A pair belongs to the one of the two with the greater reach, or else the lower team. That one
 * finds the other within its own reach, and one line serves both. */
#ifndef FOGLINE_AWARENESS_SURVEY_H
#define FOGLINE_AWARENESS_SURVEY_H

#include "awareness/crowd.h"

/* A sighting is the other's place, shifted over these. */
enum {
    OWNER_SEES = 1,
    OTHER_SEES = 2,
    SIGHTING_SHIFT = 2
};

enum {
    MAX_SURVEY_PARTS = 128
};

/* One task's share: `part_places` owners, and room for `part_room` sightings. */
typedef struct survey_part {
    size_t count; /* goes on past the room */
    size_t pairs_tested;
} survey_part;

typedef struct survey_entry {
    uint32_t first, count; /* its sightings within its part, in rising order */
    uint32_t seen_by;      /* the teams whose own actors see it */
} survey_entry;

typedef struct survey {
    /* What it was taken of. */
    bool valid;
    uint64_t actor_revision, blocker_revision;
    double odometer; /* for drift_since */
    uint32_t allies[FOGLINE_MAX_TEAMS];
    uint32_t watched[FOGLINE_MAX_TEAMS]; /* the teams that each team's actors looked for */

    crowd crowd;
    survey_entry *entries; /* by place */
    uint32_t *sightings;
    size_t entry_capacity, sighting_capacity;
    uint32_t part_count, part_places;
    size_t part_room;
    survey_part parts[MAX_SURVEY_PARTS];
    size_t sighting_count; /* a pair that see each other is two */
    size_t pairs_tested;
} survey;

/* Sets `taken` to whether anything had changed. On failure the survey is not valid. */
fogline_status fogline_survey_refresh(fogline_awareness *awareness, bool *taken);

void fogline_survey_free(survey *survey, const fogline_allocator *allocator);

static inline const uint32_t *sightings_of(const survey *survey, uint32_t place) {
    return survey->sightings + place / survey->part_places * survey->part_room +
           survey->entries[place].first;
}

static inline bool is_watching(const survey *survey, uint32_t viewer_team, uint32_t target_team) {
    return survey->watched[viewer_team] >> target_team & 1;
}

/* For two places, where the viewer was watching for the target. */
bool fogline_survey_saw(const survey *survey, uint32_t viewer, uint32_t target);

#endif
