/* Part of libfogline-level: finds the mistakes in a level that let sight leak, or leave nothing to
 * see. It looks at the level at eye height above the ground, on all channels. If every
 * blocker begins above that and the level states no ground, gaps are sought above the lowest. */
#ifndef FOGLINE_CHECK_H
#define FOGLINE_CHECK_H

#include "fogline/base.h"
#include "fogline/level.h"

/* How many edges may lie within `max_gap` of a point of a wall, on average over a large level. */
#define FOGLINE_MAX_CHECK_CROWDING 1024

#ifdef __cplusplus
extern "C" {
#endif

typedef struct fogline_check fogline_check;

typedef struct fogline_check_options {
    uint32_t size;
    /* An opening this wide at the end of a wall is taken to be meant, and so is one half as wide at
     * a corner. Above 0. Default 0.5. */
    FOGLINE_LENGTH float max_gap;
    /* The height above the ground at which gaps matter. Default 1.18. */
    FOGLINE_LENGTH float eye_height;
} fogline_check_options;

FOGLINE_API void fogline_check_options_init(fogline_check_options *options, size_t size);

/* Checks the level and keeps what it finds. The level is not needed afterwards. Memory comes from
 * malloc. A level that is too crowded for `max_gap` is FOGLINE_ERROR_LIMIT. */
FOGLINE_API fogline_status fogline_check_create(
    const fogline_level *level, FOGLINE_OPTIONAL const fogline_check_options *options,
    FOGLINE_NEW fogline_check **check);

/* NULL is allowed. */
FOGLINE_API void fogline_check_destroy(fogline_check *check);

typedef struct fogline_check_info {
    size_t problem_count;
    /* Gaps that the padding shuts, and that are narrower than a quarter of it. Only an eye pressed
     * against one can see through it, so they are not problems. Without padding there are none. */
    size_t hairline_count;
} fogline_check_info;

FOGLINE_API fogline_status fogline_check_get_info(const fogline_check *check,
                                                  FOGLINE_OUT fogline_check_info *info,
                                                  size_t info_size);

/* Gaps are sought with every door shut, and only within the level's bounds. An opening that an
 * inactive wall spans, as a window, is meant. Only solid and one-way blockers have gaps. Later
 * releases may add values. */
typedef enum fogline_problem_kind {
    FOGLINE_PROBLEM_NO_WALLS = 1,  /* no door, terrain, opaque tile or active obstacle */
    FOGLINE_PROBLEM_ALL_WALLS = 2, /* the start, the actors and all cells' centres are in walls */
    FOGLINE_PROBLEM_START_IN_WALL = 3, /* an eye at the start is inside `blocker` */
    FOGLINE_PROBLEM_ACTOR_IN_WALL = 4, /* the eye of the active `actor` is inside `blocker` */
    FOGLINE_PROBLEM_GAP = 5,           /* sight slips between `blocker` and `other` */
    FOGLINE_PROBLEM_DOOR_GAP = 6,      /* sight slips between the door `blocker` and `other` */
    FOGLINE_PROBLEM_LOOSE_DOOR = 7,    /* an end of the door `blocker` is near no wall */
    FOGLINE_PROBLEM_BURIED = 8         /* all of `blocker` lies under the terrain */
} fogline_problem_kind;

/* Such as "door-gap". Static, never NULL. */
FOGLINE_API const char *fogline_problem_kind_name(fogline_problem_kind kind);

typedef struct fogline_problem {
    /* The level's indices, or FOGLINE_NO_INDEX. A wall or polygon that misses itself is both
     * blockers. */
    size_t blocker, other, actor;
    fogline_problem_kind kind;
    fogline_vec2 at;
    /* The rest is for the two kinds of gap, and otherwise zeros. */
    FOGLINE_LENGTH float width;
    fogline_vec3 from, to; /* a line through it that is clear without padding */
    bool padded_shut;      /* whether the padding stops all but an eye close to it */
} fogline_problem;

/* In the order of their kinds, and the widest gaps first. An index past the last is
 * FOGLINE_ERROR_ARGUMENT. */
FOGLINE_API fogline_status fogline_check_get_problem(const fogline_check *check, size_t index,
                                                     FOGLINE_OUT fogline_problem *problem,
                                                     size_t problem_size);

/* A problem in words, such as "gate misses wall#3 by 0.2", where a blocker or actor without a name
 * goes by its kind and index. Valid until the check is destroyed. Past the last it is empty. */
FOGLINE_API const char *fogline_check_describe(const fogline_check *check, size_t index);

#ifdef __cplusplus
}
#endif

#endif
