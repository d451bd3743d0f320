/* The interval, maps, teams, sweeps, edits by hand, and what a scan recomputes. */
#include "rig.h"

TEST(the_count_stands_still_without_a_map) {
    const fogline_layout layout = centred_layout(cells_within(4));
    rig *rig = rig_create_with(&layout, NULL);
    rig_add(rig, viewer_at(0, 0, 2), 0, NULL);
    assert_false(rig_update(rig));
    assert_false(rig_update(rig));
    assert_ok(fogline_grid_set_map(rig->grid, NULL, NULL));
    for (int update = 0; update < 9; update++) {
        assert_false(rig_update(rig));
    }
    assert_ok(fogline_grid_scan(rig->grid));
    assert_null(rig_info(rig).layout);
    assert_int_equal(rig_state(rig, 0, 0), UNSEEN);

    assert_ok(fogline_grid_set_map(rig->grid, &layout, NULL));
    for (int update = 3; update <= 20; update++) {
        assert_int_equal(rig_update(rig), update % 5 == 0);
    }
    assert_int_equal(rig_state(rig, 0, 0), VISIBLE);
    rig_destroy(rig);
}

TEST(each_grid_keeps_its_own_count) {
    const fogline_layout layout = centred_layout(cells_within(4));
    rig *rig = rig_create_with(&layout, NULL);
    const fogline_grid_options options = options_with_interval(2);
    fogline_grid *other = NULL;
    assert_ok(fogline_grid_create(rig->world, &options, &other));
    assert_ok(fogline_grid_set_map(other, &layout, NULL));
    for (int update = 1; update <= 13; update++) {
        bool scanned = false;
        assert_ok(fogline_grid_update(other, &scanned));
        assert_int_equal(scanned, update % 2 == 0);
        assert_int_equal(rig_update(rig), update % 5 == 0);
    }
    assert_ok(fogline_grid_set_updates_per_scan(rig->grid, 2));
    assert_true(rig_update(rig));
    assert_false(rig_update(rig));
    fogline_grid_destroy(other);
    rig_destroy(rig);
}

TEST(a_new_map_starts_unseen_and_keeps_the_explorers) {
    rig *rig = rig_create(cells_within(8));
    const fogline_actor_id hero = rig_add(rig, viewer_at(-5, 0, 1), 0, NULL);
    rig_update(rig);
    rig_move(rig, hero, 5, 0, FOGLINE_WALK);
    rig_update(rig);
    const fogline_layout larger = centred_layout(cells_within(90));
    assert_ok(fogline_grid_set_map(rig->grid, &larger, NULL));
    assert_near(fogline_grid_explored_share(rig->grid, 0), 0, 0);
    rig_update(rig);
    assert_int_equal(rig_count(rig, 0, VISIBLE), 5);
    assert_int_equal(rig_count(rig, 0, EXPLORED), 0);
    rig_destroy(rig);
}

TEST(an_inactive_explorer_reveals_nothing) {
    rig *rig = rig_create(cells_within(8));
    fogline_explorer explorer = explorer_of(FOGLINE_EXPLORER_DISC);
    explorer.sweep = true;
    const fogline_actor_id hero = rig_add(rig, viewer_at(0, 0, 1), 0, &explorer);
    for (int step = 0; step < 3; step++) {
        explorer.active = step == 1;
        assert_ok(fogline_grid_set_explorer(rig->grid, hero, &explorer));
        rig_update(rig);
        assert_int_equal(rig_count(rig, 0, VISIBLE), step == 1 ? 5 : 0);
    }
    rig_move(rig, hero, 6, 0, FOGLINE_WALK);
    explorer.active = true;
    assert_ok(fogline_grid_set_explorer(rig->grid, hero, &explorer));
    rig_update(rig);
    assert_int_equal(rig_state(rig, 3, 0), UNSEEN);
    assert_int_equal(rig_state(rig, 6, 0), VISIBLE);
    rig_destroy(rig);
}

