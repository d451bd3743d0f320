/* The keys that came with version 2 of the level format, and that version 1 leaves to games. */
#include "levels.h"

#include <math.h>

#define WALL "'obstacles': [{'points': [[0, 0], [1, 1]]"
#define POST "'obstacles': [{'x': 0, 'z': 0, 'radius': 1"
#define ACTOR "'actors': [{'x': 3, 'z': 0"

/* Each is a mistake in version 2, and a game's own data in version 1. */
static const struct {
    const char *members;
    fogline_status status;
    const char *cause;
} disputed[] = {
    {POST ", 'mode': 'oneWay'}]", FOGLINE_ERROR_FORMAT, "only for walls"},
    {POST ", 'mode': 'haze'}]", FOGLINE_ERROR_FORMAT, "haze needs a 'depth'"},
    {POST ", 'mode': 'bush'}]", FOGLINE_ERROR_UNSUPPORTED, "'brush'"},
    {POST ", 'mode': 3}]", FOGLINE_ERROR_FORMAT, "obstacles[0].mode"},
    {WALL ", 'mode': 'haze', 'depth': 1}]", FOGLINE_ERROR_FORMAT, "a wall cannot"},
    {"'tileLayers': [{'tiles': ['#'], 'mode': 'limited'}]", FOGLINE_ERROR_FORMAT, "only for walls"},
    {"'terrain': {'heights': [[0, 0], [0, 0]], 'mode': 'pit'}", FOGLINE_ERROR_FORMAT,
     "a terrain is solid"},
    {POST "}], 'ambient': 2", FOGLINE_ERROR_FORMAT, "ambient: must be at most 1"},
    {POST "}], 'ambient': 'wind.ogg'", FOGLINE_ERROR_FORMAT, "ambient"},
    {POST "}], 'ground': ['grass']", FOGLINE_ERROR_FORMAT, "ground"},
    {POST "}], 'ground': 1e30", FOGLINE_ERROR_LIMIT, "ground"},
    {POST "}], 'target_height': 3", FOGLINE_ERROR_FORMAT, "must be spelt 'targetHeight'"},
    {POST "}], 'lights': [{'x': 1}]", FOGLINE_ERROR_FORMAT, "lights[0]: 'z' is missing"},
    {POST "}], 'lights': [{'x': 1, 'z': 1, 'colour': 'red'}]", FOGLINE_ERROR_FORMAT, "#rrggbb"},
    {POST "}], 'player': {'signature': [2]}", FOGLINE_ERROR_FORMAT, "player.signature[0]"},
    {POST "}], 'player': {'team': 'red'}", FOGLINE_ERROR_FORMAT, "player.team"},
    {POST "}], 'player': {'senses': [{}, {}, {}, {}, {}, {}, {}, {}]}", FOGLINE_ERROR_LIMIT,
     "7 senses"},
    {POST "}], 'foes': [['orc']]", FOGLINE_ERROR_FORMAT, "foes[0][0]"},
    {POST "}], " ACTOR ", 'senses': ['smell']}]", FOGLINE_ERROR_FORMAT, "actors[0].senses[0]"},
    {POST "}], " ACTOR ", 'signature': 42}]", FOGLINE_ERROR_FORMAT, "actors[0].signature"},
};

static void assert_plain(const fogline_level *level) {
    const fogline_level_info info = info_of(level);
    assert_true(isnan(info.ambient) && isnan(info.ground) && isnan(info.target_height));
    assert_true(info.blocker_count == 1 && info.light_count == 0 && !info.has_foes);
    assert_int_equal(options_at(level, 0).mode, FOGLINE_MODE_SOLID);
    assert_warned(level, "needs version 2");
}

TEST(version_2_refuses_a_mistake_with_its_cause) {
    for (size_t i = 0; i < COUNT_OF(disputed); i++) {
        assert_refused(quoted("{'version': 2, %s}", disputed[i].members), NULL, disputed[i].status,
                       disputed[i].cause);
    }
}

TEST(version_1_leaves_these_keys_to_the_game) {
    for (size_t i = 0; i < COUNT_OF(disputed); i++) {
        assert_plain(load_text(quoted("{'version': 1, %s}", disputed[i].members), NULL));
    }
    assert_plain(load_text("{'version': 1, 'ambient': 0.5, " POST ", 'mode': 'brush'}]}", NULL));
}

TEST(a_file_without_a_version_is_2_if_it_can_be_and_otherwise_says_why_not) {
    const fogline_level *level = load_text("{" POST ", 'mode': 'brush'}]}", NULL);
    assert_int_equal(options_at(level, 0).mode, FOGLINE_MODE_BRUSH);
    assert_int_equal(info_of(level).warning_count, 0);
    for (size_t i = 0; i < COUNT_OF(disputed); i++) {
        level = load_text(quoted("{%s}", disputed[i].members), NULL);
        assert_plain(level);
        assert_warned(level, "was read as version 1");
        assert_warned(level, disputed[i].cause);
    }
    assert_plain(load_text("[{'x': 0, 'z': 0, 'radius': 1, 'mode': 'patrol'}]", NULL));
}

TEST(a_file_that_is_neither_gets_the_error_of_version_2) {
    assert_malformed("{'ambient': 2}", "ambient: must be at most 1");
    assert_malformed("[{'x': 0, 'z': 0, 'mode': 'brush'}]", "'radius' is missing");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(version_2_refuses_a_mistake_with_its_cause),
        cmocka_unit_test(version_1_leaves_these_keys_to_the_game),
        cmocka_unit_test(a_file_without_a_version_is_2_if_it_can_be_and_otherwise_says_why_not),
        cmocka_unit_test(a_file_that_is_neither_gets_the_error_of_version_2),
    };
    return cmocka_run_group_tests(tests, NULL, free_kept);
}
