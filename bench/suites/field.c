/* One field of view from a floor cell's centre, against libtcod's fastest on the cropped window.
 * The rules differ, so the cells that each lit are reported too. */
#include "harness.h"
#include "tile_maps.h"

#include <stdio.h>

enum {
    MAP_SIDE = 256,
    /* Too many for the processor to learn their branches. */
    EYE_COUNT = 8192,
    EYES_PER_ROUND = 256
};

typedef struct field_scene {
    const tile_map *map;
    int32_t radius;
    fogline_world *world;
    fogline_field *field;
    peer_window peer;
    fogline_cell eyes[EYE_COUNT];
    size_t next_own, next_unsnapped, next_peer;
} field_scene;

static void look_from(field_scene *scene, size_t *next, fogline_vec2 in_cell) {
    fogline_viewer viewer = viewer_on_cell(scene->eyes[0], scene->radius);
    for (int i = 0; i < EYES_PER_ROUND; i++) {
        const fogline_cell eye = scene->eyes[(*next)++ % EYE_COUNT];
        viewer.position.x = (float)eye.column + in_cell.x;
        viewer.position.z = (float)eye.row + in_cell.z;
        bench_require(fogline_field_update(scene->field, &viewer));
    }
}

static void run_own(void *context) {
    field_scene *scene = context;
    look_from(scene, &scene->next_own, (fogline_vec2){0.5F, 0.5F});
}

static void run_unsnapped(void *context) {
    field_scene *scene = context;
    look_from(scene, &scene->next_unsnapped, (fogline_vec2){0.31F, 0.58F});
}

static void run_peer(void *context) {
    field_scene *scene = context;
    for (int i = 0; i < EYES_PER_ROUND; i++) {
        peer_window_look(&scene->peer, scene->map, scene->eyes[scene->next_peer++ % EYE_COUNT]);
    }
}

/* Checks each floor cell against perception, and counts what each side lit. */
static void check_eye(field_scene *scene, fogline_cell eye, size_t *own_lit, size_t *peer_lit) {
    const fogline_viewer viewer = viewer_on_cell(eye, scene->radius);
    bench_require(fogline_field_update(scene->field, &viewer));
    peer_window_look(&scene->peer, scene->map, eye);
    const TCOD_Map *window = &scene->peer.map;
    for (int i = 0; i < window->nbcells; i++) {
        const fogline_cell cell = {scene->peer.corner.column + i % window->width,
                                   scene->peer.corner.row + i / window->width};
        const bool seen = fogline_field_sees(scene->field, cell);
        if (tile_map_is_open(scene->map, cell) &&
            seen != perceives_cell(scene->world, &viewer, cell)) {
            bench_fail("the field from (%d, %d) is wrong at (%d, %d)", eye.column, eye.row,
                       cell.column, cell.row);
        }
        *own_lit += seen;
        *peer_lit += window->cells[i].fov;
    }
}

static void run_scene(const bench_run *run, const char *kind, const tile_map *map, int32_t radius) {
    char name[64];
    snprintf(name, sizeof name, "%s-%d", kind, radius);
    if (!bench_wants(run, name)) {
        return;
    }
    field_scene scene = {.map = map, .radius = radius, .peer = peer_window_create(map, radius)};
    const fogline_layout layout = tile_map_layout(map);
    bench_require(fogline_world_create(NULL, &scene.world));
    tile_map_add_to_world(map, scene.world);
    bench_require(fogline_field_create(scene.world, &layout, NULL, &scene.field));
    rng rng = {3};
    for (size_t i = 0; i < EYE_COUNT; i++) {
        scene.eyes[i] = tile_map_random_floor(map, &rng);
    }
    size_t own_lit = 0;
    size_t peer_lit = 0;
    for (size_t i = 0; i < EYES_PER_ROUND; i++) {
        check_eye(&scene, scene.eyes[i], &own_lit, &peer_lit);
    }

    const bench_job jobs[] = {{run_own, &scene}, {run_peer, &scene}, {run_unsnapped, &scene}};
    double times[3];
    bench_time(jobs, 3, 0.7, times);
    bench_report(run, name, "field", times[0] / EYES_PER_ROUND, scene.peer.name,
                 times[1] / EYES_PER_ROUND);
    bench_report_value(run, name, "cells lit", (double)own_lit / EYES_PER_ROUND);
    bench_report_value(run, name, "cells lit by libtcod", (double)peer_lit / EYES_PER_ROUND);
    bench_report_value(run, name, "ns from off the centre", times[2] / EYES_PER_ROUND * 1e9);

    fogline_field_destroy(scene.field);
    fogline_world_destroy(scene.world);
    peer_window_destroy(&scene.peer);
}

static void run_map(const bench_run *run, const char *kind, tile_map map) {
    for (int32_t radius = 8; map.opaque && radius <= 32; radius *= 2) {
        run_scene(run, kind, &map, radius);
    }
    tile_map_destroy(&map);
}

void bench_field(const bench_run *run) {
    run_map(run, "rooms", tile_map_create(TILE_MAP_ROOMS, MAP_SIDE));
    run_map(run, "pillars", tile_map_create(TILE_MAP_PILLARS, MAP_SIDE));
    run_map(run, "open", tile_map_create(TILE_MAP_OPEN, MAP_SIDE));
    if (run->level) {
        run_map(run, "level", tile_map_load(run->level));
    }
}
