#include "support/worlds.h"

typedef struct fixture {
    fogline_world *world;
    fogline_blocker_id gate;
    fogline_lookup *lookup;
    fogline_viewer viewer;
    fogline_lookup_info info;
    bool rewritten;
} fixture;

/* Returns whether the rays were cast. */
static bool update(fixture *f, float elapsed) {
    const uint32_t before = f->info.refresh_count;
    assert_ok(fogline_lookup_update(f->lookup, &f->viewer, elapsed, &f->rewritten));
    assert_ok(fogline_lookup_get_info(f->lookup, &f->info, sizeof f->info));
    return f->info.refresh_count != before;
}

static fixture before_a_gate(void) {
    fixture f = {.world = world_with(FOGLINE_SIMD_BEST, 0)};
    assert_ok(
        fogline_world_add_wall(f.world, (fogline_vec2[]){{-1, 8}, {1, 8}}, 2, 1, NULL, &f.gate));
    assert_ok(fogline_lookup_create(f.world, NULL, &f.lookup));
    fogline_viewer_init(&f.viewer, sizeof f.viewer);
    assert_true(update(&f, 0));
    assert_true(f.rewritten);
    return f;
}

static void finish(fixture *f) {
    fogline_lookup_destroy(f->lookup);
    fogline_world_destroy(f->world);
}

TEST(rays_turn_from_x_toward_z_and_round_to_bytes) {
    fixture f = before_a_gate();
    assert_int_equal(f.info.ray_count, 192);
    assert_near(f.info.distances[48], 7, 0);
    assert_int_equal(f.info.pixels[48], 128);
    assert_int_equal(f.info.pixels[0], 255);
    assert_int_equal(f.info.pixels[144], 255);
    finish(&f);
}

TEST(the_ray_count_is_clamped) {
    fogline_world *world = default_world();
    const uint32_t counts[][2] = {{0, 32}, {FOGLINE_MOBILE_RAYS, 128}, {UINT32_MAX, 256}};
    for (size_t i = 0; i < 3; i++) {
        fogline_lookup_options options;
        fogline_lookup_options_init(&options, sizeof options);
        options.ray_count = counts[i][0];
        fogline_lookup *lookup = NULL;
        fogline_lookup_info info;
        assert_ok(fogline_lookup_create(world, &options, &lookup));
        assert_ok(fogline_lookup_get_info(lookup, &info, sizeof info));
        assert_int_equal(info.ray_count, counts[i][1]);
        fogline_lookup_destroy(lookup);
    }
    fogline_world_destroy(world);
}

TEST(time_brings_a_refresh_that_rewrites_only_if_the_view_changed) {
    fixture f = before_a_gate();
    assert_false(update(&f, 0.05F));
    assert_false(update(&f, -10));
    assert_false(f.rewritten);
    assert_true(update(&f, 0.05F));
    assert_false(f.rewritten);
    assert_false(update(&f, 0.05F));
    finish(&f);
}

TEST(movement_counts_from_the_last_refresh) {
    fixture f = before_a_gate();
    const float *distances = f.info.distances;
    for (int step = 1; step <= 6; step++) {
        f.viewer.position.z += 0.03F;
        assert_int_equal(update(&f, 0), step % 3 == 0);
        assert_int_equal(f.rewritten, step % 3 == 0);
    }
    assert_ptr_equal(f.info.distances, distances);
    finish(&f);
}

TEST(a_change_in_range_refreshes_at_once_and_one_beyond_does_not) {
    fixture f = before_a_gate();
    add_thin_wall(f.world, 40, 0, 41, 0);
    assert_false(update(&f, 0));
    assert_ok(fogline_world_set_blocker_active(f.world, f.gate, false));
    assert_true(update(&f, 0));
    assert_true(f.rewritten);
    assert_int_equal(f.info.pixels[48], 255);
    f.viewer.range = 0;
    assert_true(update(&f, 0));
    assert_int_equal(f.info.pixels[48], 0);
    finish(&f);
}

TEST(rays_outside_the_cone_stop_at_the_near_radius) {
    fixture f = before_a_gate();
    f.viewer.cone_degrees = 90;
    f.viewer.near_radius = 2;
    assert_true(update(&f, 0));
    for (uint32_t ray = 0; ray < 192; ray++) {
        assert_near(f.info.distances[ray], ray <= 24 || ray >= 168 ? 14 : 2, 0);
    }
    finish(&f);
}

TEST(a_bad_viewer_leaves_the_lookup_as_it_was) {
    fixture f = before_a_gate();
    assert_status(fogline_lookup_update(f.lookup, &f.viewer, NAN, NULL), FOGLINE_ERROR_NOT_FINITE);
    f.viewer.range = INFINITY;
    assert_status(fogline_lookup_update(f.lookup, &f.viewer, 1, NULL), FOGLINE_ERROR_NOT_FINITE);
    f.viewer.range = 14;
    assert_false(update(&f, 0));
    finish(&f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rays_turn_from_x_toward_z_and_round_to_bytes),
        cmocka_unit_test(the_ray_count_is_clamped),
        cmocka_unit_test(time_brings_a_refresh_that_rewrites_only_if_the_view_changed),
        cmocka_unit_test(movement_counts_from_the_last_refresh),
        cmocka_unit_test(a_change_in_range_refreshes_at_once_and_one_beyond_does_not),
        cmocka_unit_test(rays_outside_the_cone_stop_at_the_near_radius),
        cmocka_unit_test(a_bad_viewer_leaves_the_lookup_as_it_was),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
