/* Fogline's own JSON, as docs/level-format.md describes it. */
#include "base/builder.h"
#include "base/files.h"
#include "formats/heightmap.h"
#include "formats/native.h"
#include "formats/native_keys.h"
#include "formats/readers.h"

#include <math.h>
#include <string.h>

const char *const fogline_layout_kind_words[] = {"orthogonal", "isometric", "staggered",
                                                 "hexagonal", NULL};
const char *const fogline_stagger_words[] = {"oddRows", "evenRows", "oddColumns", "evenColumns",
                                             NULL};
static const char *const encoding_words[] = {"grey", "terrain-rgb", "terrarium", NULL};

#define BLOCKER_KEYS "id", "door", "active", "channels", "user", "mode", "depth"

static const char *const level_keys[] = {
    "version",    "padding", "bounds", "layout", "obstacles", "tiles",
    "tileLayers", "terrain", "start",  "actors", "allies",    "targetHeight",
    "ground",     "ambient", "lights", "player", "foes",      NULL};
static const char *const obstacle_keys[] = {BLOCKER_KEYS, "minY",   "maxY",    "x", "z",
                                            "radius",     "points", "polygon", NULL};
static const char *const layer_keys[] = {BLOCKER_KEYS, "minY",          "maxY",          "tiles",
                                         "layout",     "openDiagonals", "followsGround", NULL};
static const char *const layout_keys[] = {"kind", "stagger", "firstCell",    "columns",
                                          "rows", "origin",  "cellSize",     "tileSize",
                                          "skew", "hexSide", "screenOrigin", NULL};
static const char *const terrain_keys[] = {BLOCKER_KEYS, "heights",  "heightmap",   "encoding",
                                           "origin",     "cellSize", "heightScale", NULL};

static float read_cell_size(node size) {
    /* The shortest text for the smallest size is a little less than it. */
    return fmaxf((float)fogline_json_number_in(size, 0.000976562, INFINITY, 1),
                 FOGLINE_MIN_CELL_SIZE);
}

static void read_mode(const node *object, fogline_blocker_options *options) {
    options->mode = fogline_json_mode(fogline_json_member(object, "mode"));
    if (options->mode == FOGLINE_MODE_HAZE) {
        options->depth = float_at(object, "depth", 0);
    } else if (has_member(object, "depth")) {
        fogline_warn(
            object->at.loader,
            "a blocker has a \"depth\", which was ignored: only the mode \"haze\" has one");
    }
}

static blocker_traits read_traits(const node *object) {
    blocker_traits traits = fogline_default_traits();
    traits.name = text_at(object, "id", "");
    traits.door = flag_at(object, "door", false);
    traits.options.active = flag_at(object, "active", true);
    traits.options.channels = read_channels(object);
    traits.options.user = fogline_read_user(object);
    read_mode(object, &traits.options);
    return traits;
}

static blocker_traits read_traits_with_span(const node *object) {
    blocker_traits traits = read_traits(object);
    traits.options.min_y = float_at(object, "minY", -INFINITY);
    traits.options.max_y = float_at(object, "maxY", INFINITY);
    return traits;
}

/* ---- Obstacles ----------------------------------------------------------------------------- */

static void read_outline(node list, level_obstacle *obstacle) {
    obstacle->point_count = fogline_json_count(&list);
    fogline_vec2 *points = fogline_build_points(&list.at, obstacle->point_count);
    for (size_t i = 0; points && i < obstacle->point_count; i++) {
        points[i] = read_pair(fogline_json_element(&list, i), points[i]);
    }
    obstacle->points = points;
}

static void read_cylinder(const node *object, level_obstacle *obstacle) {
    fogline_vec2 *centre = fogline_build_points(&object->at, 1);
    if (centre) {
        centre->x = (float)required_number(object, "x");
        centre->z = (float)required_number(object, "z");
    }
    (void)fogline_json_required(object, "radius");
    obstacle->points = centre;
    obstacle->point_count = 1;
}

