/* Sorted arrays of 64-bit keys. */
#ifndef FOGLINE_AWARENESS_KEYS_H
#define FOGLINE_AWARENESS_KEYS_H

#include <stddef.h>
#include <stdint.h>

/* `scratch` has room for as many. */
void fogline_sort_keys(uint64_t *keys, uint64_t *scratch, size_t count);

/* The index of the first that is not less than `key`, or `count`. */
size_t fogline_find_key(const uint64_t *keys, size_t count, uint64_t key);

#endif
