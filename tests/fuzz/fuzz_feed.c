/* Takes a real packet, changes it where the input says, mends its envelope and applies it. The real
 * one must still arrive whole after a refusal. */
#include "fogline/fogline.h"
#include "fuzz.h"
#include "support/envelope.h"
#include "support/heap.h"

#include <string.h>

enum {
    FRAMES = 4,
    ACTORS = 8,
    MOST_PACKET = 4096
};

static uint8_t packets[FRAMES][MOST_PACKET];
static size_t sizes[FRAMES];

static void record_packets(void) {
    fogline_world *world = NULL;
    fogline_grid *grid = NULL;
    fogline_awareness *awareness = NULL;
    fogline_feed *feed = NULL;
    fogline_layout layout;
    fogline_layout_init(&layout, sizeof layout);
    layout.cells = (fogline_cell_rect){-10, -10, 100, 20};
    REQUIRE(!fogline_world_create(NULL, &world) && !fogline_grid_create(world, NULL, &grid) &&
            !fogline_grid_set_map(grid, &layout, NULL) &&
            !fogline_awareness_create(world, NULL, &awareness) &&
            !fogline_feed_create(awareness, grid, NULL, &feed));
    fogline_actor_id actors[ACTORS];
    for (uint32_t i = 0; i < ACTORS; i++) {
        fogline_actor_options options;
        fogline_actor_options_init(&options, sizeof options);
        options.team = i % 2;
        REQUIRE(!fogline_world_add_actor(world, NULL, &options, &actors[i]) &&
                !fogline_grid_set_explorer(grid, actors[i], NULL));
    }
    fogline_feed_info info = {.acknowledgement = 0};
    for (int frame = 0; frame < FRAMES; frame++) {
        for (int i = 0; i < ACTORS; i++) {
            const fogline_vec3 at = {(float)(i * (i + frame * (i % 2))), 0, 0.3F * (float)frame};
            REQUIRE(!fogline_world_move_actor(world, actors[i], at, (fogline_vec2){1, 0},
                                              FOGLINE_WALK));
        }
        const uint64_t acknowledgement = info.acknowledgement;
        REQUIRE(
            !fogline_grid_scan(grid) && !fogline_awareness_update(awareness, 0.1F) &&
            !fogline_feed_update(feed, &info, sizeof info) &&
            !fogline_feed_write(feed, acknowledgement, packets[frame], MOST_PACKET, &sizes[frame]));
    }
    fogline_feed_destroy(feed);
    fogline_awareness_destroy(awareness);
    fogline_grid_destroy(grid);
    fogline_world_destroy(world);
}

/* The first byte picks the packet. Each three after it are a place and the bits to flip there. */
static fogline_status apply_forgery(fogline_replica *replica, const uint8_t *data, size_t size) {
    const size_t length = sizes[data[0] % FRAMES];
    uint8_t *forged = memcpy(malloc(length), packets[data[0] % FRAMES], length);
    for (size_t i = 1; i + 3 <= size && i < 20; i += 3) {
        forged[ENVELOPE_BODY_AT +
               (data[i] + (size_t)256 * data[i + 1]) % (length - ENVELOPE_BYTES)] ^= data[i + 2];
    }
    mend_envelope(forged, length);
    const fogline_status status = fogline_replica_apply(replica, forged, length, NULL, 0);
    free(forged);
    return status;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size == 0) {
        return 0;
    }
    if (sizes[0] == 0) {
        record_packets();
    }
    heap heap = {0};
    fogline_world_options options;
    fogline_world_options_init(&options, sizeof options);
    options.allocator = small_heap_allocator(&heap);
    fogline_world *world = NULL;
    fogline_grid *grid = NULL;
    fogline_replica *replica = NULL;
    REQUIRE(!fogline_world_create(&options, &world) && !fogline_grid_create(world, NULL, &grid) &&
            !fogline_replica_create(world, grid, NULL, &replica));
    bool is_fooled = false;
    for (int frame = 0; frame < FRAMES; frame++) {
        is_fooled |= frame == data[0] % FRAMES && apply_forgery(replica, data, size) == FOGLINE_OK;
        REQUIRE(fogline_replica_apply(replica, packets[frame], sizes[frame], NULL, 0) ==
                    FOGLINE_OK ||
                is_fooled);
    }
    fogline_replica_destroy(replica);
    fogline_grid_destroy(grid);
    fogline_world_destroy(world);
    REQUIRE(heap.bytes == 0);
    return 0;
}
