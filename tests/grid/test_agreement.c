/* Random games: after every scan, each team's cells are what the rule gives cell by cell, what a
 * new grid gives, and what a view has been told. */
#include "random_world.h"

enum {
    TEAM_COUNT = 3,
    ACTOR_COUNT = 4,
    STEP_COUNT = 10
};

typedef struct game {
    int seed;
    rng rng;
    rig *rig;
    random_world scene;
    fogline_actor_id actors[ACTOR_COUNT];
    uint8_t *expected[TEAM_COUNT];
    fogline_grid_view *view; /* of team 0 */
    uint8_t *told;           /* its changes, applied */
} game;

static fogline_explorer any_explorer(game *game) {
    fogline_explorer explorer = random_explorer(&game->scene);
    const uint32_t shape = random_below(&game->rng, 8);
    explorer.shape = shape <= FOGLINE_EXPLORER_BOUNDS ? shape : FOGLINE_EXPLORER_SIGHT;
    explorer.active = random_chance(&game->rng, 0.9F);
    explorer.bounds = (fogline_screen_rect){-64, -40, 100, 16};
    if (random_chance(&game->rng, 0.2F)) {
        explorer.offset = (fogline_vec2){game->scene.layout.cell_size, -0.3F};
    }
    return explorer;
}

static fogline_actor_id add_actor(game *game) {
    const fogline_viewer viewer = random_viewer(&game->scene, 12);
    const fogline_explorer explorer = any_explorer(game);
    return rig_add(game->rig, viewer, random_below(&game->rng, TEAM_COUNT), &explorer);
}

static void change_actor(game *game, fogline_actor_id actor) {
    const fogline_viewer viewer = random_viewer(&game->scene, 40);
    fogline_actor_options options;
    fogline_actor_options_init(&options, sizeof options);
    options.team = random_below(&game->rng, TEAM_COUNT);
    options.active = random_chance(&game->rng, 0.7F);
    const bool only_team = random_chance(&game->rng, 0.5F);
    assert_ok(
        fogline_world_set_actor(game->rig->world, actor, only_team ? NULL : &viewer, &options));
}

static void nudge_actor(game *game, fogline_actor_id actor) {
    fogline_viewer viewer;
    assert_ok(fogline_world_get_actor(game->rig->world, actor, &viewer, sizeof viewer, NULL, 0));
    const float size = game->scene.layout.cell_size;
    const fogline_vec2 step = random_point(&game->rng, (fogline_rect){-size, -size, size, size});
    rig_move(game->rig, actor, viewer.position.x + step.x, viewer.position.z + step.z,
             FOGLINE_WALK);
}

static void play_a_command(game *game) {
    fogline_actor_id *actor = &game->actors[random_below(&game->rng, ACTOR_COUNT)];
    const uint32_t team = random_below(&game->rng, TEAM_COUNT);
    const fogline_vec2 place = random_place(&game->scene);
    const fogline_explorer explorer = any_explorer(game);
    switch (random_below(&game->rng, 10)) {
    case 0:
        assert_ok(fogline_world_remove_actor(game->rig->world, *actor));
        *actor = add_actor(game);
        break;
    case 1:
        assert_ok(fogline_grid_set_explorer(game->rig->grid, *actor, &explorer));
        break;
    case 2:
        change_actor(game, *actor);
        break;
    case 3:
        assert_ok(fogline_world_set_allies(game->rig->world, team,
                                           random_below(&game->rng, 1U << TEAM_COUNT)));
        break;
    case 4:
        rig_move(game->rig, *actor, place.x, place.z, FOGLINE_TELEPORT);
        break;
    case 5:
    case 6:
        nudge_actor(game, *actor);
        break;
    default:
        change_a_blocker(&game->scene);
    }
}

static void expect_actor(game *game, fogline_actor_id actor, uint8_t *visible) {
    const rig *rig = game->rig;
    fogline_viewer viewer;
    fogline_actor_options options;
    fogline_explorer explorer;
    assert_ok(fogline_world_get_actor(rig->world, actor, &viewer, sizeof viewer, &options,
                                      sizeof options));
    assert_ok(fogline_grid_get_explorer(rig->grid, actor, &explorer, sizeof explorer));
    explorer.active &= options.active;
    reference_field(rig->world, &rig->layout, &viewer, &explorer, visible);
    for (uint32_t team = 0; team < TEAM_COUNT; team++) {
        const bool shared = fogline_world_allies(rig->world, team) >> options.team & 1;
        for (size_t i = 0; shared && i < cell_count(rig->layout.cells); i++) {
            game->expected[team][i] = visible[i] ? VISIBLE : game->expected[team][i];
        }
    }
}

