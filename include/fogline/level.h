/* libfogline-level: reads a level file into one description, and puts that into a world. It opens
 * Fogline's own JSON, Tiled, LDtk, Universal VTT, Foundry VTT, Moving AI and heightmaps: see
 * docs/levels.md.
 *
 * Every pointer that a level hands out is valid until it is destroyed. Text is UTF-8. Memory comes
 * from malloc. */
#ifndef FOGLINE_LEVEL_H
#define FOGLINE_LEVEL_H

#include "fogline/actor.h"
#include "fogline/base.h"
#include "fogline/layout.h"
#include "fogline/light.h"
#include "fogline/viewer.h"
#include "fogline/world.h"

#define FOGLINE_MAX_LEVEL_BYTES 1073741824 /* of all the files that one level reads */
#define FOGLINE_MAX_LEVEL_CELLS 268435456  /* of all layers; also bounds what data inflates to */
#define FOGLINE_MAX_LEVEL_POINTS 16777216  /* of all obstacles */
#define FOGLINE_MAX_LEVEL_NESTING 64       /* groups within groups, and files that name files */
#define FOGLINE_MAX_WALL_NAMES 64
#define FOGLINE_MAX_EDITOR_NAME_BYTES                                                              \
    1023 /* a longer name in Tiled or LDtk is cut, with a warning */

/* Stands for none, where the index of a blocker or an actor is due. */
#define FOGLINE_NO_INDEX (SIZE_MAX)

/* Stands for the level's player where an actor's index is due. */
#define FOGLINE_LEVEL_PLAYER (SIZE_MAX - 1)

