/* Every pattern of walls on 4 by 4 tiles, from every floor cell, against whole-number geometry. */
#include "rig.h"

enum {
    SIDE = 4,
    CELLS = SIDE * SIDE
};

/* For a pair of cells: the tiles whose interior the line between them enters, and the pairs of
 * tiles between which it passes at a corner. */
typedef struct passage {
    uint32_t entered;
    uint32_t corners[SIDE];
    int corner_count;
} passage;

static passage passages[CELLS][CELLS];

static uint32_t tile(int x, int y) {
    return 1U << (y * SIDE + x);
}

/* Steps from tile to tile, by whichever side the line reaches first. */
static passage find_passage(int from, int to) {
    int x = from % SIDE;
    int y = from / SIDE;
    const int width = abs(to % SIDE - x);
    const int height = abs(to / SIDE - y);
    const int step_x = to % SIDE > x ? 1 : -1;
    const int step_y = to / SIDE > y ? 1 : -1;
    passage found = {0};
    for (int across = 0, down = 0; across < width || down < height;) {
        const int order = (2 * across + 1) * height - (2 * down + 1) * width;
        if (order == 0) {
            found.corners[found.corner_count++] = tile(x + step_x, y) | tile(x, y + step_y);
        }
        across += order <= 0;
        x += order <= 0 ? step_x : 0;
        down += order >= 0;
        y += order >= 0 ? step_y : 0;
        found.entered |= tile(x, y);
    }
    return found;
}

static uint32_t expected_field(uint32_t walls, int eye, bool open_diagonals) {
    uint32_t lit = 0;
    for (int cell = 0; cell < CELLS; cell++) {
        const passage *way = &passages[eye][cell];
        bool clear = !(way->entered & walls);
        for (int i = 0; !open_diagonals && i < way->corner_count; i++) {
            clear = clear && (way->corners[i] & ~walls);
        }
        lit |= (uint32_t)clear << cell;
    }
    uint32_t shown = lit;
    for (int cell = 0; cell < CELLS; cell++) {
        const int x = cell % SIDE;
        const int y = cell / SIDE;
        const int near_x = x + (eye % SIDE > x) - (eye % SIDE < x);
        const int near_y = y + (eye / SIDE > y) - (eye / SIDE < y);
        if (lit & (tile(near_x, y) | tile(x, near_y) | tile(near_x, near_y))) {
            shown |= walls & tile(x, y);
        }
    }
    return shown;
}

static uint32_t found_field(fogline_field *field, int eye, float range) {
    const fogline_cell cell = nth_cell((fogline_cell_rect){0, 0, SIDE, SIDE}, (size_t)eye);
    const fogline_viewer viewer = viewer_at((float)cell.column, (float)cell.row, range);
    fogline_field_info info;
    if (fogline_field_update(field, &viewer) != FOGLINE_OK ||
        fogline_field_get_info(field, &info, sizeof info) != FOGLINE_OK) {
        fail();
    }
    uint32_t seen = 0;
    for (int row = 0; row < info.cells.rows; row++) {
        seen |= (uint32_t)info.bits[row] << ((info.cells.row + row) * SIDE + info.cells.column);
    }
    return seen;
}

static void check_pattern(fogline_field *field, uint32_t walls, float range, bool open_diagonals) {
    uint32_t fields[CELLS] = {0};
    for (int eye = 0; eye < CELLS; eye++) {
        if (walls >> eye & 1) {
            continue;
        }
        fields[eye] = found_field(field, eye, range);
        if (fields[eye] != expected_field(walls, eye, open_diagonals)) {
            fail_msg("walls %04x from cell %d show %04x", walls, eye, fields[eye]);
        }
        for (int other = 0; other < eye; other++) {
            if (fields[other] && (fields[eye] >> other & 1) != (fields[other] >> eye & 1)) {
                fail_msg("among walls %04x, only one of %d and %d sees the other", walls, eye,
                         other);
            }
        }
    }
}

static void check_patterns(float range, bool open_diagonals, uint32_t step) {
    for (int i = 0; i < CELLS * CELLS; i++) {
        passages[i / CELLS][i % CELLS] = find_passage(i / CELLS, i % CELLS);
    }
    rig *rig = rig_create((fogline_cell_rect){0, 0, SIDE, SIDE});
    fogline_blocker_options options;
    fogline_blocker_options_init(&options, sizeof options);
    options.open_diagonals = open_diagonals;
    fogline_blocker_id layer;
    assert_ok(fogline_world_add_tiles(rig->world, &rig->layout, NULL, &options, &layer));
    fogline_field *field = NULL;
    assert_ok(fogline_field_create(rig->world, &rig->layout, NULL, &field));
    for (uint32_t walls = 0; walls < 1U << CELLS; walls += step) {
        uint8_t opaque[CELLS];
        for (int i = 0; i < CELLS; i++) {
            opaque[i] = walls >> i & 1;
        }
        assert_ok(fogline_world_set_tiles(rig->world, layer, rig->layout.cells, opaque));
        check_pattern(field, walls, range, open_diagonals);
    }
    fogline_field_destroy(field);
    rig_destroy(rig);
}

TEST(every_pattern_is_right_at_short_range) {
    check_patterns(8, false, 1);
}

TEST(every_pattern_is_right_at_long_range) {
    check_patterns(40, false, 1);
}

TEST(patterns_with_open_diagonals_are_right) {
    check_patterns(16, true, 7);
    check_patterns(40, true, 7);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_pattern_is_right_at_short_range),
        cmocka_unit_test(every_pattern_is_right_at_long_range),
        cmocka_unit_test(patterns_with_open_diagonals_are_right),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
