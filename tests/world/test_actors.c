#include "support/heap.h"
#include "support/worlds.h"

static fogline_actor_options named(const char *name) {
    fogline_actor_options options;
    fogline_actor_options_init(&options, sizeof options);
    options.name = name;
    return options;
}

TEST(an_actor_keeps_its_own_copy_of_its_name_and_pose) {
    heap heap = {0};
    fogline_world *world = heap_world(&heap);
    char name[] = "guard";
    fogline_actor_options options = named(name);
    fogline_actor_id id;
    assert_ok(fogline_world_add_actor(world, NULL, &options, &id));
    name[0] = 'X';
    assert_ok(fogline_world_move_actor(world, id, (fogline_vec3){1, 2, 3}, (fogline_vec2){0, 1},
                                       FOGLINE_WALK));
    assert_ok(fogline_world_move_actor(world, id, (fogline_vec3){4, 5, 6}, (fogline_vec2){0, 0},
                                       FOGLINE_WALK));

    fogline_viewer viewer;
    assert_ok(fogline_world_get_actor(world, id, &viewer, sizeof viewer, &options, sizeof options));
    assert_string_equal(options.name, "guard");
    assert_near(viewer.position.z, 6, 0);
    assert_near(viewer.facing.z, 1, 0);
    options.name += 1;
    assert_ok(fogline_world_set_actor(world, id, NULL, &options));
    assert_ok(fogline_world_get_actor(world, id, NULL, 0, &options, sizeof options));
    assert_string_equal(options.name, "uard");
    fogline_world_destroy(world);
    assert_int_equal(heap.bytes, 0);
}

TEST(bad_actors_are_refused_and_removed_ones_stay_gone) {
    fogline_world *world = default_world();
    fogline_actor_options options = named(NULL);
    options.team = FOGLINE_MAX_TEAMS;
    assert_status(fogline_world_add_actor(world, NULL, &options, NULL), FOGLINE_ERROR_LIMIT);
    options = named(NULL);
    options.body.value = 99;
    assert_status(fogline_world_add_actor(world, NULL, &options, NULL), FOGLINE_ERROR_STALE_ID);

    fogline_actor_id old;
    fogline_actor_id heir;
    assert_ok(fogline_world_add_actor(world, NULL, NULL, &old));
    assert_status(fogline_world_move_actor(world, old, (fogline_vec3){NAN, 0, 0},
                                           (fogline_vec2){0, 0}, FOGLINE_WALK),
                  FOGLINE_ERROR_NOT_FINITE);
    assert_ok(fogline_world_remove_actor(world, old));
    assert_ok(fogline_world_add_actor(world, NULL, NULL, &heir));
    assert_status(fogline_world_remove_actor(world, old), FOGLINE_ERROR_STALE_ID);
    assert_int_equal(fogline_world_next_actor(world, (fogline_actor_id){0}).value, heir.value);
    assert_int_equal(fogline_world_next_actor(world, heir).value, 0);
    fogline_world_destroy(world);
}

TEST(an_actor_outlives_its_body) {
    fogline_world *world = default_world();
    fogline_actor_options options = named(NULL);
    assert_ok(fogline_world_add_cylinder(world, (fogline_vec2){0, 0}, 1, NULL, &options.body));
    fogline_actor_id tower;
    assert_ok(fogline_world_add_actor(world, NULL, &options, &tower));
    for (int removed = 0; removed <= 1; removed++) {
        fogline_viewer viewer;
        fogline_perception seen;
        assert_ok(fogline_world_get_actor(world, tower, &viewer, sizeof viewer, &options,
                                          sizeof options));
        assert_ok(fogline_sight_perceive(world, &viewer, at_eye_height(5, 0), &seen, sizeof seen));
        assert_true(seen.visible);
        assert_ok(fogline_world_set_actor(world, tower, &viewer, &options));
        fogline_world_remove_blocker(world, options.body);
    }
    fogline_world_destroy(world);
}

TEST(an_actor_cannot_be_told_to_ignore_more_than_its_body) {
    fogline_world *world = default_world();
    fogline_viewer viewer = viewer_from(at_eye_height(0, 0));
    viewer.ignore[1] = add_thin_wall(world, 2, -1, 2, 1);
    assert_status(fogline_world_add_actor(world, &viewer, NULL, NULL), FOGLINE_ERROR_ARGUMENT);
    fogline_world_destroy(world);
}

TEST(an_actors_id_is_never_a_blockers) {
    fogline_world *world = default_world();
    fogline_actor_id actor;
    assert_ok(fogline_world_add_actor(world, NULL, NULL, &actor));
    const fogline_blocker_id wall = add_thin_wall(world, 2, -1, 2, 1);
    assert_status(fogline_world_remove_blocker(world, (fogline_blocker_id){actor.value}),
                  FOGLINE_ERROR_STALE_ID);
    assert_status(fogline_world_remove_actor(world, (fogline_actor_id){wall.value}),
                  FOGLINE_ERROR_STALE_ID);
    assert_true(wall.value < (uint64_t)1 << 53);
    fogline_world_destroy(world);
}

TEST(sharing_vision_goes_one_way) {
    fogline_world *world = default_world();
    assert_ok(fogline_world_set_allies(world, 31, 1U << 2));
    assert_int_equal(fogline_world_allies(world, 31), 1U << 31 | 1U << 2);
    assert_int_equal(fogline_world_allies(world, 2), 1U << 2);
    assert_status(fogline_world_set_allies(world, 32, 0), FOGLINE_ERROR_LIMIT);
    fogline_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_actor_keeps_its_own_copy_of_its_name_and_pose),
        cmocka_unit_test(bad_actors_are_refused_and_removed_ones_stay_gone),
        cmocka_unit_test(an_actor_outlives_its_body),
        cmocka_unit_test(an_actor_cannot_be_told_to_ignore_more_than_its_body),
        cmocka_unit_test(an_actors_id_is_never_a_blockers),
        cmocka_unit_test(sharing_vision_goes_one_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
