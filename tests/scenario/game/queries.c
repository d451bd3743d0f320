/* Asks each kind of question, and hashes the answers. */
#include "scenario/game/game.h"

enum {
    LINES = 256,
    RASTER_SIDE = 48
};

static void ask_lines(game *game, const fogline_viewer *viewer) {
    fogline_vec3 from[LINES];
    fogline_vec3 to[LINES];
    for (size_t i = 0; i < LINES; i++) {
        from[i] = point_near(game, viewer->position, 10);
        to[i] = point_near(game, from[i], 9);
    }
    const fogline_world *world = game->world;
    bool clear[LINES] = {0};
    fogline_perception seen[LINES] = {{0}};
    must(game, fogline_sight_clear_many(world, from, to, LINES, sizeof *to, NULL, clear));
    must(game,
         fogline_sight_perceive_many(world, viewer, to, LINES, sizeof *to, seen, sizeof *seen));
    for (size_t i = 0; i < LINES; i++) {
        note(game, clear[i] + 2U * seen[i].line_of_sight_clear + 4U * seen[i].visible);
        note_point(game, (fogline_vec3){seen[i].distance, seen[i].transmittance, seen[i].light});
        must(game, fogline_sight_clear(world, to[i], from[i], NULL, &clear[i]));
        note(game, clear[i]);

        const fogline_vec3 way = {to[i].x - from[i].x, to[i].y - from[i].y, to[i].z - from[i].z};
        fogline_hit hit = {.user = 0};
        must(game, fogline_sight_cast_ray(world, from[i], way, 40, NULL, &hit, sizeof hit));
        note_hit(game, &hit);
        must(game, fogline_sight_explain(world, viewer, to[i], NULL, &hit, sizeof hit));
        note_hit(game, &hit);
    }
}

static void ask_lookup(game *game, const fogline_viewer *viewer) {
    fogline_lookup *lookup = NULL;
    fogline_lookup_info info;
    if (must(game, fogline_lookup_create(game->world, NULL, &lookup)) &&
        must(game, fogline_lookup_update(lookup, viewer, 0, NULL)) &&
        must(game, fogline_lookup_get_info(lookup, &info, sizeof info))) {
        for (size_t i = 0; i < info.ray_count; i++) {
            note_float(game, info.distances[i]);
        }
        note_bytes(game, info.pixels, info.ray_count);
    }
    fogline_lookup_destroy(lookup);
}

static void ask_field(game *game, const fogline_viewer *viewer, const fogline_layout *layout) {
    fogline_field *field = NULL;
    if (must(game, fogline_field_create(game->world, layout, NULL, &field)) &&
        must(game, fogline_field_update(field, viewer)) &&
        must(game, fogline_field_get_cells(field, all_cells, game->cells))) {
        note_bytes(game, game->cells, sizeof game->cells);
    }
    fogline_field_destroy(field);
}

static void ask_polygon(game *game, const fogline_viewer *viewer) {
    fogline_polygon *polygon = NULL;
    size_t count = 0;
    if (must(game, fogline_polygon_create(game->world, NULL, &polygon)) &&
        must(game, fogline_polygon_trace(polygon, viewer, game->outline, MAX_OUTLINE, &count))) {
        for (size_t i = 0; i < count; i++) {
            note_float(game, game->outline[i].x);
            note_float(game, game->outline[i].z);
        }
    }
    fogline_polygon_destroy(polygon);
}

static void ask_overlay(game *game, const fogline_viewer *viewer) {
    const fogline_vec3 at = viewer->position;
    const fogline_rect area = {at.x - 13, at.z - 13, at.x + 13, at.z + 13};
    const size_t size = (size_t)RASTER_SIDE * RASTER_SIDE;
    fogline_overlay_frame frame;
    fogline_overlay_frame_init(&frame, sizeof frame);
    fogline_overlay *overlay = NULL;
    if (must(game, fogline_look_down(area, frame.view_projection)) &&
        must(game, fogline_overlay_create(game->world, NULL, &overlay)) &&
        must(game, fogline_overlay_update(overlay, &frame, viewer, 1, sizeof *viewer, NULL))) {
        uint8_t *pixels = game->cells;
        must(game,
             fogline_overlay_rasterise_ground(overlay, area, RASTER_SIDE, RASTER_SIDE, pixels));
        must(game, fogline_overlay_rasterise_screen(overlay, NULL, RASTER_SIDE, RASTER_SIDE,
                                                    pixels + size));
        note_bytes(game, pixels, 2 * size);
        note_float(game, fogline_overlay_opacity(overlay, (fogline_vec2){at.x + 3, at.z - 2}));
    }
    fogline_overlay_destroy(overlay);
}

void ask_light_and_exposure(game *game) {
    fogline_lightmap *lightmap = NULL;
    fogline_lightmap_info light;
    if (must(game, fogline_lightmap_create(game->world, &game->layouts[0], &lightmap)) &&
        must(game, fogline_lightmap_update(lightmap, &light, sizeof light))) {
        note_bytes(game, light.colours, 4 * sizeof game->cells);
    }
    fogline_lightmap_destroy(lightmap);
    fogline_exposure *exposure = NULL;
    fogline_exposure_info info;
    if (must(game, fogline_exposure_create(game->awareness, &game->layouts[0], &exposure)) &&
        must(game, fogline_exposure_update(exposure, NULL, &info, sizeof info))) {
        note_bytes(game, info.counts, sizeof game->cells);
    }
    fogline_exposure_destroy(exposure);
}

void look_around(game *game) {
    const fogline_viewer viewer = any_viewer(game);
    ask_lines(game, &viewer);
    ask_lookup(game, &viewer);
    ask_field(game, &viewer, &game->layouts[0]);
    ask_field(game, &viewer, &game->layouts[1]);
    ask_polygon(game, &viewer);
    ask_overlay(game, &viewer);
}
