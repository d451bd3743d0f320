#include "levels.h"

#define EVERYTHING "fixtures/native/everything.json"

TEST(only_geometry_is_required) {
    const fogline_level *level = load_text("[{'x': 3, 'z': 1, 'radius': 0.5}]", NULL);
    const fogline_level_info info = info_of(level);
    assert_string_equal(info.format, "fogline");
    assert_true(info.padding == 0.08F);
    assert_null(info.start);
    assert_int_equal(info.warning_count, 0);
    const fogline_level_blocker pillar = blocker_at(level, 0);
    assert_int_equal(pillar.kind, FOGLINE_BLOCKER_CYLINDER);
    assert_string_equal(pillar.name, "");
    assert_true(options_at(level, 0).active && !pillar.door);
    assert_true(options_at(level, 0).min_y == -INFINITY && options_at(level, 0).max_y == INFINITY);
    assert_false(sees(level, 0, 1, 6, 1));
}

TEST(obstacles_keep_every_key) {
    const fogline_level *level = load_path(EVERYTHING, NULL);
    assert_int_equal(info_of(level).warning_count, 0);
    assert_true(options_at(level, 0).user == UINT64_MAX);
    const fogline_level_blocker gate = blocker_at(level, 1);
    assert_string_equal(gate.name, "gate \"north\" é\n");
    assert_int_equal(gate.kind, FOGLINE_BLOCKER_WALL);
    assert_true(gate.door && !options_at(level, 1).active && gate.radius == 0.1F);
    const fogline_level_blocker glass = blocker_named(level, "glass");
    assert_int_equal(glass.kind, FOGLINE_BLOCKER_POLYGON);
    assert_box(glass, 0, 0, 4, 4);
    assert_true(options_named(level, "glass").min_y == 3 &&
                options_named(level, "glass").max_y == 3.2F);
    assert_int_equal(options_named(level, "glass").channels, 2);
    assert_int_equal(options_named(level, "glass").user, 7);
}

TEST(tile_layers_and_terrain_keep_their_placement) {
    const fogline_level *level = load_path(EVERYTHING, NULL);
    const fogline_level_blocker hedge = blocker_named(level, "hedge");
    assert_string_equal(rows_of(hedge), "#../.#.");
    assert_int_equal(hedge.opaque_count, 2);
    assert_true(options_named(level, "hedge").open_diagonals);
    assert_point(fogline_layout_cell_to_ground(hedge.layout, (fogline_cell){1, 1}), 10.75, 2.75);
    const fogline_layout *comb = blocker_named(level, "comb").layout;
    assert_int_equal(comb->kind, FOGLINE_LAYOUT_HEXAGONAL);
    assert_int_equal(comb->stagger, FOGLINE_STAGGER_EVEN_COLUMNS);
    assert_true(comb->cells.column == -3 && comb->cells.row == 5 && comb->hex_side == 30);
    const fogline_level_blocker hill = blocker_named(level, "hill");
    assert_true(hill.terrain->columns == 3 && hill.terrain->rows == 2);
    assert_point(hill.terrain->origin, 8, 8);
    assert_point(hill.terrain->spacing, 2, 3);
    assert_near(hill.heights[5], 1.4, 1e-6);
}

TEST(actors_are_enemies_on_the_ground_by_default) {
    const fogline_level *level = load_path(EVERYTHING, NULL);
    const whole_actor guard = actor_at(level, 0);
    assert_true(guard.placing.on_ground && guard.placing.body == SIZE_MAX &&
                guard.options.team == 1);
    assert_true(guard.viewer.range == FOGLINE_ENEMY_RANGE && guard.viewer.cone_degrees == 120);
    assert_point(guard.viewer.facing, sqrt(0.75), 0.5);
    const whole_actor sentry = actor_at(level, 1);
    assert_true(!sentry.placing.on_ground && sentry.placing.body == 0 && sentry.options.team == 2);
    assert_point(sentry.viewer.facing, 0, -2);
    assert_true(sentry.viewer.near_radius == 1.5F && sentry.viewer.eye_height == 0.5F);
    assert_true(sentry.options.lose_range == 27 && sentry.options.radius == 0.4F);

    const fogline_vec2 south =
        actor_at(load_text("{'actors': [{'x': 0, 'z': 0, 'facing': 450}]}", NULL), 0).viewer.facing;
    assert_true(south.x == 0 && south.z == 1);
}

