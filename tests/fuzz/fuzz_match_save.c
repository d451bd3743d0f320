/* Loads a match whose envelope has been mended into a running game, plays on from it, and rolls
 * back. Seeds: tests/match/saves */
#include "fogline/fogline.h"
#include "fuzz.h"
#include "support/envelope.h"
#include "support/heap.h"

#include <string.h>

typedef struct match {
    heap heap;
    fogline_world *world;
    fogline_grid *grid;
    fogline_awareness *awareness;
} match;

static bool went_well(fogline_status status) {
    REQUIRE(status == FOGLINE_OK || status == FOGLINE_ERROR_OUT_OF_MEMORY);
    return status == FOGLINE_OK;
}

static uint64_t hash_of(const match *game) {
    return fogline_match_hash(game->world, game->grid, game->awareness);
}

/* It uses every list of free slots. A move may take a body past the limits. */
static void play_tick(const match *game) {
    went_well(fogline_world_add_cylinder(game->world, (fogline_vec2){3, 3}, 1, NULL, NULL));
    went_well(fogline_world_add_actor(game->world, NULL, NULL, NULL));
    fogline_light light;
    fogline_light_init(&light, sizeof light);
    went_well(fogline_world_add_light(game->world, &light, NULL));
    for (fogline_actor_id id = {0}; (id = fogline_world_next_actor(game->world, id)).value != 0;) {
        fogline_viewer viewer;
        REQUIRE(fogline_world_get_actor(game->world, id, &viewer, sizeof viewer, NULL, 0) ==
                FOGLINE_OK);
        viewer.position.x++;
        (void)fogline_world_move_actor(game->world, id, viewer.position, viewer.facing,
                                       FOGLINE_WALK);
    }
    (void)fogline_world_remove_actor(game->world,
                                     fogline_world_next_actor(game->world, (fogline_actor_id){0}));
    (void)fogline_world_remove_light(game->world,
                                     fogline_world_next_light(game->world, (fogline_light_id){0}));
    size_t count = 0;
    REQUIRE(fogline_awareness_list_contacts(game->awareness, 0, NULL, 0, 0, &count) == FOGLINE_OK);
    went_well(fogline_grid_update(game->grid, NULL));
    went_well(fogline_awareness_update(game->awareness, 1));
}

static void play_on(const match *game) {
    const uint64_t hash = hash_of(game);
    size_t size = 0;
    REQUIRE(fogline_match_save(game->world, game->grid, game->awareness, NULL, 0, &size) ==
            FOGLINE_OK);
    void *save = malloc(size);
    REQUIRE(fogline_match_save(game->world, game->grid, game->awareness, save, size, &size) ==
            FOGLINE_OK);
    fogline_match_snapshot *snapshot = NULL;
    REQUIRE(fogline_match_snapshot_create(game->world, game->grid, game->awareness, &snapshot) ==
            FOGLINE_OK);
    const bool has_captured = went_well(fogline_match_capture(snapshot));
    play_tick(game);
    REQUIRE(!has_captured || !went_well(fogline_match_restore(snapshot)) || hash_of(game) == hash);
    /* What it writes, it reads. */
    REQUIRE(!went_well(fogline_match_load(game->world, game->grid, game->awareness, save, size)) ||
            hash_of(game) == hash);
    fogline_match_snapshot_destroy(snapshot);
    free(save);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size < ENVELOPE_BYTES) {
        return 0;
    }
    uint8_t *save = memcpy(malloc(size), data, size);
    mend_envelope(save, size);

    match game = {.heap = {0}};
    fogline_world_options options;
    fogline_world_options_init(&options, sizeof options);
    options.allocator = small_heap_allocator(&game.heap);
    REQUIRE(fogline_world_create(&options, &game.world) == FOGLINE_OK);
    REQUIRE(fogline_grid_create(game.world, NULL, &game.grid) == FOGLINE_OK);
    REQUIRE(fogline_awareness_create(game.world, NULL, &game.awareness) == FOGLINE_OK);
    play_tick(&game);
    const uint64_t hash = hash_of(&game);
    if (fogline_match_load(game.world, game.grid, game.awareness, save, size) == FOGLINE_OK) {
        play_on(&game);
    } else {
        REQUIRE(hash_of(&game) == hash);
    }
    fogline_awareness_destroy(game.awareness);
    fogline_grid_destroy(game.grid);
    fogline_world_destroy(game.world);
    REQUIRE(game.heap.bytes == 0);
    free(save);
    return 0;
}
