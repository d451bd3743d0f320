/* A strategy game's loop: armies in teams, an alliance, a minimap that is patched where it has
 * changed, a job system, and a save. */
#include "thread_pool.h"

#include <fogline/fogline.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    SIDE = 256,
    TEAM_COUNT = 4,
    UNIT_COUNT = 400,
    TICK_COUNT = 200
};

typedef struct unit {
    fogline_actor_id actor;
    fogline_vec3 position;
    fogline_vec2 velocity;
} unit;

static unit units[UNIT_COUNT];
static uint8_t minimap[SIDE][SIDE]; /* stands for a texture on the GPU */

static void check(fogline_status status) {
    if (status != FOGLINE_OK) {
        fprintf(stderr, "rts: %s\n", fogline_status_name(status));
        exit(1);
    }
}

static fogline_world *create_world(thread_pool *pool, const fogline_layout *layout) {
    fogline_world_options options;
    fogline_world_options_init(&options, sizeof options);
    options.tasks = thread_pool_tasks(pool);
    fogline_world *world = NULL;
    check(fogline_world_create(&options, &world));

    static uint8_t forest[SIDE][SIDE];
    for (int row = 0; row < SIDE; row++) {
        for (int column = 0; column < SIDE; column++) {
            forest[row][column] = (row + column / 32 * 11) % 32 < 6 && column % 32 < 6;
        }
    }
    check(fogline_world_add_tiles(world, layout, &forest[0][0], NULL, NULL));
    return world;
}

static fogline_grid *create_fog(const fogline_world *world, const fogline_layout *layout) {
    fogline_grid_options options;
    fogline_grid_options_init(&options, sizeof options);
    options.updates_per_scan = 2;
    fogline_grid *fog = NULL;
    check(fogline_grid_create(world, &options, &fog));
    check(fogline_grid_set_map(fog, layout, NULL));
    return fog;
}

static void add_unit(fogline_world *world, fogline_grid *fog, unit *unit, uint32_t team) {
    fogline_viewer viewer;
    fogline_viewer_init(&viewer, sizeof viewer);
    viewer.position = unit->position;
    viewer.range = 10;
    fogline_actor_options options;
    fogline_actor_options_init(&options, sizeof options);
    options.team = team;
    check(fogline_world_add_actor(world, &viewer, &options, &unit->actor));

    fogline_explorer explorer;
    fogline_explorer_init(&explorer, sizeof explorer);
    explorer.snap = true;
    check(fogline_grid_set_explorer(fog, unit->actor, &explorer));
}

/* Each team fans out from its corner. */
static void add_armies(fogline_world *world, fogline_grid *fog) {
    for (uint32_t i = 0; i < UNIT_COUNT; i++) {
        const uint32_t team = i % TEAM_COUNT;
        const fogline_vec2 inward = {team & 1 ? -1 : 1, team & 2 ? -1 : 1};
        const float turn = 0.2F + 0.6F * (float)i / UNIT_COUNT;
        const float speed = 0.7F + 0.02F * (float)(i % 7);
        units[i].position = (fogline_vec3){128 - 110 * inward.x, 0, 128 - 110 * inward.z};
        units[i].velocity = (fogline_vec2){inward.x * speed * turn, inward.z * speed * (1 - turn)};
        add_unit(world, fog, &units[i], team);
    }
}

static void tick(fogline_world *world, fogline_grid *fog) {
    for (unit *unit = units; unit < units + UNIT_COUNT; unit++) {
        unit->position.x += unit->velocity.x;
        unit->position.z += unit->velocity.z;
        check(fogline_world_move_actor(world, unit->actor, unit->position, unit->velocity,
                                       FOGLINE_WALK));
    }
    check(fogline_grid_update(fog, NULL));
}

static void upload(const uint8_t *pixels, fogline_cell_rect rect) {
    for (int row = rect.row; row < rect.row + rect.rows; row++) {
        memcpy(&minimap[row][rect.column], pixels + (size_t)row * SIDE + rect.column,
               (size_t)rect.columns);
    }
}

static void patch_minimap(fogline_grid_view *view, float elapsed) {
    check(fogline_grid_view_update(view, elapsed, NULL));
    fogline_grid_view_info info;
    check(fogline_grid_view_get_info(view, &info, sizeof info));
    for (size_t i = 0; i < info.pixel_rect_count; i++) {
        upload(info.pixels, info.pixel_rects[i]);
    }
}

static void print_minimap(void) {
    for (int row = 4; row < SIDE; row += 8) {
        for (int column = 2; column < SIDE; column += 4) {
            putchar(" .:+#"[minimap[row][column] / 52]);
        }
        putchar('\n');
    }
}

static bool survives_a_save(fogline_grid *fog) {
    const uint64_t hash = fogline_grid_hash(fog);
    size_t size = 0;
    check(fogline_grid_save(fog, NULL, 0, &size));
    void *save = malloc(size);
    check(save ? fogline_grid_save(fog, save, size, &size) : FOGLINE_ERROR_OUT_OF_MEMORY);
    check(fogline_grid_reset(fog));
    check(fogline_grid_load(fog, save, size));
    free(save);
    return fogline_grid_hash(fog) == hash;
}

int main(void) {
    thread_pool *pool = thread_pool_create(2);
    check(pool ? FOGLINE_OK : FOGLINE_ERROR_OUT_OF_MEMORY);
    fogline_layout layout;
    fogline_layout_init(&layout, sizeof layout);
    layout.cells = (fogline_cell_rect){0, 0, SIDE, SIDE};
    fogline_world *world = create_world(pool, &layout);
    fogline_grid *fog = create_fog(world, &layout);
    add_armies(world, fog);

    fogline_grid_view_options options;
    fogline_grid_view_options_init(&options, sizeof options);
    options.soft_edges = true;
    options.fade_seconds = 0.25F;
    fogline_grid_view *view = NULL;
    check(fogline_grid_view_create(fog, &options, &view));

    for (int count = 0; count < TICK_COUNT; count++) {
        if (count == TICK_COUNT / 2) {
            check(fogline_world_set_allies(world, 0, 1U << 3));
            check(fogline_world_set_allies(world, 3, 1U << 0));
        }
        tick(world, fog);
        patch_minimap(view, 1 / 30.0F);
    }
    print_minimap();
    printf("team 0 has explored %.0f%%\n", 100 * fogline_grid_explored_share(fog, 0));
    const bool saved = survives_a_save(fog);

    fogline_grid_view_destroy(view);
    fogline_grid_destroy(fog);
    fogline_world_destroy(world);
    thread_pool_destroy(pool);
    return saved ? 0 : 1;
}
