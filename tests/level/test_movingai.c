#include "levels.h"

#define HEADER "type octile\nheight 2\nwidth 3\nmap\n"

TEST(height_comes_before_width_and_three_letters_block) {
    const fogline_level *level = load_path("fixtures/movingai/letters.map", NULL);
    assert_string_equal(info_of(level).format, "movingai");
    assert_string_equal(walls_of(level), ".###/....");
}

TEST(a_corner_map_has_a_terrain_and_one_cell_fewer_each_way) {
    fogline_level_options options = default_options();
    options.height_scale = 0.5F;
    const fogline_level *level = load_path("fixtures/movingai/corners.map", &options);
    assert_string_equal(rows_of(blocker_at(level, 0)), ".#./..#");
    const fogline_level_blocker ground = blocker_at(level, 1);
    assert_true(ground.terrain->columns == 4 && ground.terrain->rows == 3);
    assert_true(ground.heights[3] == 1 && ground.heights[10] == 1.5F);
    assert_int_equal(info_of(level).warning_count, 0);
}

TEST(spacing_line_ends_case_and_the_order_of_the_header_do_not_matter) {
    const char *text = "\nTYPE Octile \nWidth\t3\nheight  2\n\nMAP\n.@. \nt..";
    assert_string_equal(walls_of(load_text(text, NULL)), ".#./#..");
    assert_string_equal(walls_of(load_text(replaced(text, "\n", "\r"), NULL)), ".#./#..");
}

TEST(errors_name_the_line_and_the_cause) {
    assert_malformed(HEADER "...\n", "cut short: it has 1 of 2 rows");
    assert_malformed(HEADER "...\n..\n", "line 6: the row has 2 cells");
    assert_malformed(HEADER "...\n.#.\n", "line 6: '#' at column 2");
    assert_malformed(HEADER "...\n...\n...\n", "line 7: the map has more rows");
    assert_malformed("type octile\nheight -2\n", "line 2: the height must be a whole number");
    assert_malformed("type octile\nheight 2\nmap\n", "needs a height and a width");
    assert_malformed("type octile-corner\nheight 2\nwidth 2\nmap\n0G\n", "not a height digit");
    assert_refused("type raw\n", NULL, FOGLINE_ERROR_UNSUPPORTED, "'raw' is neither");
    assert_refused("type octile\nheight 99999999999\nwidth 2\nmap\n", NULL, FOGLINE_ERROR_LIMIT,
                   "16384 a side");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(height_comes_before_width_and_three_letters_block),
        cmocka_unit_test(a_corner_map_has_a_terrain_and_one_cell_fewer_each_way),
        cmocka_unit_test(spacing_line_ends_case_and_the_order_of_the_header_do_not_matter),
        cmocka_unit_test(errors_name_the_line_and_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, free_kept);
}
