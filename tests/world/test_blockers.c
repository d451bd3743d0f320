#include "support/scenes.h"
#include "support/worlds.h"

static const fogline_vec3 west = {0, 1, 0};
static const fogline_vec3 east = {4, 1, 0};

TEST(edits_take_effect_at_once) {
    fogline_world *world = default_world();
    const fogline_blocker_id gate = add_thin_wall(world, 2, -2, 2, 2);
    assert_false(sees(world, west, east));
    assert_ok(fogline_world_set_blocker_active(world, gate, false));
    assert_true(sees(world, west, east));
    assert_ok(fogline_world_set_blocker_active(world, gate, true));
    assert_ok(fogline_world_move_obstacle(world, gate, (fogline_vec2[]){{2, 1}, {2, 5}}, 2, 0));
    assert_true(sees(world, west, east));
    assert_ok(fogline_world_set_padding(world, 1.5F));
    assert_false(sees(world, west, east));
    assert_ok(fogline_world_remove_blocker(world, gate));
    assert_true(sees(world, west, east));
    fogline_world_destroy(world);
}

TEST(a_stale_id_is_an_error_even_when_its_slot_is_reused) {
    fogline_world *world = default_world();
    const fogline_blocker_id old = add_thin_wall(world, 2, -2, 2, 2);
    assert_ok(fogline_world_remove_blocker(world, old));
    assert_int_not_equal(add_thin_wall(world, 2, -2, 2, 2).value, old.value);
    const fogline_blocker_id stale[] = {old, {0}, {12345}, {UINT64_MAX}};
    for (size_t i = 0; i < 4; i++) {
        assert_status(fogline_world_remove_blocker(world, stale[i]), FOGLINE_ERROR_STALE_ID);
        assert_status(fogline_world_set_blocker_active(world, stale[i], false),
                      FOGLINE_ERROR_STALE_ID);
    }
    fogline_filter filter;
    fogline_filter_init(&filter, sizeof filter);
    filter.ignore[1] = old;
    bool clear = false;
    assert_status(fogline_sight_clear(world, west, east, &filter, &clear), FOGLINE_ERROR_STALE_ID);
    assert_false(sees(world, west, east));
    fogline_world_destroy(world);
}

TEST(bad_geometry_is_refused_and_changes_nothing) {
    fogline_world *world = default_world();
    const fogline_blocker_id wall = add_thin_wall(world, 2, -2, 2, 2);
    const uint64_t revision = fogline_world_revision(world);
    const fogline_vec2 good[] = {{0, 0}, {1, 0}, {1, 1}};
    const fogline_blocker_options upside_down = spanning(2, 1);
    const fogline_blocker_options no_height = spanning(NAN, 1);
    assert_status(fogline_world_add_cylinder(world, (fogline_vec2){NAN, 0}, 1, NULL, NULL),
                  FOGLINE_ERROR_NOT_FINITE);
    assert_status(fogline_world_add_cylinder(world, good[0], INFINITY, NULL, NULL),
                  FOGLINE_ERROR_NOT_FINITE);
    assert_status(fogline_world_add_cylinder(world, good[0], -1, NULL, NULL),
                  FOGLINE_ERROR_ARGUMENT);
    assert_status(fogline_world_add_cylinder(world, (fogline_vec2){2e7F, 0}, 1, NULL, NULL),
                  FOGLINE_ERROR_LIMIT);
    assert_status(fogline_world_add_wall(world, good, 1, 0, NULL, NULL), FOGLINE_ERROR_ARGUMENT);
    assert_status(fogline_world_add_wall(world, NULL, 2, 0, NULL, NULL), FOGLINE_ERROR_NULL);
    assert_status(fogline_world_add_wall(world, good, SIZE_MAX, 0, NULL, NULL),
                  FOGLINE_ERROR_LIMIT);
    assert_status(fogline_world_add_polygon(world, good, 2, NULL, NULL), FOGLINE_ERROR_ARGUMENT);
    assert_status(fogline_world_add_polygon(world, good, 3, &upside_down, NULL),
                  FOGLINE_ERROR_ARGUMENT);
    assert_status(fogline_world_set_blocker_options(world, wall, &no_height),
                  FOGLINE_ERROR_NOT_FINITE);
    assert_status(
        fogline_world_move_obstacle(world, wall, (fogline_vec2[]){{9, 9}, {9, NAN}}, 2, 0),
        FOGLINE_ERROR_NOT_FINITE);
    assert_status(fogline_world_set_blocker_options(world, wall, NULL), FOGLINE_ERROR_NULL);
    assert_status(fogline_world_move_layer(world, wall, good[0]), FOGLINE_ERROR_WRONG_KIND);
    assert_status(fogline_world_set_padding(world, NAN), FOGLINE_ERROR_NOT_FINITE);
    assert_int_equal(fogline_world_revision(world), revision);
    assert_false(sees(world, west, east));
    fogline_world_destroy(world);
}

TEST(blockers_can_be_read_back_and_copied_from_the_world_itself) {
    fogline_world *world = default_world();
    fogline_blocker_options options = spanning(1, 2);
    options.user = 77;
    fogline_blocker_id id;
    assert_ok(
        fogline_world_add_wall(world, (fogline_vec2[]){{1, 2}, {3, 4}}, 2, 0.5F, &options, &id));
    for (int i = 0; i < 100; i++) {
        fogline_blocker_info info;
        assert_ok(
            fogline_world_get_blocker(world, id, &info, sizeof info, &options, sizeof options));
        assert_int_equal(info.kind, FOGLINE_BLOCKER_WALL);
        assert_memory_equal(&info.bounds, (&(fogline_rect){0.5F, 1.5F, 3.5F, 4.5F}),
                            sizeof info.bounds);
        assert_int_equal(options.user, 77);
        assert_ok(fogline_world_add_wall(world, info.points, info.point_count, info.radius,
                                         &options, &id));
    }
    int count = 0;
    for (id.value = 0; (id = fogline_world_next_blocker(world, id)).value;) {
        count++;
    }
    assert_int_equal(count, 101);
    fogline_world_destroy(world);
}

