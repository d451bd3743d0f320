#include "base/pool.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

typedef union pool_block {
    struct {
        union pool_block *previous;
        void *object;
        void (*cleanup)(void *object);
    } link;
    max_align_t alignment;
} pool_block;

void *fogline_pool_allocate(pool *pool, size_t count, size_t size) {
    const bool fits = count <= (SIZE_MAX - sizeof(pool_block)) / size;
    pool_block *block = fits ? calloc(1, sizeof *block + count * size) : NULL;
    if (!block) {
        pool->exhausted = true;
        return NULL;
    }
    block->link.previous = pool->last;
    pool->last = block;
    return block + 1;
}

bool fogline_pool_adopt(pool *pool, void *object, void (*cleanup)(void *object)) {
    if (!fogline_pool_allocate(pool, 0, 1)) {
        cleanup(object);
        return false;
    }
    pool->last->link.object = object;
    pool->last->link.cleanup = cleanup;
    return true;
}

void fogline_pool_free(pool *pool) {
    while (pool->last) {
        pool_block *block = pool->last;
        pool->last = block->link.previous;
        if (block->link.cleanup) {
            block->link.cleanup(block->link.object);
        }
        free(block);
    }
}

bool fogline_list_append(pool *pool, list *list, const void *item, size_t size) {
    if (list->count == list->capacity) {
        const size_t capacity = list->capacity ? 2 * list->capacity : 4;
        void *items = fogline_pool_allocate(pool, capacity, size);
        if (!items) {
            return false;
        }
        if (list->count) {
            memcpy(items, list->items, list->count * size);
        }
        list->items = items;
        list->capacity = capacity;
    }
    memcpy((char *)list->items + list->count++ * size, item, size);
    return true;
}