TEST(an_inactive_actor_reveals_nothing_and_stays_an_explorer) {
    const fogline_layout layout = centred_layout(cells_within(8));
    const fogline_grid_options options = options_with_interval(3);
    rig *rig = rig_create_with(&layout, &options);
    fogline_explorer explorer = explorer_of(FOGLINE_EXPLORER_SIGHT);
    explorer.sweep = true;
    const fogline_actor_id passenger = rig_add(rig, viewer_at(-6, 0, 1), 0, &explorer);
    assert_ok(fogline_grid_scan(rig->grid));
    assert_ok(fogline_world_set_actor_active(rig->world, passenger, false));
    for (int update = 1; update <= 5; update++) {
        rig_move(rig, passenger, (float)(2 * update - 6), 0, FOGLINE_WALK);
        rig_update(rig);
    }
    assert_int_equal(rig_count(rig, 0, VISIBLE), 0);
    assert_int_equal(rig_info(rig).explorer_count, 1);
    assert_ok(fogline_world_set_actor_active(rig->world, passenger, true));
    assert_true(rig_update(rig));
    assert_int_equal(rig_state(rig, 4, 0), VISIBLE);
    assert_int_equal(rig_count(rig, 0, VISIBLE), 5);
    assert_int_equal(rig_count(rig, 0, EXPLORED), 5);
    rig_destroy(rig);
}

TEST(cleared_for_good_never_dims) {
    const fogline_layout layout = centred_layout(cells_within(8));
    fogline_grid_options options = options_with_interval(1);
    options.clear_for_good = true;
    rig *rig = rig_create_with(&layout, &options);
    fogline_explorer explorer = explorer_of(FOGLINE_EXPLORER_DISC);
    explorer.sweep = true;
    const fogline_actor_id hero = rig_add(rig, viewer_at(-4, 0, 0.4F), 0, &explorer);
    rig_update(rig);
    rig_move(rig, hero, 4, 0, FOGLINE_WALK);
    assert_ok(fogline_grid_set_cells(rig->grid, 0, (fogline_cell_rect){0, 5, 2, 1}, NULL,
                                     FOGLINE_CELL_EXPLORED));
    rig_update(rig);
    assert_ok(fogline_world_remove_actor(rig->world, hero));
    rig_update(rig);
    assert_int_equal(rig_count(rig, 0, VISIBLE), 9 + 2);
    assert_int_equal(rig_count(rig, 0, EXPLORED), 0);
    rig_destroy(rig);
}

TEST(shared_vision_goes_one_way_and_is_remembered) {
    rig *rig = rig_create(cells_within(8));
    rig_add(rig, viewer_at(5, 5, 1), 31, NULL);
    rig_update(rig);
    assert_int_equal(rig_state(rig, 5, 5), UNSEEN);
    assert_ok(fogline_world_set_allies(rig->world, 0, 1U << 31));
    assert_ok(fogline_world_set_allies(rig->world, 7, 1U << 0));
    rig_add(rig, viewer_at(-5, -5, 1), 0, NULL);
    rig_update(rig);
    assert_int_equal(rig_count(rig, 0, VISIBLE), 10);
    assert_int_equal(rig_count(rig, 31, VISIBLE), 5);
    assert_int_equal(rig_count(rig, 7, VISIBLE), 5);
    assert_ok(fogline_world_set_allies(rig->world, 0, 0));
    rig_update(rig);
    assert_int_equal(rig_state(rig, 5, 5), EXPLORED);
    assert_int_equal(rig_info(rig).explorers_recomputed, 0);
    rig_destroy(rig);
}

TEST(a_crowd_on_one_chunk_leaves_one_by_one) {
    rig *rig = rig_create((fogline_cell_rect){0, 0, 20, 10});
    fogline_actor_id crowd[200];
    for (size_t i = 0; i < 200; i++) {
        const fogline_cell cell = nth_cell(rig->layout.cells, i);
        crowd[i] = rig_add(rig, viewer_at((float)cell.column, (float)cell.row, 0), 0, NULL);
    }
    for (size_t gone = 0; gone < 200; gone++) {
        assert_ok(fogline_grid_reset(rig->grid));
        rig_update(rig);
        assert_int_equal(rig_count(rig, 0, VISIBLE), 200 - gone);
        rig_move(rig, crowd[gone * 77 % 200], -50, 0, FOGLINE_WALK);
    }
    rig_destroy(rig);
}

