/* Fills the world with blockers, actors and lights, and picks places in it. */
#include "scenario/game/game.h"

enum {
    TEAMS = 4
};

fogline_vec2 somewhere_near(game *game, fogline_vec2 point, float reach) {
    return random_point(&game->rng, (fogline_rect){point.x - reach, point.z - reach,
                                                   point.x + reach, point.z + reach});
}

fogline_vec3 above(const game *game, fogline_vec2 point, float height) {
    const float ground = fogline_world_ground_height(game->world, point);
    return (fogline_vec3){point.x, ground + height, point.z};
}

fogline_vec3 point_near(game *game, fogline_vec3 point, float reach) {
    const fogline_vec2 place = somewhere_near(game, (fogline_vec2){point.x, point.z}, reach);
    return above(game, place, random_between(&game->rng, 0.1F, 3));
}

fogline_viewer any_viewer(game *game) {
    fogline_viewer viewer;
    fogline_viewer_init(&viewer, sizeof viewer);
    viewer.position = above(game, random_point(&game->rng, whole_map), 0);
    viewer.range = random_between(&game->rng, 3, 12);
    if (random_chance(&game->rng, 0.4F)) {
        viewer.facing = somewhere_near(game, (fogline_vec2){0, 0}, 1);
        viewer.cone_degrees = random_between(&game->rng, 30, 300);
        viewer.near_radius = 1;
    }
    return viewer;
}

void add_obstacle(game *game, size_t index) {
    fogline_blocker_options options;
    fogline_blocker_options_init(&options, sizeof options);
    options.user = index + 1;
    if (random_chance(&game->rng, 0.4F)) {
        options.min_y = random_between(&game->rng, -1, 1.5F);
        options.max_y = options.min_y + random_between(&game->rng, 0.2F, 3);
    }
    fogline_vec2 points[5] = {random_point(&game->rng, whole_map)};
    for (size_t i = 1; i < 5; i++) {
        points[i] = somewhere_near(game, points[i - 1], 2);
    }
    const float radius = random_between(&game->rng, 0.02F, 0.6F);
    fogline_blocker_id *id = &game->obstacles[index];
    if (index % 3 == 0) {
        must(game, fogline_world_add_cylinder(game->world, points[0], radius, &options, id));
    } else if (index % 3 == 1) {
        must(game, fogline_world_add_wall(game->world, points, 3, radius / 4, &options, id));
    } else {
        must(game, fogline_world_add_polygon(game->world, points, 5, &options, id));
    }
}

void add_tiles(game *game, fogline_layout *layout, fogline_layout_kind kind) {
    fogline_layout_init(layout, sizeof *layout);
    layout->kind = kind;
    layout->cells = all_cells;
    layout->tile_width = 32;
    layout->tile_height = 28;
    for (size_t i = 0; i < sizeof game->cells; i++) {
        game->cells[i] = random_chance(&game->rng, 0.02F);
    }
    must(game, fogline_world_add_tiles(game->world, layout, game->cells, NULL, NULL));
}

void add_terrain(game *game) {
    enum {
        CORNERS = 25
    };
    float heights[CORNERS * CORNERS];
    for (size_t i = 0; i < sizeof heights / sizeof *heights; i++) {
        heights[i] = random_between(&game->rng, 0, 2.5F);
    }
    fogline_terrain terrain;
    fogline_terrain_init(&terrain, sizeof terrain);
    terrain.columns = terrain.rows = CORNERS;
    terrain.spacing = (fogline_vec2){3.9F, 4.1F};
    must(game, fogline_world_add_terrain(game->world, &terrain, heights, NULL, NULL));
}

static void add_actor(game *game, size_t index) {
    const fogline_viewer viewer = any_viewer(game);
    fogline_actor_options options;
    fogline_actor_options_init(&options, sizeof options);
    options.team = (uint32_t)(index % TEAMS);
    options.radius = 0.4F;
    options.lose_range = viewer.range + 1;
    must(game, fogline_world_add_actor(game->world, &viewer, &options, &game->actors[index]));

    fogline_traits traits;
    fogline_traits_init(&traits, sizeof traits);
    traits.any_part = index % 7 == 0;
    traits.value = index;
    must(game, fogline_awareness_set_traits(game->awareness, game->actors[index], &traits));

    fogline_explorer explorer;
    fogline_explorer_init(&explorer, sizeof explorer);
    explorer.shape = (fogline_explorer_shape)(index % 3);
    explorer.bounds = (fogline_screen_rect){-50, -40, 50, 40};
    explorer.snap = random_chance(&game->rng, 0.5F);
    explorer.sweep = random_chance(&game->rng, 0.1F);
    fogline_grid *grid = game->grids[index % 5 == 0];
    must(game, fogline_grid_set_explorer(grid, game->actors[index], &explorer));
}

