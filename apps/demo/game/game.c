#include "demo/game/game.h"

#include "demo/require.h"

static void add_explorer(game *game, fogline_actor_id actor) {
    fogline_explorer explorer;
    fogline_explorer_init(&explorer, sizeof explorer);
    explorer.sweep = true;
    REQUIRE(fogline_grid_set_explorer(game->grid, actor, &explorer));
}

static void add_player(game *game) {
    fogline_viewer viewer;
    fogline_viewer_init(&viewer, sizeof viewer);
    viewer.position = stage_ground(game->stage, game->start);
    fogline_actor_options options;
    fogline_actor_options_init(&options, sizeof options);
    options.team = PLAYER_TEAM;
    options.name = "player";
    game->player =
        (figure){.position = viewer.position, .facing = viewer.facing, .health = PLAYER_HEALTH};
    REQUIRE(fogline_world_add_actor(game->stage->world, &viewer, &options, &game->player.id));
    add_explorer(game, game->player.id);
}

game game_create(const stage *stage) {
    game game = {
        .stage = stage, .start = stage_start(stage), .guard_count = stage->info.actor_count};
    fogline_awareness_options options;
    fogline_awareness_options_init(&options, sizeof options);
    options.memory_seconds = 8;
    REQUIRE(fogline_awareness_create(stage->world, &options, &game.awareness));
    REQUIRE(fogline_grid_create(stage->world, NULL, &game.grid));
    REQUIRE(fogline_grid_set_map(game.grid, stage->info.layout, NULL));
    add_player(&game);
    doors_create(&game);
    game.guards = allocate(game.guard_count, sizeof *game.guards);
    for (size_t i = 0; i < game.guard_count; i++) {
        game.guards[i] = guard_create(stage, i);
        if (game_contact(&game, &game.guards[i]).knowledge == FOGLINE_KNOWLEDGE_ALLY) {
            add_explorer(&game, game.guards[i].figure.id);
        }
    }
    REQUIRE(fogline_grid_scan(game.grid));
    REQUIRE(fogline_awareness_update(game.awareness, 0));
    return game;
}

void game_destroy(game *game) {
    fogline_grid_destroy(game->grid);
    fogline_awareness_destroy(game->awareness);
    free(game->guards);
    free(game->doors);
}

void game_announce(game *game, const char *notice) {
    game->notice = notice;
    game->notice_time = game->time;
}

static void announce_events(game *game) {
    fogline_event event;
    size_t count = 0;
    for (size_t i = 0;; i++) {
        REQUIRE(fogline_awareness_read_events(game->awareness, i, &event, 1, sizeof event, &count));
        if (count == 0) {
            return;
        }
        if (game->begun && event.kind == FOGLINE_EVENT_SPOTTED &&
            event.actor.value == game->player.id.value) {
            game_announce(game, "You have been seen");
        }
    }
}

void game_tick(game *game, const controls *controls) {
    game->time += TICK_SECONDS;
    player_tick(game, controls);
    doors_tick(game);
    /* Guards act whether or not they are shown. */
    for (size_t i = 0; i < game->guard_count; i++) {
        guard_tick(game, &game->guards[i]);
    }
    REQUIRE(fogline_awareness_update(game->awareness, TICK_SECONDS));
    REQUIRE(fogline_grid_update(game->grid, NULL));
    announce_events(game);
}

fogline_contact game_contact(const game *game, const guard *guard) {
    fogline_contact contact;
    REQUIRE(fogline_awareness_get_contact(game->awareness, PLAYER_TEAM, guard->figure.id, &contact,
                                          sizeof contact));
    return contact;
}

fogline_viewer game_viewer(const game *game, const figure *figure) {
    fogline_viewer viewer;
    REQUIRE(
        fogline_world_get_actor(game->stage->world, figure->id, &viewer, sizeof viewer, NULL, 0));
    return viewer;
}

guard *game_find_guard(const game *game, fogline_actor_id id) {
    for (size_t i = 0; id.value != 0 && i < game->guard_count; i++) {
        if (game->guards[i].figure.id.value == id.value) {
            return &game->guards[i];
        }
    }
    return NULL;
}

guard *game_locked_guard(const game *game) {
    fogline_focus lock;
    REQUIRE(fogline_awareness_get_focus(game->awareness, game->player.id, FOGLINE_FOCUS_LOCK, &lock,
                                        sizeof lock));
    return game_find_guard(game, lock.target);
}
