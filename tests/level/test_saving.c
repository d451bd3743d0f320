/* The same level, however it was saved: by Fogline, by the editor, on Windows or in another locale.
 */
#define _XOPEN_SOURCE 700
#include "levels.h"
#include "support/random.h"
#include "tiled.h"

#include <locale.h>
#include <stdio.h>
#include <sys/stat.h>

static const char *const fixtures[] = {
    "fixtures/tiled/keep.tmx",         "fixtures/tiled/infinite.tmx",
    "fixtures/tiled/hexagonal.tmx",    "fixtures/tiled/staggered.tmx",
    "fixtures/tiled/isometric.tmx",    "fixtures/tiled/embedded.tmj",
    "fixtures/native/everything.json", "fixtures/uvtt/cropped.dd2vtt",
    "fixtures/ldtk/keep.ldtk",         "fixtures/movingai/letters.map",
    "fixtures/movingai/corners.map",   "fixtures/native/night.json",
    "fixtures/foundry/inn-12.json"};

static fogline_level *converted(const fogline_level *level) {
    const char *text = native_text(level);
    return load_bytes((bytes){(char *)text, strlen(text)}, NULL, NULL);
}

TEST(every_format_converts_without_loss) {
    for (size_t i = 0; i < COUNT_OF(fixtures); i++) {
        const fogline_level *level = load_path(fixtures[i], NULL);
        assert_same_level(level, converted(level));
        assert_int_equal(info_of(converted(level)).warning_count, 0);
    }
}

TEST(every_float_keeps_its_bits) {
    rng rng = {5};
    const char *points = "[0.000976562, 1e-45]";
    for (int i = 0; i < 400; i++) {
        const float fraction = random_between(&rng, -1, 1);
        const float x = ldexpf(fraction, (int)random_below(&rng, 60) - 40);
        points = quoted("%s, [%.9g, %.9g]", points, (double)x, (double)fraction);
    }
    const fogline_level *level = load_text(quoted("[{'points': [%s]}]", points), NULL);
    assert_same_level(level, converted(level));
}

TEST(the_native_file_is_short_and_readable) {
    const fogline_level *level = load_text(
        "{'obstacles': [{'x': 0.1, 'z': 1, 'radius': 0.1, 'active': true}], 'tiles': ['#.', '..']}",
        NULL);
    assert_string_equal(
        native_text(level),
        quoted("{\n  'version': 2,\n  'padding': 0.08,\n  'bounds': [0, 0, 2, 2],\n"
               "  'layout': {'columns': 2, 'rows': 2},\n"
               "  'obstacles': [\n    {'x': 0.1, 'z': 1, 'radius': 0.1}\n  ],\n"
               "  'tileLayers': [\n    {'layout': {'columns': 2, 'rows': 2}, 'tiles': [\n"
               "      '#.',\n      '..'\n    ]}\n  ]\n}\n"));
}

static bool read_as_on_windows(void *context, const char *path, const void **content,
                               size_t *size) {
    (void)context;
    const char *text = replaced(read_whole(path).data, "\n", "\r\n");
    *content = replaced("\xEF\xBB\xBF@\r\n\r\n", "@", text);
    *size = strlen(*content);
    return true;
}

TEST(a_byte_order_mark_crlf_and_blank_lines_change_nothing) {
    fogline_level_options options = default_options();
    options.files.read = read_as_on_windows;
    for (size_t i = 0; i < COUNT_OF(fixtures); i++) {
        assert_same_level(load_path(fixtures[i], NULL), load_path(fixtures[i], &options));
    }
    options.level = "Hall";
    assert_string_equal(walls_of(load_path("fixtures/ldtk/keep.ldtk", &options)), ".#/#.");
}

TEST(the_files_name_does_not_matter) {
    for (size_t i = 0; i < COUNT_OF(fixtures); i++) {
        assert_same_level(load_path(fixtures[i], NULL),
                          load_bytes(read_whole(fixtures[i]), "fixtures\\tiled\\ÉTÉ.MAP", NULL));
    }
}

static void save(const char *folder, const char *name, const char *text) {
    FILE *file = fopen(quoted("%s/%s", folder, name), "wb");
    assert_non_null(file);
    assert_true(fputs(text, file) >= 0);
    assert_int_equal(fclose(file), 0);
}

/* The keep, with its tileset and template in the folder Sets, under names in capitals. */
static const char *folder_from_windows(void) {
    const char *folder = scratch_folder();
    assert_int_equal(mkdir(quoted("%s/Sets", folder), 0700), 0);
    save(folder, "Sets/ÉŁЖΩ.TSX", read_whole("fixtures/tiled/sets/stones.tsx").data);
    save(folder, "Sets/Guard.tx",
         replaced(read_whole("fixtures/tiled/sets/guard.tx").data, "stones", "éŁжΩ"));
    save(folder, "keep.tmx",
         replaced(replaced(read_whole(fixtures[0]).data, "stones", "éłжω"), "sets/", ".\\sets\\"));
    return folder;
}

TEST(paths_may_have_backslashes_and_other_letter_case) {
    assert_same_level(load_path(fixtures[0], NULL),
                      load_path(quoted("%s/keep.tmx", folder_from_windows()), NULL));
}