static void check_against_the_rule(game *game) {
    const fogline_cell_rect cells = game->rig->layout.cells;
    for (uint32_t team = 0; team < TEAM_COUNT; team++) {
        for (size_t i = 0; i < cell_count(cells); i++) {
            game->expected[team][i] = game->expected[team][i] != UNSEEN;
        }
    }
    uint8_t *visible = malloc(cell_count(cells));
    for (int i = 0; i < ACTOR_COUNT; i++) {
        expect_actor(game, game->actors[i], visible);
    }
    free(visible);
    for (uint32_t team = 0; team < TEAM_COUNT; team++) {
        uint8_t *found = rig_cells(game->rig, team);
        assert_same_cells(cells, found, game->expected[team], game->seed);
        free(found);
        const double unseen =
            (double)rig_count(game->rig, team, UNSEEN) / (double)cell_count(cells);
        assert_near(fogline_grid_explored_share(game->rig->grid, team), 1 - unseen, 1e-12);
    }
}

static void check_against_a_rebuild(const game *game) {
    const rig *rig = game->rig;
    fogline_grid *fresh = NULL;
    assert_ok(fogline_grid_create(rig->world, NULL, &fresh));
    assert_ok(fogline_grid_set_map(fresh, &rig->layout, NULL));
    for (int i = 0; i < ACTOR_COUNT; i++) {
        fogline_explorer explorer;
        assert_ok(
            fogline_grid_get_explorer(rig->grid, game->actors[i], &explorer, sizeof explorer));
        assert_ok(fogline_grid_set_explorer(fresh, game->actors[i], &explorer));
    }
    assert_ok(fogline_grid_scan(fresh));
    for (uint32_t team = 0; team < TEAM_COUNT; team++) {
        for (size_t i = 0; i < cell_count(rig->layout.cells); i++) {
            const fogline_cell cell = nth_cell(rig->layout.cells, i);
            assert_int_equal((int)fogline_grid_cell_state(fresh, team, cell) == VISIBLE,
                             (int)fogline_grid_cell_state(rig->grid, team, cell) == VISIBLE);
        }
    }
    fogline_grid_destroy(fresh);
}

static void check_the_view(game *game) {
    const fogline_cell_rect cells = game->rig->layout.cells;
    fogline_grid_view_info info;
    assert_ok(fogline_grid_view_update(game->view, 0, NULL));
    assert_ok(fogline_grid_view_get_info(game->view, &info, sizeof info));
    for (size_t i = 0; i < info.change_count; i++) {
        const fogline_cell_change *change = &info.changes[i];
        uint8_t *told = &game->told[(change->cell.row - cells.row) * cells.columns +
                                    (change->cell.column - cells.column)];
        assert_int_equal(change->before, *told);
        assert_int_not_equal(change->after, *told);
        *told = change->after;
    }
    assert_same_cells(cells, game->told, game->expected[0], game->seed);
    assert_same_cells(cells, info.pixels, game->expected[0], game->seed);
}

static void play_a_game(int seed, int32_t columns, int32_t rows,
                        void (*add_blockers)(random_world *)) {
    game game = {.seed = seed, .rng = {(uint64_t)seed}};
    const fogline_layout layout = random_layout(&game.rng, columns, rows);
    const fogline_grid_options options = options_with_interval(1);
    game.rig = rig_create_with(&layout, &options);
    game.scene = (random_world){.rng = &game.rng, .world = game.rig->world, .layout = layout};
    add_blockers(&game.scene);
    for (int i = 0; i < ACTOR_COUNT; i++) {
        game.actors[i] = add_actor(&game);
    }
    for (int team = 0; team < TEAM_COUNT; team++) {
        game.expected[team] = calloc(cell_count(layout.cells), 1);
    }
    game.told = calloc(cell_count(layout.cells), 1);
    fogline_grid_view_options view_options;
    fogline_grid_view_options_init(&view_options, sizeof view_options);
    memcpy(view_options.shades, (uint8_t[]){UNSEEN, EXPLORED, VISIBLE}, 3);
    assert_ok(fogline_grid_view_create(game.rig->grid, &view_options, &game.view));

    for (int step = 0; step < STEP_COUNT; step++) {
        play_a_command(&game);
        play_a_command(&game);
        rig_update(game.rig);
        check_against_the_rule(&game);
        if (random_chance(&game.rng, 0.5F)) {
            check_the_view(&game);
        }
    }
    check_against_a_rebuild(&game);

    for (int team = 0; team < TEAM_COUNT; team++) {
        free(game.expected[team]);
    }
    free(game.told);
    fogline_grid_view_destroy(game.view);
    rig_destroy(game.rig);
}

TEST(games_in_mixed_worlds_follow_the_rule) {
    for (int seed = 0; seed < 40; seed++) {
        play_a_game(seed, 18, 16, add_mixed_blockers);
    }
}

TEST(games_across_chunks_follow_the_rule) {
    for (int seed = 100; seed < 110; seed++) {
        play_a_game(seed, seed % 2 ? 135 : 7, seed % 2 ? 7 : 135, add_aligned_tiles);
    }
    play_a_game(200, 70, 70, add_aligned_tiles);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(games_in_mixed_worlds_follow_the_rule),
        cmocka_unit_test(games_across_chunks_follow_the_rule),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
