/* The game from start to finish. */
#include "scenario/game/game.h"
#include "scenario/scenario.h"

#include <stdlib.h>

/* Each kind of blocker opens other paths through the core, so they arrive one after another. */
static void play_all(game *game) {
    set_up(game);
    play(game, false);
    for (size_t i = 0; i < OBSTACLES; i++) {
        add_obstacle(game, i);
    }
    play(game, true);
    add_tiles(game, &game->layouts[1], FOGLINE_LAYOUT_HEXAGONAL);
    play(game, true);
    add_terrain(game);
    play(game, true);
    bring_night(game);
    play(game, true);
    ask_light_and_exposure(game);
}

uint64_t scenario_run(fogline_simd simd, const fogline_tasks *tasks) {
    game *game = calloc(1, sizeof *game);
    if (!game) {
        return 0;
    }
    game->rng.state = 1;
    fogline_world_options options;
    fogline_world_options_init(&options, sizeof options);
    options.simd = simd;
    if (tasks) {
        options.tasks = *tasks;
    }
    if (must(game, fogline_world_create(&options, &game->world))) {
        play_all(game);
    }
    const uint64_t hash = game->failed ? 0 : game->hash;
    fogline_awareness_destroy(game->awareness);
    fogline_fog_map_destroy(game->fog_map);
    fogline_grid_view_destroy(game->view);
    fogline_grid_destroy(game->grids[0]);
    fogline_grid_destroy(game->grids[1]);
    fogline_world_destroy(game->world);
    free(game);
    return hash;
}