#ifdef __cplusplus
extern "C" {
#endif

typedef struct fogline_level fogline_level;

/* ---- Loading ------------------------------------------------------------------------------- */

/* Where files come from. Leave `read` NULL for the file system, where a file that another names is
 * also found in other letter case, and must be a regular file: not a pipe or a device. */
typedef struct fogline_level_files {
    /* Hands over a whole file, or returns false if there is none. The path of a file that another
     * names is joined to that file's folder, with forward slashes, and "a/../" is resolved. */
    bool (*read)(void *context, const char *path, const void **bytes, size_t *size);
    /* Gets back what `read` gave, before the load returns. May be NULL. */
    void (*release)(void *context, const void *bytes, size_t size);
    void *context;
} fogline_level_files;

/* How a heightmap's pixels hold its values. A picture does not say so itself. */
typedef enum fogline_height_encoding {
    FOGLINE_HEIGHTS_GREY = 0,        /* 0 to 255, or to 65535; a picture with colours is refused */
    FOGLINE_HEIGHTS_TERRAIN_RGB = 1, /* (65536 R + 256 G + B) / 10 - 10000 */
    FOGLINE_HEIGHTS_TERRARIUM = 2    /* 256 R + G + B / 256 - 32768 */
} fogline_height_encoding;

/* An option that does not apply to the file's format is ignored with a warning. */
typedef struct fogline_level_options {
    uint32_t size;
    /* By default they are guessed. The Tiled or LDtk layers that block sight, each as "NAME", or as
     * "NAME:1,4-7" for only some tile ids or values. Letter case does not matter. Doors, and
     * objects and tiles with blocks_sight, block as well. */
    FOGLINE_ARRAY(wall_count)
        const char *const *walls;
    size_t wall_count;
    /* One level of an LDtk project, as "LEVEL" or "WORLD/LEVEL". Default NULL, for the first. */
    const char *level;
    /* The distances between a heightmap's pixels, which a heightmap needs. Default (0, 0). */
    fogline_vec2 cell_size;
    /* The height of a heightmap's value of 1, which a heightmap needs. Default 0. */
    FOGLINE_LENGTH float height_scale;
    /* How a heightmap's pixels hold heights. Default grey. */
    fogline_height_encoding height_encoding;
    fogline_level_files files;
} fogline_level_options;

FOGLINE_API void fogline_level_options_init(fogline_level_options *options, size_t size);

/* Why a load failed, for people: print "file: place: cause". Long text is cut short. */
typedef struct fogline_level_error {
    char file[1024]; /* the one at fault, which may be a tileset or a template */
    char place[256]; /* such as "line 12" or "obstacles[3].radius"; empty for the whole file */
    char cause[2048];
} fogline_level_error;

/* The content decides the format, not the file's name. `options` and `error` may be NULL. Fails
 * with FOGLINE_ERROR_FILE, FORMAT, LIMIT, UNSUPPORTED or OUT_OF_MEMORY, or with ARGUMENT when an
 * option is missing or names what the file lacks. */
FOGLINE_API fogline_status fogline_level_load(const char *path,
                                              FOGLINE_OPTIONAL const fogline_level_options *options,
                                              FOGLINE_NEW fogline_level **level,
                                              FOGLINE_OUT fogline_level_error *error,
                                              size_t error_size);

/* The same for a file that is already in memory, and is not needed after the call. `path`, which
 * may be NULL, names it in errors and locates the files that it refers to. */
FOGLINE_API fogline_status fogline_level_load_memory(
    FOGLINE_ARRAY(size) const void *bytes, size_t size, FOGLINE_OPTIONAL const char *path,
    FOGLINE_OPTIONAL const fogline_level_options *options, FOGLINE_NEW fogline_level **level,
    FOGLINE_OUT fogline_level_error *error, size_t error_size);

/* NULL is allowed. A world does not depend on the levels that were added to it. */
FOGLINE_API void fogline_level_destroy(fogline_level *level);

/* ---- What a level holds -------------------------------------------------------------------- */

typedef struct fogline_level_info {
    /* "fogline", "tiled", "ldtk", "uvtt", "foundry", "movingai" or "heightmap" */
    const char *format;
    const char *name; /* of the level chosen from an LDtk project; otherwise empty */
    /* What blocks sight and why, for people. It begins with "none:" if no guess fits. */
    const char *walls_from;
    fogline_rect bounds; /* the map. Blockers may lie outside, as in a cropped export */
    /* The map's cells, for the tile fog: the editor's own, or else squares over the bounds, one
     * unit wide unless that would pass FOGLINE_MAX_LAYOUT_SIDE. Never NULL. */
    const fogline_layout *layout;
    FOGLINE_OPTIONAL const fogline_vec2 *start; /* where the player begins, or NULL */
    FOGLINE_LENGTH float padding;
    size_t blocker_count;
    size_t actor_count;
    /* What was guessed or left out, for people. */
    FOGLINE_ARRAY(warning_count)
        const char *const *warnings;
    size_t warning_count;
    /* The paths of the files that it is made of, which a tool must not write over: all that were
     * read, and the pictures and other levels that those name. A path may repeat. */
    FOGLINE_ARRAY(path_count)
        const char *const *paths;
    size_t path_count;
    /* The world's options of these names, or NAN where the file does not state one. */
    FOGLINE_LENGTH float target_height;
    FOGLINE_LENGTH float ground;
    float ambient;
    size_t light_count; /* those that actors and the player carry too */
    bool has_foes;      /* whether it states any team's */
} fogline_level_info;

FOGLINE_API fogline_status fogline_level_get_info(const fogline_level *level,
                                                  FOGLINE_OUT fogline_level_info *info,
                                                  size_t info_size);

/* With its options, the arguments of the world's add call for `kind`. Pointers of other kinds are
 * NULL. */
typedef struct fogline_level_blocker {
    fogline_blocker_kind kind;
    bool door;
    const char *name; /* empty if it has none; several blockers may share one, as a double door */
    FOGLINE_ARRAY(point_count)
        const fogline_vec2 *points; /* of an obstacle */
    size_t point_count;
    FOGLINE_LENGTH float radius;  /* of a cylinder or wall */
    const fogline_layout *layout; /* of a tile layer */
    FOGLINE_ARRAY(layout)
        const uint8_t *opaque;      /* of a tile layer: 0 or 1 for each cell */
    size_t opaque_count;            /* how many of those are 1 */
    const fogline_terrain *terrain; /* of the terrain */
    FOGLINE_ARRAY(terrain)
        const float *heights; /* of the terrain, row by row */
} fogline_level_blocker;

/* Either result may be NULL. An index past the last is FOGLINE_ERROR_ARGUMENT. */
FOGLINE_API fogline_status fogline_level_get_blocker(const fogline_level *level, size_t index,
                                                     FOGLINE_OUT fogline_level_blocker *blocker,
                                                     size_t blocker_size,
                                                     FOGLINE_OUT fogline_blocker_options *options,
                                                     size_t options_size);

/* The index of the first blocker from `first` on that has exactly this name, or FOGLINE_NO_INDEX.
 * Pass 0, and then one past the last answer for the next leaf of a double door. No blocker has the
 * empty name. It reads the names in turn, so keep an answer that every frame needs. */
FOGLINE_API size_t fogline_level_find_blocker(const fogline_level *level, const char *name,
                                              size_t first);

typedef struct fogline_level_actor {
    size_t body;        /* the index of the blocker that it is, or FOGLINE_NO_INDEX */
    bool on_ground;     /* the file gave no height, so its feet are on the world's ground */
    size_t sense_count; /* besides its viewer */
} fogline_level_actor;

/* Any result may be NULL. Where the file is silent, the range is FOGLINE_ENEMY_RANGE, the team is 1
 * and the name is empty. Every level has a FOGLINE_LEVEL_PLAYER, which has no place, and by default
 * FOGLINE_PLAYER_RANGE and team 0. Any other index past the last is FOGLINE_ERROR_ARGUMENT. */
FOGLINE_API fogline_status fogline_level_get_actor(
    const fogline_level *level, size_t index, FOGLINE_OUT fogline_level_actor *actor,
    size_t actor_size, FOGLINE_OUT fogline_viewer *viewer, size_t viewer_size,
    FOGLINE_OUT fogline_actor_options *options, size_t options_size);

/* An index past the last is FOGLINE_ERROR_ARGUMENT. */
FOGLINE_API fogline_status fogline_level_get_sense(const fogline_level *level, size_t actor,
                                                   size_t index, FOGLINE_OUT fogline_sense *sense,
                                                   size_t sense_size);

typedef struct fogline_level_light {
    const char *name; /* empty if it has none */
    size_t carrier;   /* an actor's index, FOGLINE_LEVEL_PLAYER, or FOGLINE_NO_INDEX */
} fogline_level_light;

/* Either result may be NULL. The light's `user` is its index plus 1, by which it can be found in a
 * world. An index past the last is FOGLINE_ERROR_ARGUMENT. */
FOGLINE_API fogline_status fogline_level_get_light(const fogline_level *level, size_t index,
                                                   FOGLINE_OUT fogline_level_light *info,
                                                   size_t info_size,
                                                   FOGLINE_OUT fogline_light *light,
                                                   size_t light_size);

/* ---- Using a level ------------------------------------------------------------------------- */

/* These three change what is added or written later, not a world that the level is already in. */
FOGLINE_API fogline_status fogline_level_set_padding(fogline_level *level,
                                                     FOGLINE_LENGTH float padding);

/* From 0 to 1. */
FOGLINE_API fogline_status fogline_level_set_ambient(fogline_level *level, float ambient);

FOGLINE_API fogline_status fogline_level_set_blocker_active(fogline_level *level, size_t index,
                                                            bool active);

/* Adds every blocker, actor and light but the player's, and sets the padding and whichever of the
 * target height, the ground, the ambient level, the alliances and the foes the level states; or, on
 * failure, does none of it. `blockers` and `actors` may be NULL, or receive an id for each index. A
 * capacity counts ids, and one below the level's count is FOGLINE_ERROR_BUFFER_SIZE. */
FOGLINE_API fogline_status fogline_level_add_to_world(
    const fogline_level *level, fogline_world *world,
    FOGLINE_ARRAY(blocker_capacity) fogline_blocker_id *blockers, size_t blocker_capacity,
    FOGLINE_ARRAY(actor_capacity) fogline_actor_id *actors, size_t actor_capacity);

/* Adds the level's player as an actor, with its feet at `position`, its senses and its lights; or,
 * on failure, none of it. `id` may be NULL. */
FOGLINE_API fogline_status fogline_level_add_player(const fogline_level *level,
                                                    fogline_world *world, fogline_vec3 position,
                                                    FOGLINE_OUT fogline_actor_id *id);

/* Takes the next piece of a file. Returns false to stop. */
typedef bool fogline_level_sink(void *context, const char *text, size_t length);

/* Writes the native JSON, which reads back as the same blockers, actors, lights and map, bit for
 * bit. A sink that stops makes it FOGLINE_ERROR_FILE. */
FOGLINE_API fogline_status fogline_level_write(const fogline_level *level, fogline_level_sink *sink,
                                               void *context);

#ifdef __cplusplus
}
#endif

#endif
