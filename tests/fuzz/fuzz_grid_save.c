/* Loads a tile fog's save as it is, and again with its envelope mended. Seeds: tests/grid/saves */
#include "fogline/fogline.h"
#include "fuzz.h"
#include "support/envelope.h"
#include "support/heap.h"

#include <string.h>

/* The map of the seed, which has a whole chunk's columns and part of another's. */
static fogline_grid *create_grid(fogline_world *world) {
    fogline_layout layout;
    fogline_layout_init(&layout, sizeof layout);
    layout.cells = (fogline_cell_rect){-3, 2, 70, 5};
    layout.origin = (fogline_vec2){-0.5F, -0.5F};
    fogline_grid *grid = NULL;
    fogline_actor_id hero;
    REQUIRE(fogline_grid_create(world, NULL, &grid) == FOGLINE_OK);
    REQUIRE(fogline_grid_set_map(grid, &layout, NULL) == FOGLINE_OK);
    REQUIRE(fogline_world_add_actor(world, NULL, NULL, &hero) == FOGLINE_OK);
    REQUIRE(fogline_grid_set_explorer(grid, hero, NULL) == FOGLINE_OK);
    REQUIRE(fogline_grid_scan(grid) == FOGLINE_OK);
    return grid;
}

/* A state has one save, so whatever loads is written back to the byte. */
static void check_loaded(fogline_grid *grid, const uint8_t *save, size_t size) {
    uint8_t *again = malloc(size);
    size_t written = 0;
    REQUIRE(fogline_grid_save(grid, again, size, &written) == FOGLINE_OK);
    REQUIRE(written == size && memcmp(again, save, size) == 0);
    free(again);

    for (int update = 0; update < 5; update++) {
        REQUIRE(fogline_grid_update(grid, NULL) == FOGLINE_OK);
    }
    REQUIRE(fogline_grid_cell_state(grid, 0, (fogline_cell){0, 2}) == FOGLINE_CELL_VISIBLE);
    REQUIRE(fogline_grid_cell_state(grid, 0, (fogline_cell){60, 4}) != FOGLINE_CELL_VISIBLE);
    for (uint32_t team = 0; team < FOGLINE_MAX_TEAMS; team++) {
        REQUIRE(fogline_grid_explored_share(grid, team) <= 1);
    }
}

static void try_save(fogline_grid *grid, const uint8_t *save, size_t size) {
    const uint64_t hash = fogline_grid_hash(grid);
    if (fogline_grid_load(grid, save, size) == FOGLINE_OK) {
        check_loaded(grid, save, size);
    } else {
        REQUIRE(fogline_grid_hash(grid) == hash);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    heap heap = {0};
    fogline_world *world = heap_world(&heap);
    fogline_grid *grid = create_grid(world);
    try_save(grid, data, size);
    if (size >= ENVELOPE_BYTES) {
        uint8_t *mended = memcpy(malloc(size), data, size);
        mend_envelope(mended, size);
        try_save(grid, mended, size);
        free(mended);
    }
    fogline_grid_destroy(grid);
    fogline_world_destroy(world);
    REQUIRE(heap.bytes == 0);
    return 0;
}
