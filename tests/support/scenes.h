/* The random scenes of the benchmarks and tests: one obstacle per 25 square units. */
#ifndef SUPPORT_SCENES_H
#define SUPPORT_SCENES_H

#include "fogline/world.h"
#include "support/random.h"

typedef enum scene_kind {
    SCENE_WALLS,     /* thin, 1 to 4 long, evenly spread */
    SCENE_CYLINDERS, /* 0.3 to 1.2 in radius, evenly spread */
    SCENE_CLUSTERED  /* both, nine in ten of them in towns that are 20 times as dense */
} scene_kind;

/* A wall from a to b, or a cylinder where they are equal. */
typedef struct scene_obstacle {
    fogline_vec2 a, b;
    float radius;
} scene_obstacle;

#define SCENE_HEIGHT 3.0F /* every obstacle spans from 0 to this */

typedef struct scene {
    fogline_rect area;
    size_t count;
    scene_obstacle *obstacles;
} scene;

/* These abort when memory is short. */
scene scene_create(scene_kind kind, size_t count, uint64_t seed);

void scene_destroy(scene *scene);

/* `ids`, which may be NULL, gets one for each obstacle. */
void scene_add_to_world(const scene *scene, fogline_world *world, fogline_blocker_id *ids);

#endif
