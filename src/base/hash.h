/* A hash of state for lockstep games. It is the same on every platform, and is not cryptographic.
 */
#ifndef FOGLINE_BASE_HASH_H
#define FOGLINE_BASE_HASH_H

#include <stdint.h>
#include <string.h>

#define HASH_START 0x243F6A8885A308D3U

/* For a given hash no two words give the same result, and the other way round, so a single
 * difference in a sequence always shows. */
static inline uint64_t hash_word(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * 0x9E3779B97F4A7C15U;
    hash = (hash ^ (hash >> 32)) * 0xD6E8FEB86659FD93U;
    return hash ^ (hash >> 29);
}

/* The two zeros hash alike. */
static inline uint64_t hash_float(uint64_t hash, float value) {
    uint32_t bits = 0;
    if (value != 0) {
        memcpy(&bits, &value, sizeof bits);
    }
    return hash_word(hash, bits);
}

#endif
