/* Structs that begin with their size, by the conventions of fogline/base.h. */
#ifndef FOGLINE_GL_SIZED_H
#define FOGLINE_GL_SIZED_H

#include "fogline/base.h"

#include <string.h>

#define MAX_OPTIONS_SIZE 4096 /* a larger size is uninitialised memory */

static inline void init_sized(void *out, size_t size, const void *defaults, size_t known) {
    const uint32_t stated = (uint32_t)size;
    if (out && size >= sizeof stated) {
        memset(out, 0, size);
        memcpy(out, defaults, size < known ? size : known);
        memcpy(out, &stated, sizeof stated);
    }
}

/* Lays the caller's fields over `defaults`, which stay whole if `given` is NULL. */
static inline fogline_status read_sized(void *defaults, size_t known, const void *given) {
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