static void read_obstacle(node object) {
    (void)fogline_check_keys(&object, "an obstacle", obstacle_keys);
    level_obstacle obstacle = {.traits = read_traits_with_span(&object),
                               .radius = length_at(&object, "radius", 0)};
    const bool wall = has_member(&object, "points");
    const bool polygon = has_member(&object, "polygon");
    const bool cylinder = has_member(&object, "x") || has_member(&object, "z");
    if (wall + polygon + cylinder != 1) {
        (void)fogline_malformed(&object.at, "needs exactly one shape: \"x\", \"z\" and \"radius\"; "
                                            "\"points\"; or \"polygon\"");
    } else if (wall) {
        obstacle.kind = FOGLINE_BLOCKER_WALL;
        read_outline(fogline_json_member(&object, "points"), &obstacle);
    } else if (polygon) {
        obstacle.kind = FOGLINE_BLOCKER_POLYGON;
        if (obstacle.radius > 0) {
            fogline_warn(object.at.loader, "a polygon has a \"radius\", which was ignored: only "
                                           "walls and cylinders have one");
        }
        obstacle.radius = 0;
        read_outline(fogline_json_member(&object, "polygon"), &obstacle);
    } else {
        obstacle.kind = FOGLINE_BLOCKER_CYLINDER;
        read_cylinder(&object, &obstacle);
    }
    (void)fogline_build_obstacle(&object.at, obstacle);
}

/* ---- Tile layers --------------------------------------------------------------------------- */

static fogline_screen_point screen_point_at(const node *object, const char *key, float fallback) {
    const fogline_vec2 pair =
        read_pair(fogline_json_member(object, key), (fogline_vec2){fallback, fallback});
    return (fogline_screen_point){pair.x, pair.z};
}

static fogline_layout read_layout(node object, size_t columns, size_t rows) {
    (void)fogline_check_keys(&object, "a layout", layout_keys);
    fogline_layout layout = fogline_square_layout(columns, rows);
    layout.kind = (fogline_layout_kind)fogline_json_choice(fogline_json_member(&object, "kind"),
                                                           fogline_layout_kind_words);
    layout.stagger = (fogline_stagger)fogline_json_choice(fogline_json_member(&object, "stagger"),
                                                          fogline_stagger_words);
    fogline_cell_rect *cells = &layout.cells;
    cells->columns = (int32_t)fogline_json_whole(fogline_json_member(&object, "columns"), 1,
                                                 INT32_MAX, cells->columns);
    cells->rows = (int32_t)fogline_json_whole(fogline_json_member(&object, "rows"), 1, INT32_MAX,
                                              cells->rows);
    const node first = fogline_json_member(&object, "firstCell");
    if (first.json && fogline_json_count(&first) != 2) {
        (void)fogline_malformed(&first.at, "must be [column, row]");
    } else if (first.json) {
        const int64_t far = FOGLINE_MAX_CELL_INDEX;
        cells->column = (int32_t)fogline_json_whole(fogline_json_element(&first, 0), -far, far, 0);
        cells->row = (int32_t)fogline_json_whole(fogline_json_element(&first, 1), -far, far, 0);
    }
    layout.origin = read_pair(fogline_json_member(&object, "origin"), layout.origin);
    layout.cell_size = read_cell_size(fogline_json_member(&object, "cellSize"));
    const fogline_screen_point tile = screen_point_at(&object, "tileSize", 1);
    layout.tile_width = tile.x;
    layout.tile_height = tile.y;
    layout.hex_side = float_at(&object, "hexSide", layout.hex_side);
    layout.skew = screen_point_at(&object, "skew", 0);
    layout.screen_origin = screen_point_at(&object, "screenOrigin", 0);
    return layout;
}

static void read_tile_row(node row, size_t columns, uint8_t *opaque) {
    const char *text = fogline_json_text(row, "");
    const size_t length = strspn(text, ".#");
    if (text[length]) {
        (void)fogline_malformed(&row.at, "character %zu is neither '#' (a wall) nor '.' (open)",
                                length + 1);
    } else if (length != columns) {
        (void)fogline_malformed(&row.at, "has %zu cells, but the layer has %zu columns", length,
                                columns);
    } else {
        for (size_t i = 0; i < columns; i++) {
            opaque[i] = text[i] == '#';
        }
    }
}

static void read_tiles(node rows, node layout_object, blocker_traits traits) {
    const size_t row_count = fogline_json_count(&rows);
    const char *first = row_count ? fogline_json_text(fogline_json_element(&rows, 0), "") : "";
    const fogline_layout layout = read_layout(layout_object, strlen(first), row_count);
    if ((size_t)layout.cells.rows != row_count) {
        (void)fogline_malformed(&rows.at, "has %zu rows, but its layout has %d", row_count,
                                layout.cells.rows);
    }
    const size_t columns = (size_t)layout.cells.columns;
    uint8_t *opaque = fogline_build_tiles(&rows.at, traits, &layout);
    for (size_t i = 0; opaque && i < fogline_json_count(&rows); i++) {
        read_tile_row(fogline_json_element(&rows, i), columns, opaque + i * columns);
    }
}