TEST(an_inactive_actor_stays_so_when_it_is_written) {
    const fogline_level *level =
        load_text("{'actors': [{'x': 0, 'z': 0, 'active': false}, {'x': 1, 'z': 0}]}", NULL);
    assert_true(!actor_at(level, 0).options.active && actor_at(level, 1).options.active);
    assert_same_level(level, load_text(native_text(level), NULL));
}

TEST(the_map_covers_the_contents_unless_it_is_stated) {
    const fogline_level_info tiles = info_of(load_text("{'tiles': ['..#', '...']}", NULL));
    assert_memory_equal(&tiles.bounds, (&(fogline_rect){0, 0, 3, 2}), sizeof tiles.bounds);
    assert_true(tiles.layout->cells.columns == 3 && tiles.layout->cells.rows == 2);

    const fogline_level_info loose = info_of(
        load_text("{'obstacles': [{'x': -2, 'z': 0, 'radius': 0.5}], 'start': [4, 3.5]}", NULL));
    assert_memory_equal(&loose.bounds, (&(fogline_rect){-2.5F, -0.5F, 4, 3.5F}),
                        sizeof loose.bounds);
    assert_memory_equal(&loose.layout->cells, (&(fogline_cell_rect){-3, -1, 7, 5}),
                        sizeof loose.layout->cells);

    const fogline_level_info vast = info_of(load_text("[{'points': [[0, 0], [50000, 0]]}]", NULL));
    assert_true(vast.layout->cell_size == 4 && vast.bounds.min_z < vast.bounds.max_z);
    assert_ok(fogline_layout_validate(info_of(load_text("{}", NULL)).layout));
}

TEST(negative_padding_and_range_count_as_zero) {
    const fogline_level *level =
        load_text("{'padding': -2, 'actors': [{'x': 0, 'z': 0, 'range': -1}]}", NULL);
    assert_true(info_of(level).padding == 0 && actor_at(level, 0).viewer.range == 0);
}

TEST(unknown_keys_are_warned_of_and_misspelt_ones_refused) {
    assert_warned(load_text("[{'x': 0, 'z': 0, 'radius': 1, 'colour': 3}]", NULL), "key 'colour'");
    assert_malformed("[{'x': 0, 'z': 0, 'radius': 1, 'max_y': 3}]",
                     "[0]: 'max_y' must be spelt 'maxY'");
    assert_warned(load_text("{'obstacles': [], 'resolution': 4}", NULL), "key 'resolution'");
    assert_malformed("{'Tiles': ['#']}", "'Tiles' must be spelt 'tiles'");
    assert_malformed("{'name': 'a-package', 'version': '1.0.0'}", "not a level");
}

