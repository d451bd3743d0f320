/* One tick of a strategy game: 10,000 snapped viewers in 8 teams, of which some change cell. The
 * peer recomputes only those with libtcod, and keeps a count of viewers for each team's cells. */
#include "harness.h"
#include "support/heap.h"
#include "support/scenes.h"
#include "thread_pool.h"
#include "tile_maps.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    MAP_SIDE = 1024,
    VIEWER_COUNT = 10000,
    TEAM_COUNT = 8,
    RADIUS = 16,
    WINDOW_CELLS = (2 * RADIUS + 1) * (2 * RADIUS + 1),
    PLANNED_TICKS = 64
};

/* ---- The moves ----------------------------------------------------------------------------- */

typedef struct planned_move {
    uint32_t viewer;
    fogline_cell from, to;
} planned_move;

/* Played forward and then backward, for as long as the timing lasts. */
typedef struct tick_plan {
    const tile_map *map;
    fogline_cell starts[VIEWER_COUNT];
    size_t movers; /* in each tick */
    planned_move *moves;
} tick_plan;

static fogline_cell step_from(const tile_map *map, fogline_cell cell, rng *rng) {
    static const fogline_cell ways[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    const uint32_t first = random_below(rng, 4);
    for (uint32_t i = first; i < first + 4; i++) {
        const fogline_cell next = {cell.column + ways[i % 4].column, cell.row + ways[i % 4].row};
        if (tile_map_is_open(map, next)) {
            return next;
        }
    }
    return tile_map_random_floor(map, rng);
}

static tick_plan *plan_ticks(const tile_map *map, uint32_t percent) {
    tick_plan *plan = bench_allocate(1, sizeof *plan);
    fogline_cell *places = bench_allocate(VIEWER_COUNT, sizeof *places);
    rng rng = {4};
    for (size_t i = 0; i < VIEWER_COUNT; i++) {
        plan->starts[i] = places[i] = tile_map_random_floor(map, &rng);
    }
    plan->map = map;
    plan->movers = (size_t)VIEWER_COUNT * percent / 100;
    plan->moves = bench_allocate(PLANNED_TICKS * plan->movers, sizeof *plan->moves);
    for (size_t i = 0; i < PLANNED_TICKS * plan->movers; i++) {
        /* One from each run of viewers, so that none moves twice in a tick. */
        const uint32_t run = 100 / percent;
        const uint32_t viewer = (uint32_t)(i % plan->movers) * run + random_below(&rng, run);
        plan->moves[i] =
            (planned_move){viewer, places[viewer], step_from(map, places[viewer], &rng)};
        places[viewer] = plan->moves[i].to;
    }
    free(places);
    return plan;
}

static const planned_move *moves_of_tick(const tick_plan *plan, size_t tick, bool *backward) {
    const size_t index = tick % PLANNED_TICKS;
    *backward = tick / PLANNED_TICKS % 2;
    return plan->moves + (*backward ? PLANNED_TICKS - 1 - index : index) * plan->movers;
}

/* ---- Fogline ------------------------------------------------------------------------------- */

typedef struct own_game {
    const tick_plan *plan;
    size_t tick;
    fogline_world *world;
    fogline_grid *grid;
    fogline_actor_id actors[VIEWER_COUNT];
} own_game;

static fogline_grid *create_grid(const fogline_world *world, const fogline_layout *layout) {
    fogline_grid_options options;
    fogline_grid_options_init(&options, sizeof options);
    options.updates_per_scan = 1;
    fogline_grid *grid = NULL;
    bench_require(fogline_grid_create(world, &options, &grid));
    bench_require(fogline_grid_set_map(grid, layout, NULL));
    return grid;
}

static fogline_actor_id add_explorer(fogline_world *world, fogline_grid *grid, fogline_cell cell,
                                     uint32_t team) {
    const fogline_viewer viewer = viewer_on_cell(cell, RADIUS);
    fogline_actor_options options;
    fogline_actor_options_init(&options, sizeof options);
    options.team = team;
    fogline_explorer explorer;
    fogline_explorer_init(&explorer, sizeof explorer);
    explorer.snap = true;
    fogline_actor_id actor;
    bench_require(fogline_world_add_actor(world, &viewer, &options, &actor));
    bench_require(fogline_grid_set_explorer(grid, actor, &explorer));
    return actor;
}

static void move_to_cell(fogline_world *world, fogline_actor_id actor, fogline_cell cell) {
    const fogline_vec3 position = {(float)cell.column + 0.5F, 0, (float)cell.row + 0.5F};
    bench_require(
        fogline_world_move_actor(world, actor, position, (fogline_vec2){0, 0}, FOGLINE_WALK));
}

/* Takes over the world. */
static own_game *start_own(const tick_plan *plan, fogline_world *world) {
    own_game *game = bench_allocate(1, sizeof *game);
    const fogline_layout layout = tile_map_layout(plan->map);
    game->plan = plan;
    game->world = world;
    game->grid = create_grid(world, &layout);
    for (uint32_t i = 0; i < VIEWER_COUNT; i++) {
        game->actors[i] = add_explorer(world, game->grid, plan->starts[i], i % TEAM_COUNT);
    }
    bench_require(fogline_grid_update(game->grid, NULL));
    return game;
}

static void tick_own(void *context) {
    own_game *game = context;
    bool backward = false;
    const planned_move *moves = moves_of_tick(game->plan, game->tick++, &backward);
    for (const planned_move *move = moves; move < moves + game->plan->movers; move++) {
        move_to_cell(game->world, game->actors[move->viewer], backward ? move->from : move->to);
    }
    bench_require(fogline_grid_update(game->grid, NULL));
}

static bool team_perceives(const own_game *game, uint32_t team, fogline_cell cell) {
    for (uint32_t i = team; i < VIEWER_COUNT; i += TEAM_COUNT) {
        fogline_viewer viewer;
        bench_require(
            fogline_world_get_actor(game->world, game->actors[i], &viewer, sizeof viewer, NULL, 0));
        if (abs((int)viewer.position.x - cell.column) <= RADIUS &&
            abs((int)viewer.position.z - cell.row) <= RADIUS &&
            perceives_cell(game->world, &viewer, cell)) {
            return true;
        }
    }
    return false;
}

/* A wall is shown without being perceived, so only cells with room for an eye are compared. */
static bool is_in_the_open(const fogline_world *world, fogline_cell cell) {
    fogline_viewer viewer = viewer_on_cell(cell, 1);
    viewer.position.x += 0.001F;
    return perceives_cell(world, &viewer, cell);
}

static void finish_own(own_game *game) {
    rng rng = {5};
    for (uint32_t i = 0; i < 4000; i++) {
        const fogline_cell cell = tile_map_random_floor(game->plan->map, &rng);
        const uint32_t team = i % TEAM_COUNT;
        const bool visible =
            fogline_grid_cell_state(game->grid, team, cell) == FOGLINE_CELL_VISIBLE;
        if (is_in_the_open(game->world, cell) && visible != team_perceives(game, team, cell)) {
            bench_fail("team %u is wrong at (%d, %d)", team, cell.column, cell.row);
        }
    }
    fogline_grid_destroy(game->grid);
    fogline_world_destroy(game->world);
    free(game);
}

/* `pool` may be NULL. */
static fogline_world *world_of_tiles(const tile_map *map, thread_pool *pool) {
    fogline_world_options options;
    fogline_world_options_init(&options, sizeof options);
    if (pool) {
        options.tasks = thread_pool_tasks(pool);
    }
    fogline_world *world = NULL;
    bench_require(fogline_world_create(&options, &world));
    tile_map_add_to_world(map, world);
    return world;
}

/* ---- The peer ------------------------------------------------------------------------------ */

typedef struct lit_cells {
    uint32_t count;
    uint32_t cells[WINDOW_CELLS];
} lit_cells;

/* A cell's top bit says that it is explored, and the rest count the viewers that see it. */
#define PEER_EXPLORED 0x8000U

typedef struct peer_game {
    const tick_plan *plan;
    size_t tick;
    peer_window window;
    lit_cells *lit; /* by viewer */
    uint16_t *teams[TEAM_COUNT];
} peer_game;

static void move_peer_viewer(peer_game *game, uint32_t viewer, fogline_cell to) {
    const tile_map *map = game->plan->map;
    uint16_t *counts = game->teams[viewer % TEAM_COUNT];
    uint32_t *lit = game->lit[viewer].cells;
    for (uint32_t i = 0; i < game->lit[viewer].count; i++) {
        counts[lit[i]]--;
    }
    peer_window_look(&game->window, map, to);
    const TCOD_Map window = game->window.map;
    const fogline_cell corner = game->window.corner;
    uint32_t count = 0;
    for (int32_t row = 0; row < window.height; row++) {
        const struct TCOD_MapCell *cells = window.cells + (ptrdiff_t)row * window.width;
        const uint32_t first = (uint32_t)((corner.row + row) * map->columns + corner.column);
        for (int32_t column = 0; column < window.width; column++) {
            lit[count] = first + (uint32_t)column;
            count += cells[column].fov;
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        counts[lit[i]] = (uint16_t)((counts[lit[i]] + 1U) | PEER_EXPLORED);
    }
    game->lit[viewer].count = count;
}

static peer_game start_peer(const tick_plan *plan) {
    peer_game game = {.plan = plan,
                      .window = peer_window_create(plan->map, RADIUS),
                      .lit = bench_allocate(VIEWER_COUNT, sizeof(lit_cells))};
    for (size_t team = 0; team < TEAM_COUNT; team++) {
        game.teams[team] =
            bench_allocate((size_t)plan->map->columns * (size_t)plan->map->rows, sizeof(uint16_t));
    }
    for (uint32_t i = 0; i < VIEWER_COUNT; i++) {
        move_peer_viewer(&game, i, plan->starts[i]);
    }
    return game;
}

static void tick_peer(void *context) {
    peer_game *game = context;
    bool backward = false;
    const planned_move *moves = moves_of_tick(game->plan, game->tick++, &backward);
    for (const planned_move *move = moves; move < moves + game->plan->movers; move++) {
        move_peer_viewer(game, move->viewer, backward ? move->from : move->to);
    }
}

static void finish_peer(peer_game *game) {
    for (size_t team = 0; team < TEAM_COUNT; team++) {
        free(game->teams[team]);
    }
    free(game->lit);
    peer_window_destroy(&game->window);
}

/* ---- Scenes -------------------------------------------------------------------------------- */

static void free_plan(tick_plan *plan) {
    free(plan->moves);
    free(plan);
}

static void run_against_peer(const bench_run *run, const char *name, const tile_map *map,
                             uint32_t percent, size_t workers) {
    if (!bench_wants(run, name)) {
        return;
    }
    thread_pool *pool = thread_pool_create(workers);
    if (!pool) {
        bench_fail("cannot start %zu workers", workers);
    }
    tick_plan *plan = plan_ticks(map, percent);
    own_game *own = start_own(plan, world_of_tiles(map, pool));
    peer_game peer = start_peer(plan);
    const bench_job jobs[] = {{tick_own, own}, {tick_peer, &peer}};
    double times[2];
    bench_time(jobs, 2, 2, times);
    finish_own(own);
    bench_report(run, name, "tick", times[0], peer.window.name, times[1]);
    finish_peer(&peer);
    free_plan(plan);
    thread_pool_destroy(pool);
}

/* libtcod has no walls but tiles, so this has no peer. */
static void run_among_walls(const bench_run *run) {
    if (!bench_wants(run, "walls-20")) {
        return;
    }
    tile_map map = tile_map_create(TILE_MAP_OPEN, MAP_SIDE);
    scene walls = scene_create(SCENE_WALLS, MAP_SIDE * MAP_SIDE / 25, 6);
    for (size_t i = 0; i < walls.count; i++) {
        scene_obstacle *wall = &walls.obstacles[i];
        wall->a = (fogline_vec2){wall->a.x - walls.area.min_x, wall->a.z - walls.area.min_z};
        wall->b = (fogline_vec2){wall->b.x - walls.area.min_x, wall->b.z - walls.area.min_z};
    }
    fogline_world *world = NULL;
    bench_require(fogline_world_create(NULL, &world));
    scene_add_to_world(&walls, world, NULL);
    tick_plan *plan = plan_ticks(&map, 20);
    own_game *own = start_own(plan, world);
    double time = 0;
    bench_time(&(bench_job){tick_own, own}, 1, 1, &time);
    finish_own(own);
    bench_report_value(run, "walls-20", "ms per tick", time * 1e3);
    free_plan(plan);
    scene_destroy(&walls);
    tile_map_destroy(&map);
}

/* One explorer for each team, of which the last walks among the same rooms on a map of any size. */
typedef struct lone_game {
    heap heap;
    fogline_world *world;
    fogline_grid *grid;
    fogline_actor_id actor;
    const tile_map *rooms;
    fogline_cell place;
    rng rng;
} lone_game;

enum {
    LONE_STEPS = 500
};

static void start_lone(lone_game *game, const tile_map *rooms, int32_t side) {
    *game = (lone_game){.rooms = rooms, .rng = {7}};
    game->world = heap_world(&game->heap);
    fogline_layout layout = tile_map_layout(rooms);
    const fogline_cell_rect part = layout.cells;
    layout.cells.columns = layout.cells.rows = side;
    fogline_blocker_id layer;
    bench_require(fogline_world_add_tiles(game->world, &layout, NULL, NULL, &layer));
    bench_require(fogline_world_set_tiles(game->world, layer, part, rooms->opaque));
    game->grid = create_grid(game->world, &layout);
    for (uint32_t team = 0; team < TEAM_COUNT; team++) {
        game->place = tile_map_random_floor(rooms, &game->rng);
        game->actor = add_explorer(game->world, game->grid, game->place, team);
    }
}

static void tick_lone(void *context) {
    lone_game *game = context;
    for (int i = 0; i < LONE_STEPS; i++) {
        game->place = step_from(game->rooms, game->place, &game->rng);
        move_to_cell(game->world, game->actor, game->place);
        bench_require(fogline_grid_update(game->grid, NULL));
    }
}

static void run_map_sizes(const bench_run *run) {
    if (!bench_wants(run, "map-size")) {
        return;
    }
    tile_map rooms = tile_map_create(TILE_MAP_ROOMS, 128);
    lone_game games[2];
    start_lone(&games[0], &rooms, 128);
    start_lone(&games[1], &rooms, 4096);
    const bench_job jobs[] = {{tick_lone, &games[0]}, {tick_lone, &games[1]}};
    double times[2];
    bench_time(jobs, 2, 0.5, times);
    bench_report_value(run, "map-size", "ns per step on 128 x 128", times[0] / LONE_STEPS * 1e9);
    bench_report_value(run, "map-size", "ns per step on 4096 x 4096", times[1] / LONE_STEPS * 1e9);
    bench_report_value(run, "map-size", "MB for 4096 x 4096 with 8 teams",
                       (double)games[1].heap.bytes / 1e6);
    for (int i = 0; i < 2; i++) {
        fogline_grid_destroy(games[i].grid);
        fogline_world_destroy(games[i].world);
    }
    tile_map_destroy(&rooms);
}

void bench_tick(const bench_run *run) {
    tile_map map = tile_map_create(TILE_MAP_ROOMS, MAP_SIDE);
    run_against_peer(run, "movers-20", &map, 20, 1);
    run_against_peer(run, "movers-1", &map, 1, 1);
    run_against_peer(run, "movers-20-two-workers", &map, 20, 2);
    tile_map_destroy(&map);
    map = tile_map_create(TILE_MAP_PILLARS, MAP_SIDE);
    run_against_peer(run, "pillars-20", &map, 20, 1);
    tile_map_destroy(&map);
    map = run->level ? tile_map_load(run->level) : (tile_map){0};
    if (map.opaque) {
        run_against_peer(run, "level-20", &map, 20, 1);
        run_against_peer(run, "level-1", &map, 1, 1);
    }
    tile_map_destroy(&map);
    run_among_walls(run);
    run_map_sizes(run);
}
