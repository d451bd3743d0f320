/* The state of one load: its first failure, its warnings, its files and what is left of its limits.
 *
 * A failure sticks, and later ones are dropped. So a reader may read several values in a row, and
 * ask whether all is well only before it relies on them. */
#ifndef FOGLINE_LEVEL_LOADER_H
#define FOGLINE_LEVEL_LOADER_H

#include "base/description.h"
#include "base/text.h"

/* The options that a reader has used, so that the others can be warned of. */
enum {
    USED_WALLS = 1,
    USED_LEVEL = 2,
    USED_CELL_SIZE = 4,
    USED_HEIGHT_SCALE = 8,
    USED_HEIGHT_ENCODING = 16
};

typedef struct loader {
    fogline_level *level;
    fogline_level_options options;
    unsigned used_options;
    pool scratch; /* lasts until the load returns */
    fogline_status status;
    fogline_level_error error;
    struct json_t *listings;     /* NULL, or the folders that were searched for a misspelt file */
    size_t bytes, cells, points; /* spent so far */
    int native_version;          /* of Fogline's own format; 0 if the file states none */
    bool may_be_version_1;       /* it states none, and has a key that version 1 leaves to games */
    const fogline_level_error *error_as_version_2; /* NULL but in a second reading */
} loader;

/* Somewhere in a file. It is put into words only if something is wrong there. */
typedef struct place {
    loader *loader;
    const char *file;
    size_t line;                /* 0 if unknown */
    const struct place *parent; /* NULL, or the place that has this as a member or an element */
    const char *key;            /* NULL for an element */
    size_t index;
} place;

static inline bool all_well(const loader *loader) {
    return loader->status == FOGLINE_OK && !loader->scratch.exhausted &&
           !loader->level->memory.exhausted;
}

static inline place at_line(const place *file, size_t line) {
    return (place){.loader = file->loader, .file = file->file, .line = line};
}

/* Both return false. The second is for FOGLINE_ERROR_FORMAT. */
PRINTF_LIKE(3) bool fogline_refuse(const place *at, fogline_status status, const char *cause, ...);
PRINTF_LIKE(2) bool fogline_malformed(const place *at, const char *cause, ...);

bool fogline_out_of_memory(const place *at);

/* Repeats are dropped, and so is all past the first few dozen. */
PRINTF_LIKE(2) void fogline_warn(loader *loader, const char *warning, ...);

/* Each counts against a limit of fogline/level.h, and fails past it. */
bool fogline_spend_bytes(const place *at, uint64_t count);
bool fogline_spend_cells(const place *at, uint64_t count);
bool fogline_spend_points(const place *at, uint64_t count);

/* The same for a reader's own total, with which it finds a level too large before it builds any. */
bool fogline_expect_cells(const place *at, size_t *total, uint64_t count);

#endif
