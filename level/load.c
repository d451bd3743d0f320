/* Loads a level: takes the options, runs the reader and hands over its result or its failure. */
#include "base/builder.h"
#include "base/files.h"
#include "base/sized.h"
#include "formats/readers.h"

#include <math.h>
#include <stdlib.h>

static void warn_of_unused_options(loader *loader) {
    const fogline_level_options *options = &loader->options;
    const struct {
        unsigned bit;
        bool given;
        const char *name;
    } uses[] = {
        {USED_WALLS, options->wall_count > 0, "choice of walls"},
        {USED_LEVEL, options->level != NULL, "choice of level"},
        {USED_CELL_SIZE, options->cell_size.x != 0 || options->cell_size.z != 0, "cell size"},
        {USED_HEIGHT_SCALE, options->height_scale != 0, "height scale"},
        {USED_HEIGHT_ENCODING, options->height_encoding != FOGLINE_HEIGHTS_GREY, "height encoding"},
    };
    for (size_t i = 0; i < COUNT_OF(uses); i++) {
        if (uses[i].given && !(loader->used_options & uses[i].bit)) {
            fogline_warn(loader, "the %s does not apply to this file, and was ignored",
                         uses[i].name);
        }
    }
}

void fogline_level_options_init(fogline_level_options *options, size_t size) {
    const fogline_level_options defaults = {0};
    init_sized(options, size, &defaults, sizeof defaults);
}

static fogline_status take_options(const fogline_level_options *given,
                                   fogline_level_options *options) {
    const fogline_status status = read_sized(options, sizeof *options, given);
    if (status != FOGLINE_OK) {
        return status;
    }
    for (size_t i = 0; i < options->wall_count; i++) {
        if (!options->walls || !options->walls[i]) {
            return FOGLINE_ERROR_NULL;
        }
    }
    return FOGLINE_OK;
}

/* Reads the file at `path` unless there are `bytes`. */
static fogline_status run(loader *loader, const char *path, const span *bytes) {
    loader->level = calloc(1, sizeof *loader->level);
    if (!loader->level) {
        return FOGLINE_ERROR_OUT_OF_MEMORY;
    }
    fogline_world_options defaults;
    fogline_world_options_init(&defaults, sizeof defaults);
    loader->level->padding = defaults.padding;
    loader->level->target_height = NAN;
    loader->level->ground = NAN;
    loader->level->ambient = NAN;
    loader->level->player = fogline_default_player();
    loader->level->name = "";

    const place file = {.loader = loader, .file = path};
    span content;
    if (bytes ? fogline_spend_bytes(&file, span_size(*bytes))
              : fogline_read_file(&file, NULL, &content)) {
        fogline_read_any(&file, bytes ? *bytes : content);
    }
    if (fogline_build_finish(&file)) {
        warn_of_unused_options(loader);
    }
    if (loader->status == FOGLINE_OK && !all_well(loader)) {
        return FOGLINE_ERROR_OUT_OF_MEMORY;
    }
    return loader->status;
}

/* A file that states no version may be older than version 2, and have a game's own data under the
 * keys that came with it. If it fails as version 1 too, the first error stands. */
static fogline_status run_again_as_version_1(loader *loader, const char *path, const span *bytes) {
    const fogline_status first_status = loader->status;
    const fogline_level_error first_error = loader->error;
    fogline_pool_free(&loader->scratch);
    fogline_level_destroy(loader->level);
    *loader = (struct loader){
        .options = loader->options, .native_version = 1, .error_as_version_2 = &first_error};
    const fogline_status status = run(loader, path, bytes);
    loader->error_as_version_2 = NULL;
    if (loader->status == FOGLINE_OK) {
        return status;
    }
    loader->status = first_status;
    loader->error = first_error;
    return first_status;
}

static fogline_status load(fogline_status status, const char *path, const span *bytes,
                           const fogline_level_options *options, fogline_level **level,
                           fogline_level_error *error, size_t error_size) {
    loader loader = {0};
    if (status == FOGLINE_OK) {
        status = level ? take_options(options, &loader.options) : FOGLINE_ERROR_NULL;
    }
    if (status == FOGLINE_OK) {
        status = run(&loader, path, bytes);
    }
    if (loader.status != FOGLINE_OK && loader.may_be_version_1) {
        status = run_again_as_version_1(&loader, path, bytes);
    }
    fogline_pool_free(&loader.scratch);
    if (status == FOGLINE_OK) {
        *level = loader.level;
    } else {
        fogline_level_destroy(loader.level);
    }
    if (status != loader.status) {
        fogline_text_append(loader.error.file, sizeof loader.error.file, "%s", path);
        fogline_text_append(loader.error.cause, sizeof loader.error.cause, "%s",
                            fogline_status_name(status));
    }
    if (check_result(error, error_size) == FOGLINE_OK) {
        write_result(error, error_size, &loader.error, sizeof loader.error);
    }
    return status;
}

fogline_status fogline_level_load(const char *path, const fogline_level_options *options,
                                  fogline_level **level, fogline_level_error *error,
                                  size_t error_size) {
    return load(path ? FOGLINE_OK : FOGLINE_ERROR_NULL, path ? path : "", NULL, options, level,
                error, error_size);
}

fogline_status fogline_level_load_memory(const void *bytes, size_t size, const char *path,
                                         const fogline_level_options *options,
                                         fogline_level **level, fogline_level_error *error,
                                         size_t error_size) {
    const char *start = bytes ? bytes : "";
    const span content = {start, start + (bytes ? size : 0)};
    return load(bytes || size == 0 ? FOGLINE_OK : FOGLINE_ERROR_NULL, path ? path : "(memory)",
                &content, options, level, error, error_size);
}
