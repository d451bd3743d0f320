/* Loads a level into a world, opens its gate and says what that reveals.
 * Usage: load_level [LEVEL] */
#include "fogline/fogline.h"
#include "fogline/level.h"

#include <stdio.h>
#include <stdlib.h>

static const char gatehouse[] = "{\"obstacles\": [{\"id\": \"gate\", \"door\": true,"
                                " \"points\": [[2, -1], [2, 1]]}]}";

/* `path` is NULL for the gatehouse. */
static fogline_level *load(const char *path) {
    fogline_level *level = NULL;
    fogline_level_error error;
    const fogline_status status =
        path ? fogline_level_load(path, NULL, &level, &error, sizeof error)
             : fogline_level_load_memory(gatehouse, sizeof gatehouse - 1, NULL, NULL, &level,
                                         &error, sizeof error);
    if (status != FOGLINE_OK) {
        (void)fprintf(stderr, "%s: %s: %s\n", error.file, error.place, error.cause);
    }
    return level;
}

static fogline_status add_with_open_gate(const fogline_level *level, fogline_world *world) {
    fogline_level_info info;
    fogline_level_get_info(level, &info, sizeof info);
    fogline_blocker_id *ids = calloc(info.blocker_count + 1, sizeof *ids);
    if (!ids) {
        return FOGLINE_ERROR_OUT_OF_MEMORY;
    }
    fogline_status status =
        fogline_level_add_to_world(level, world, ids, info.blocker_count, NULL, 0);

    const size_t gate = fogline_level_find_blocker(level, "gate", 0);
    if (status == FOGLINE_OK && gate != SIZE_MAX) {
        status = fogline_world_set_blocker_active(world, ids[gate], false);
    }
    free(ids);
    return status;
}

int main(int argc, char **argv) {
    fogline_level *level = load(argc > 1 ? argv[1] : NULL);
    fogline_world *world = NULL;
    bool clear = false;
    const bool done = level && fogline_world_create(NULL, &world) == FOGLINE_OK &&
                      add_with_open_gate(level, world) == FOGLINE_OK &&
                      fogline_sight_clear(world, (fogline_vec3){0, 1, 0}, (fogline_vec3){4, 1, 0},
                                          NULL, &clear) == FOGLINE_OK;
    if (done) {
        printf("(4, 0) is %s from the origin\n", clear ? "seen" : "hidden");
    }
    fogline_world_destroy(world);
    fogline_level_destroy(level);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