TEST(errors_name_the_place_and_the_cause) {
    static const char *const cases[][2] = {
        {"{'obstacles': [{'x': 0, 'z': 0, 'radius': '1'}]}",
         "level: obstacles[0].radius: must be a number, not the text '1'"},
        {"[{'x': 0, 'z': 0}]", "[0]: 'radius' is missing"},
        {"[{'x': 0, 'z': 0, 'radius': -1}]", "radius: must be at least 0, not -1"},
        {"[{'x': NaN}]", "line 1: not valid JSON"},
        {"[{'x': 1e999}]", "overflow"},
        {"[{'x': 1, 'x': 2}]", "duplicate"},
        {"{\n'obstacles': [{'x': 0,", "line 2: the JSON is cut short"},
        {"[7]", "[0]: must be an object, not a number"},
        {"[null]", "[0]: must not be null"},
        {"[{'id': 'a'}]", "needs exactly one shape"},
        {"[{'x': 0, 'points': [[0, 0], [1, 1]]}]", "needs exactly one shape"},
        {"[{'points': [[0, 0]]}]", "two or more points"},
        {"[{'polygon': [[0, 0], [1, 1]]}]", "three or more points"},
        {"[{'points': [[0, 0], [1, 2, 3]]}]", "[0].points[1]: must have 2 numbers, not 3"},
        {"[{'points': [[0, 0], [1, 1]], 'minY': 2, 'maxY': 1}]", "bottom (2) is above its top (1)"},
        {"[{'points': [[0, 0], [1, 1]], 'active': 1}]", "must be true or false"},
        {"[{'points': [[0, 0], [1, 1]], 'user': '18446744073709551616'}]", "64 bits"},
        {"{'tiles': ['..', '...']}", "tiles[1]: has 3 cells, but the layer has 2 columns"},
        {"{'tiles': ['.X']}", "tiles[0]: character 2 is neither"},
        {"{'tiles': '#'}", "tiles: must be an array"},
        {"{'tiles': ['#'], 'layout': {'columns': 1, 'rows': 2}}",
         "has 1 rows, but its layout has 2"},
        {"{'tileLayers': [{'tiles': ['#'], 'layout': {'cellSize': 0}}]}",
         "cellSize: must be at least"},
        {"{'terrain': {'heights': [[0, 0], [0]]}}", "heights[1]: has 1 heights"},
        {"{'terrain': {'heights': [[0, 0]]}}", "at least 2 by 2"},
        {"{'terrain': {}}", "needs either"},
        {"{'actors': [{'x': 0, 'z': 0, 'team': 32}]}", "team: must be a whole number from 0 to 31"},
        {"{'actors': [{'x': 0, 'z': 0, 'facing': [0, 0]}]}", "points nowhere"},
        {"{'actors': [{'x': 0, 'z': 0, 'body': 'keep'}]}", "no obstacle has the id 'keep'"},
        {"{'bounds': [1, 0, 0, 1]}", "the lower corner first"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_malformed(cases[i][0], cases[i][1]);
    }
    assert_refused("{'version': 3}", NULL, FOGLINE_ERROR_UNSUPPORTED, "up to version 2, not 3");
}

TEST(sizes_past_a_limit_are_refused) {
    const char *const cases[][2] = {
        {"[{'x': 2e7, 'z': 0, 'radius': 1}]", "[0].x: 2e+07 is past the limit"},
        {quoted("{'tiles': ['%s']}", repeated(".", FOGLINE_MAX_LAYOUT_SIDE + 1)), "16384 a side"},
        {quoted("[{'points': [%s[0,0]]}]", repeated("[0,0],", FOGLINE_MAX_OBSTACLE_POINTS)),
         "65536 points in one obstacle"},
        {quoted("{'tileLayers': [%s{'tiles': ['#']}]}",
                repeated("{'tiles': ['#']},", FOGLINE_MAX_TILE_LAYERS)),
         "1024 tile layers"},
        {quoted("{'actors': [{'x': 0, 'z': 0, 'id': '%s'}]}", repeated("é", 128)), "255 bytes"},
        {"{'terrain': {'heights': [[0, 0], [0, 9e6]], 'heightScale': 2}}", "a scaled height"},
        {repeated("[", 100000), "nested too deeply"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_refused(cases[i][0], NULL, FOGLINE_ERROR_LIMIT, cases[i][1]);
    }
}

TEST(another_formats_json_is_refused_whatever_keys_it_shares) {
    static const char *const others[] = {
        "{'name': 'scene', 'tiles': []}",
        "{'name': 'room', 'padding': 0.25, 'version': 1}",
        "{'width': 2, 'tiles': [[0, 1]]}",
        "{'tilejson': '3.0.0', 'tiles': ['/a.png'], 'bounds': [0, 0, 1, 1]}",
        "{'walls': [[0, 0, 1, 1]], 'start': [0, 0], 'actors': []}",
        "{'width': 2, 'height': 2, 'tilewidth': 8, 'tileheight': 8}"};
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        assert_malformed(others[i], "not a level");
    }
}

TEST(a_level_may_be_empty_or_have_keys_of_other_formats) {
    static const char *const empty[] = {
        "{'tiles': []}", "{'version': 1, 'bounds': [0, 0, 1, 1]}",
        "{'name': 'yard', 'actors': [{'x': 0, 'z': 0}]}",
        "{'a': 0, 'version': 1, 'bounds': [0, 0, 1, 1], 'layout': {'columns': 1, 'rows': 1}}"};
    for (size_t i = 0; i < COUNT_OF(empty); i++) {
        assert_warned(load_text(empty[i], NULL), "nothing in this level blocks sight");
    }
    assert_string_equal(
        walls_of(load_text("{'tiles': ['#.'], 'tilewidth': 8, 'walls': [], 'grid': 1}", NULL)),
        "#.");
}

TEST(a_polygons_radius_is_not_dropped_silently) {
    assert_warned(load_text("[{'polygon': [[0, 0], [1, 0], [0, 1]], 'radius': 1}]", NULL),
                  "'radius'");
}

TEST(too_many_cells_are_refused_before_any_layer_is_read) {
    const char *layer = quoted("{'tiles': ['%s'%s]},", repeated(".", 4096), repeated(",''", 4095));
    assert_refused(quoted("{'tileLayers': [%s{}]}", repeated(layer, 17)), NULL, FOGLINE_ERROR_LIMIT,
                   "tileLayers[16]: the level passes the limit of 268435456 cells");
}

TEST(heights_are_read_and_written) {
    const fogline_level *level = load_text(
        "{'targetHeight': 0, 'ground': -2.5, 'tiles': ['#.'], 'actors': [{'x': 0, 'z': 0, "
        "'reachUp': 1.5}, {'x': 0, 'z': 0, 'reachUp': -1}, {'x': 0, 'z': 0, 'reachUp': null}]}",
        NULL);
    assert_int_equal(info_of(level).warning_count, 0);
    assert_true(info_of(level).target_height == 0 && info_of(level).ground == -2.5F);
    assert_true(actor_at(level, 0).viewer.reach_up == 1.5F);
    assert_true(actor_at(level, 1).viewer.reach_up == 0);
    assert_true(actor_at(level, 2).viewer.reach_up == INFINITY);
    assert_same_level(level, load_text(native_text(level), NULL));
    assert_malformed("{'targetHeight': -1}", "targetHeight");
    assert_refused("{'ground': 1e30}", NULL, FOGLINE_ERROR_LIMIT, "ground");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_geometry_is_required),
        cmocka_unit_test(obstacles_keep_every_key),
        cmocka_unit_test(tile_layers_and_terrain_keep_their_placement),
        cmocka_unit_test(actors_are_enemies_on_the_ground_by_default),
        cmocka_unit_test(the_map_covers_the_contents_unless_it_is_stated),
        cmocka_unit_test(negative_padding_and_range_count_as_zero),
        cmocka_unit_test(unknown_keys_are_warned_of_and_misspelt_ones_refused),
        cmocka_unit_test(errors_name_the_place_and_the_cause),
        cmocka_unit_test(sizes_past_a_limit_are_refused),
        cmocka_unit_test(an_inactive_actor_stays_so_when_it_is_written),
        cmocka_unit_test(another_formats_json_is_refused_whatever_keys_it_shares),
        cmocka_unit_test(a_level_may_be_empty_or_have_keys_of_other_formats),
        cmocka_unit_test(a_polygons_radius_is_not_dropped_silently),
        cmocka_unit_test(too_many_cells_are_refused_before_any_layer_is_read),
        cmocka_unit_test(heights_are_read_and_written),
    };
    return cmocka_run_group_tests(tests, NULL, free_kept);
}
