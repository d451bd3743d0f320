#include "support/random.h"
#include "support/worlds.h"

static fogline_layout layout_of(fogline_layout_kind kind, fogline_stagger stagger) {
    fogline_layout layout = square_layout(7, 5);
    layout.kind = kind;
    layout.stagger = stagger;
    layout.tile_width = 64;
    layout.tile_height = 32;
    return layout;
}

static void assert_drawn_at(const fogline_layout *layout, int32_t column, int32_t row, float x,
                            float y) {
    const fogline_vec2 centre = fogline_layout_cell_to_ground(layout, (fogline_cell){column, row});
    const fogline_screen_point drawn = fogline_layout_ground_to_screen(layout, centre);
    assert_near(drawn.x, x, 1e-3);
    assert_near(drawn.y, y, 1e-3);
}

TEST(centres_are_drawn_where_editors_draw_them) {
    fogline_layout layout = layout_of(FOGLINE_LAYOUT_ORTHOGONAL, FOGLINE_STAGGER_ODD_ROWS);
    assert_drawn_at(&layout, 2, 1, 160, 48);
    layout.skew = (fogline_screen_point){16, 8};
    assert_drawn_at(&layout, 2, 1, 184, 68);

    layout = layout_of(FOGLINE_LAYOUT_ISOMETRIC, FOGLINE_STAGGER_ODD_ROWS);
    layout.screen_origin = (fogline_screen_point){100, 10};
    assert_drawn_at(&layout, 0, 0, 100, 26);
    assert_drawn_at(&layout, 2, 1, 132, 74);

    const float staggered[4][4] = {
        {32, 16, 192, 64}, {64, 16, 160, 64}, {32, 16, 96, 112}, {32, 32, 96, 128}};
    const float hexagonal[4][4] = {
        {32, 16, 192, 79}, {64, 16, 160, 79}, {32, 16, 106, 112}, {32, 32, 106, 128}};
    for (int stagger = 0; stagger < 4; stagger++) {
        layout = layout_of(FOGLINE_LAYOUT_STAGGERED, (fogline_stagger)stagger);
        assert_drawn_at(&layout, 0, 0, staggered[stagger][0], staggered[stagger][1]);
        assert_drawn_at(&layout, 2, 3, staggered[stagger][2], staggered[stagger][3]);
        layout.kind = FOGLINE_LAYOUT_HEXAGONAL;
        layout.hex_side = 10;
        assert_drawn_at(&layout, 0, 0, hexagonal[stagger][0], hexagonal[stagger][1]);
        assert_drawn_at(&layout, 2, 3, hexagonal[stagger][2], hexagonal[stagger][3]);
    }
}

static float distance_to_centre(const fogline_layout *layout, fogline_cell cell,
                                fogline_vec2 point) {
    const fogline_vec2 centre = fogline_layout_cell_to_ground(layout, cell);
    return hypotf(centre.x - point.x, centre.z - point.z);
}

static void check_point(const fogline_layout *layout, fogline_vec2 point) {
    const fogline_cell cell = fogline_layout_ground_to_cell(layout, point);
    const fogline_vec2 centre = fogline_layout_cell_to_ground(layout, cell);
    int neighbours = 0;
    for (int i = 0; i < 25; i++) {
        const fogline_cell other = {cell.column + i % 5 - 2, cell.row + i / 5 - 2};
        assert_true(distance_to_centre(layout, cell, point) <=
                    distance_to_centre(layout, other, point) + 1e-4F);
        neighbours += fabsf(distance_to_centre(layout, other, centre) - layout->cell_size) < 1e-4F;
    }
    fogline_vec2 corners[6];
    assert_int_equal(fogline_layout_cell_corners(layout, cell, corners), neighbours);
    assert_true((corners[0].x - centre.x) * (corners[1].z - centre.z) >
                (corners[0].z - centre.z) * (corners[1].x - centre.x));

    const fogline_vec2 back =
        fogline_layout_screen_to_ground(layout, fogline_layout_ground_to_screen(layout, point));
    assert_near(back.x, point.x, 1e-4);
    assert_near(back.z, point.z, 1e-4);
}

