#include "support/worlds.h"

static fogline_perception perceive(const fogline_world *world, const fogline_viewer *viewer,
                                   float x, float z) {
    fogline_perception seen;
    assert_ok(fogline_sight_perceive(world, viewer, at_eye_height(x, z), &seen, sizeof seen));
    return seen;
}

TEST(a_cone_includes_its_edges_and_is_waived_nearby) {
    fogline_world *world = default_world();
    fogline_viewer viewer = viewer_from(at_eye_height(0, 0));
    viewer.facing = (fogline_vec2){-7, 0};
    viewer.cone_degrees = 90;
    viewer.near_radius = 1;
    assert_true(perceive(world, &viewer, -3, 3).visible);
    assert_true(perceive(world, &viewer, -3, -3).visible);
    assert_false(perceive(world, &viewer, -3, 3.001F).within_cone);
    assert_true(perceive(world, &viewer, 1, 0).visible);
    assert_false(perceive(world, &viewer, 1.01F, 0).visible);

    viewer.cone_degrees = 0;
    assert_true(perceive(world, &viewer, -5, 0).within_cone);
    assert_false(perceive(world, &viewer, 5, 0).within_cone);
    viewer.cone_degrees = 270;
    assert_true(perceive(world, &viewer, 3, 3).within_cone);
    assert_false(perceive(world, &viewer, 3, 2.99F).within_cone);
    fogline_world_destroy(world);
}

TEST(cones_agree_with_the_c_library_at_every_angle) {
    fogline_world *world = default_world();
    fogline_viewer viewer = viewer_from(at_eye_height(0, 0));
    for (uint32_t degrees = 1; degrees < 360; degrees++) {
        viewer.cone_degrees = (float)degrees;
        const fogline_vec3 inside = ray_direction(degrees * 500 - 1, 360000);
        const fogline_vec3 outside = ray_direction(degrees * 500 + 1, 360000);
        assert_true(perceive(world, &viewer, inside.x, inside.z).within_cone);
        assert_false(perceive(world, &viewer, outside.x, -outside.z).within_cone);
    }
    fogline_world_destroy(world);
}

TEST(an_explanation_names_the_reason_and_the_blocker_nearest_the_eye) {
    fogline_world *world = default_world();
    const fogline_blocker_id walls[] = {add_thin_wall(world, 2, -1, 2, 1),
                                        add_thin_wall(world, 4, -1, 4, 1)};
    fogline_hidden_by reason;
    fogline_hit hit;
    for (int side = 0; side < 2; side++) {
        const fogline_viewer viewer = viewer_from(at_eye_height(side ? 6 : 0, 0));
        assert_ok(fogline_sight_explain(world, &viewer, at_eye_height(side ? 0 : 6, 0), &reason,
                                        &hit, sizeof hit));
        assert_int_equal(reason, FOGLINE_HIDDEN_BY_BLOCKER);
        assert_int_equal(hit.blocker.value, walls[side].value);
        assert_near(hit.distance, 1.919, 1e-3);
    }
    fogline_viewer viewer = viewer_from(at_eye_height(0, 0));
    viewer.cone_degrees = 180;
    const fogline_vec3 targets[] = {{1, 1, 0}, {20, 1, 0}, {-1, 1, 0}};
    for (int i = 0; i < 3; i++) {
        assert_ok(fogline_sight_explain(world, &viewer, targets[i], &reason, NULL, 0));
        assert_int_equal(reason, i);
    }
    fogline_world_destroy(world);
}

TEST(a_ray_stops_at_the_padding_or_starts_inside_or_runs_out) {
    fogline_world *world = default_world();
    const fogline_blocker_options low = spanning(0, 2);
    assert_ok(fogline_world_add_cylinder(world, (fogline_vec2){5, 0}, 1, &low, NULL));
    const fogline_vec3 east = {1e-30F, 0, 0};
    assert_near(cast_ray(world, at_eye_height(0, 0), east, INFINITY).point.x, 3.92, 1e-5);
    assert_near(cast_ray(world, at_eye_height(3.9F, 0), east, 9).distance, 0.05, 1e-5);
    assert_near(cast_ray(world, at_eye_height(5, 0), east, 9).distance, 0, 0);
    assert_near(cast_ray(world, at_eye_height(6, 0), east, 9).distance, 9, 0);
    assert_near(cast_ray(world, at_eye_height(0, 0), east, -1).distance, 0, 0);
    assert_near(cast_ray(world, (fogline_vec3){5, 9, 0}, (fogline_vec3){0, -1, 0}, 9).point.y, 2.08,
                1e-5);
    assert_true(isinf(cast_ray(world, at_eye_height(0, 5), east, INFINITY).distance));
    fogline_world_destroy(world);
}

TEST(many_pairs_are_read_at_a_stride) {
    fogline_world *world = default_world();
    add_thin_wall(world, 2, -1, 2, 1);
    const struct {
        fogline_vec3 from;
        int other_data;
        fogline_vec3 to;
    } shots[] = {{{0, 1, 0}, 0, {4, 1, 0}}, {{0, 1, 3}, 0, {4, 1, 3}}};
    bool clear[2] = {true, false};
    assert_ok(fogline_sight_clear_many(world, &shots[0].from, &shots[0].to, 2, sizeof *shots, NULL,
                                       clear));
    assert_false(clear[0]);
    assert_true(clear[1]);
    fogline_world_destroy(world);
}

TEST(a_bad_query_writes_no_result) {
    fogline_world *world = default_world();
    fogline_viewer viewer = viewer_from(at_eye_height(0, 0));
    fogline_vec3 targets[100] = {[99] = {0, INFINITY, 0}};
    fogline_perception seen[100] = {{.distance = -1}};
    assert_status(fogline_sight_perceive_many(world, &viewer, targets, 100, sizeof *targets, seen,
                                              sizeof *seen),
                  FOGLINE_ERROR_NOT_FINITE);
    assert_status(fogline_sight_perceive_many(world, &viewer, targets, 2, 0, seen, sizeof *seen),
                  FOGLINE_ERROR_ARGUMENT);
    viewer.range = NAN;
    assert_status(fogline_sight_perceive(world, &viewer, targets[0], seen, sizeof *seen),
                  FOGLINE_ERROR_NOT_FINITE);
    assert_near(seen[0].distance, -1, 0);

    bool clear = false;
    fogline_hit hit;
    assert_status(fogline_sight_clear(world, targets[0], (fogline_vec3){0, 0, NAN}, NULL, &clear),
                  FOGLINE_ERROR_NOT_FINITE);
    assert_status(fogline_sight_clear(world, (fogline_vec3){-1e9F, 0, 0}, targets[0], NULL, &clear),
                  FOGLINE_ERROR_LIMIT);
    assert_status(fogline_sight_clear(NULL, targets[0], targets[0], NULL, &clear),
                  FOGLINE_ERROR_NULL);
    assert_status(fogline_sight_cast_ray(world, targets[0], targets[0], 1, NULL, &hit, sizeof hit),
                  FOGLINE_ERROR_ARGUMENT);
    assert_false(clear);
    fogline_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cone_includes_its_edges_and_is_waived_nearby),
        cmocka_unit_test(cones_agree_with_the_c_library_at_every_angle),
        cmocka_unit_test(an_explanation_names_the_reason_and_the_blocker_nearest_the_eye),
        cmocka_unit_test(a_ray_stops_at_the_padding_or_starts_inside_or_runs_out),
        cmocka_unit_test(many_pairs_are_read_at_a_stride),
        cmocka_unit_test(a_bad_query_writes_no_result),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