static void read_tile_layer(node object) {
    (void)fogline_check_keys(&object, "a tile layer", layer_keys);
    blocker_traits traits = read_traits_with_span(&object);
    traits.options.open_diagonals = flag_at(&object, "openDiagonals", false);
    traits.options.follows_ground = flag_at(&object, "followsGround", false);
    read_tiles(fogline_json_required(&object, "tiles"), fogline_json_member(&object, "layout"),
               traits);
}

/* ---- Terrain ------------------------------------------------------------------------------- */

static void read_heights(node rows, heightmap_scales scales) {
    const size_t row_count = fogline_json_count(&rows);
    const node first = row_count ? fogline_json_element(&rows, 0) : rows;
    const size_t columns = fogline_json_count(&first);
    scales.grid.columns = (int32_t)columns;
    scales.grid.rows = (int32_t)row_count;
    float *heights = fogline_build_terrain(&rows.at, scales.traits, &scales.grid);
    for (size_t i = 0; heights && i < fogline_json_count(&rows); i++) {
        const node row = fogline_json_element(&rows, i);
        if (fogline_json_count(&row) != columns) {
            (void)fogline_malformed(&row.at, "has %zu heights, but the first row has %zu",
                                    fogline_json_count(&row), columns);
        }
        for (size_t j = 0; j < fogline_json_count(&row); j++) {
            const double value = fogline_json_number(fogline_json_element(&row, j), 0);
            *heights++ = (float)(value * scales.height_scale);
        }
    }
}

static void read_terrain(node object) {
    (void)fogline_check_keys(&object, "the terrain", terrain_keys);
    heightmap_scales scales = {.traits = read_traits(&object),
                               .height_scale = number_at(&object, "heightScale", 1)};
    fogline_terrain_init(&scales.grid, sizeof scales.grid);
    scales.grid.origin = read_pair(fogline_json_member(&object, "origin"), scales.grid.origin);
    const node size = fogline_json_member(&object, "cellSize");
    const bool oblong = json_array_size(size.json) == 2;
    scales.grid.spacing.x = read_cell_size(oblong ? fogline_json_element(&size, 0) : size);
    scales.grid.spacing.z = read_cell_size(oblong ? fogline_json_element(&size, 1) : size);

    const node picture = fogline_json_member(&object, "heightmap");
    if (has_member(&object, "heights") == (picture.json != NULL)) {
        (void)fogline_malformed(&object.at, "needs either \"heights\" or \"heightmap\"");
    } else if (picture.json) {
        (void)fogline_json_required(&object, "cellSize");
        (void)fogline_json_required(&object, "heightScale");
        scales.encoding = (fogline_height_encoding)fogline_json_choice(
            fogline_json_member(&object, "encoding"), encoding_words);
        const place file = {.loader = object.at.loader,
                            .file =
                                fogline_resolve_path(&picture.at, fogline_json_text(picture, ""))};
        span bytes;
        if (fogline_read_file(&file, &picture.at, &bytes)) {
            fogline_build_heightmap(&file, bytes, scales);
        }
    } else {
        read_heights(fogline_json_member(&object, "heights"), scales);
    }
}

/* ---- The level ----------------------------------------------------------------------------- */

static void read_each(node list, void (*read_one)(node)) {
    for (size_t i = 0; i < fogline_json_count(&list); i++) {
        read_one(fogline_json_element(&list, i));
    }
}

static void read_map(const node *root) {
    fogline_level *level = root->at.loader->level;
    const node bounds = fogline_json_member(root, "bounds");
    double edges[4];
    if (fogline_json_numbers(bounds, 4, edges)) {
        level->has_bounds = true;
        level->bounds =
            (fogline_rect){(float)edges[0], (float)edges[1], (float)edges[2], (float)edges[3]};
        if (level->bounds.min_x > level->bounds.max_x ||
            level->bounds.min_z > level->bounds.max_z) {
            (void)fogline_malformed(&bounds.at, "must be [x0, z0, x1, z1], the lower corner first");
        }
    }
    const node cells = fogline_json_member(root, "layout");
    if (cells.json) {
        (void)fogline_json_required(&cells, "columns");
        (void)fogline_json_required(&cells, "rows");
        const fogline_layout layout = read_layout(cells, 0, 0);
        (void)fogline_build_map(&cells.at, &layout);
    }
    const node start = fogline_json_member(root, "start");
    if (start.json) {
        (void)fogline_build_start(&start.at, read_pair(start, level->start));
    }
}

