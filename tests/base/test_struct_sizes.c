/* Programs built against a release whose structs are shorter or longer than this one's. */
#include "support/worlds.h"

TEST(init_writes_only_the_stated_bytes) {
    fogline_viewer viewer;
    memset(&viewer, 0x7F, sizeof viewer);
    fogline_viewer_init(&viewer, offsetof(fogline_viewer, facing));
    assert_int_equal(viewer.size, offsetof(fogline_viewer, facing));
    assert_near(viewer.range, 14, 0);
    assert_int_equal(viewer.channels, 0x7F7F7F7F);
}

TEST(fields_that_a_program_lacks_take_their_defaults) {
    fogline_world *world = default_world();
    fogline_viewer viewer;
    memset(&viewer, 0xFF, sizeof viewer);
    fogline_viewer_init(&viewer, offsetof(fogline_viewer, facing));
    fogline_perception seen = {0};
    assert_ok(fogline_sight_perceive(world, &viewer, at_eye_height(-3, 0), &seen, sizeof seen));
    assert_true(seen.visible);
    fogline_world_destroy(world);
}

TEST(results_keep_to_the_stated_element_size) {
    fogline_world *world = default_world();
    const fogline_viewer viewer = viewer_from(at_eye_height(0, 0));
    const fogline_vec3 targets[] = {{3, 0, 0}, {0, 0, 4}};
    struct {
        fogline_perception perception;
        int later_field;
    } longer[2] = {{.later_field = 7}, {.later_field = 8}};
    assert_ok(fogline_sight_perceive_many(world, &viewer, targets, 2, sizeof *targets,
                                          &longer[0].perception, sizeof *longer));
    assert_near(longer[1].perception.distance, 4, 0);
    assert_int_equal(longer[0].later_field, 7);

    fogline_perception shorter = {.within_range = false};
    assert_ok(fogline_sight_perceive(world, &viewer, targets[0], &shorter, sizeof(float)));
    assert_near(shorter.distance, 3, 0);
    assert_false(shorter.within_range);
    assert_status(fogline_sight_perceive(world, &viewer, targets[0], &shorter, 0),
                  FOGLINE_ERROR_STRUCT_SIZE);
    fogline_world_destroy(world);
}

TEST(a_struct_that_skipped_its_init_is_refused) {
    fogline_world *world = NULL;
    assert_status(fogline_world_create(&(fogline_world_options){0}, &world),
                  FOGLINE_ERROR_STRUCT_SIZE);
    assert_null(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(init_writes_only_the_stated_bytes),
        cmocka_unit_test(fields_that_a_program_lacks_take_their_defaults),
        cmocka_unit_test(results_keep_to_the_stated_element_size),
        cmocka_unit_test(a_struct_that_skipped_its_init_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
