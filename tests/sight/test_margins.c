/* Homes in on the very edge of a shadow, where the kernels' floats must defer to the exact test. */
#include "support/random.h"
#include "support/worlds.h"

enum {
    OBSTACLES = 2000,
    EYES = 12,
    HALVINGS = 24
};

/* Naming the blocker takes the exact test alone. */
static bool is_exactly_clear(const fogline_world *world, const fogline_viewer *viewer,
                             fogline_vec3 target) {
    fogline_hit hit;
    assert_ok(fogline_sight_explain(world, viewer, target, NULL, &hit, sizeof hit));
    return hit.blocker.value == 0;
}

/* Within `reach` of a point, and as often very near as not. */
static fogline_vec3 point_near(rng *rng, fogline_vec2 at, float reach) {
    const fogline_vec2 way = random_direction(rng);
    const float share = random_between(rng, 0, 1);
    const float away = reach * share * share * share;
    return (fogline_vec3){at.x + way.x * away, 1, at.z + way.z * away};
}

/* Returns whether there was an edge between the two targets. */
static bool check_edge(const fogline_world *world, fogline_vec3 eye, fogline_vec3 ends[2]) {
    fogline_viewer viewer = viewer_from(eye);
    viewer.range = INFINITY;
    const bool first_is_clear = is_exactly_clear(world, &viewer, ends[0]);
    if (first_is_clear == is_exactly_clear(world, &viewer, ends[1])) {
        return false;
    }
    fogline_vec3 targets[HALVINGS];
    bool expected[HALVINGS];
    for (size_t i = 0; i < HALVINGS; i++) {
        targets[i] = (fogline_vec3){(ends[0].x + ends[1].x) / 2, 1, (ends[0].z + ends[1].z) / 2};
        expected[i] = is_exactly_clear(world, &viewer, targets[i]);
        ends[expected[i] != first_is_clear] = targets[i];
    }
    fogline_perception fan[HALVINGS];
    assert_ok(fogline_sight_perceive_many(world, &viewer, targets, HALVINGS, sizeof *targets, fan,
                                          sizeof *fan));
    for (size_t i = 0; i < HALVINGS; i++) {
        assert_int_equal(sees(world, targets[i], eye), expected[i]);
        assert_int_equal(fan[i].line_of_sight_clear, expected[i]);
    }
    return true;
}

/* Returns how many edges were found. */
static size_t check_obstacle(rng *rng, fogline_simd simd) {
    const float paddings[] = {0, 0.001F, 0.08F, 1};
    const float sizes[] = {0.01F, 3, 30, 3000};
    const float spread = random_chance(rng, 0.5F) ? 1 : 8000;
    const float padding = paddings[random_below(rng, 4)];
    fogline_world *world = world_with(simd, padding);

    const fogline_vec2 corner = random_point(rng, (fogline_rect){-spread, -spread, spread, spread});
    const fogline_vec3 other = point_near(rng, corner, sizes[random_below(rng, 4)]);
    const float radius = random_chance(rng, 0.5F) ? 0 : random_between(rng, 0, 1);
    if (random_chance(rng, 0.3F)) {
        assert_ok(fogline_world_add_cylinder(world, corner, radius, NULL, NULL));
    } else {
        const fogline_vec2 wall[] = {corner, {other.x, other.z}};
        assert_ok(fogline_world_add_wall(world, wall, 2, radius, NULL, NULL));
    }
    size_t edges = 0;
    for (int i = 0; i < EYES; i++) {
        const float reach = 2 * (radius + padding) + sizes[random_below(rng, 4)];
        const fogline_vec3 eye = point_near(rng, corner, reach);
        fogline_vec3 ends[2];
        ends[0] = point_near(rng, corner, reach);
        ends[1] = point_near(rng, corner, reach);
        edges += check_edge(world, eye, ends);
    }
    fogline_world_destroy(world);
    return edges;
}

TEST(lines_and_fans_are_exact_at_the_edge_of_a_shadow) {
    FOR_EACH_SIMD(simd) {
        rng rng = {(uint64_t)simd};
        size_t edges = 0;
        for (size_t i = 0; i < OBSTACLES; i++) {
            edges += check_obstacle(&rng, simd);
        }
        assert_true(edges > OBSTACLES);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lines_and_fans_are_exact_at_the_edge_of_a_shadow),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
