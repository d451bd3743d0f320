/* The scenario's state, and the steps that script.c puts in order. */
#ifndef SCENARIO_GAME_GAME_H
#define SCENARIO_GAME_GAME_H

#include "fogline/fogline.h"
#include "support/random.h"

enum {
    SIDE = 96, /* of the map, in units and in cells */
    OBSTACLES = 360,
    ACTORS = 600, /* enough that updates split into tasks */
    MAX_OUTLINE = 4096
};

static const fogline_rect whole_map = {0, 0, SIDE, SIDE};
static const fogline_cell_rect all_cells = {0, 0, SIDE, SIDE};

typedef struct game {
    rng rng;
    uint64_t hash;
    bool failed;
    fogline_world *world;
    fogline_layout layouts[2]; /* squares and hexagons */
    fogline_grid *grids[2];
    fogline_grid_view *view;
    fogline_fog_map *fog_map;
    fogline_awareness *awareness;
    fogline_blocker_id obstacles[OBSTACLES];
    fogline_actor_id actors[ACTORS];
    uint8_t cells[SIDE * SIDE];
    fogline_vec2 outline[MAX_OUTLINE];
} game;

/* hash.c */
bool must(game *game, fogline_status status);
void note(game *game, uint64_t value);
void note_float(game *game, float value);
void note_point(game *game, fogline_vec3 point);
void note_bytes(game *game, const uint8_t *bytes, size_t count);
void note_hit(game *game, const fogline_hit *hit);

/* world.c */
fogline_vec2 somewhere_near(game *game, fogline_vec2 point, float reach);
fogline_vec3 above(const game *game, fogline_vec2 point, float height);
fogline_vec3 point_near(game *game, fogline_vec3 point, float reach);
fogline_viewer any_viewer(game *game);
void add_obstacle(game *game, size_t index);
void add_tiles(game *game, fogline_layout *layout, fogline_layout_kind kind);
void add_terrain(game *game);
void bring_night(game *game);
void set_up(game *game);

/* queries.c */
void ask_light_and_exposure(game *game);
void look_around(game *game);

/* ticks.c */
void play(game *game, bool has_obstacles);

#endif
