/* Plays a few ticks of moves, edits and updates, then saves and loads. */
#include "scenario/game/game.h"

#include <stdlib.h>

enum {
    TICKS = 4
};

static void move_actors(game *game) {
    for (size_t i = 0; i < ACTORS; i++) {
        fogline_viewer viewer;
        if (!must(game, fogline_world_get_actor(game->world, game->actors[i], &viewer,
                                                sizeof viewer, NULL, 0))) {
            return;
        }
        const fogline_vec2 from = {viewer.position.x, viewer.position.z};
        const fogline_vec2 to = somewhere_near(game, from, 0.8F);
        const fogline_vec2 facing = {to.x - from.x, to.z - from.z};
        must(game, fogline_world_move_actor(game->world, game->actors[i], above(game, to, 0),
                                            facing, FOGLINE_WALK));
    }
}

static void edit_obstacles(game *game) {
    for (size_t i = 0; i < 10; i++) {
        const size_t cylinder = 3 * (size_t)random_below(&game->rng, OBSTACLES / 3);
        const fogline_vec2 centre = random_point(&game->rng, whole_map);
        must(game,
             fogline_world_move_obstacle(game->world, game->obstacles[cylinder], &centre, 1, 0.5F));
        must(game,
             fogline_world_set_blocker_active(game->world, game->obstacles[cylinder + 1], i < 5));
    }
}

static void update_fog_map(game *game) {
    fogline_fog_map_info info;
    if (must(game, fogline_fog_map_update(game->fog_map, NULL, 0.1F, &info, sizeof info))) {
        note(game, info.rect_count);
        note_bytes(game, info.pixels, (size_t)4 * info.width * info.height);
        note_float(game,
                   fogline_fog_map_sample(game->fog_map, (fogline_vec2){47.3F, 40.9F}).opacity);
    }
}

static void update_fog(game *game) {
    for (size_t i = 0; i < 2; i++) {
        must(game, fogline_grid_update(game->grids[i], NULL));
        note(game, fogline_grid_hash(game->grids[i]));
    }
    update_fog_map(game);
    fogline_grid_view_info info;
    if (must(game, fogline_grid_view_update(game->view, 0.1F, NULL)) &&
        must(game, fogline_grid_view_get_info(game->view, &info, sizeof info))) {
        note(game, info.change_count);
        note_bytes(game, info.pixels, sizeof game->cells);
    }
}

static void update_awareness(game *game) {
    fogline_awareness *awareness = game->awareness;
    must(game, fogline_awareness_update(awareness, 0.1F));
    fogline_event event;
    size_t count = 0;
    for (size_t i = 0;
         must(game, fogline_awareness_read_events(awareness, i, &event, 1, sizeof event, &count)) &&
         count > 0;
         i++) {
        note(game, event.kind + 16U * event.reason + 256U * event.observer_team);
        note(game, event.actor.value);
        note(game, event.viewer.value);
        note_point(game, event.position);
    }
    for (size_t i = 0; i < ACTORS; i += 9) {
        fogline_actor_id target = {0};
        must(game, fogline_awareness_nearest_target(awareness, game->actors[i], NULL, &target));
        must(game, fogline_awareness_set_focus(awareness, game->actors[i],
                                               (fogline_focus_kind)(i % 2), target, NULL, NULL));
        note(game, target.value);
    }
    note(game, fogline_awareness_hash(awareness));
}

/* The game goes on from what it loads. */
static void save_and_load(game *game) {
    size_t fog_size = 0;
    size_t size = 0;
    must(game, fogline_grid_save(game->grids[0], NULL, 0, &fog_size));
    must(game, fogline_awareness_save(game->awareness, NULL, 0, &size));
    uint8_t *bytes = malloc(fog_size + size + 1);
    if (must(game, bytes ? FOGLINE_OK : FOGLINE_ERROR_OUT_OF_MEMORY) &&
        must(game, fogline_grid_save(game->grids[0], bytes, fog_size, &fog_size)) &&
        must(game, fogline_awareness_save(game->awareness, bytes + fog_size, size, &size))) {
        note_bytes(game, bytes, fog_size + size);
        must(game, fogline_grid_reset(game->grids[0]));
        must(game, fogline_grid_load(game->grids[0], bytes, fog_size));
        must(game, fogline_awareness_load(game->awareness, bytes + fog_size, size, NULL, 0));
    }
    free(bytes);
}

void play(game *game, bool has_obstacles) {
    for (size_t tick = 0; tick < TICKS && !game->failed; tick++) {
        move_actors(game);
        if (has_obstacles) {
            edit_obstacles(game);
        }
        update_fog(game);
        update_awareness(game);
        look_around(game);
        look_around(game);
    }
    save_and_load(game);
}