TEST(cells_set_by_hand_hold_until_the_next_scan_says_otherwise) {
    rig *rig = rig_create(cells_within(70));
    rig_add(rig, viewer_at(0, 0, 1), 0, NULL);
    rig_update(rig);
    const fogline_cell_rect everything = {INT32_MIN / 2, INT32_MIN / 2, INT32_MAX, INT32_MAX};
    assert_ok(fogline_grid_set_cells(rig->grid, 0, everything, NULL, FOGLINE_CELL_VISIBLE));
    assert_int_equal(rig_count(rig, 0, VISIBLE), 141 * 141);
    assert_near(fogline_grid_explored_share(rig->grid, 0), 1, 0);

    const uint8_t where[] = {1, 0, 9, 0, 0, 0, 0, 0, 1, 0};
    assert_ok(fogline_grid_set_cells(rig->grid, 0, (fogline_cell_rect){-8, 0, 10, 1}, where,
                                     FOGLINE_CELL_UNSEEN));
    assert_int_equal(rig_state(rig, 0, 0), UNSEEN);
    rig_update(rig);
    uint8_t row[10];
    assert_ok(fogline_grid_get_cells(rig->grid, 0, (fogline_cell_rect){-8, 0, 10, 1}, row));
    assert_memory_equal(row, ((uint8_t[]){0, 1, 0, 1, 1, 1, 1, 2, 2, 2}), sizeof row);
    assert_int_equal(rig_count(rig, 0, VISIBLE), 5);
    assert_int_equal(rig_count(rig, 1, UNSEEN), 141 * 141);
    rig_destroy(rig);
}

TEST(resizing_keeps_every_shared_cell_of_every_team) {
    rig *rig = rig_create(cells_within(70));
    rig_add(rig, viewer_at(-30, 20, 55), 3, NULL);
    rig_update(rig);
    const fogline_cell_rect cells = {-53, -91, 190, 130};
    uint8_t *before = malloc(cell_count(cells));
    assert_ok(fogline_grid_get_cells(rig->grid, 3, cells, before));
    assert_ok(fogline_grid_resize(rig->grid, cells, NULL));
    uint8_t *after = rig_cells(rig, 3);
    assert_memory_equal(after, before, cell_count(cells));
    assert_true(rig_count(rig, 3, VISIBLE) > 1000);
    free(before);
    free(after);
    rig_destroy(rig);
}

TEST(a_scan_recomputes_only_who_has_changed_or_is_near_a_change) {
    rig *rig = rig_create(cells_within(200));
    const fogline_blocker_id door = rig_add_wall(rig, 3, -1, 3, 1);
    fogline_explorer snapped = explorer_of(FOGLINE_EXPLORER_SIGHT);
    snapped.snap = true;
    const fogline_explorer disc = explorer_of(FOGLINE_EXPLORER_DISC);
    rig_add(rig, viewer_at(0, 0, 8), 0, NULL);
    rig_add(rig, viewer_at(1, 0, 8), 0, &disc);
    const fogline_actor_id far = rig_add(rig, viewer_at(150, 150, 8), 0, &snapped);
    rig_update(rig);
    assert_int_equal(rig_info(rig).explorers_recomputed, 3);

    assert_ok(fogline_world_set_blocker_active(rig->world, door, false));
    rig_update(rig);
    assert_int_equal(rig_info(rig).explorers_recomputed, 1);

    assert_ok(fogline_world_move_actor(rig->world, far, (fogline_vec3){150.3F, 0, 149.8F},
                                       (fogline_vec2){0, 1}, FOGLINE_WALK));
    assert_ok(fogline_grid_set_explorer(rig->grid, far, &snapped));
    rig_update(rig);
    assert_int_equal(rig_info(rig).explorers_recomputed, 0);
    rig_move(rig, far, 150.6F, 150, FOGLINE_WALK);
    rig_update(rig);
    assert_int_equal(rig_info(rig).explorers_recomputed, 1);
    assert_int_equal(rig_info(rig).chunks_rebuilt, 1);
    rig_destroy(rig);
}

