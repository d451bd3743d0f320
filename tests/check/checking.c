#include "checking.h"

#include "support/test.h"

#include <stdio.h>

#define LONGEST_PIECE 256

fogline_level *level_of(const char *text) {
    const size_t size = strlen(text);
    char *json = calloc(size + 1, 1);
    for (size_t i = 0; i < size; i++) {
        json[i] = (char)(text[i] == '\'' ? '"' : text[i]);
    }
    fogline_level *level = NULL;
    fogline_level_error error;
    if (fogline_level_load_memory(json, size, NULL, NULL, &level, &error, sizeof error)) {
        fail_msg("%s: %s", error.place, error.cause);
    }
    free(json);
    return level;
}

static fogline_world *shut_world_without_padding(fogline_level *level) {
    fogline_level_blocker blocker;
    for (size_t i = 0;
         fogline_level_get_blocker(level, i, &blocker, sizeof blocker, NULL, 0) == FOGLINE_OK;
         i++) {
        if (blocker.door) {
            assert_ok(fogline_level_set_blocker_active(level, i, true));
        }
    }
    fogline_world *world = NULL;
    assert_ok(fogline_level_set_padding(level, 0));
    assert_ok(fogline_world_create(NULL, &world));
    assert_ok(fogline_level_add_to_world(level, world, NULL, 0, NULL, 0));
    return world;
}

static void assert_proved(const fogline_world *world, const fogline_problem *gap) {
    bool clear = false;
    assert_ok(fogline_sight_clear(world, gap->from, gap->to, NULL, &clear));
    assert_true(clear);
    const float before = hypotf(gap->at.x - gap->from.x, gap->at.z - gap->from.z);
    const float after = hypotf(gap->to.x - gap->at.x, gap->to.z - gap->at.z);
    assert_true(before > 0 && after > 0);
    assert_near(before + after, hypotf(gap->to.x - gap->from.x, gap->to.z - gap->from.z), 1e-3);
}

outcome outcome_of(const char *text, const fogline_check_options *options) {
    fogline_level *level = level_of(text);
    fogline_check *check = NULL;
    outcome result = {0};
    assert_ok(fogline_check_create(level, options, &check));
    assert_ok(fogline_check_get_info(check, &result.info, sizeof result.info));
    fogline_world *world = shut_world_without_padding(level);
    fogline_level_destroy(level);
    for (size_t i = 0; i < result.info.problem_count; i++) {
        fogline_problem problem;
        assert_ok(fogline_check_get_problem(check, i, &problem, sizeof problem));
        if (problem.kind == FOGLINE_PROBLEM_GAP || problem.kind == FOGLINE_PROBLEM_DOOR_GAP) {
            assert_proved(world, &problem);
        }
        if (i < PROBLEMS_KEPT) {
            result.problems[i] = problem;
        }
    }
    fogline_world_destroy(world);
    fogline_check_destroy(check);
    return result;
}

void assert_sound(const char *text) {
    const outcome found = outcome_of(text, NULL);
    if (found.info.problem_count) {
        fail_msg("%s at %g,%g in %s", fogline_problem_kind_name(found.problems[0].kind),
                 found.problems[0].at.x, found.problems[0].at.z, text);
    }
}

fogline_problem only_problem(const char *text, fogline_problem_kind kind) {
    const outcome found = outcome_of(text, NULL);
    if (found.info.problem_count != 1 || found.problems[0].kind != kind) {
        fail_msg("%zu problems, the first %s, in %s", found.info.problem_count,
                 fogline_problem_kind_name(found.problems[0].kind), text);
    }
    return found.problems[0];
}

void append(script *script, const char *format, ...) {
    if (script->length + LONGEST_PIECE > script->capacity) {
        script->capacity = 2 * script->capacity + LONGEST_PIECE;
        char *grown = realloc(script->bytes, script->capacity);
        assert_non_null(grown);
        script->bytes = grown;
    }
    va_list values;
    va_start(values, format);
    const int length = vsnprintf(script->bytes + script->length, LONGEST_PIECE, format, values);
    va_end(values);
    assert_in_range(length, 0, LONGEST_PIECE - 1);
    script->length += (size_t)length;
}
