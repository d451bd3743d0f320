/* The check must take any geometry, and each gap that it reports must be one. Mutated text seldom
 * brings walls near one another, so the input is read as shapes on a small, fine grid. */
#include "fogline/check.h"
#include "fogline/sight.h"
#include "fuzz.h"

#include <math.h>
#include <stdarg.h>
#include <string.h>

#define MOST_OBSTACLES 12

typedef struct draft {
    const uint8_t *data;
    size_t size;
    char text[8192];
} draft;

static unsigned take(draft *draft) {
    if (draft->size == 0) {
        return 0;
    }
    draft->size--;
    return *draft->data++;
}

static double take_length(draft *draft) {
    return take(draft) / 32.0;
}

__attribute__((format(printf, 2, 3))) static void put(draft *draft, const char *format, ...) {
    const size_t used = strlen(draft->text);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(draft->text + used, sizeof draft->text - used, format, arguments);
    va_end(arguments);
}

static void put_points(draft *draft, const char *key, unsigned count) {
    put(draft, "\"%s\": [", key);
    for (unsigned i = 0; i < count; i++) {
        const double x = take_length(draft);
        put(draft, "%s[%g, %g]", i ? ", " : "", x, take_length(draft));
    }
    put(draft, "]");
}

static void put_place(draft *draft) {
    const double x = take_length(draft);
    put(draft, "\"x\": %g, \"z\": %g", x, take_length(draft));
}

static void put_obstacle(draft *draft) {
    const unsigned bits = take(draft);
    put(draft, "{\"door\": %s, \"active\": %s, \"maxY\": %d, ", bits & 4U ? "true" : "false",
        bits & 8U ? "false" : "true", bits & 16U ? 1 : 9);
    if (bits % 4 == 3) {
        put_points(draft, "polygon", 3 + bits / 64);
        put(draft, "}");
        return;
    }
    if (bits % 4 == 2) {
        put_place(draft);
    } else {
        put_points(draft, "points", 2 + bits / 64);
    }
    put(draft, ", \"radius\": %g}", bits & 32U ? take_length(draft) / 8 : 0);
}

static fogline_level *draw_level(draft *draft) {
    static const char *const kinds[] = {"orthogonal", "isometric", "staggered", "hexagonal"};
    const unsigned bits = take(draft);
    put(draft, "{\"bounds\": [0, 0, 8, 8], \"padding\": %g, \"actors\": [{", bits & 4U ? 0 : 0.08);
    put_place(draft);
    put(draft,
        "}], \"tileLayers\": [{\"layout\": {\"kind\": \"%s\"}, \"tiles\": [\"%s\", \"%s\"]}],",
        kinds[bits % 4], bits & 8U ? "#.#." : "....", bits & 16U ? ".##." : "....");
    if (bits & 32U) {
        put(draft, "\"terrain\": {\"heights\": [[0, 3], [1, 0]], \"cellSize\": 8},");
    }
    put(draft, "\"obstacles\": [");
    for (int i = 0; i < MOST_OBSTACLES && draft->size > 0; i++) {
        put(draft, "%s", i ? ", " : "");
        put_obstacle(draft);
    }
    put(draft, "]}");
    fogline_level *level = NULL;
    REQUIRE(fogline_level_load_memory(draft->text, strlen(draft->text), NULL, NULL, &level, NULL,
                                      0) == FOGLINE_OK);
    return level;
}

/* As gaps are sought: with the doors shut, and without padding or terrain. */
static fogline_world *bare_world(fogline_level *level) {
    fogline_level_blocker blocker;
    for (size_t i = 0;
         fogline_level_get_blocker(level, i, &blocker, sizeof blocker, NULL, 0) == FOGLINE_OK;
         i++) {
        if (blocker.door || blocker.terrain) {
            REQUIRE(fogline_level_set_blocker_active(level, i, blocker.door) == FOGLINE_OK);
        }
    }
    fogline_world *world = NULL;
    REQUIRE(fogline_level_set_padding(level, 0) == FOGLINE_OK);
    REQUIRE(fogline_world_create(NULL, &world) == FOGLINE_OK);
    REQUIRE(fogline_level_add_to_world(level, world, NULL, 0, NULL, 0) == FOGLINE_OK);
    return world;
}

static void verify_gap(const fogline_level *level, const fogline_world *world,
                       const fogline_problem *gap) {
    bool clear = false;
    REQUIRE(gap->width > 0 && gap->blocker != SIZE_MAX);
    REQUIRE(fogline_level_get_blocker(level, gap->other, NULL, 0, NULL, 0) == FOGLINE_OK);
    REQUIRE(fogline_sight_clear(world, gap->from, gap->to, NULL, &clear) == FOGLINE_OK && clear);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    draft draft = {.data = data, .size = size};
    fogline_check_options options;
    fogline_check_options_init(&options, sizeof options);
    options.max_gap = (float)(1 + (take(&draft) + 7) % 32) / 16;
    fogline_level *level = draw_level(&draft);
    fogline_check *check = NULL;
    REQUIRE(fogline_check_create(level, &options, &check) == FOGLINE_OK);

    fogline_world *world = bare_world(level);
    fogline_problem problem;
    for (size_t i = 0; fogline_check_get_problem(check, i, &problem, sizeof problem) == FOGLINE_OK;
         i++) {
        REQUIRE(isfinite(problem.at.x) && isfinite(problem.at.z));
        if (problem.kind == FOGLINE_PROBLEM_GAP || problem.kind == FOGLINE_PROBLEM_DOOR_GAP) {
            verify_gap(level, world, &problem);
        }
    }
    fogline_world_destroy(world);
    fogline_check_destroy(check);
    fogline_level_destroy(level);
    return 0;
}
