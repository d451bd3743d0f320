/* An overlay on an empty world, with one viewer at the origin. */
#ifndef OVERLAY_FIXTURE_H
#define OVERLAY_FIXTURE_H

#include "support/heap.h"
#include "support/test.h"

#define WHOLE_FOG 0.38
#define WALL_SHADE (0.38 * 0.32)

typedef struct fixture {
    heap heap;
    fogline_world *world;
    fogline_overlay *overlay;
    fogline_overlay_frame frame;
    fogline_viewer party[FOGLINE_MAX_OVERLAY_VIEWERS];
    size_t party_size;
} fixture;

/* `options` may be NULL. */
void fixture_open(fixture *fixture, const fogline_lookup_options *options);

/* Also checks that nothing leaked. */
void fixture_close(fixture *fixture);

/* Returns whether the pixels were rewritten. */
bool fixture_update(fixture *fixture);

fogline_status fixture_try_update(fixture *fixture);

fogline_overlay_info fixture_info(const fixture *fixture);

float fixture_opacity(const fixture *fixture, float x, float z);

/* A long thin wall across the X axis, from the ground up to `height`. */
fogline_blocker_id fixture_add_wall(fixture *fixture, float x, float height);

/* Seeded pillars within 20 units of the origin, and none within 2 along X. */
void fixture_add_pillars(fixture *fixture, uint64_t seed);

#endif
