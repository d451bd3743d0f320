/* The points at which a wall should meet something, each with what lies nearest to it. The
 * narrowest place between two blockers is always at such a point of one of them. */
#ifndef FOGLINE_CHECK_JOINTS_H
#define FOGLINE_CHECK_JOINTS_H

#include "check/survey.h"

#define NEIGHBOURS_KEPT 3

/* A door's end looks for its wall this many times max_gap away. */
#define DOOR_REACH 4

typedef struct neighbour {
    spot nearest; /* on its centre line or outline */
    float width;  /* between the two surfaces; negative where they overlap */
    uint32_t blocker;
    bool is_prop; /* round or small, so that a corner near it is no failed joint */
} neighbour;

typedef struct joint {
    spot at;
    fogline_vec2 outward; /* the way that an end points, of any length */
    float radius;         /* of its wall */
    float slack;          /* a neighbour this near touches it */
    float along;          /* the length of its wall up to here */
    uint32_t blocker;
    bool is_end, is_door;
    uint8_t neighbour_count;
    neighbour neighbours[NEIGHBOURS_KEPT]; /* the nearest first, and one for each blocker */
} joint;

/* Free `*joints` whether or not this succeeds. */
fogline_status fogline_find_joints(const survey *survey, joint **joints, size_t *count);

#endif