TEST(an_eye_does_not_snap_through_a_wall) {
    rig *rig = rig_create(cells_within(4));
    const fogline_blocker_id wall = rig_add_wall(rig, 0.2F, -9, 0.2F, 9);
    fogline_explorer explorer = explorer_of(FOGLINE_EXPLORER_SIGHT);
    explorer.snap = true;
    rig_add(rig, viewer_at(0.45F, 0, 2), 0, &explorer);
    rig_update(rig);
    assert_int_equal(rig_state(rig, 1, 0), VISIBLE);
    assert_int_equal(rig_state(rig, -1, 0), UNSEEN);
    assert_ok(fogline_world_remove_blocker(rig->world, wall));
    rig_update(rig);
    assert_int_equal(rig_state(rig, -2, 0), VISIBLE);
    rig_destroy(rig);
}

TEST(a_tower_sees_out_of_its_own_body) {
    rig *rig = rig_create(cells_within(6));
    fogline_actor_options options;
    fogline_actor_options_init(&options, sizeof options);
    assert_ok(
        fogline_world_add_cylinder(rig->world, (fogline_vec2){0, 0}, 1.5F, NULL, &options.body));
    const fogline_actor_id tower = rig_add(rig, viewer_at(0, 0, 5), 0, NULL);
    rig_update(rig);
    assert_int_equal(rig_count(rig, 0, VISIBLE), 1);
    assert_ok(fogline_world_set_actor(rig->world, tower, NULL, &options));
    rig_update(rig);
    assert_int_equal(rig_count(rig, 0, VISIBLE), 81);
    rig_destroy(rig);
}

TEST(a_sweep_follows_the_way_round_a_corner_and_waits_for_the_scan) {
    const fogline_layout layout = centred_layout(cells_within(12));
    rig *rig = rig_create_with(&layout, NULL);
    fogline_explorer explorer = explorer_of(FOGLINE_EXPLORER_DISC);
    explorer.sweep = true;
    const fogline_actor_id runner = rig_add(rig, viewer_at(0, 0, 0.4F), 0, &explorer);
    static const fogline_vec2 way[] = {{10, 0}, {10, 10}, {-5, -5}, {-5, -8}, {-5, -8}};
    for (int i = 0; i < 5; i++) {
        assert_int_equal(rig_count(rig, 0, UNSEEN), 25 * 25);
        rig_move(rig, runner, way[i].x, way[i].z, i == 2 ? FOGLINE_TELEPORT : FOGLINE_WALK);
        rig_update(rig);
    }
    assert_int_equal(rig_state(rig, 0, 0), EXPLORED);
    assert_int_equal(rig_state(rig, 10, 5), EXPLORED);
    assert_int_equal(rig_state(rig, 5, 5), UNSEEN);
    assert_int_equal(rig_count(rig, 0, EXPLORED), 21 + 3);
    assert_int_equal(rig_count(rig, 0, VISIBLE), 1);
    rig_destroy(rig);
}

TEST(a_sweep_walks_over_a_hill_and_sees_from_its_top) {
    rig *rig = rig_create(cells_within(8));
    const fogline_terrain terrain = {
        .size = sizeof terrain, .columns = 3, .rows = 2, .origin = {-4, -9}, .spacing = {4, 18}};
    assert_ok(
        fogline_world_add_terrain(rig->world, &terrain, (float[]){0, 6, 0, 0, 6, 0}, NULL, NULL));
    fogline_explorer explorer = explorer_of(FOGLINE_EXPLORER_SIGHT);
    explorer.sweep = true;
    const fogline_actor_id walker = rig_add(rig, viewer_at(-6, 0, 2), 0, &explorer);
    rig_move(rig, walker, 6, 0, FOGLINE_WALK);
    rig_update(rig);
    assert_int_equal(rig_state(rig, 0, 2), EXPLORED);
    rig_destroy(rig);
}