TEST(a_path_that_two_files_match_is_refused_unless_one_is_exact) {
    const char *folder = folder_from_windows();
    struct stat facts;
    if (stat(quoted("%s/SETS", folder), &facts) == 0) {
        skip(); /* this file system cannot hold both */
    }
    const char *path = quoted("%s/keep.tmx", folder);
    save(folder, "Sets/GUARD.tx", "");
    fogline_level *level = NULL;
    fogline_level_error error;
    assert_status(fogline_level_load(path, NULL, &level, &error, sizeof error), FOGLINE_ERROR_FILE);
    assert_contains(error.cause, "Sets/guard.tx could be GUARD.tx or Guard.tx");

    save(folder, "Sets/guard.tx", read_whole(quoted("%s/Sets/Guard.tx", folder)).data);
    assert_same_level(load_path(fixtures[0], NULL), load_path(path, NULL));
}

TEST(a_chosen_name_may_have_other_letter_case_beyond_ascii) {
    const char *map = MAP(SQUARES, PLAIN_TILES LAYER("Стены Ż×", "", "1,0,0"));
    fogline_level_options options = with_walls("стены ż×");
    assert_string_equal(walls_of(load_text(map, &options)), "#..");
    options = with_walls("стены ż÷");
    assert_refused(map, &options, FOGLINE_ERROR_ARGUMENT, "are not in the map");
}

TEST(a_comment_before_json_is_named_as_the_cause) {
    assert_malformed("// the keep\n[]", "begins with a comment");
}

TEST(paths_may_hold_accents_spaces_and_brackets) {
    static const char *const files[][2] = {{"keep.tmx", "Été 2.TMX"},
                                           {"sets/stones.tsx", "sets/château [v2].tsx"},
                                           {"sets/guard.tx", "sets/guard.tx"}};
    const char *folder = scratch_folder();
    assert_int_equal(mkdir(quoted("%s/sets", folder), 0700), 0);
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        const char *text = read_whole(quoted("fixtures/tiled/%s", files[i][0])).data;
        save(folder, files[i][1], replaced(text, "stones", "château [v2]"));
    }
    assert_same_level(load_path(fixtures[0], NULL),
                      load_path(quoted("%s/Été 2.TMX", folder), NULL));
}

TEST(a_name_with_accents_and_entities_can_be_chosen) {
    const fogline_level_options options = with_walls("MUR D'ENTRéE & COUR");
    assert_true(blocker_named(load_path(fixtures[0], &options), "pillar é").radius == 0.25F);
}

TEST(text_in_another_encoding_is_refused_as_such) {
    assert_malformed("<map>\n<layer name='entr\xE9\x65'/></map>",
                     "line 2: not valid XML: Input is not proper UTF-8");
    assert_malformed("[\n{'id': 'entr\xE9\x65'}]", "line 2: the text is not UTF-8");
}

TEST(a_file_cut_off_anywhere_is_refused) {
    for (size_t i = 0; i < COUNT_OF(fixtures); i++) {
        const bytes file = read_whole(fixtures[i]);
        for (size_t size = 0; size < file.size - 1; size += 1 + size / 40) {
            fogline_level *level = NULL;
            assert_int_not_equal(
                fogline_level_load_memory(file.data, size, fixtures[i], NULL, &level, NULL, 0),
                FOGLINE_OK);
        }
    }
}

TEST(a_decimal_comma_locale_changes_nothing) {
    const char *folder = scratch_folder();
    const int status = run_program((const char *[]){"localedef", "-i", "de_DE", "-f", "ISO-8859-1",
                                                    quoted("%s/comma", folder), NULL});
    if (status == -1) {
        skip();
    }
    assert_int_equal(status, 0);
    assert_int_equal(setenv("LOCPATH", folder, 1), 0);
    for (size_t i = 0; i < COUNT_OF(fixtures); i++) {
        const fogline_level *usual = load_path(fixtures[i], NULL);
        const char *usual_text = native_text(usual);
        assert_non_null(setlocale(LC_ALL, "comma"));
        assert_string_equal(quoted("%.1f", 0.5), "0,5");
        assert_string_equal(native_text(usual), usual_text);
        assert_same_level(usual, load_path(fixtures[i], NULL));
        assert_non_null(setlocale(LC_ALL, "C"));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_format_converts_without_loss),
        cmocka_unit_test(every_float_keeps_its_bits),
        cmocka_unit_test(the_native_file_is_short_and_readable),
        cmocka_unit_test(a_byte_order_mark_crlf_and_blank_lines_change_nothing),
        cmocka_unit_test(the_files_name_does_not_matter),
        cmocka_unit_test(paths_may_hold_accents_spaces_and_brackets),
        cmocka_unit_test(a_name_with_accents_and_entities_can_be_chosen),
        cmocka_unit_test(text_in_another_encoding_is_refused_as_such),
        cmocka_unit_test(a_file_cut_off_anywhere_is_refused),
        cmocka_unit_test(a_decimal_comma_locale_changes_nothing),
        cmocka_unit_test(paths_may_have_backslashes_and_other_letter_case),
        cmocka_unit_test(a_path_that_two_files_match_is_refused_unless_one_is_exact),
        cmocka_unit_test(a_chosen_name_may_have_other_letter_case_beyond_ascii),
        cmocka_unit_test(a_comment_before_json_is_named_as_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, free_kept);
}