TEST(tiles_are_edited_only_within_their_layer) {
    fogline_world *world = default_world();
    const fogline_layout layout = square_layout(3, 2);
    fogline_blocker_id layer;
    assert_ok(fogline_world_add_tiles(world, &layout, NULL, NULL, &layer));
    uint8_t cells[6] = {9, 0, 9, 9};
    assert_status(fogline_world_set_tiles(world, layer, (fogline_cell_rect){2, 0, 2, 2}, cells),
                  FOGLINE_ERROR_ARGUMENT);
    assert_status(
        fogline_world_set_tiles(world, layer, (fogline_cell_rect){1, 0, INT32_MAX, 1}, cells),
        FOGLINE_ERROR_ARGUMENT);
    assert_ok(fogline_world_set_tiles(world, layer, (fogline_cell_rect){1, 0, 2, 2}, cells));
    assert_ok(fogline_world_get_tiles(world, layer, layout.cells, cells));
    assert_memory_equal(cells, ((uint8_t[]){0, 1, 0, 0, 1, 1}), sizeof cells);
    fogline_world_destroy(world);
}

TEST(the_largest_and_furthest_obstacles_live_among_the_smallest) {
    fogline_world *world = default_world();
    for (int i = 0; i < 200; i++) {
        assert_ok(fogline_world_add_cylinder(world, (fogline_vec2){0, 50}, 0, NULL, NULL));
    }
    const float far = FOGLINE_MAX_COORDINATE;
    const fogline_blocker_id wall = add_thin_wall(world, 2, -far, 2, far);
    assert_false(sees(world, west, east));
    assert_ok(fogline_world_remove_blocker(world, wall));
    assert_true(sees(world, west, east));
    assert_ok(fogline_world_add_cylinder(world, (fogline_vec2){far, far}, far, NULL, NULL));
    assert_false(sees(world, at_eye_height(-far, -far), at_eye_height(far, far)));
    assert_true(sees(world, at_eye_height(-far, -far), at_eye_height(far, -far / 2)));
    fogline_world_destroy(world);
}

TEST(a_polygon_of_the_most_points_is_filled) {
    enum {
        COUNT = FOGLINE_MAX_OBSTACLE_POINTS
    };
    fogline_vec2 *points = calloc(COUNT, sizeof *points);
    for (uint32_t i = 0; i < COUNT; i++) {
        const fogline_vec3 direction = ray_direction(i, COUNT);
        points[i] = (fogline_vec2){100 * direction.x, 100 * direction.z};
    }
    fogline_world *world = default_world();
    assert_ok(fogline_world_add_polygon(world, points, COUNT, NULL, NULL));
    assert_false(sees(world, west, east));
    assert_true(sees(world, at_eye_height(80, 70), at_eye_height(70, 80)));
    assert_near(cast_ray(world, at_eye_height(90, 120), (fogline_vec3){-3, 0, -4}, 99).distance,
                49.92, 1e-3);
    fogline_world_destroy(world);
    free(points);
}

TEST(changes_are_reported_only_where_they_happened) {
    fogline_world *world = default_world();
    const fogline_rect here = {-5, -5, 5, 5};
    const fogline_blocker_id door = add_thin_wall(world, 2, -1, 2, 1);
    uint64_t revision = fogline_world_revision(world);
    assert_ok(fogline_world_set_blocker_active(world, door, true));
    assert_int_equal(fogline_world_revision(world), revision);

    /* All around the area, and far more than the log holds. */
    scene far = scene_create(SCENE_WALLS, 5000, 1);
    for (size_t i = 0; i < far.count; i++) {
        const scene_obstacle wall = far.obstacles[i];
        if (hypotf(wall.a.x, wall.a.z) > 15) {
            add_thin_wall(world, wall.a.x, wall.a.z, wall.b.x, wall.b.z);
        }
    }
    assert_false(fogline_world_changed_since(world, revision, here));
    assert_true(fogline_world_changed_since(world, revision - 1, here));

    revision = fogline_world_revision(world);
    assert_ok(fogline_world_move_obstacle(world, door, (fogline_vec2[]){{90, 0}, {91, 0}}, 2, 0));
    assert_true(fogline_world_changed_since(world, revision, here));
    assert_false(fogline_world_changed_since(world, revision, (fogline_rect){20, 20, 30, 30}));
    for (int i = 0; i < 2000; i++) {
        assert_ok(fogline_world_set_blocker_active(world, door, i % 2));
    }
    assert_true(fogline_world_changed_since(world, revision, here));
    scene_destroy(&far);
    fogline_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(edits_take_effect_at_once),
        cmocka_unit_test(a_stale_id_is_an_error_even_when_its_slot_is_reused),
        cmocka_unit_test(bad_geometry_is_refused_and_changes_nothing),
        cmocka_unit_test(blockers_can_be_read_back_and_copied_from_the_world_itself),
        cmocka_unit_test(tiles_are_edited_only_within_their_layer),
        cmocka_unit_test(the_largest_and_furthest_obstacles_live_among_the_smallest),
        cmocka_unit_test(a_polygon_of_the_most_points_is_filled),
        cmocka_unit_test(changes_are_reported_only_where_they_happened),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