/* A blocker of each mode in turn, as whichever kind can have it. */
static void add_medium(game *game, size_t index) {
    fogline_blocker_options options;
    fogline_blocker_options_init(&options, sizeof options);
    options.mode = (fogline_mode)(1 + index % FOGLINE_MODE_HAZE);
    options.depth = random_between(&game->rng, 1, 5);
    fogline_vec2 points[3] = {random_point(&game->rng, whole_map)};
    for (size_t i = 1; i < 3; i++) {
        points[i] = somewhere_near(game, points[0], 4);
    }
    if (options.mode == FOGLINE_MODE_ONE_WAY || options.mode == FOGLINE_MODE_LIMITED) {
        must(game, fogline_world_add_wall(game->world, points, 3, 0.05F, &options, NULL));
    } else if (index < FOGLINE_MODE_HAZE) {
        for (size_t i = 0; i < sizeof game->cells; i++) {
            game->cells[i] = random_chance(&game->rng, i > 0 && game->cells[i - 1] ? 0.6F : 0.004F);
        }
        options.follows_ground = true;
        options.max_y = 2;
        must(game, fogline_world_add_tiles(game->world, &game->layouts[index % 2], game->cells,
                                           &options, NULL));
    } else if (index % 2) {
        must(game, fogline_world_add_cylinder(game->world, points[0], 1.5F, &options, NULL));
    } else {
        must(game, fogline_world_add_polygon(game->world, points, 3, &options, NULL));
    }
}

static void equip_actor(game *game, size_t index) {
    const fogline_actor_id id = game->actors[index];
    fogline_actor_options options;
    must(game, fogline_world_get_actor(game->world, id, NULL, 0, &options, sizeof options));
    options.notice_seconds = index % 3 ? 0 : 0.15F;
    options.keeps_to_itself = index % 11 == 0;
    options.signature.kinds[index % 2] = random_between(&game->rng, 0, 1);
    must(game, fogline_world_set_actor(game->world, id, NULL, &options));
    fogline_sense sense;
    fogline_sense_init(&sense, sizeof sense);
    sense.kind = sense.channels = (uint32_t)index % 2;
    sense.blip = index % 4 == 0;
    must(game, fogline_world_set_senses(game->world, id, &sense, 1, sizeof sense));
    fogline_light torch;
    fogline_light_init(&torch, sizeof torch);
    torch.carrier = id;
    torch.range = random_between(&game->rng, 2, 9);
    torch.cone_degrees = index % 2 ? 360 : 90;
    must(game, fogline_world_add_light(game->world, &torch, NULL));
}

void bring_night(game *game) {
    fogline_world_options options;
    must(game, fogline_world_get_options(game->world, &options, sizeof options));
    options.ambient = 0;
    must(game, fogline_world_set_options(game->world, &options));
    for (size_t i = 0; i < ACTORS / 5; i++) {
        add_medium(game, i);
        equip_actor(game, 5 * i);
    }
}

void set_up(game *game) {
    add_tiles(game, &game->layouts[0], FOGLINE_LAYOUT_ORTHOGONAL);
    fogline_grid_options options;
    fogline_grid_options_init(&options, sizeof options);
    options.updates_per_scan = 2;
    fogline_grid_view_options look;
    fogline_grid_view_options_init(&look, sizeof look);
    look.fade_seconds = 0.3F;
    look.soft_edges = true;
    game->layouts[1] = game->layouts[0];
    game->layouts[1].kind = FOGLINE_LAYOUT_HEXAGONAL;
    for (size_t i = 0; i < 2; i++) {
        must(game, fogline_grid_create(game->world, &options, &game->grids[i]));
        must(game, fogline_grid_set_map(game->grids[i], &game->layouts[i], NULL));
    }
    must(game, fogline_grid_view_create(game->grids[0], &look, &game->view));
    fogline_fog_map_options picture;
    fogline_fog_map_options_init(&picture, sizeof picture);
    picture.softness = 2;
    picture.updates_per_scan = 3;
    picture.fade_seconds = 0.25F;
    must(game, fogline_fog_map_create(game->grids[1], &picture, &game->fog_map));
    must(game, fogline_awareness_create(game->world, NULL, &game->awareness));
    must(game, fogline_world_set_allies(game->world, 0, 1U << 2));
    for (size_t i = 0; i < ACTORS; i++) {
        add_actor(game, i);
    }
}
