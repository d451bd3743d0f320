/* Loads a save whose envelope has been mended, and plays on from it. Seeds: tests/awareness/saves
 */
#include "fogline/fogline.h"
#include "fuzz.h"
#include "support/envelope.h"
#include "support/heap.h"

#include <string.h>

enum {
    ACTORS = 3
};

static void play_on(fogline_awareness *awareness, const fogline_id_change *actors) {
    for (int tick = 0; tick < 2; tick++) {
        for (uint32_t i = 0; i < ACTORS; i++) {
            fogline_focus focus;
            fogline_actor_id target;
            size_t count = 0;
            const fogline_actor_id id = actors[i].current;
            REQUIRE(fogline_awareness_get_focus(awareness, id, (fogline_focus_kind)tick, &focus,
                                                sizeof focus) == FOGLINE_OK);
            REQUIRE(fogline_awareness_retaliation_target(awareness, id, NULL, &target) ==
                    FOGLINE_OK);
            REQUIRE(fogline_awareness_list_contacts(awareness, i, NULL, 0, 0, &count) ==
                    FOGLINE_OK);
        }
        REQUIRE(fogline_awareness_update(awareness, 1) == FOGLINE_OK);
    }
    /* What it writes, it reads. */
    size_t size = 0;
    REQUIRE(fogline_awareness_save(awareness, NULL, 0, &size) == FOGLINE_OK);
    void *save = malloc(size);
    const uint64_t hash = fogline_awareness_hash(awareness);
    REQUIRE(fogline_awareness_save(awareness, save, size, &size) == FOGLINE_OK);
    REQUIRE(fogline_awareness_load(awareness, save, size, NULL, 0) == FOGLINE_OK);
    REQUIRE(fogline_awareness_hash(awareness) == hash);
    free(save);
}

static void try_save(const uint8_t *save, size_t size, bool renamed) {
    heap heap = {0};
    fogline_world *world = heap_world(&heap);
    REQUIRE(fogline_world_add_cylinder(world, (fogline_vec2){-3, 0}, 1, NULL, NULL) == FOGLINE_OK);
    fogline_id_change actors[ACTORS];
    for (uint32_t i = 0; i < ACTORS; i++) {
        fogline_actor_options options;
        fogline_actor_options_init(&options, sizeof options);
        options.team = i;
        options.lose_range = 30;
        REQUIRE(fogline_world_add_actor(world, NULL, &options, &actors[i].saved) == FOGLINE_OK);
        actors[(i + 1) % ACTORS].current = actors[i].saved;
    }
    fogline_awareness *awareness = NULL;
    REQUIRE(fogline_awareness_create(world, NULL, &awareness) == FOGLINE_OK);
    const uint64_t hash = fogline_awareness_hash(awareness);
    if (fogline_awareness_load(awareness, save, size, renamed ? actors : NULL, renamed ? 2 : 0) ==
        FOGLINE_OK) {
        play_on(awareness, actors);
    } else {
        REQUIRE(fogline_awareness_hash(awareness) == hash);
    }
    fogline_awareness_destroy(awareness);
    fogline_world_destroy(world);
    REQUIRE(heap.bytes == 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size < ENVELOPE_BYTES) {
        return 0;
    }
    uint8_t *save = memcpy(malloc(size), data, size);
    mend_envelope(save, size);
    try_save(save, size, false);
    try_save(save, size, true);
    free(save);
    return 0;
}
