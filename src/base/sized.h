/* Structs that cross the API with their size, so that a program and a library of different
 * releases each touch only the fields that both know. `known` is this release's sizeof. */
#ifndef FOGLINE_BASE_SIZED_H
#define FOGLINE_BASE_SIZED_H

#include "fogline/base.h"

#include <string.h>

/* No struct will grow to this, so a larger size is uninitialised memory. */
#define MAX_STRUCT_SIZE 4096

/* The body of every _init, and the way to hand back a struct that begins with its size. */
static inline void init_sized(void *out, size_t size, const void *value, size_t known) {
    if (!out || size < sizeof(uint32_t)) {
        return;
    }
    const uint32_t stated = (uint32_t)size;
    memset(out, 0, size);
    memcpy(out, value, size < known ? size : known);
    memcpy(out, &stated, sizeof stated);
}

/* Lays the caller's fields over `defaults`, which stay whole if `given` is NULL. */
static inline fogline_status read_sized(void *defaults, size_t known, const void *given) {
    if (!given) {
        return FOGLINE_OK;
    }
    uint32_t size = 0;
    memcpy(&size, given, sizeof size);
    if (size == known) {
        memcpy(defaults, given, known);
        return FOGLINE_OK;
    }
    if (size < sizeof size || size > MAX_STRUCT_SIZE || size % sizeof size != 0) {
        return FOGLINE_ERROR_STRUCT_SIZE;
    }
    memcpy((char *)defaults + sizeof size, (const char *)given + sizeof size,
           (size < known ? size : known) - sizeof size);
    return FOGLINE_OK;
}

/* Whether a result can be written. */
static inline fogline_status check_result(const void *out, size_t size) {
    if (!out) {
        return FOGLINE_ERROR_NULL;
    }
    return size < sizeof(uint32_t) ? FOGLINE_ERROR_STRUCT_SIZE : FOGLINE_OK;
}

/* The same for a result that the caller may decline. */
static inline fogline_status check_optional_result(const void *out, size_t size) {
    return out ? check_result(out, size) : FOGLINE_OK;
}

static inline void write_result(void *out, size_t size, const void *value, size_t known) {
    /* Two calls, so that the usual one has a constant length. */
    if (size >= known) {
        memcpy(out, value, known);
    } else {
        memcpy(out, value, size);
    }
}

#endif
