/* Structs that cross the API with their size, by the conventions of fogline/base.h. */
#ifndef FOGLINE_LEVEL_SIZED_H
#define FOGLINE_LEVEL_SIZED_H

#include "fogline/base.h"

#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* No options will grow to this, so a larger size is uninitialised memory. */
#define MAX_OPTIONS_SIZE 4096

/* Whether a result that the caller may decline has room. */
static inline bool can_take(const void *out, size_t size) {
    return !out || size >= sizeof(uint32_t);
}

static inline fogline_status hand_over(void *out, size_t size, const void *value, size_t known) {
    if (!out) {
        return FOGLINE_ERROR_NULL;
    }
    if (!can_take(out, size)) {
        return FOGLINE_ERROR_STRUCT_SIZE;
    }
    memcpy(out, value, size < known ? size : known);
    return FOGLINE_OK;
}

/* The body of every _init, and the way to hand back a struct that begins with its size. */
static inline void hand_over_sized(void *out, size_t size, const void *value, size_t known) {
    if (out && can_take(out, size)) {
        const uint32_t stated = (uint32_t)size;
        memset(out, 0, size);
        (void)hand_over(out, size, value, known);
        memcpy(out, &stated, sizeof stated);
    }
}

/* Lays the caller's options, which may be NULL, over the defaults. */
static inline fogline_status take_sized(void *defaults, size_t known, const void *given) {
    if (!given) {
        return FOGLINE_OK;
    }
    uint32_t size = 0;
    memcpy(&size, given, sizeof size);
    if (size < sizeof size || size > MAX_OPTIONS_SIZE || size % sizeof size != 0) {
        return FOGLINE_ERROR_STRUCT_SIZE;
    }
    memcpy(defaults, given, size < known ? size : known);
    return FOGLINE_OK;
}

#endif