TEST(bad_arguments_are_refused_with_their_cause) {
    rig *rig = rig_create(cells_within(3));
    fogline_grid *grid = rig->grid;
    const fogline_grid_options never = options_with_interval(0);
    assert_status(fogline_grid_create(rig->world, &never, &grid), FOGLINE_ERROR_ARGUMENT);
    assert_status(fogline_grid_create(NULL, NULL, &grid), FOGLINE_ERROR_NULL);
    assert_status(fogline_grid_set_updates_per_scan(grid, 0), FOGLINE_ERROR_ARGUMENT);
    assert_status(fogline_grid_resize(grid, (fogline_cell_rect){0, 0, 20000, 1}, NULL),
                  FOGLINE_ERROR_LIMIT);

    fogline_actor_id actor;
    assert_ok(fogline_world_add_actor(rig->world, NULL, NULL, &actor));
    assert_status(fogline_grid_remove_explorer(grid, actor), FOGLINE_ERROR_WRONG_KIND);
    assert_status(fogline_grid_set_explorer(grid, (fogline_actor_id){0}, NULL),
                  FOGLINE_ERROR_STALE_ID);
    fogline_explorer explorer = explorer_of(FOGLINE_EXPLORER_BOUNDS);
    explorer.bounds.left = 1;
    assert_status(fogline_grid_set_explorer(grid, actor, &explorer), FOGLINE_ERROR_ARGUMENT);
    explorer.offset.x = NAN;
    assert_status(fogline_grid_set_explorer(grid, actor, &explorer), FOGLINE_ERROR_NOT_FINITE);
    explorer.size = 0;
    assert_status(fogline_grid_set_explorer(grid, actor, &explorer), FOGLINE_ERROR_STRUCT_SIZE);
    assert_int_equal(rig_info(rig).explorer_count, 0);

    uint8_t state = 9;
    const fogline_cell_rect one = {0, 0, 1, 1};
    const fogline_vec3 point = {INFINITY, 0, 0};
    assert_status(fogline_grid_get_cells(grid, 32, one, &state), FOGLINE_ERROR_LIMIT);
    assert_status(fogline_grid_get_cells(grid, 0, (fogline_cell_rect){0, 0, -1, 1}, &state),
                  FOGLINE_ERROR_ARGUMENT);
    assert_status(fogline_grid_get_point_states(grid, 0, &point, 1, sizeof point, &state),
                  FOGLINE_ERROR_NOT_FINITE);
    assert_int_equal(state, 9);
    assert_status(fogline_grid_set_cells(grid, 0, one, NULL, 3), FOGLINE_ERROR_ARGUMENT);
    assert_int_equal(rig_info(rig).layout->cells.columns, 7);
    assert_ok(fogline_grid_set_map(grid, NULL, NULL));
    assert_status(fogline_grid_set_cells(grid, 0, one, NULL, 1), FOGLINE_ERROR_STATE);
    assert_status(fogline_grid_resize(grid, one, NULL), FOGLINE_ERROR_STATE);
    rig_destroy(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_count_stands_still_without_a_map),
        cmocka_unit_test(each_grid_keeps_its_own_count),
        cmocka_unit_test(a_new_map_starts_unseen_and_keeps_the_explorers),
        cmocka_unit_test(an_inactive_explorer_reveals_nothing),
        cmocka_unit_test(an_inactive_actor_reveals_nothing_and_stays_an_explorer),
        cmocka_unit_test(cleared_for_good_never_dims),
        cmocka_unit_test(shared_vision_goes_one_way_and_is_remembered),
        cmocka_unit_test(a_crowd_on_one_chunk_leaves_one_by_one),
        cmocka_unit_test(cells_set_by_hand_hold_until_the_next_scan_says_otherwise),
        cmocka_unit_test(resizing_keeps_every_shared_cell_of_every_team),
        cmocka_unit_test(a_scan_recomputes_only_who_has_changed_or_is_near_a_change),
        cmocka_unit_test(an_eye_does_not_snap_through_a_wall),
        cmocka_unit_test(a_tower_sees_out_of_its_own_body),
        cmocka_unit_test(a_sweep_follows_the_way_round_a_corner_and_waits_for_the_scan),
        cmocka_unit_test(a_sweep_walks_over_a_hill_and_sees_from_its_top),
        cmocka_unit_test(bad_arguments_are_refused_with_their_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
