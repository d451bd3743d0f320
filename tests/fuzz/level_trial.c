#include "level_trial.h"

/* Larger levels are loaded, but converting them would take up the whole run. */
#define MAX_TRIED_CELLS 20000

typedef struct shelf {
    const trial_file *files;
    size_t count;
} shelf;

static bool read_from_shelf(void *context, const char *path, const void **bytes, size_t *size) {
    const shelf *held = context;
    for (size_t i = 0; i < held->count; i++) {
        const size_t length = strlen(held->files[i].ending);
        if (strlen(path) >= length &&
            strcmp(strchr(path, '\0') - length, held->files[i].ending) == 0) {
            *bytes = held->files[i].bytes;
            *size = held->files[i].size;
            return true;
        }
    }
    return false;
}

typedef struct written {
    char *text;
    size_t size;
} written;

static bool append_piece(void *context, const char *piece, size_t length) {
    written *out = context;
    char *grown = realloc(out->text, out->size + length + 1);
    REQUIRE(grown);
    memcpy(grown + out->size, piece, length);
    *out = (written){grown, out->size + length};
    return true;
}

static written write_out(const fogline_level *level) {
    written out = {0};
    REQUIRE(fogline_level_write(level, append_piece, &out) == FOGLINE_OK);
    return out;
}

static size_t count_cells(const fogline_level *level) {
    size_t cells = 0;
    fogline_level_blocker blocker;
    for (size_t i = 0;
         fogline_level_get_blocker(level, i, &blocker, sizeof blocker, NULL, 0) == FOGLINE_OK;
         i++) {
        if (blocker.layout) {
            cells += (size_t)blocker.layout->cells.columns * (size_t)blocker.layout->cells.rows;
        } else if (blocker.terrain) {
            cells += (size_t)blocker.terrain->columns * (size_t)blocker.terrain->rows;
        }
    }
    return cells;
}

static void use_level(const fogline_level *level) {
    fogline_world *world = NULL;
    REQUIRE(fogline_world_create(NULL, &world) == FOGLINE_OK);
    REQUIRE(fogline_level_add_to_world(level, world, NULL, 0, NULL, 0) == FOGLINE_OK);
    fogline_world_destroy(world);

    const written first = write_out(level);
    fogline_level *again = NULL;
    REQUIRE(fogline_level_load_memory(first.text, first.size, NULL, NULL, &again, NULL, 0) ==
            FOGLINE_OK);
    const written second = write_out(again);
    REQUIRE(first.size == second.size && memcmp(first.text, second.text, first.size) == 0);
    fogline_level_destroy(again);
    free(first.text);
    free(second.text);
}

void try_level(const trial_file *files, size_t count, fogline_level_options options) {
    shelf others = {files + 1, count - 1};
    options.files = (fogline_level_files){.read = read_from_shelf, .context = &others};
    fogline_level *level = NULL;
    fogline_level_error error;
    const fogline_status status = fogline_level_load_memory(
        files[0].bytes, files[0].size, files[0].ending, &options, &level, &error, sizeof error);
    if (status != FOGLINE_OK) {
        REQUIRE(!level && *error.cause && status != FOGLINE_ERROR_OUT_OF_MEMORY);
    } else if (count_cells(level) <= MAX_TRIED_CELLS) {
        use_level(level);
    }
    fogline_level_destroy(level);
}

fogline_level_options trial_options(void) {
    fogline_level_options options;
    fogline_level_options_init(&options, sizeof options);
    return options;
}