static void choose_version(const node *root) {
    loader *loader = root->at.loader;
    const fogline_level_error *error = loader->error_as_version_2;
    if (error) {
        fogline_warn(
            loader,
            "the level states no \"version\", and was read as version 1, which has no modes, "
            "light or senses. As version 2 it fails at %s: %s",
            *error->place ? error->place : "the top", error->cause);
    } else if (has_member(root, "version")) {
        const double version = json_number_value(json_object_get(root->json, "version"));
        loader->native_version = version == 1 ? 1 : NATIVE_VERSION;
    }
}

static void check_version(const node *root) {
    const node version = fogline_json_member(root, "version");
    const int64_t number = fogline_json_whole(version, 1, INT32_MAX, NATIVE_VERSION);
    if (number > NATIVE_VERSION) {
        (void)fogline_refuse(&version.at, FOGLINE_ERROR_UNSUPPORTED,
                             "this release reads up to version %d, not %d", NATIVE_VERSION,
                             (int)number);
    }
}

bool fogline_has_native_content(const node *root) {
    const json_t *level = root->json;
    const char *row = json_string_value(json_array_get(json_object_get(level, "tiles"), 0));
    const json_t *terrain = json_object_get(level, "terrain");
    return has_member(root, "obstacles") || has_member(root, "tileLayers") ||
           (row && strspn(row, ".#") > 0) || json_object_get(terrain, "heights") ||
           json_object_get(terrain, "heightmap");
}

/* Many JSON files have a version, tiles or a padding. Among keys of another format, only geometry,
 * actors or what fogline_level_write begins with makes one a level. */
static bool check_is_level(const node *root) {
    const json_t *level = root->json;
    const bool was_written = json_is_integer(json_object_get(level, "version")) &&
                             has_member(root, "bounds") && has_member(root, "layout");
    return fogline_check_keys(root, "the level", level_keys) == json_object_size(level) ||
           fogline_has_native_content(root) || was_written ||
           json_array_size(json_object_get(level, "actors")) > 0 ||
           fogline_malformed(&root->at,
                             "not a level: this JSON is not Tiled, LDtk, Universal VTT or Foundry "
                             "VTT, and has no "
                             "\"obstacles\", \"terrain\" or \"tiles\" as rows of '#' and '.'");
}

/* Finds a level too large before any layer is built. */
static void expect_layers(node layers) {
    size_t total = 0;
    for (size_t i = 0; i < fogline_json_count(&layers); i++) {
        const node layer = fogline_json_element(&layers, i);
        const json_t *rows = json_object_get(layer.json, "tiles");
        const uint64_t columns = json_string_length(json_array_get(rows, 0));
        (void)fogline_expect_cells(&layer.at, &total, columns * json_array_size(rows));
    }
}

void fogline_read_native(const node *root) {
    fogline_level *level = root->at.loader->level;
    level->format = "fogline";
    level->walls_from = "the file's own blockers";
    choose_version(root);
    if (json_is_array(root->json)) {
        read_each(*root, read_obstacle);
        return;
    }
    if (!check_is_level(root)) {
        return;
    }
    check_version(root);
    level->padding = at_least_zero(float_at(root, "padding", level->padding));
    level->target_height = length_at(root, "targetHeight", level->target_height);
    level->ground = float_at(root, "ground", level->ground);
    level->ambient = float_within(root, "ambient", 1, level->ambient);
    read_map(root);
    expect_layers(fogline_json_member(root, "tileLayers"));
    read_each(fogline_json_member(root, "obstacles"), read_obstacle);
    const node tiles = fogline_json_member(root, "tiles");
    if (fogline_json_count(&tiles) > 0) {
        read_tiles(tiles, fogline_json_member(root, "layout"), fogline_default_traits());
    }
    read_each(fogline_json_member(root, "tileLayers"), read_tile_layer);
    if (has_member(root, "terrain")) {
        read_terrain(fogline_json_member(root, "terrain"));
    }
    fogline_read_native_actors(root);
}
