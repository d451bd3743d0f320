/* No line leaves a closed room, however well it is aimed at a joint. */
#include "support/random.h"
#include "support/worlds.h"

enum {
    MAX_CORNERS = 24,
    RAYS = 256
};

typedef struct room {
    fogline_vec2 centre;
    fogline_vec2 corners[MAX_CORNERS + 1];
    size_t count;
    float size; /* no corner is further from the centre, and none nearer than a third of it */
} room;

/* The corners lie on the lookup's own rays from the centre. */
static room random_room(rng *rng, float distance_from_origin, float size) {
    room result = {.count = 8 + random_below(rng, MAX_CORNERS - 7), .size = size};
    const fogline_vec2 direction = random_direction(rng);
    result.centre =
        (fogline_vec2){direction.x * distance_from_origin, direction.z * distance_from_origin};
    for (size_t i = 0; i < result.count; i++) {
        const fogline_vec3 ray = ray_direction((uint32_t)(i * RAYS / result.count), RAYS);
        const float reach = random_between(rng, size / 3, size);
        result.corners[i] =
            (fogline_vec2){result.centre.x + ray.x * reach, result.centre.z + ray.z * reach};
    }
    result.corners[result.count] = result.corners[0];
    return result;
}

typedef enum room_build {
    ONE_CHAIN,
    SEPARATE_WALLS,
    POLYGONS_THAT_SHARE_EDGES,
    BUILD_COUNT
} room_build;

static void build_room(fogline_world *world, const room *room, room_build build) {
    if (build == ONE_CHAIN) {
        assert_ok(fogline_world_add_wall(world, room->corners, room->count + 1, 0, NULL, NULL));
        return;
    }
    for (size_t i = 0; i < room->count; i++) {
        fogline_vec2 points[4] = {room->corners[i], room->corners[i + 1]};
        for (int k = 0; k < 2; k++) {
            points[3 - k] = (fogline_vec2){points[k].x + (points[k].x - room->centre.x) / 8,
                                           points[k].z + (points[k].z - room->centre.z) / 8};
        }
        assert_ok(build == SEPARATE_WALLS
                      ? fogline_world_add_wall(world, points, 2, 0, NULL, NULL)
                      : fogline_world_add_polygon(world, points, 4, NULL, NULL));
    }
}

static void check_tight(const fogline_world *world, const room *room, fogline_vec3 eye) {
    fogline_vec3 outside[MAX_CORNERS];
    for (size_t i = 0; i < room->count; i++) {
        const fogline_vec3 aim = {room->corners[i].x - eye.x, 0, room->corners[i].z - eye.z};
        const float stretch = 2.5F * room->size / hypotf(aim.x, aim.z);
        outside[i] = at_eye_height(eye.x + aim.x * stretch, eye.z + aim.z * stretch);
        assert_false(sees(world, eye, outside[i]));
        assert_true(cast_ray(world, eye, aim, INFINITY).distance <= 2.01F * room->size);
    }
    fogline_viewer viewer = viewer_from(eye);
    viewer.range = 3 * room->size;
    fogline_perception seen[MAX_CORNERS];
    assert_ok(fogline_sight_perceive_many(world, &viewer, outside, room->count, sizeof *outside,
                                          seen, sizeof *seen));
    for (size_t i = 0; i < room->count; i++) {
        assert_false(seen[i].line_of_sight_clear);
    }
    float distances[RAYS];
    cast_lookup(world, &viewer, RAYS, distances);
    for (size_t i = 0; i < RAYS; i++) {
        assert_true(distances[i] <= 2.01F * room->size);
    }
}

static void check_rooms(float distance_from_origin, float size) {
    rng rng = {7};
    for (int i = 0; i < 60; i++) {
        const room room = random_room(&rng, distance_from_origin, size);
        FOR_EACH_SIMD(simd) {
            fogline_world *world = world_with(simd, i % 2 ? 0.08F : 0);
            build_room(world, &room, (room_build)(i % BUILD_COUNT));
            const fogline_vec3 centre = at_eye_height(room.centre.x, room.centre.z);
            const fogline_vec2 toward = room.corners[random_below(&rng, (uint32_t)room.count)];
            const float shares[] = {0, random_between(&rng, 0, 0.9F), 0.995F};
            for (size_t k = 0; k < 3; k++) {
                check_tight(world, &room,
                            at_eye_height(centre.x + (toward.x - centre.x) * shares[k],
                                          centre.z + (toward.z - centre.z) * shares[k]));
            }
            assert_true(sees(world, centre, at_eye_height(centre.x + size / 5, centre.z)));
            fogline_world_destroy(world);
        }
    }
}

TEST(rooms_near_the_origin_are_tight) {
    check_rooms(0, 10);
    check_rooms(40, 10);
}

TEST(rooms_far_from_the_origin_are_tight) {
    check_rooms(8000, 10);
}

TEST(huge_rooms_are_tight) {
    check_rooms(100, 3000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rooms_near_the_origin_are_tight),
        cmocka_unit_test(rooms_far_from_the_origin_are_tight),
        cmocka_unit_test(huge_rooms_are_tight),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
