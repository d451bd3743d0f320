/* An allocator that counts, and can be told to fail. */
#ifndef SUPPORT_HEAP_H
#define SUPPORT_HEAP_H

#include "fogline/world.h"

/* Start with {0}. */
typedef struct heap {
    size_t allocations; /* ever asked for */
    size_t bytes;       /* held now */
    size_t failing;     /* the request that brings `allocations` to this fails; 0 for none */
} heap;

/* Aborts if memory comes back with another size than it was given out with. */
fogline_allocator heap_allocator(heap *heap);

/* The same, but it refuses a block of over 4 MiB: a few fuzzed bytes can ask for a large map. */
fogline_allocator small_heap_allocator(heap *heap);

/* A world with default options on the heap. Aborts on failure. */
fogline_world *heap_world(heap *heap);

/* The same, where successive seeds take the available instruction sets in turn. */
fogline_world *heap_world_for_seed(heap *heap, int seed);

#endif