static void check_bounds(const fogline_layout *layout) {
    fogline_rect around = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (int32_t i = 0; i < layout->cells.columns * layout->cells.rows; i++) {
        const fogline_cell cell = {layout->cells.column + i % layout->cells.columns,
                                   layout->cells.row + i / layout->cells.columns};
        fogline_vec2 corners[6];
        for (size_t k = fogline_layout_cell_corners(layout, cell, corners); k-- > 0;) {
            around = (fogline_rect){
                fminf(around.min_x, corners[k].x), fminf(around.min_z, corners[k].z),
                fmaxf(around.max_x, corners[k].x), fmaxf(around.max_z, corners[k].z)};
        }
    }
    const fogline_rect bounds = fogline_layout_bounds(layout);
    assert_memory_equal(&bounds, &around, sizeof bounds);
}

TEST(a_point_belongs_to_the_nearest_centre_in_every_layout) {
    rng rng = {3};
    for (int i = 0; i < 160; i++) {
        fogline_layout layout =
            layout_of((fogline_layout_kind)(i % 4), (fogline_stagger)(i / 4 % 4));
        layout.origin = random_point(&rng, (fogline_rect){-9, -9, 9, 9});
        layout.cell_size = random_between(&rng, 0.3F, 3);
        layout.cells = (fogline_cell_rect){i % 7 - 4, i % 5 - 3, 1 + i % 3, 1 + i % 11};
        assert_ok(fogline_layout_validate(&layout));
        check_bounds(&layout);
        for (int k = 0; k < 50; k++) {
            check_point(&layout, random_point(&rng, (fogline_rect){-30, -30, 30, 30}));
        }
    }
}

TEST(bad_layouts_are_refused_with_their_cause) {
    fogline_layout layout = square_layout(0, 4);
    assert_status(fogline_layout_validate(NULL), FOGLINE_ERROR_NULL);
    assert_status(fogline_layout_validate(&(fogline_layout){0}), FOGLINE_ERROR_STRUCT_SIZE);
    assert_status(fogline_layout_validate(&layout), FOGLINE_ERROR_ARGUMENT);
    layout = square_layout(FOGLINE_MAX_LAYOUT_SIDE + 1, 4);
    assert_status(fogline_layout_validate(&layout), FOGLINE_ERROR_LIMIT);
    layout = square_layout(4, 4);
    layout.cells.column = INT32_MAX;
    assert_status(fogline_layout_validate(&layout), FOGLINE_ERROR_LIMIT);
    layout = square_layout(4, 4);
    layout.cell_size = NAN;
    assert_status(fogline_layout_validate(&layout), FOGLINE_ERROR_NOT_FINITE);
    layout.cell_size = 1;
    layout.skew = (fogline_screen_point){1, 1};
    assert_status(fogline_layout_validate(&layout), FOGLINE_ERROR_ARGUMENT);
}

TEST(a_point_that_is_no_number_is_in_no_layout) {
    for (int kind = 0; kind < 4; kind++) {
        const fogline_layout layout =
            layout_of((fogline_layout_kind)kind, FOGLINE_STAGGER_ODD_ROWS);
        const fogline_cell cell =
            fogline_layout_ground_to_cell(&layout, (fogline_vec2){NAN, 1e30F});
        assert_true(abs(cell.column) > FOGLINE_MAX_CELL_INDEX ||
                    abs(cell.row) > FOGLINE_MAX_CELL_INDEX);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(centres_are_drawn_where_editors_draw_them),
        cmocka_unit_test(a_point_belongs_to_the_nearest_centre_in_every_layout),
        cmocka_unit_test(bad_layouts_are_refused_with_their_cause),
        cmocka_unit_test(a_point_that_is_no_number_is_in_no_layout),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
