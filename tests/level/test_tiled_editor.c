/* Maps that the real editor has saved again. Skipped where Tiled is not installed. */
#define _XOPEN_SOURCE 700
#include "levels.h"

static void assert_survives(const char *map, const char *extension, const char *option) {
    const char *folder = scratch_folder();
    const char *original = quoted("fixtures/tiled/%s.tmx", map);
    const char *saved = quoted("%s/saved.%s", folder, extension);
    assert_int_equal(setenv("QT_QPA_PLATFORM", "offscreen", 1), 0);
    assert_int_equal(setenv("XDG_CONFIG_HOME", folder, 1), 0);
    assert_int_equal(setenv("LC_ALL", "C.UTF-8", 1), 0);
    const int status =
        run_program((const char *[]){"tiled", "--export-map", original, saved, option, NULL});
    if (status == -1) {
        skip();
    }
    assert_int_equal(status, 0);
    assert_same_level(load_path(original, NULL), load_path(saved, NULL));
}

TEST(a_map_reads_the_same_as_xml_and_as_json) {
    assert_survives("keep", "tmx", NULL);
    assert_survives("keep", "tmj", NULL);
}

TEST(embedding_tilesets_and_detaching_templates_change_nothing) {
    assert_survives("keep", "tmj", "--embed-tilesets");
    assert_survives("keep", "tmx", "--detach-templates");
}

TEST(every_orientation_reads_the_same_as_json) {
    assert_survives("infinite", "tmj", NULL);
    assert_survives("hexagonal", "tmj", NULL);
    assert_survives("staggered", "tmj", NULL);
    assert_survives("isometric", "tmj", NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_map_reads_the_same_as_xml_and_as_json),
        cmocka_unit_test(embedding_tilesets_and_detaching_templates_change_nothing),
        cmocka_unit_test(every_orientation_reads_the_same_as_json),
    };
    return cmocka_run_group_tests(tests, NULL, free_kept);
}
