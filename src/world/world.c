#include "world/world.h"

#include "base/memory.h"
#include "base/sized.h"
#include "base/status.h"
#include "world/blockers.h"

static const fogline_world_options default_world_options = {
    .size = sizeof(fogline_world_options),
    .padding = 0.08F,
};

void fogline_world_options_init(fogline_world_options *options, size_t size) {
    init_sized(options, size, &default_world_options, sizeof default_world_options);
}

static fogline_simd best_simd(void) {
    fogline_simd simd = FOGLINE_SIMD_WASM;
    while (!fogline_simd_is_available(simd)) {
        simd = (fogline_simd)(simd - 1);
    }
    return simd;
}

fogline_status fogline_world_create(const fogline_world_options *options, fogline_world **world) {
    if (!world) {
        return FOGLINE_ERROR_NULL;
    }
    fogline_world_options chosen = default_world_options;
    TRY(read_sized(&chosen, sizeof chosen, options));
    TRY(check_coordinate(chosen.padding));
    if (!chosen.allocator.allocate != !chosen.allocator.release ||
        !chosen.tasks.enqueue != !chosen.tasks.wait) {
        return FOGLINE_ERROR_NULL;
    }
    if (!fogline_simd_is_available(chosen.simd)) {
        return FOGLINE_ERROR_UNSUPPORTED;
    }
    fogline_world *created = fogline_allocate(&chosen.allocator, 1, sizeof *created);
    if (!created) {
        return FOGLINE_ERROR_OUT_OF_MEMORY;
    }
    created->padding = max_float(chosen.padding, 0);
    created->simd = chosen.simd == FOGLINE_SIMD_BEST ? best_simd() : chosen.simd;
    created->allocator = chosen.allocator;
    created->tasks = chosen.tasks;
    created->first_free = NO_SLOT;
    fogline_index_init(&created->index, default_index_shape(), created->padding);
    fogline_actor_table_init(&created->actors);
    *world = created;
    return FOGLINE_OK;
}

void fogline_world_destroy(fogline_world *world) {
    if (!world) {
        return;
    }
    const fogline_allocator allocator = world->allocator;
    for (uint32_t slot = 0; slot < world->slot_count; slot++) {
        fogline_free_shape(world, &world->blockers[slot]);
    }
    fogline_release(&allocator, world->blockers, world->blocker_capacity, sizeof(blocker));
    fogline_release(&allocator, world->layers, world->layer_capacity, sizeof(tile_layer *));
    fogline_index_free(&world->index, &allocator);
    fogline_actor_table_free(&world->actors, &allocator);
    fogline_release(&allocator, world, 1, sizeof *world);
}

fogline_status fogline_world_set_padding(fogline_world *world, float padding) {
    if (!world) {
        return FOGLINE_ERROR_NULL;
    }
    TRY(check_coordinate(padding));
    padding = max_float(padding, 0);
    if (padding != world->padding) {
        world->padding = padding;
        fogline_index_set_padding(&world->index, padding);
        fogline_log_change(&world->changes, everywhere(), CHANGE_IN_LOG_ONLY);
    }
    return FOGLINE_OK;
}

fogline_status fogline_world_get_info(const fogline_world *world, fogline_world_info *info,
                                      size_t info_size) {
    if (!world) {
        return FOGLINE_ERROR_NULL;
    }
    TRY(check_result(info, info_size));
    const fogline_world_info result = {
        .blocker_count = world->blocker_count,
        .actor_count = world->actors.alive_count,
        .padding = world->padding,
        .simd = world->simd,
        .terrain =
            world->terrain ? blocker_id_at(world, world->terrain->slot) : (fogline_blocker_id){0},
    };
    write_result(info, info_size, &result, sizeof result);
    return FOGLINE_OK;
}
