#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

static size_t bytes_for(size_t count, size_t item_size) {
    return count > 0 ? count * item_size : 1;
}

void *fogline_allocate(const fogline_allocator *allocator, size_t count, size_t item_size) {
    if (count > SIZE_MAX / 2 / item_size) {
        return NULL;
    }
    const size_t size = bytes_for(count, item_size);
    if (!allocator->allocate) {
        return calloc(1, size);
    }
    void *items = allocator->allocate(allocator->context, size);
    return items ? memset(items, 0, size) : NULL;
}

void fogline_release(const fogline_allocator *allocator, void *items, size_t count,
                     size_t item_size) {
    if (!allocator->release) {
        free(items);
    } else if (items) {
        allocator->release(allocator->context, items, bytes_for(count, item_size));
    }
}

void *fogline_grow(const fogline_allocator *allocator, void *items, size_t *capacity, size_t needed,
                   size_t item_size) {
    if (items && needed <= *capacity) {
        return items;
    }
    const size_t roomy = *capacity + *capacity / 2 + 8;
    const size_t grown_capacity = needed > roomy ? needed : roomy;
    void *grown = fogline_allocate(allocator, grown_capacity, item_size);
    if (!grown) {
        return NULL;
    }
    if (items) {
        memcpy(grown, items, *capacity * item_size);
        fogline_release(allocator, items, *capacity, item_size);
    }
    *capacity = grown_capacity;
    return grown;
}
