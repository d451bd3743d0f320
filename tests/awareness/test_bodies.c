/* Being seen by any part of a body. */
#include "stage.h"
#include "support/random.h"

static fogline_actor_id add_body(stage *s, float x, float z, float radius) {
    role part = role_at(ENEMIES, x, z, 0);
    part.options.radius = radius;
    return cast(s, part);
}

static void expect_only_a_part_in_sight(stage *s, fogline_actor_id eye, fogline_actor_id body) {
    tick(s);
    assert_false(sees(s, eye, body));
    set_traits(s, body, 0, true);
    assert_true(sees(s, eye, body));
    tick(s);
    expect_event(s, PLAYERS, FOGLINE_EVENT_SPOTTED, FOGLINE_REASON_NONE, body);
}

static fogline_blocker_id add_screen(stage *s, float min_y, float max_y) {
    fogline_blocker_options options;
    fogline_blocker_options_init(&options, sizeof options);
    options.min_y = min_y;
    options.max_y = max_y;
    const fogline_blocker_id wall = add_wall(s, 2, -5, 2, 5);
    assert_ok(fogline_world_set_blocker_options(s->world, wall, &options));
    return wall;
}

TEST(a_large_target_is_hidden_by_its_centre_and_seen_through_a_gap) {
    stage *s = open_stage(NULL);
    add_wall(s, 2, -5, 2, 0.1F);
    add_wall(s, 2, 0.5F, 2, 5);
    const fogline_actor_id eye = add_actor(s, PLAYERS, 0, 0, 14);
    const fogline_actor_id body = add_body(s, 6, 0, 2);
    expect_only_a_part_in_sight(s, eye, body);
    add_wall(s, 2, 0, 2, 1);
    assert_false(sees(s, eye, body));
    close_stage(s);
}

TEST(a_gap_of_a_hundredth_is_found_wherever_it_is) {
    for (int i = 1; i <= 60; i++) {
        stage *s = open_stage(NULL);
        assert_ok(fogline_world_set_padding(s->world, 0));
        add_wall(s, 2, -5, 2, (float)i * 0.011F);
        add_wall(s, 2, (float)i * 0.011F + 0.01F, 2, 5);
        const fogline_actor_id eye = add_actor(s, PLAYERS, 0, 0, 14);
        expect_only_a_part_in_sight(s, eye, add_body(s, 6, 0, 2));
        close_stage(s);
    }
}

TEST(a_head_shows_over_a_wall_and_a_knee_through_a_slit) {
    for (int slit = 0; slit <= 1; slit++) {
        stage *s = open_stage(NULL);
        add_screen(s, 0, slit ? 0.8F : 1.2F);
        if (slit) {
            add_screen(s, 1, 5);
        }
        const fogline_actor_id eye = add_actor(s, PLAYERS, 0, 0, 14);
        const fogline_actor_id body = add_body(s, 6, 0, 0);
        expect_only_a_part_in_sight(s, eye, body);
        add_screen(s, 0.5F, 1.5F);
        assert_false(sees(s, eye, body));
        close_stage(s);
    }
}

TEST(the_rim_of_a_body_enters_the_range_and_the_cone) {
    for (int cone = 0; cone <= 1; cone++) {
        stage *s = open_stage(NULL);
        role guard = role_at(PLAYERS, 0, 0, cone ? 14 : 5);
        guard.viewer.cone_degrees = cone ? 10 : 360;
        const fogline_actor_id eye = cast(s, guard);
        const fogline_actor_id body = add_body(s, 6, 2, 2);
        expect_only_a_part_in_sight(s, eye, body);
        move_to(s, body, 7, 3);
        tick(s);
        expect_event(s, PLAYERS, FOGLINE_EVENT_LOST,
                     cone ? FOGLINE_REASON_CONE : FOGLINE_REASON_RANGE, body);
        close_stage(s);
    }
}

