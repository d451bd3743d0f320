/* Many lines from one eye, among so many obstacles that only the nearest are gathered. */
#include "support/scenes.h"
#include "support/worlds.h"

enum {
    MOST_TARGETS = 70
};

/* Returns how many of the lines were clear. */
static size_t compare_fan(const fogline_world *world, rng *rng, fogline_vec2 eye) {
    fogline_viewer viewer;
    fogline_viewer_init(&viewer, sizeof viewer);
    viewer.position = (fogline_vec3){eye.x, 0, eye.z};
    const size_t count = 1 + random_below(rng, MOST_TARGETS);
    const float longest = random_between(rng, 1, 30);
    const float highest = random_chance(rng, 0.3F) ? 2 * SCENE_HEIGHT : SCENE_HEIGHT;
    fogline_vec3 targets[MOST_TARGETS];
    for (size_t i = 0; i < count; i++) {
        const fogline_vec2 way = random_direction(rng);
        const float length = random_between(rng, 0, longest);
        targets[i] = (fogline_vec3){eye.x + way.x * length, random_between(rng, 0, highest),
                                    eye.z + way.z * length};
    }
    fogline_perception together[MOST_TARGETS];
    assert_ok(fogline_sight_perceive_many(world, &viewer, targets, count, sizeof *targets, together,
                                          sizeof *together));
    size_t clear = 0;
    for (size_t i = 0; i < count; i++) {
        fogline_perception alone;
        assert_ok(fogline_sight_perceive(world, &viewer, targets[i], &alone, sizeof alone));
        assert_int_equal(together[i].line_of_sight_clear, alone.line_of_sight_clear);
        clear += alone.line_of_sight_clear;
    }
    return clear;
}

TEST(a_fan_in_a_town_agrees_with_single_lines) {
    scene towns = scene_create(SCENE_CLUSTERED, 2000, 1);
    FOR_EACH_SIMD(simd) {
        fogline_world *world = world_with(simd, 0.08F);
        scene_add_to_world(&towns, world, NULL);
        rng rng = {2};
        size_t clear = 0;
        for (size_t i = 0; i < towns.count; i++) {
            const fogline_vec2 at = towns.obstacles[i].a;
            clear += compare_fan(
                world, &rng,
                random_point(&rng, (fogline_rect){at.x - 8, at.z - 8, at.x + 8, at.z + 8}));
        }
        assert_true(clear > 5000);
        fogline_world_destroy(world);
    }
    scene_destroy(&towns);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fan_in_a_town_agrees_with_single_lines),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
