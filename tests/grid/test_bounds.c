/* The bounds shape, which works on the screen. */
#include "random_world.h"

static fogline_explorer explorer_over(fogline_screen_rect rect) {
    fogline_explorer explorer = explorer_of(FOGLINE_EXPLORER_BOUNDS);
    explorer.bounds = rect;
    explorer.absolute_bounds = true;
    return explorer;
}

static rig *screen_rig(fogline_layout_kind kind, const fogline_map_options *options) {
    fogline_layout layout = centred_layout((fogline_cell_rect){0, 0, 10, 10});
    layout.kind = kind;
    layout.tile_width = 64;
    layout.tile_height = 32;
    const fogline_grid_options every_update = options_with_interval(1);
    rig *rig = rig_create_with(&layout, &every_update);
    assert_ok(fogline_grid_set_map(rig->grid, &layout, options));
    return rig;
}

static size_t count_under(rig *rig, fogline_screen_rect rect) {
    const fogline_explorer explorer = explorer_over(rect);
    const fogline_actor_id actor = rig_add(rig, viewer_at(0, 0, 0), 0, &explorer);
    rig_update(rig);
    assert_ok(fogline_world_remove_actor(rig->world, actor));
    return rig_count(rig, 0, VISIBLE);
}

TEST(touching_is_not_overlap_and_walls_do_not_matter) {
    rig *rig = screen_rig(FOGLINE_LAYOUT_ORTHOGONAL, NULL);
    rig_add_wall(rig, 0.5F, -9, 0.5F, 9);
    assert_int_equal(count_under(rig, (fogline_screen_rect){64, 32, 128, 64}), 1);
    assert_int_equal(rig_state(rig, 1, 1), VISIBLE);
    assert_int_equal(count_under(rig, (fogline_screen_rect){63.99F, 32, 128, 64.01F}), 4);
    assert_int_equal(count_under(rig, (fogline_screen_rect){70, 40, 70, 50}), 0);
    assert_int_equal(count_under(rig, (fogline_screen_rect){-1e7F, -1e7F, 1e7F, 1e7F}), 100);
    assert_int_equal(count_under(rig, (fogline_screen_rect){-64, 0, 0, 900}), 0);
    rig_destroy(rig);
}

TEST(a_sprite_taller_than_its_tile_is_reached_sooner) {
    const fogline_screen_rect above_the_map = {-4, -20, 4, -5};
    rig *rig = screen_rig(FOGLINE_LAYOUT_ISOMETRIC, NULL);
    assert_int_equal(count_under(rig, above_the_map), 0);
    rig_destroy(rig);

    const fogline_map_options sprites = {sizeof sprites, {-32, -22, 32, 16}, NULL};
    rig = screen_rig(FOGLINE_LAYOUT_ISOMETRIC, &sprites);
    assert_ok(fogline_grid_resize(rig->grid, (fogline_cell_rect){0, 0, 12, 12}, NULL));
    assert_int_equal(count_under(rig, above_the_map), 1);
    assert_int_equal(rig_state(rig, 0, 0), VISIBLE);
    rig_destroy(rig);
}

TEST(a_sweep_follows_a_rectangle_that_the_game_moves) {
    rig *rig = screen_rig(FOGLINE_LAYOUT_ORTHOGONAL, NULL);
    fogline_explorer explorer = explorer_over((fogline_screen_rect){10, 10, 20, 20});
    explorer.sweep = true;
    const fogline_actor_id actor = rig_add(rig, viewer_at(0, 0, 0), 0, &explorer);
    rig_update(rig);
    explorer.bounds = (fogline_screen_rect){10, 300, 20, 310};
    assert_ok(fogline_grid_set_explorer(rig->grid, actor, &explorer));
    rig_update(rig);
    assert_int_equal(rig_count(rig, 0, EXPLORED), 9);
    assert_int_equal(rig_state(rig, 0, 9), VISIBLE);
    rig_destroy(rig);
}

/* On a grid of 4 pixels, so that many edges touch. */
static fogline_screen_rect random_rect(rng *rng, fogline_screen_point near, uint32_t most) {
    float sides[4];
    for (int i = 0; i < 4; i++) {
        sides[i] = 4 * (float)random_below(rng, most);
    }
    return (fogline_screen_rect){near.x - sides[0], near.y - sides[1], near.x + sides[2],
                                 near.y + sides[3]};
}

