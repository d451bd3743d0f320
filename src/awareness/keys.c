#include "awareness/keys.h"

#include <string.h>

static void sort_by_byte(const uint64_t *keys, uint64_t *sorted, size_t count, unsigned shift) {
    size_t starts[257] = {0};
    for (size_t i = 0; i < count; i++) {
        starts[(keys[i] >> shift & 0xFF) + 1]++;
    }
    for (size_t byte = 1; byte < 256; byte++) {
        starts[byte] += starts[byte - 1];
    }
    for (size_t i = 0; i < count; i++) {
        sorted[starts[keys[i] >> shift & 0xFF]++] = keys[i];
    }
}

void fogline_sort_keys(uint64_t *keys, uint64_t *scratch, size_t count) {
    uint64_t differing = 0;
    for (size_t i = 1; i < count; i++) {
        differing |= keys[i] ^ keys[0];
    }
    uint64_t *from = keys;
    for (unsigned shift = 0; shift < 64; shift += 8) {
        if ((differing >> shift & 0xFF) != 0) {
            uint64_t *to = from == keys ? scratch : keys;
            sort_by_byte(from, to, count, shift);
            from = to;
        }
    }
    if (from != keys) {
        memcpy(keys, from, count * sizeof *keys);
    }
}

size_t fogline_find_key(const uint64_t *keys, size_t count, uint64_t key) {
    size_t low = 0;
    while (low < count) {
        const size_t middle = low + (count - low) / 2;
        if (keys[middle] < key) {
            low = middle + 1;
        } else {
            count = middle;
        }
    }
    return low;
}