static void scatter_blockers(stage *s, rng *rng) {
    const fogline_rect area = {-6, -6, 6, 6};
    for (int i = 0; i < 14; i++) {
        fogline_blocker_options options;
        fogline_blocker_options_init(&options, sizeof options);
        options.max_y = random_chance(rng, 0.3F) ? random_between(rng, 0.5F, 2) : 9;
        const fogline_vec2 a = random_point(rng, area);
        const fogline_vec2 along = random_direction(rng);
        const fogline_vec2 points[] = {
            a, {a.x + 3 * along.x, a.z + 3 * along.z}, {a.x + along.z, a.z - along.x}};
        if (i % 3 == 0) {
            assert_ok(fogline_world_add_cylinder(s->world, a, 0.6F, &options, NULL));
        } else if (i % 3 == 1) {
            assert_ok(fogline_world_add_wall(s->world, points, 2, 0.05F, &options, NULL));
        } else {
            assert_ok(fogline_world_add_polygon(s->world, points, 3, &options, NULL));
        }
    }
    fogline_layout layout;
    fogline_layout_init(&layout, sizeof layout);
    layout.kind = random_chance(rng, 0.5F) ? FOGLINE_LAYOUT_HEXAGONAL : FOGLINE_LAYOUT_ORTHOGONAL;
    layout.cells = (fogline_cell_rect){-6, -6, 12, 12};
    uint8_t opaque[144];
    for (size_t i = 0; i < sizeof opaque; i++) {
        opaque[i] = random_chance(rng, 0.08F);
    }
    assert_ok(fogline_world_add_tiles(s->world, &layout, opaque, NULL, NULL));
}

/* How many of a dense ring of points at the body's top are visible. Nothing here overhangs. */
static int count_visible_points(const stage *s, const fogline_viewer *viewer, fogline_vec2 centre,
                                float radius, int count) {
    int visible = 0;
    for (int i = 0; i < count; i++) {
        const float angle = 6.2831853F * (float)i / (float)count;
        const fogline_vec3 point = {centre.x + radius * cosf(angle), 1.8F,
                                    centre.z + radius * sinf(angle)};
        fogline_perception seen;
        assert_ok(fogline_sight_perceive(s->world, viewer, point, &seen, sizeof seen));
        visible += seen.visible;
    }
    return visible;
}

TEST(any_part_agrees_with_a_dense_ring_of_points) {
    rng rng = {11};
    int seen_in_part = 0;
    for (int round = 0; round < 1500; round++) {
        stage *s = open_stage(NULL);
        assert_ok(fogline_world_set_padding(s->world, 0));
        scatter_blockers(s, &rng);
        role guard = role_at(PLAYERS, 0.3F, 0.2F, random_between(&rng, 3, 9));
        guard.viewer.facing = random_direction(&rng);
        guard.viewer.cone_degrees = random_between(&rng, 90, 500);
        const fogline_vec2 direction = random_direction(&rng);
        const float distance = random_between(&rng, 3, 7);
        const fogline_vec2 centre = {direction.x * distance, direction.z * distance};
        const float radius = random_between(&rng, 0.3F, 2);
        const fogline_actor_id eye = cast(s, guard);
        const fogline_actor_id body = add_body(s, centre.x, centre.z, radius);
        const bool by_centre = sees(s, eye, body);
        set_traits(s, body, 0, true);
        if (sees(s, eye, body)) {
            assert_true(count_visible_points(s, &guard.viewer, centre, radius, 100) > 0 ||
                        count_visible_points(s, &guard.viewer, centre, radius, 20000) > 0);
            seen_in_part += !by_centre;
        } else {
            assert_in_range(count_visible_points(s, &guard.viewer, centre, radius, 200), 0, 1);
        }
        close_stage(s);
    }
    assert_true(seen_in_part > 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_large_target_is_hidden_by_its_centre_and_seen_through_a_gap),
        cmocka_unit_test(a_gap_of_a_hundredth_is_found_wherever_it_is),
        cmocka_unit_test(a_head_shows_over_a_wall_and_a_knee_through_a_slit),
        cmocka_unit_test(the_rim_of_a_body_enters_the_range_and_the_cone),
        cmocka_unit_test(any_part_agrees_with_a_dense_ring_of_points),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