static fogline_screen_point centre_on_screen(const fogline_layout *layout, size_t index) {
    return fogline_layout_ground_to_screen(
        layout, fogline_layout_cell_to_ground(layout, nth_cell(layout->cells, index)));
}

static void check_overlaps(rig *rig, rng *rng, const fogline_screen_rect *rects, int seed) {
    const size_t count = cell_count(rig->layout.cells);
    uint8_t *expected = malloc(count);
    const fogline_actor_id actor = rig_add(rig, viewer_at(0, 0, 0), 0, NULL);
    for (int frame = 0; frame < 10; frame++) {
        const size_t near = random_below(rng, (uint32_t)count);
        const fogline_screen_rect rect =
            random_rect(rng, centre_on_screen(&rig->layout, near), frame < 8 ? 40 : 1500);
        const fogline_explorer explorer = explorer_over(rect);
        assert_ok(fogline_grid_set_explorer(rig->grid, actor, &explorer));
        assert_ok(fogline_grid_reset(rig->grid));
        assert_ok(fogline_grid_scan(rig->grid));
        for (size_t i = 0; i < count; i++) {
            const bool overlaps =
                fmaxf(rect.left, rects[i].left) < fminf(rect.right, rects[i].right) &&
                fmaxf(rect.top, rects[i].top) < fminf(rect.bottom, rects[i].bottom);
            expected[i] = overlaps ? VISIBLE : UNSEEN;
        }
        uint8_t *found = rig_cells(rig, 0);
        assert_same_cells(rig->layout.cells, found, expected, seed);
        free(found);
    }
    free(expected);
}

TEST(the_indexed_search_equals_trying_every_cell) {
    for (int seed = 0; seed < 60; seed++) {
        rng rng = {(uint64_t)seed};
        fogline_layout layout = random_layout(&rng, 70, 33);
        layout.skew = (fogline_screen_point){seed % 3 ? 0 : 8, seed % 5 ? 0 : -4};
        layout.screen_origin = (fogline_screen_point){100, -36};
        const bool own = seed % 2;
        const fogline_screen_rect tile = {-32, -24, 36, 16};
        fogline_screen_rect *rects = calloc(cell_count(layout.cells), sizeof *rects);
        for (size_t i = 0; i < cell_count(layout.cells); i++) {
            const fogline_screen_point at = centre_on_screen(&layout, i);
            rects[i] = own ? random_rect(&rng, at, i % 50 ? 12 : 300)
                           : (fogline_screen_rect){at.x + tile.left, at.y + tile.top,
                                                   at.x + tile.right, at.y + tile.bottom};
        }
        rig *rig = rig_create_with(&layout, NULL);
        const fogline_map_options options = {sizeof options, tile, own ? rects : NULL};
        assert_ok(fogline_grid_set_map(rig->grid, &layout, &options));
        check_overlaps(rig, &rng, rects, seed);
        free(rects);
        rig_destroy(rig);
    }
}

TEST(own_rectangles_are_checked_and_needed_again_to_resize) {
    rig *rig = rig_create((fogline_cell_rect){0, 0, 2, 1});
    fogline_screen_rect rects[] = {{0, 0, 9, 9}, {50, 0, NAN, 9}, {90, 0, 99, 9}};
    const fogline_map_options options = {.size = sizeof options, .cell_rects = rects};
    assert_status(fogline_grid_set_map(rig->grid, &rig->layout, &options),
                  FOGLINE_ERROR_NOT_FINITE);
    rects[1].right = 59;
    const fogline_cell_rect wider = {0, 0, 3, 1};
    assert_status(fogline_grid_resize(rig->grid, wider, rects), FOGLINE_ERROR_ARGUMENT);
    assert_ok(fogline_grid_set_map(rig->grid, &rig->layout, &options));
    assert_status(fogline_grid_resize(rig->grid, wider, NULL), FOGLINE_ERROR_NULL);
    assert_ok(fogline_grid_resize(rig->grid, wider, rects));
    assert_int_equal(count_under(rig, (fogline_screen_rect){60, 0, 91, 1}), 1);
    assert_int_equal(rig_state(rig, 2, 0), VISIBLE);
    rig_destroy(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(touching_is_not_overlap_and_walls_do_not_matter),
        cmocka_unit_test(a_sprite_taller_than_its_tile_is_reached_sooner),
        cmocka_unit_test(a_sweep_follows_a_rectangle_that_the_game_moves),
        cmocka_unit_test(the_indexed_search_equals_trying_every_cell),
        cmocka_unit_test(own_rectangles_are_checked_and_needed_again_to_resize),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
