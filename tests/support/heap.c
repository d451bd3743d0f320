#include "support/heap.h"

#include <stdlib.h>

typedef union block_header {
    size_t size;
    max_align_t alignment;
} block_header;

static void *allocate(void *context, size_t size) {
    heap *heap = context;
    if (++heap->allocations == heap->failing) {
        return NULL;
    }
    block_header *header = malloc(sizeof *header + size);
    if (!header) {
        return NULL;
    }
    header->size = size;
    heap->bytes += size;
    return header + 1;
}

static void release(void *context, void *memory, size_t size) {
    heap *heap = context;
    block_header *header = (block_header *)memory - 1;
    if (header->size != size) {
        abort();
    }
    heap->bytes -= size;
    free(header);
}

fogline_allocator heap_allocator(heap *heap) {
    return (fogline_allocator){allocate, release, heap};
}

static void *allocate_little(void *context, size_t size) {
    return size > 1 << 22 ? NULL : allocate(context, size);
}

fogline_allocator small_heap_allocator(heap *heap) {
    return (fogline_allocator){allocate_little, release, heap};
}

fogline_world *heap_world(heap *heap) {
    return heap_world_for_seed(heap, 0);
}

fogline_world *heap_world_for_seed(heap *heap, int seed) {
    fogline_world_options options;
    fogline_world_options_init(&options, sizeof options);
    options.allocator = heap_allocator(heap);
    const fogline_simd simd = (fogline_simd)(seed % (FOGLINE_SIMD_WASM + 1));
    options.simd = fogline_simd_is_available(simd) ? simd : FOGLINE_SIMD_BEST;
    fogline_world *world = NULL;
    if (fogline_world_create(&options, &world) != FOGLINE_OK) {
        abort();
    }
    return world;
}
