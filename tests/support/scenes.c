#include "support/scenes.h"

#include <math.h>
#include <stdlib.h>

#define AREA_PER_OBSTACLE 25.0F

enum {
    TOWN_OBSTACLES = 450
};

static scene_obstacle random_obstacle(rng *rng, fogline_vec2 at, bool is_wall) {
    if (!is_wall) {
        return (scene_obstacle){at, at, random_between(rng, 0.3F, 1.2F)};
    }
    const fogline_vec2 direction = random_direction(rng);
    const float half = random_between(rng, 0.5F, 2);
    return (scene_obstacle){{at.x - direction.x * half, at.z - direction.z * half},
                            {at.x + direction.x * half, at.z + direction.z * half},
                            FOGLINE_MIN_RADIUS};
}

scene scene_create(scene_kind kind, size_t count, uint64_t seed) {
    const float half = sqrtf((float)count * AREA_PER_OBSTACLE) / 2;
    const float town_half = sqrtf(TOWN_OBSTACLES * AREA_PER_OBSTACLE / 20) / 2;
    const scene result = {{-half, -half, half, half}, count, calloc(count, sizeof(scene_obstacle))};
    if (!result.obstacles) {
        abort();
    }
    rng rng = {seed};
    fogline_rect place = result.area;
    for (size_t i = 0; i < count; i++) {
        if (kind == SCENE_CLUSTERED && i >= count / 10 && (i - count / 10) % TOWN_OBSTACLES == 0) {
            const fogline_vec2 town = random_point(&rng, result.area);
            place = (fogline_rect){town.x - town_half, town.z - town_half, town.x + town_half,
                                   town.z + town_half};
        }
        const bool is_wall = kind == SCENE_WALLS || (kind == SCENE_CLUSTERED && i % 2 == 0);
        result.obstacles[i] = random_obstacle(&rng, random_point(&rng, place), is_wall);
    }
    return result;
}

void scene_destroy(scene *scene) {
    free(scene->obstacles);
    scene->obstacles = NULL;
}

void scene_add_to_world(const scene *scene, fogline_world *world, fogline_blocker_id *ids) {
    fogline_blocker_options options;
    fogline_blocker_options_init(&options, sizeof options);
    options.min_y = 0;
    options.max_y = SCENE_HEIGHT;
    for (size_t i = 0; i < scene->count; i++) {
        const scene_obstacle *obstacle = &scene->obstacles[i];
        const fogline_vec2 ends[] = {obstacle->a, obstacle->b};
        fogline_blocker_id *id = ids ? &ids[i] : NULL;
        const fogline_status status =
            ends[0].x == ends[1].x && ends[0].z == ends[1].z
                ? fogline_world_add_cylinder(world, ends[0], obstacle->radius, &options, id)
                : fogline_world_add_wall(world, ends, 2, obstacle->radius, &options, id);
        if (status != FOGLINE_OK) {
            abort();
        }
    }
}
