/* Structs that cross the API with their size, by the conventions of fogline/base.h. */
#ifndef FOGLINE_LEVEL_SIZED_H
#define FOGLINE_LEVEL_SIZED_H

#include "fogline/base.h"

#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* No options will grow to this, so a larger size is uninitialised memory. */
#define MAX_OPTIONS_SIZE 4096

static inline fogline_status hand_over(void *out, size_t size, const void *value, size_t known) {
    if (!out) {
        return FOGLINE_ERROR_NULL;
    }
    if (size < sizeof(uint32_t)) {
        return FOGLINE_ERROR_STRUCT_SIZE;
    }
    memcpy(out, value, size < known ? size : known);
    return FOGLINE_OK;
}

#endif
